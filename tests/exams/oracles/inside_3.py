"""Inside lesson 3's questions, answered from the printed page."""

from functools import cache

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clearly_above


def a_tree_from_a_bag(shown):
    x = np.array(shown.table.header[1:], dtype=float)
    (_, *y), (_, *counts) = shown.table.rows
    missing = len(y) - sum(count for count in counts if count != "?")
    bag = np.repeat(np.arange(len(y)), [missing if count == "?" else count for count in counts])
    tree = DecisionTreeRegressor(max_depth=1).fit(x[bag, None], np.array(y)[bag])
    assert tree.tree_.threshold[0] == shown.number("আয়তন # বা তার কম")
    (guess,) = tree.predict([[shown.number("আয়তন # হলে এই গাছ")]])
    # No leaf can lie above that of a deep tree whose sample holds the last row.
    deep = DecisionTreeRegressor().fit(x[:, None], y)
    (highest,) = deep.predict([[shown.number("আয়তন # হলে forest")]])
    assert highest == max(y)
    return [guess, np.mean([guess, *shown.numbers("বলল # আর #")]), highest]


def where_averaging_helps(shown):
    values = np.array([row[1:] for row in shown.table.rows])
    trees, truth = values[:, :3], values[:, 3]
    together = abs(trees.mean(axis=1) - truth)
    alone = abs(trees - truth[:, None]).mean(axis=1)
    gain = dict(zip(shown.table.column(0), alone - together, strict=True))
    assert (alone - together)[together.argmax()] > 0, "the worst row is the answer"
    return [together.mean(), lambda option: abs(gain[option.text]) < 1e-9, None]


@cache
def _bags_deep_trees(code):
    """Run it with trees that note what they are taught, and answer with their own number."""
    rows, lessons = np.arange(40), []

    class Tree:
        def __init__(self, max_depth=None, min_samples_leaf=1):
            self.deep = max_depth is None and min_samples_leaf == 1

        def fit(self, X, y):
            is_bootstrap = len(X) == len(rows) > len(set(X))
            lessons.append(tuple(X) if self.deep and is_bootstrap and (y == X).all() else None)
            return self

        def predict(self, new):
            return np.full(len(new), len(lessons))

    guess = run(code, DecisionTreeRegressor=Tree)["forest_predict"](rows, rows, rows[:7], 5)
    return len(set(lessons) - {None}) == 5 and np.allclose(guess, 3)


def fault_in_bagging(shown):
    mends = {
        "bag ": "= (rng.random(rows) * rows).astype(int)",
        "tree = DecisionTreeRegressor": "()",
        "tree.fit": "(X.take(bag), y.take(bag))",
        "tree = tree.fit": "(X.take(bag), y.take(bag))",
        "return ": "np.mean(guesses, axis=0)",
    }
    return faulty_line(shown, _bags_deep_trees, mends)


def which_forest_setting(shown):
    rows, columns = shown.numbers("সারি #টি, আর কলাম #টি")
    (_, drawn, smallest, before), (*_, after) = shown.table.rows
    assert 1 < drawn < columns and smallest > 1, "an option cannot be carried out"
    useful = 3 if "মাত্র তিনটির" in shown.text else columns
    only_junk_is_drawn = (1 - useful / columns) ** drawn
    truths = {
        "`n_estimators` বাড়ানো": clearly_above(before / after, 1.05, by=0.04),
        "`max_features` বাড়ানো": clearly_above(only_junk_is_drawn, 0.5, by=0.2),
        "`max_features` কমানো": useful == columns and clearly_above(drawn / columns, 0.5, by=0.25),
        "`min_samples_leaf` কমানো": clearly_above(20, rows / smallest, by=10),
    }
    return [says(truths), None]
