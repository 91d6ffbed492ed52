"""A table is scored in time order when shuffling flatters it, and only then."""

import numpy as np
import pandas as pd
import pytest

from tests.choice.samples import choose, days, doubts, found, line, text_of, walks, yes_no

CLOCKS = {
    "date": days(500),
    "text": days(500).strftime("%d/%m/%Y"),
    "month": days(500).strftime("%Y-%m"),
    "named month": days(500).strftime("%b %Y"),
    "counter": np.arange(500) + 1,
    "digits": days(500).strftime("%Y%m%d").astype(int),
    "seconds": 1_700_000_000 + np.arange(500) ** 2,
}


@pytest.mark.parametrize("clock", CLOCKS)
def test_unrelated_walks_are_put_in_time_order_even_if_the_rows_are_not(clock):
    rows, findings = doubts(walks().assign(when=CLOCKS[clock]).sample(frac=1, random_state=0))
    in_order, shuffled = findings["time"].scores
    assert findings["time"].columns == ["when"] and shuffled > in_order + 0.3
    assert rows.time is not None and "when" not in rows.X and "telling_identifier" not in findings


def test_with_no_date_the_order_of_the_rows_serves():
    finding = doubts(walks())[1]["time"]
    assert finding.columns == [] and "ওপর থেকে নিচে" in finding.message


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("classify", [False, True])
def test_unrelated_walks_do_not_beat_the_dummy(seed, classify):
    table = walks(seed=seed).assign(when=days(500))
    if classify:
        table["y"] = table["y"] > table["y"].median()
    assert choose(table).verdict != "beats_dummy"


def test_a_real_rule_among_drifting_features_survives_time_order(rng):
    table = walks().assign(when=days(500))
    decision = choose(table.assign(y=table["a"] - table["b"] + rng.normal(0, 2, 500)))
    assert (decision.family, decision.verdict) == ("ridge", "beats_dummy")
    assert decision.test_rows.tolist() == list(range(400, 500))


@pytest.mark.parametrize("seed", range(5))
def test_a_date_that_changes_nothing_raises_no_question(seed):
    rows, findings = doubts(yes_no(600, seed).assign(when=days(600)))
    assert rows.time is None and list(findings) == ["date"]


@pytest.mark.parametrize("by", ["y", "x0"])
def test_a_sorted_table_is_no_series(by):
    assert doubts(line(500).sort_values(by))[0].time is None


def test_of_two_dates_the_one_that_drifts_is_taken(rng):
    table = walks().assign(born=rng.permutation(days(500)), seen=days(500))
    assert doubts(table)[1]["time"].columns == ["seen"]


def test_rows_with_no_date_are_counted_and_the_owner_can_opt_out():
    table = walks().assign(when=days(500).where(np.arange(500) % 50 > 0))
    assert doubts(table)[1]["missing_time"].count == 10
    rows, findings = doubts(table, time=False)
    assert rows.time is None and len(rows) == 500 and "time" not in findings


def test_where_the_future_holds_one_class_no_skill_is_claimed():
    table = walks().assign(
        when=days(500), y=(np.arange(500) // 60 % 2 == 1) & (np.arange(500) < 280)
    )
    decision = choose(table)
    assert "time_stretches" in found(decision) and "জানা গেল না" in text_of(decision)
    assert (decision.family, decision.verdict) == ("dummy", "too_few_rows")


def test_rows_without_a_time_and_rows_that_overlap_the_test_are_counted(linear_only):
    when = [*days(302).strftime("%Y-%m-%d"), None, None, None]
    decision = choose(
        yes_no(305).assign(day=when, shop=np.arange(305) // 10), time="day", group="shop"
    )
    assert (found(decision)["missing_time"].count, found(decision)["overlap"].count) == (3, 2)
    assert decision.test_rows.tolist() == list(range(242, 302))
    assert decision.columns == ["x0", "x1", "x2", "x3"]


def test_a_panel_is_scored_on_new_groups_at_later_times(linear_only):
    table = line(1200).assign(shop=np.arange(1200) % 30, week=np.arange(1200) // 30)
    decision = choose(table, group="shop", time="week")
    train, test = table.iloc[decision.train_rows], table.iloc[decision.test_rows]
    assert train["week"].max() < test["week"].min() and not set(train["shop"]) & set(test["shop"])
    assert decision.verdict == "beats_dummy"


def test_ordered_categories_serve_as_time(linear_only):
    terms = pd.Categorical.from_codes(np.arange(400) // 40, [*"zyxwvutsrq"], ordered=True)
    assert choose(line(400).assign(term=terms), time="term").test_rows.min() == 320


def test_a_rule_under_a_rising_level_is_found(rng):
    x, error = rng.normal(size=(2, 730))
    decision = choose(
        pd.DataFrame({"when": days(730), "x": x, "y": np.arange(730) / 100 + 2 * x + error})
    )
    assert "time" in found(decision) and decision.family == "ridge" and decision.test_score > 0
