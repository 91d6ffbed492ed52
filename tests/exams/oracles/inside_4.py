"""Inside lesson 4's questions, answered from the printed page."""

import re
from functools import cache

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clear_best, clearly_above


def two_rounds_of_boosting(shown):
    X = np.array([[cell == "হ্যাঁ" for cell in row[:2]] for row in shown.table.rows])
    rate = shown.number("learning rate #")
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=rate, max_depth=1)
    model.fit(X, shown.table.column(2))
    *questions, first, second = re.findall("«(.+?)»", shown.text)
    assert questions == [shown.table.header[tree.tree_.feature[0]] for (tree,) in model.estimators_]
    return [guess for (guess,) in model.staged_predict([[first == "হ্যাঁ", second == "হ্যাঁ"]])]


def rounds_for_a_new_rate(shown):
    (_, *seen), (_, *unseen) = shown.table.rows
    assert (np.diff(seen) < 0).all() and (np.array(seen) < unseen).all()
    rounds = map(int, shown.table.header[1:])
    best = clear_best(dict(zip(rounds, -np.array(unseen), strict=True)), by=0.2)
    distance = best * shown.number("learning rate # রেখে")
    return [best, distance / shown.number("learning rate # করলে"), None]


@cache
def _solved_table():
    X = np.random.default_rng(0).normal(size=(30, 1))
    y = 5 + np.sin(3 * X[:, 0])
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=0.3, max_leaf_nodes=4)
    return X, y, model.fit(X, y).predict(X[:9])


@cache
def _boosts(code):
    X, y, guess = _solved_table()
    boost = run(code, DecisionTreeRegressor=DecisionTreeRegressor)["boost"]
    return np.allclose(boost(X, y, X[:9], 2, 0.3), guess)


def fault_in_boosting(shown):
    mends = {
        "residual ": "= np.subtract(y, guess)",
        "tree.fit": "(X, y=residual)",
        "guess ": "+= tree.predict(X) * rate",
        "answer ": "+= tree.predict(new) * rate",
    }
    return faulty_line(shown, _boosts, mends)


def what_ails_the_booster(shown):
    _, (_, first, _, last) = shown.table.rows
    learnt, asked = shown.numbers("# কিলোমিটার, আর অদেখা সারিগুলোয় 2 থেকে #")
    truths = {
        "অনেক বাড়ানো": clearly_above(first - last, 0.5, by=0.4),
        "অনেক কমানো": clearly_above(last - first, 0.5, by=0.4),
        "পাতা বাড়ানো": shown.number("গাছে #টি পাতা") == 2 and "ভ্যানের হয় না" in shown.text,
        "দূরের ডেলিভারি": asked > learnt,
    }
    return [says(truths), None]
