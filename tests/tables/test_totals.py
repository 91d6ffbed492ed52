"""Totals and notes, and the rows that only look like them."""

import pytest

from tests.tables.samples import CSV


def test_rows_left_out_are_listed(read):
    assert read("Sales\n\n" + CSV + "Total,104,\n").attrs["skipped_rows"] == [1, 7]


@pytest.mark.parametrize("label", ["Subtotal", "Total", "Feni Total", "উপমোট", "মোট"])
def test_subtotals_are_left_out(read_either, label):
    table = read_either(f"shop,n\na,1\nb,2\n{label},3\nc,4\nd,5\n{label},9\nGrand Total,12\n")
    assert (table["n"].tolist(), table.attrs["skipped_rows"]) == ([1, 2, 4, 5], [4, 7, 8])


@pytest.mark.parametrize(
    "last",
    ["Total,30,2", "Total Gas,500,9", "\nRahim Mia,,", "Notebook,,", "বিদ্রোহী,,", "*Star,4,"],
)
def test_a_last_row_of_data_stays(read_either, last):
    table = read_either(f"{CSV}{last}\n")
    assert (len(table), table.attrs["skipped_rows"]) == (4, [])


def test_a_total_that_does_not_add_up_is_asked_about(read_either):
    with pytest.raises(ValueError, match=r"সারি 5.*যোগফল.*text=\['city'\]"):
        read_either(CSV + "Total,500,9\n")
    assert len(read_either(CSV + "Total,500,9\n", text=["city"])) == 4
