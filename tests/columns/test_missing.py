"""Codes for missing, and the honest numbers that look like them."""

import numpy as np
import pytest

from bazar_churn.columns import Schema
from bazar_churn.columns.missing import missing_codes
from bazar_churn.tables import read_table

AGES = list(range(18, 81))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (np.linspace(-5, 38, 50), [-999]),
        (np.linspace(900, 90_000, 50), [-99]),
        (AGES, [999, 999]),
        (AGES, [-1, -1]),
        (range(18), [98, 98, 99, 99]),
        ([1, 2, 3, 4, 5], [-9, -9]),
        (range(40), [-1] * 20),
    ],
)
def test_a_code_that_lies_apart_is_found(values, codes):
    assert missing_codes(np.array([*values, *codes], float)) == tuple(sorted(set(codes)))


@pytest.mark.parametrize(
    "values",
    [
        [*AGES, 99, 99],
        [92, 95, 99] * 9,
        [100, 250, 999] * 9,
        [19, 29, 49, 999] * 9,
        [*range(0, 300, 7), 999],
        [-1, 0, 1] * 9,
        [-1, 1, 2] * 9,
        [-1, *range(30)] * 3,
        [-1, -1, *range(2, 30)],
        [-999, *range(-900, 900, 50)],
    ],
)
def test_an_honest_number_stays(values):
    assert missing_codes(np.array(values, float)) == ()


def test_a_file_keeps_its_code_and_a_schema_blanks_it(tmp_path):
    (tmp_path / "t.csv").write_text("heat\n28.5\n-999\n31\n26\n")
    table = read_table(tmp_path / "t.csv")
    schema, typed = Schema.learn(table)
    assert table["heat"][1] == -999
    assert typed["heat"].isna().tolist() == [False, True, False, False]
    assert np.isnan(schema.read({"heat": "-৯৯৯"})["heat"][0])
    assert Schema.learn(table, as_written=["heat"])[1]["heat"][1] == -999
