"""Read the cells of one sheet of an xlsx file."""

import re
import zipfile
import zlib
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from bazar_churn.columns.names import suggest
from bazar_churn.columns.values import spelling_keys
from bazar_churn.process_state import hearing_warnings
from bazar_churn.tables.limits import HEAD, SAVE_AS, WRONG_KIND, check_size


def read_sheet(path: Path, name: str | None) -> list[list[Any]]:
    """Give the rows of the named sheet, or of the only one that holds a table."""
    import openpyxl

    try:
        # openpyxl warns of styles and drawings, which are not read.
        with zipfile.ZipFile(path) as archive, path.open("rb") as file, hearing_warnings():
            check_size(n_bytes=sum(member.file_size for member in archive.infolist()))
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                sheet = _pick_sheet(book.worksheets, name)
                return _cells(sheet, archive.read(sheet._worksheet_path))
    except (KeyError, OSError, RuntimeError, SyntaxError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(WRONG_KIND) from error


def _pick_sheet(sheets: list[Any], name: str | None) -> Any:
    def rank(sheet: Any) -> tuple[bool, bool]:
        rows = islice(sheet.iter_rows(values_only=True), HEAD)
        filled = [sum(value is not None for value in row) for row in rows]
        shown = sheet.sheet_state == "visible"
        return shown and sum(n > 1 for n in filled) > 1, shown and any(filled)

    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
    if name is not None:
        if found := [s for s in sheets if len(set(spelling_keys([s.title, name]))) == 1]:
            return found[0]
        titles = [sheet.title for sheet in sheets]
        raise ValueError(f"{name!r} নামে কোনো sheet নেই। {suggest(name, titles)}")
    ranks = {sheet: rank(sheet) for sheet in sheets}
    found = [sheet for sheet in sheets if ranks[sheet] == max(ranks.values())]
    if len(found) == 1 or (found and not any(ranks[found[0]])):
        return found[0]
    choices = ", ".join(f"sheet={sheet.title!r}" for sheet in found)
    raise ValueError(f"একাধিক sheet-এ টেবিল আছে। একটি বেছে দিন: {choices}।")


def _cells(sheet: Any, xml: bytes) -> list[list[Any]]:
    """Read a sheet's values. openpyxl's streaming reader omits two things, taken from the XML."""
    from openpyxl.utils import range_boundaries

    unsaved = rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
    if formula := re.search(unsaved, xml):
        raise ValueError(f"ঘর {formula[1].decode()}: formula-র ফল ফাইলে রাখা নেই। {SAVE_AS}")
    grid: list[list[Any]] = []
    width = 0
    for row in sheet.iter_rows():
        values = [_value(cell) for cell in row]
        while values and values[-1] is None:
            values.pop()
        grid.append(values)
        width = max(width, len(values))
        check_size(rows=len(grid), columns=width, cells=width * len(grid) * bool(values))
    while grid and not grid[-1]:
        grid.pop()
    # A cell merged downwards belongs to each row that it spans.
    for merged in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        column, top, _, bottom = range_boundaries(merged.decode())
        for above, below in pairwise(grid[top - 1 : bottom]):
            if len(above) >= column:
                below.extend([None] * (column - len(below)))
                below[column - 1] = above[column - 1]
    return grid


def _value(cell: Any) -> str | float | None:
    value = cell.value
    if value is None or cell.data_type == "e":
        return None
    if type(value) not in (int, float):
        return str(value).strip() or None
    if value % 1:
        return value
    # Format 00000 shows 123 as 00123: a code, with the zeros that the user sees.
    zeros = cell.number_format
    return f"{int(value)}".zfill(len(zeros) if set(zeros) == {"0"} else 0)
