"""The kind of a column, and its values as that kind."""

import datetime as dt
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bazar_churn.columns import match_spelling, tidy_columns
from bazar_churn.columns.values import clean_text, spelling_keys

BENGALI = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")


def tidy(values, **options):
    return tidy_columns(pd.DataFrame({"x": values}), **options)["x"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("১,২০,০০০", 120000),
        ("৳ 1,200", 1200),
        ("Tk. 500/-", 500),
        ("৫০০/= টাকা", 500),
        ("১,২০০", 1200),
        ("(1,200.50)", -1200.5),
        ("৳(300)", -300),
        ("-৳300", -300),
        ("−7", -7),
        ("7-", -7),
        ("+7", 7),
        ("১২.৫%", 0.125),
        ("1.234,5", 1234.5),
        ("1\u00a0234,5", 1234.5),
        ("0,125", 0.125),
        (".5", 0.5),
        ("1.5E-3", 0.0015),
        ("-Infinity", -np.inf),
    ],
)
def test_numbers(text, value):
    assert tidy([text]).tolist() == [value]


@pytest.mark.parametrize("blank", [" ", "?", "-", "N/A", "n/a", "None", "#REF!", None, pd.NA])
def test_blanks_leave_a_column_numeric(blank):
    np.testing.assert_array_equal(tidy(["1", blank, "৩"]), [1, np.nan, 3])


@pytest.mark.parametrize(
    "values",
    [
        ["None", "Basic", "None"],
        ["None", "None"],
        ["০১৭১১০০০০০১", "০১৮১১০০০০০২"],
        ["0", "1", "2", "3+"],
        ["2", "4", "more"] * 3,
        ["A+", "A-", "A", "+", "-"],
        ["1.2.10", "1.3.11"],
        ["10-20", "20-30"],
        ["1 2", "12", "x", "y", "z"],
        ["টাকা", "টীকা"],
        [f"{prefix}{n}" for n in range(60) for prefix in ("aB", "Ab")],
    ],
)
def test_text_stays_as_it_is(values):
    assert tidy(values).tolist() == values


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Cox's Bazar", " cox’s  BAZAR."),
        ("ময়মনসিংহ", "ময়মন সিংহ\u200b"),
        ("বগুড\u09bcা", "বগু\u09dcা"),
        ("ভোলা", "ভ\u09c7\u09beলা"),
        ("বিদ্যুৎ", "বিদ্যুত্\u200d"),
        ("Ward 5", "ward ৫"),
    ],
)
def test_spellings_merge_into_the_commonest(usual, other):
    assert tidy([other, usual, usual]).tolist() == [usual] * 3
    matched = match_spelling(pd.Series([other, "new", None]), [usual])
    assert matched[:2].tolist() == [usual, "new"]
    assert pd.isna(matched[2])


@pytest.mark.parametrize(
    "text",
    ["2024-02-15", "2024/2/15", "15.02.2024", "2/15/24", "15-Feb-24", "Feb 15th, 2024",
     "১৫ই ফেব্রুয়ারি ২০২৪", "15/02/2024 12:00 AM", "2024-02-15T06:00:00+06:00"],
)  # fmt: skip
def test_dates(text):
    assert tidy([text]).tolist() == [dt.datetime(2024, 2, 15)]


def test_one_date_column_settles_another():
    table = tidy_columns(pd.DataFrame({"a": ["01/02/2024"], "b": ["25/02/2024"]}))
    assert table["a"].tolist() == [dt.datetime(2024, 2, 1)]


@pytest.mark.parametrize(
    "values",
    [
        ["1", "2", "about 3"],
        ["1,20,000", "5", "12,00"],
        ["5%", "6%", "7"],
        ["৳5", "৳6", "$7"],
        ["1", "2", "(3"],
        ["15/02/2024", "16/02/2024", "02/17/2024"],
        ["15/02/2024", "16/02/2024", "31/02/2024"],
        ["2024-02-15", "2024-02-16", "2024-13-01"],
        ["2024-02-15", "2024-02-16", "today"],
    ],
)
def test_the_odd_value_is_named(values):
    with pytest.raises(ValueError, match=r"^সারি 2, কলাম 'x'") as error:
        tidy(values)
    assert values[2] in str(error.value)


