"""Rows that end early."""

import numpy as np
import pytest


def test_short_rows_are_padded(read):
    table = read("a,b,c\n1,2\n3,4,5\n6\n")
    np.testing.assert_array_equal(table, [[1, 2, np.nan], [3, 4, 5], [6, np.nan, np.nan]])


def customers(**changed):
    rows = {
        f"r{i}": f"{20 + i},{['Feni', 'Bhola'][i % 2]},{30000 + 900 * i},{i % 4}" for i in range(12)
    }
    return "age,city,income,orders\n" + "\n".join((rows | changed).values()) + "\n"


@pytest.mark.parametrize("short", ["Feni,31000,2", "25,31000,2", "25,Feni,2"])
@pytest.mark.parametrize("others", [{}, {"r1": "21,Feni,30500", "r8": "28,Feni,33000"}])
def test_a_row_that_has_slipped_is_named(read, short, others):
    with pytest.raises(ValueError, match=r"সারি 7.*ঘর কম"):
        read(customers(r5=short, **others))


def test_a_slip_in_a_row_of_full_length_is_named(read_either):
    with pytest.raises(ValueError, match=r"সারি 7.*ঘর কম"):
        read_either(customers(r5="25,31000,2,"))


def test_a_row_that_fits_only_in_place_is_padded(read_either):
    assert read_either(customers(r5="25,Feni,31000")).iloc[5].fillna(-1).tolist() == [
        25,
        "Feni",
        31000,
        -1,
    ]


def test_one_short_row_that_fits_either_way_is_named(read):
    with pytest.raises(ValueError, match=r"সারি 3.*ঘর কম"):
        read("a,b,c\n1,2,3\n4,6\n7,8,9\n")


@pytest.mark.parametrize("cut", [3, 5, 10])
def test_a_truncated_last_line_is_named(read, cut):
    with pytest.raises(ValueError, match=r"সারি 13.*কেটে গেছে"):
        read(customers()[:-cut])
