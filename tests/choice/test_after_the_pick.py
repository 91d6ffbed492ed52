"""Predictions for new rows, warnings when they differ, and importance."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.inspection import permutation_importance

from bazar_churn import make_churn
from bazar_churn.choice import NewRowsWarning
from tests.choice.samples import choose, days, line, orders

pytestmark = pytest.mark.filterwarnings("error")


def customers(rows, seed):
    X, y = make_churn(rows, seed=seed)
    phones = [f"017{seed}{n:07}" for n in range(rows)]
    member, zone = (
        np.arange(rows) % 3 > 0,
        np.array(["012", "013", "101"])[np.arange(rows) // 3 % 3],
    )
    return X.assign(phone=phones, member=member, zone=zone, y=np.where(y, "left", "stayed"))


@pytest.fixture(scope="module")
def decision():
    return choose(customers(1200, seed=1), explain=True)


def test_a_row_for_each_new_row_with_its_id_and_probabilities(decision, tmp_path):
    new = customers(40, seed=2).drop(columns="y").set_axis(np.arange(40)[::-1] * 2)
    table = decision.predict(new)
    assert list(table) == ["phone", "prediction", "probability_left", "probability_stayed"]
    assert table.index.equals(new.index) and table["phone"].equals(new["phone"])
    assert (table["prediction"] == decision.model.predict(new)).all()
    np.testing.assert_allclose(table.iloc[:, 2:], decision.model.predict_proba(new))
    new.to_csv(tmp_path / "new.csv", index=False)
    new.to_excel(tmp_path / "new.xlsx", index=False)
    for source in (
        tmp_path / "new.csv",
        str(tmp_path / "new.xlsx"),
        pl.read_csv(tmp_path / "new.csv", infer_schema=False),
    ):
        pd.testing.assert_frame_equal(decision.predict(source), table.reset_index(drop=True))
    assert list(decision.predict(new.drop(columns="phone"))) == list(table)[1:]


def test_a_quantity_gets_one_prediction_and_a_dropped_id_comes_along(linear_only):
    table = line().assign(receipt=np.arange(200) + 7000)
    assert list(choose(table, drop="receipt").predict(table)) == ["receipt", "prediction"]


def test_new_rows_are_read_as_the_training_rows_were(decision, tmp_path):
    new = customers(3, seed=2).assign(member=[True, None, False], zone="013")
    typed = new.assign(member=["TRUE", "", "false"], zone=13, payment=new["payment"].str.upper())
    typed.to_csv(tmp_path / "new.csv", index=False)
    pd.testing.assert_frame_equal(decision.predict(tmp_path / "new.csv"), decision.predict(new))


CHANGES = {
    "a renamed category": (
        "payment",
        lambda column: column.astype(str).replace("bkash", "bKash wallet"),
    ),
    "percentages for fractions": ("late_rate", lambda column: column * 100),
    "thousands for taka": ("avg_basket", lambda column: column / 1000),
    "days for months": ("tenure_m", lambda column: column * 30),
    "gone blank": ("orders_90d", lambda column: column * np.nan),
    "gone blank, though some were before": ("rating", lambda column: column * np.nan),
    "a category gone blank": ("payment", lambda column: None),
    "filled with zeros": ("tenure_m", lambda column: column * 0),
    "merged categories": ("payment", lambda column: "cod"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("rows", [40, 2000])
def test_a_changed_column_is_named_and_no_other(decision, change, rows):
    name, alter = CHANGES[change]
    new = customers(rows, seed=3)
    new[name] = alter(new[name])
    for predict in (decision.predict, decision.model.predict, decision.model.predict_proba):
        with pytest.warns(NewRowsWarning, match=name) as heard:
            predict(new)
        assert len(heard) == 1


@pytest.mark.parametrize(
    "changes", [{"payment": "nagad wallet"}, {"late_rate": 35}, {"tenure_m": None}]
)
def test_one_row_can_show_a_change(decision, changes):
    with pytest.warns(NewRowsWarning, match=next(iter(changes))):
        decision.predict(customers(5, seed=3).iloc[0].to_dict() | changes)


def test_rows_like_the_training_rows_bring_no_warning(decision):
    fresh = customers(30_000, seed=4)
    for rows in [1] * 30 + [5] * 30 + [50] * 20 + [500] * 5 + [30_000]:
        fresh = fresh.sample(frac=1, random_state=rows)
        assert len(decision.predict(fresh.head(rows))) == rows


@pytest.mark.parametrize("seed", range(1, 6))
def test_new_customers_and_later_dates_bring_no_warning(linear_only, seed):
    (old, who), (new, _) = orders(60, 12), orders(15, 12, seed=seed)
    decision = choose(old.assign(ref=who, day=days(720)), keep="day", time=False)
    assert len(decision.predict(new.assign(day="2027-01-01"))) == 180


def test_importance_is_the_test_score_lost_by_shuffling(linear_only):
    table = line(3000)
    decision = choose(table)
    test = table.iloc[decision.test_rows]
    theirs = permutation_importance(
        decision.model, test[decision.columns], test["y"], random_state=0
    )
    assert list(decision.importance.index) == ["x0", "x1", "x2", "x3"]
    np.testing.assert_allclose(decision.importance, theirs.importances_mean, atol=0.06)
