"""Chapter 8's questions, answered from the printed page."""

import pickle
from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from tests.exams.oracles.listings import line_with, the_faulty_line
from tests.exams.shown import clear_best


def _worth_of_a_call(shown):
    """What a call brings, on average, as a function of the chance of leaving."""
    cost, value = shown.number("ফোনের খরচ # টাকা"), shown.number("থেকে গেলে লাভ # টাকা")
    rescue = shown.number("তাঁদের #% থেকে যান") / 100
    return np.polynomial.Polynomial([-cost, rescue * value])


def whom_to_call(shown):
    worth, risks = _worth_of_a_call(shown), np.array(shown.table.rows[0][1:]) / 100
    every_list = np.array(list(product([0, 1], repeat=len(risks))))
    return [100 * worth.roots()[0], (every_list @ worth(risks)).max()]


def two_kinds_of_mistake(shown):
    counts = [
        (name == "চলে যেতেন", heading == "তালিকায় আছেন", count)
        for heading in shown.table.header[1:]
        for name, count in shown.table.by_name(heading).items()
    ]
    left, on_list = np.repeat([row[:2] for row in counts], [row[2] for row in counts], axis=0).T
    assert len(left) == 1000
    share = left[on_list].mean() if "precision" in shown.prompts[0] else on_list[left].mean()
    worth = _worth_of_a_call(shown)(left.astype(float))
    return [100 * share, worth[on_list].sum() - worth.sum()]


class _Spy:
    """Knows a row's chance from its number, and says 2 of a row that it has learnt."""

    def fit(self, X, y):
        self.learnt = X
        return self

    def predict_proba(self, X):
        chance = np.where(np.isin(X, self.learnt), 2, X % 100 / 100 + 0.005)
        return np.c_[1 - chance, chance]

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def fault_on_the_way_to_a_list(shown):
    rows, month = np.arange(100), np.arange(100, 200)
    names = {
        "X_all": rows,
        "y_all": rows % 2,
        "this_month": month,
        "model": SimpleNamespace(),
        "clone": lambda model: _Spy(),
        "train_test_split": lambda X, y, random_state: (X[:75], X[75:], y[:75], y[75:]),
        "cross_val_predict": lambda model, X, y, cv, method: _Spy().fit([], []).predict_proba(X),
        "check_probabilities": lambda risk, y: None,
        "report_profit": lambda called, y: None,
    }
    exec(shown.code, names)
    wanted = names["final"].predict_proba(month)[:, 1] > names["threshold"]
    is_sound = {
        "threshold =": np.isclose(_worth_of_a_call(shown)(names["threshold"]), 0),
        "risk =": (names["risk"] < 1).all(),
        "tested =": not np.isin(names["X_test"], names["tested"].learnt).any(),
        "calls =": (names["calls"] == wanted).all(),
    }
    return the_faulty_line(line_with(shown.code, part) for part in is_sound if not is_sound[part])


@cache
def _measured_traits():
    """What each candidate really does on wells up to 200 m deep."""
    rng = np.random.default_rng(0)
    depth = rng.uniform(20, 200, (600, 1))
    cost = 2000 + 40 * depth[:, 0] + rng.normal(0, 1500, 600)
    small = {"max_iter": 30, "max_leaf_nodes": 8, "min_samples_leaf": 5}
    models = {
        "বড় forest": RandomForestRegressor(30, random_state=0),
        "kNN": KNeighborsRegressor(),
        "`monotonic_cst`-সহ ছোট hist GBM": HistGradientBoostingRegressor(
            **small, monotonic_cst=[1]
        ),
        "linear মডেল": LinearRegression(),
    }
    traits = {}
    for name, model in models.items():
        size_on_few_rows = len(pickle.dumps(model.fit(depth[:200], cost[:200])))
        rises = np.diff(model.fit(depth, cost).predict(np.arange(20, 400).reshape(-1, 1)))
        traits[name] = {
            "extrapolates": rises[-1] > 0,
            "monotonic": (rises >= 0).all(),
            "small": len(pickle.dumps(model)) < 1.5 * size_on_few_rows,
        }
    return traits


def condition_before_score(shown):
    _, seen = shown.numbers("টেবিলে # থেকে # মিটার")
    _, needed = shown.numbers("কাজগুলো # থেকে # মিটার")
    needs = {
        "extrapolates": needed > seen,
        "monotonic": "কখনো কম দেখানো চলবে না" in shown.text,
        "small": "ছোট আর দ্রুত হতে হবে" in shown.text,
    }
    scores = {"nothing": -np.inf} | {
        name: -error
        for name, error in shown.table.by_name(1).items()
        if all(_measured_traits()[name][need] for need in needs if needs[need])
    }
    best = clear_best(scores, by=100)
    return [lambda option: option.text == best, None]


def rescue_rate_from_a_control_group(shown):
    rate = {name: left / size for name, size, left in shown.table.rows}
    measured = 1 - rate["ফোন পেয়েছেন"] / rate["control group"]
    cost, value = shown.number("ফোনের খরচ # টাকা"), shown.number("থেকে গেলে লাভ # টাকা")
    old, new = shown.number("ধরা হয়েছিল #%") / 100, round(cost / (measured * value), 9)
    assert rate["control group"] > old
    risks = np.linspace(0, 1, 200)
    growth = (risks > new).sum() - (risks > old).sum()
    truths = {
        "বাড়বে": new > old,
        "কমবে": new < old,
        "ছোট": growth < 0,
        "লম্বা": growth > 0,
        "একই": new == old,
    }
    return [100 * measured, lambda o: all(truths[word] for word in truths if word in o.text)]
