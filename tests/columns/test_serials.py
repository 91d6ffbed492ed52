"""Dates that a spreadsheet saved as serial numbers."""

import pandas as pd
import pytest

from bazar_churn import model_families, read_table
from bazar_churn.columns import Schema

DATES = pd.to_datetime(["2024-01-15 00:00", "2024-01-16 12:00"]).tolist()


@pytest.mark.parametrize("name", ["date", "Order Date", "joinDate", "জন্ম তারিখ"])
def test_they_are_dates_from_any_source_and_in_new_rows(tmp_path, name):
    table = pd.DataFrame({name: [45306, 45307.5], "salary": [45306, 45307]})
    table.to_csv(tmp_path / "table.csv", index=False)
    schema, typed = Schema.learn(table)
    for read in (typed, Schema.learn(table.astype(str))[1], read_table(tmp_path / "table.csv")):
        assert read[name].tolist() == DATES and read["salary"].tolist() == [45306, 45307]
    for written in ("2024-01-15", 45306):
        assert schema.read({name: written, "salary": 1})[name][0] == DATES[0]


@pytest.mark.parametrize(
    ("name", "values"),
    [("sales to date", [45306, 45307]), ("update", [45306, 45307]), ("date", [1, 31])],
)
def test_other_numbers_stay_numbers(name, values):
    assert Schema.learn({name: values})[1][name].tolist() == values


def test_a_family_takes_them_as_a_count_of_days():
    X, y = pd.DataFrame({"date": range(45300, 45340)}), [0] * 20 + [1] * 20
    assert model_families(X, y)["logistic"].fit(X, y).score(X, y) == 1
