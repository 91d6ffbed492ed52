"""Sheets to cells."""

import datetime as dt
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bazar_churn.tables import read_cells, read_table


def test_workbook_cells(workbook):
    def edit(sheet):
        sheet.merge_cells("A1:D1")
        sheet.merge_cells("A4:A5")
        sheet["B4"].number_format = "00000"

    rows = [
        ["Sales"],
        [],
        ["city", "code", "rate", "day"],
        ["Feni", 123, 1.234, dt.date(2024, 2, 21)],
        [None, 45678, "#DIV/0!", "১৫/০২/২০২৪"],
        ["Bhola", 11111, "২.৫", "1 Mar 2024"],
    ]
    table = read_table(workbook(edit, data=rows))
    assert table["city"].tolist() == ["Feni", "Feni", "Bhola"]
    assert table["code"].tolist() == ["00123", "45678", "11111"]
    np.testing.assert_array_equal(table["rate"], [1.234, np.nan, 2.5])
    assert table["day"].dt.strftime("%m-%d").tolist() == ["02-21", "02-15", "03-01"]


def test_sheets(workbook):
    first, second = [["a", "b"], [1, 2]], [["a", "b"], [3, 4]]
    assert read_table(workbook(notes=[["Read me"]], empty=[], data=first))["a"].tolist() == [1]
    path = workbook(jan=first, feb=second)
    with pytest.raises(ValueError, match="sheet='jan', sheet='feb'"):
        read_table(path)
    with pytest.raises(ValueError, match=r"'mar'.*আছে: 'jan', 'feb'"):
        read_table(path, sheet="mar")
    with pytest.raises(ValueError, match="'feb' বোঝাতে"):
        read_table(path, sheet="febr")
    assert read_table(path, sheet="Feb")["a"].tolist() == [3]


def test_a_formula_gives_its_saved_result_or_a_message(workbook, tmp_path):
    path = workbook(data=[["a", "b"], [2, "=A2*3"]])
    with pytest.raises(ValueError, match="B2: formula"):
        read_table(path)
    saved = tmp_path / "saved.xlsx"
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            xml = source.read(name).replace(b"<v></v>", b"<v />")
            target.writestr(name, xml.replace(b"<v />", b"<v>6</v>"))
    assert read_table(saved)["b"].tolist() == [6]


def test_dates_that_excel_half_converted(workbook):
    path = workbook(data=[["a", "day"], ["x", dt.date(2024, 3, 2)], ["y", "15/02/2024"]])
    with pytest.raises(ValueError, match=r"সারি 2.*উল্টে.*15/02/2024"):
        read_table(path)


def test_a_sheet_name_is_normalised(workbook):
    path = workbook(**{"ব্য\u09af\u09bc": [["a", "b"], [1, 2]], "আ\u09df": [["a", "b"], [3, 4]]})
    assert read_table(path, sheet=" ব্য\u09df")["a"].tolist() == [1]
    assert read_table(path, sheet="আ\u09af\u09bc")["a"].tolist() == [3]


def test_threads_leave_the_warning_filters_alone(workbook):
    path = workbook(data=[["a", "b"], *[[1, 2]] * 200])
    read_table(path)
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(read_cells, [path] * 16))
    assert warnings.filters == before