def lakh(number):
    head, groups = str(number)[:-3], [str(number)[-3:]]
    while head:
        head, groups = head[:-2], [head[-2:], *groups]
    return ",".join(groups)


@given(
    st.lists(st.integers(0, 10**11), min_size=1, max_size=8),
    st.sampled_from(["৳{}", "Tk {}/-", "{} টাকা"]),
    st.sampled_from([{}, BENGALI]),
)
def test_taka_round_trip(amounts, form, digits):
    assert tidy([form.format(lakh(n)).translate(digits) for n in amounts]).tolist() == amounts


@given(
    st.lists(st.dates(dt.date(1950, 1, 1), dt.date(2049, 12, 31)), min_size=1, max_size=5),
    st.sampled_from(
        [
            "%d/%m/%Y",
            "%m/%d/%Y",
            "%d-%m-%y",
            "%Y-%m-%d",
            "%Y.%m.%d",
            "%d-%b-%y",
            "%b %d, %y",
            "%d %B %Y",
        ]
    ),
)
def test_dates_are_right_or_refused(dates, form):
    texts = [date.strftime(form).translate(BENGALI) for date in dates]
    try:
        column = tidy(texts)
    except ValueError:
        assert all(date.day <= 12 for date in dates)
        column = tidy(texts, dayfirst=form.startswith("%d"))
    assert column.dt.date.tolist() == dates


@given(st.lists(st.text(max_size=8), max_size=5))
def test_cleaning_twice_changes_nothing(values):
    once = clean_text(values)
    assert len(once) == len(spelling_keys(values)) == len(values)
    assert clean_text(once) == once
    assert all(unicodedata.is_normalized("NFC", text) for text in once)


@pytest.mark.parametrize("form", ["{} kg", "{}km", "{} কেজি", "{}°C"])
def test_numbers_with_one_unit(form):
    assert tidy([form.format(n) for n in ("5", "৭", "2.5")]).tolist() == [5, 7, 2.5]


@pytest.mark.parametrize(
    "values",
    [["500 g", "1 kg", "2 kg"], ["2 door", "4 door"] * 2, ["10A", "11A"], ["1,2", "2,3", "1"]],
)
def test_labels_that_start_with_a_number_stay_text(values):
    assert tidy(values).tolist() == values


@pytest.mark.parametrize("blank", [None, "", "?"])
def test_blanks_do_not_turn_identifiers_into_categories(blank):
    ids = [f"{prefix}{n}" for n in range(60) for prefix in ("aB", "Ab")]
    assert tidy(ids + [blank] * 100).dropna().tolist() == ids


def prices_beside(options, prices):
    return tidy_columns(pd.DataFrame({"options": options, "price": prices}))["price"].tolist()


@pytest.mark.parametrize("options", [["1,2", "2,3"], ["1,2", "1"], ["1,3", "2,4"], ["0,5", "2,25"]])
@pytest.mark.parametrize("prices", [["৳1,200", "৳800"], ["1,200 Tk", "800"], ["১,২০০", "৮০০"]])
def test_taka_take_no_decimal_comma_from_another_column(options, prices):
    assert prices_beside(options, prices) == [1200, 800]


def test_a_column_that_may_be_a_list_settles_no_decimal_mark():
    assert prices_beside(["1,2", "2,3"], ["1,200", "800"]) == [1200, 800]
    assert prices_beside(["0,5", "2,25"], ["1,200", "800"]) == [1.2, 800]
    with pytest.raises(ValueError, match=r"'price'.*decimal="):
        prices_beside(["1,2", "1"], ["1,200", "800"])
