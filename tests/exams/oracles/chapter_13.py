"""Chapter 13's questions, answered from the printed page."""

import math
from functools import cache
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score

from tests.exams.oracles.listings import line_with, the_faulty_line
from tests.exams.oracles.mending import says
from tests.exams.shown import clear_best, clearly_above


def importance_by_hand(shown):
    km, soured, mixed = (np.array(row[1:]) for row in shown.table.rows)
    assert sorted(km) == sorted(mixed)
    cut = shown.number("পথ # কিলোমিটারের বেশি")
    return [100 * (accuracy_score(soured, km > cut) - accuracy_score(soured, mixed > cut)), None]


@cache
def _interval(found, total):
    return 100 * np.array(binomtest(found, total).proportion_ci())


def who_is_missed(shown):
    ends = {}
    for area, total, found, recall, *printed in shown.table.rows:
        ends[area] = _interval(found, total)
        assert np.allclose([100 * found / total, *ends[area]], [recall, *printed], atol=0.501)
    low, high = ends[clear_best({row[0]: -row[3] for row in shown.table.rows}, by=1)]
    assert high - low > 60, "the lowest recall must be too uncertain for a verdict"
    assert high > shown.table.by_name(3)["শহর"] + 2, "its interval must hold the city's recall"
    overall = 100 * sum(shown.table.column(2)) / sum(shown.table.column(1))
    return [overall, lambda o: clearly_above(ends["শহর"][0], ends[o.text][1], by=2), None]


def rank_by_the_product(shown):
    percent, loss = (np.array(row[1:]) for row in shown.table.rows)
    at_stake = percent / 100 * loss
    first = clear_best(dict(zip(shown.table.header[1:], at_stake, strict=True)), by=1)
    pairs = [list(pair) for pair in combinations(range(len(loss)), 2)]
    gain = max(at_stake[pair].sum() for pair in pairs)
    return [lambda option: option.text.endswith(first), gain, None]


def _narrowest_width(errors, percent):
    """A new error is as likely to take any of the places among the known ones."""
    covers = [w for w in errors if 100 * (errors <= w).sum() >= percent * (len(errors) + 1)]
    return min(covers)


def conformal_by_hand(shown):
    (errors,) = (np.abs(row[1:]) for row in shown.table.rows if row[0] == "সরিয়ে রাখা")
    width = _narrowest_width(errors, shown.number("#% coverage"))
    return [shown.number("পূর্বাভাস # কেজি") - width, None]


@cache
def _halves():
    table = pd.DataFrame({"floor": np.arange(60) % 7})
    return table[:30], table[30:], np.arange(30.0) ** 2, np.arange(30.0, 60) ** 2


@cache
def _faulty_lines_of_a_handover(code, floor, percent):
    """The spying forest makes no mistake on the rows that it has learnt."""
    forest = SimpleNamespace()

    def is_unseen(X):
        return set(X.index).isdisjoint(forest.learnt.index)

    forest.fit = lambda X, y: vars(forest).update(learnt=X) or forest
    forest.predict = lambda X: (
        X.index.to_numpy() ** 2 + is_unseen(X) * (1 + X.index.to_numpy()) ** 2
    )
    names = {"np": np, "math": math, "X": None, "y": None, "print": lambda value: None} | {
        "train_test_split": lambda X, y, **options: _halves(),
        "RandomForestRegressor": lambda random_state: forest,
        "permutation_importance": lambda model, X, y, random_state: SimpleNamespace(
            importances_mean=None, rows=X
        ),
    }
    exec(code, names)
    errors, as_if = names["errors"], names["as_if"]
    is_sound = {
        "found =": is_unseen(names["found"].rows),
        "as_if =": len(as_if) == 30 and (as_if["floor"] == floor).all(),
        "errors =": errors.all(),
        "half_width =": names["half_width"] == _narrowest_width(errors, percent),
    }
    return [line_with(code, part) for part in is_sound if not is_sound[part]]


def fault_before_handing_over(shown):
    floor, percent = shown.number("মান # হলে"), shown.number("#% coverage")
    return the_faulty_line(_faulty_lines_of_a_handover(shown.code, floor, percent))


def what_changed_this_month(shown):
    *before, last = np.array([row[1:] for row in shown.table.rows])
    strange, said, happened = (
        clearly_above(abs(shift), 4.5, by=2) for shift in last - np.mean(before, axis=0)
    )
    truths = {
        "বহু গুণ": strange and not happened,
        "চেনা পরিসরেই": not strange and said and not happened,
        "সম্পর্ক বদলেছে": not strange and not said and happened,
        "ঠিক ধরেছে": not strange and happened and abs(last[1] - last[2]) <= 2,
    }
    return [says(truths), None]
