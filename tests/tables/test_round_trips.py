"""Tables written as other programs write them, and read again."""

import csv

import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from bazar_churn.tables import read_table

RECORDS = st.lists(
    st.tuples(
        st.sampled_from(["ঢাকা", "None", "a, b", "c;d", 'say "hi"', "it's", "e|f"]),
        st.integers(-(10**13), 10**11),
        st.integers(-(10**6), 10**6).map(lambda cents: cents / 100),
        st.integers(0, 10**9).map("0{}".format),
    ),
    min_size=1,
    max_size=8,
)
NAMES = ["নাম", "count", "price", "phone"]


@settings(deadline=None)
@given(
    RECORDS,
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", "."), ("|", ".")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["Sales, 2024"]], [["বিক্রি"], []]]),
)
def test_csv_round_trip(tmp_path_factory, records, marks, encoding, line_end, quoting, title):
    path = tmp_path_factory.getbasetemp() / "round_trip.csv"
    rows = [(a, n, f"{price:.2f}".replace(".", marks[1]), phone) for a, n, price, phone in records]
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=marks[0], lineterminator=line_end, quoting=quoting)
        writer.writerows([*title, NAMES, *rows])
    expected = pd.DataFrame(records, columns=NAMES)
    pd.testing.assert_frame_equal(read_table(path), expected, check_dtype=False, rtol=1e-14)


@settings(deadline=None, max_examples=20)
@given(RECORDS)
def test_xlsx_round_trip(tmp_path_factory, records):
    path = tmp_path_factory.getbasetemp() / "round_trip.xlsx"
    book = openpyxl.Workbook()
    for row in [NAMES, *records]:
        book.active.append(row)
    book.save(path)
    assert read_table(path).to_dict("list") == pd.DataFrame(records, columns=NAMES).to_dict("list")
