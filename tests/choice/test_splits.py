"""Splits keep units whole and time in order, wherever they are drawn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bazar_churn.choice import contest
from bazar_churn.choice.rows import Rows
from bazar_churn.choice.splits import plan_splits
from bazar_churn.choice.target import describe_target
from tests.choice.samples import choose, doubled, line, yes_no


def rows_of(y, unit=None, time=None, task=None):
    own = np.arange(len(y))
    target, _ = describe_target(pd.Series(y, name="y"), task, None)
    return Rows(pd.DataFrame({"x": own}), y, target, own, own if unit is None else unit, time)


@given(st.integers(0, 10**6), st.integers(30, 200), st.booleans(), st.booleans())
def test_splits_keep_units_whole_and_time_in_order(seed, n_units, classify, timed):
    rng = np.random.default_rng(seed)
    unit = rng.integers(n_units, size=300)
    time = unit // 2 + rng.integers(2, size=300) if timed else None
    rows = rows_of(rng.integers(2, size=300), unit, time, None if classify else "regression")
    plan = plan_splits(rows, 1000, seed)
    assert 0.1 < len(plan.test) / 300 < 0.3
    assert timed or len(plan.train) + len(plan.test) == 300
    for train, test in [plan[:2], *(map(plan.sample.take, fold) for fold in plan.folds)]:
        assert not set(train.unit) & set(test.unit)
        assert not timed or train.time.max() < test.time.min()
        assert not classify or set(train.y) == set(test.y) == {0, 1}


def test_a_sample_keeps_the_proportions_and_a_very_rare_class():
    rows = rows_of(np.repeat(["a", "b", "c"], [80_000, 19_980, 20]).astype(object))
    assert pd.Series(rows.sample(5000, seed=0).y).value_counts().to_dict() == {
        "a": 4000,
        "b": 999,
        "c": 20,
    }


@pytest.mark.parametrize("options", [{}, {"group": "shop"}, {"time": "day"}])
def test_every_fit_keeps_copies_groups_and_time(linear_only, monkeypatch, options):
    table = doubled(yes_no(300).assign(shop=np.arange(300) % 30, day=np.arange(300) // 3))
    splits, prepare = [], contest._prepare

    def spy(candidate, train, test):
        splits.append((table.iloc[train.X.index], table.iloc[test.X.index]))
        return prepare(candidate, train, test)

    monkeypatch.setattr(contest, "_prepare", spy)
    decision = choose(table, keep=["shop", "day"], **options)
    assert len(splits) >= 2 * len(decision.comparison.scores)
    locked = table.iloc[decision.test_rows]
    for train, test in [(table.iloc[decision.train_rows], locked), *splits]:
        assert not set(train["x0"]) & {*test["x0"], *locked["x0"]}
        assert "group" not in options or not set(train["shop"]) & set(test["shop"])
        assert "time" not in options or train["day"].max() < test["day"].min()


def test_the_locked_rows_reach_neither_the_comparison_nor_the_model(linear_only):
    table = line(300)
    before = choose(table, candidates=3)
    table.loc[before.test_rows, "y"] = 1000 * table["x3"]
    after = choose(table, candidates=3)
    pd.testing.assert_frame_equal(before.comparison.scores, after.comparison.scores)
    assert (before.model.predict(table) == after.model.predict(table)).all()
    assert after.test_score < 0.1 < before.test_score
