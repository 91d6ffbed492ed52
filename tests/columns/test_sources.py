"""The same cells give the same result from a file, pandas or polars."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bazar_churn import compare, make_churn, model_families, read_table
from bazar_churn.columns import Schema, tidy_columns
from bazar_churn.tables import read_cells

# What a column's cells are drawn from: as people type them, and as programs store them.
POOLS = [
    ["৳১,২০,০০০", "Tk 500/-", "৳1,200", "?"],
    ["1.200", "7", "12", "N/A"],
    ["0,5", "1,200", "3"],
    ["0.5", "1,200", "3", None],
    ["1,2", "2,3", "1"],
    ["28.5", "31", "26", "-999", "-"],
    ["5%", "12.5%", None],
    ["5 kg", "7.5 kg", "12 kg", "3 kg"],
    ["3", "4", "5", "many"],
    ["0", "1", "3+"],
    ["013", "101", "7", None],
    ["Dhaka", "DHAKA", "ঢাকা", "None", "?"],
    ["EU", "NA", "AS"],
    ["TRUE", "false", "TRUE", "false", None],
    ["25/02/2024", "01/02/2024", None],
    [3, 40, -999, 7, None],
    [0.25, 1.2345, 2e16, None],
    [8801711000001, 8801811000002],
    [4111111111111111111, 4111111111111111112, None],
    [True, False, True, False, None],
    [Decimal("1.250"), Decimal("0.500"), None],
    [dt.date(2024, 2, 1), dt.date(2023, 12, 25), None],
]


@st.composite
def tables(draw):
    n = draw(st.integers(4, 14))
    pools = draw(st.lists(st.sampled_from(POOLS), min_size=1, max_size=3))
    columns = [draw(st.lists(st.sampled_from(pool), min_size=n, max_size=n)) for pool in pools]
    return {"row": list(range(100, 100 + n))} | dict(zip("abc", columns, strict=False))


def outcome(read):
    """Give each column's values, or the fact of a refusal."""
    try:
        table = pd.DataFrame(read())
    except ValueError:
        return "refused"
    return table.astype(object).where(table.notna(), None).to_dict("list")


def prepared(X):
    return model_families(X, np.arange(len(X)) % 2)["logistic"]["prepare"].fit_transform(X).round(9)


@settings(max_examples=80)
@given(tables())
def test_every_source_gives_the_same(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    written = pd.DataFrame(cells, dtype=object)
    written.to_csv(path, index=False)
    stored = pd.DataFrame({name: pd.array(column) for name, column in cells.items()})
    frames = [written, stored, pl.DataFrame(cells)]

    def from_the_file():
        table, usual_decimal, _ = read_cells(path)
        return Schema.learn(table, usual_decimal=usual_decimal)[1]

    assert outcome(lambda: tidy_columns(written)) == outcome(lambda: read_table(path, header_row=1))
    typed = outcome(lambda: Schema.learn(read_table(path, header_row=1))[1])
    features = outcome(lambda: prepared(read_table(path, header_row=1)))
    assert outcome(from_the_file) == typed
    for frame in frames:
        assert outcome(lambda frame=frame: Schema.learn(frame)[1]) == typed
        assert outcome(lambda frame=frame: Schema.learn(frame)[0].read(frame)) == typed
        assert outcome(lambda frame=frame: prepared(frame)) == features


def test_amounts_that_recur_in_a_file_are_numbers(tmp_path):
    (tmp_path / "t.csv").write_text("pay,zone\n" + "৳500,007\n৳700,012\n" * 9, "utf-8")
    table = read_cells(tmp_path / "t.csv").table
    assert table["zone"].iloc[0] == "007"
    assert Schema.learn(table)[1]["pay"].sum() == 9 * 1200


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_typed_cells_score_as_the_numbers_do(kind):
    X, y = make_churn(300)
    cells = {name: [None if v != v else v for v in X[name].tolist()] for name in X}
    cells["avg_basket"] = [f"৳{amount:,.0f}" for amount in X["avg_basket"]]
    cells["rating"] = [str(r) for r in X["rating"].fillna(-999)]
    scores = [
        compare({"it": model_families(table, y)["logistic"]}, table, y, n_jobs=1).scores
        for table in (X, kind(cells))
    ]
    np.testing.assert_allclose(*scores)
