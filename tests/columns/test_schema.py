"""A fitted schema reads new rows as it read the first."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from bazar_churn.columns import Schema
from bazar_churn.tables import read_cells, read_table


def learn(cells):
    return Schema.learn(pd.DataFrame({"x": cells}))[0]


NEW_ROWS = [
    (["TRUE", "FALSE"], ["true", "?", "FALSE"], [1, np.nan, 0]),
    (["012", "013", "101"], ["13", "101"], ["013", "101"]),
    (["Dhaka", "Feni"], ["DHAKA.", "Bhola"], ["Dhaka", "Bhola"]),
    (["25/02/2024"], ["01/02/2024"], [dt.datetime(2024, 2, 1)]),
    (["02/25/2024"], ["01/02/2024"], [dt.datetime(2024, 1, 2)]),
    (["0,5", "3"], ["1.200"], [1200]),
    (["0,5", "3"], ["7"] * 70 + ["1.200"], [7] * 70 + [1200]),
    (["0.5", "3"], ["1.200"], [1.2]),
    (["5 kg", "7 kg"], ["6kg", "8"], [6, 8]),
]


@pytest.mark.parametrize("from_a_file", [False, True])
@pytest.mark.parametrize(("first", "new", "expected"), NEW_ROWS)
def test_new_rows_are_read_as_the_first(tmp_path, first, new, expected, from_a_file):
    rows = pd.DataFrame({"n": range(len(new)), "x": new})
    if from_a_file:
        rows.to_csv(tmp_path / "new.csv", index=False)
        rows = read_cells(tmp_path / "new.csv").table
    np.testing.assert_equal(learn(first).read(rows)["x"].tolist(), expected)


def test_a_code_stored_as_a_number_finds_its_category():
    assert learn(["012", "013"]).read({"x": [13.0, None]})["x"].tolist()[0] == "013"


@pytest.mark.parametrize(
    ("first", "new"),
    [
        (["1", "2"], "many"),
        (["5 kg", "7 kg"], "6 g"),
        (["2024-02-25"], "01/02/2024"),
        ([True], "yes"),
    ],
)
def test_a_new_cell_that_cannot_be_read_is_named(first, new):
    with pytest.raises(ValueError, match=f"কলাম 'x': '{new}'"):
        learn(first).read({"x": new})


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([Decimal("1.200"), None], "number"),
        ([1.2e16, 3.5e17], "number"),
        ([8801711000001, 8801811000002], "text"),
        ([dt.date(2024, 2, 1), None], "date"),
        (pd.Categorical(["1", "2"]), "text"),
    ],
)
def test_the_kind_of_stored_values(cells, kind):
    assert learn(cells).columns["x"].kind == kind


def test_a_column_read_as_text_stays_text(tmp_path):
    (tmp_path / "t.csv").write_text("size\n1\n2\n2\nXL\n")
    _, typed = Schema.learn(read_table(tmp_path / "t.csv", text=["size"]))
    assert typed["size"].tolist() == ["1", "2", "2", "XL"]


def test_the_typed_table_is_its_own():
    table = pd.DataFrame({"x": [1.5, 2.5]})
    _, typed = Schema.learn(table)
    typed.loc[0, "x"] = 9
    table.loc[1, "x"] = 7
    assert (table["x"].tolist(), typed["x"].tolist()) == ([1.5, 7], [9, 2.5])
