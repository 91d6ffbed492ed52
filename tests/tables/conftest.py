import csv
import io
import re

import openpyxl
import pytest

from bazar_churn.tables import read_table


@pytest.fixture
def read(tmp_path):
    def read(content, saved_as="utf-8", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(saved_as))
        return read_table(path, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(edit=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book.worksheets[0])
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


@pytest.fixture(params=["csv", "xlsx"])
def read_either(request, read, workbook):
    """Read comma-separated lines from a text file, or as the cells of a workbook."""

    def stored(cell):
        return float(cell) if re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?", cell) else cell or None

    def read_sheet(content, **options):
        rows = [list(map(stored, row)) for row in csv.reader(io.StringIO(content))]
        return read_table(workbook(data=rows), **options)

    return read if request.param == "csv" else read_sheet
