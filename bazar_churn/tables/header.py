"""Find the row, or the rows, that name the columns."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bazar_churn.tables.limits import NO_DATA, second_table, two_rows
from bazar_churn.tables.shapes import (
    BLANK,
    DETAIL,
    NUMBER,
    WORD,
    amounts,
    is_code_of,
    keys,
    shape,
    texts,
)

Rows = dict[int, list[str]]  # The rows that hold something, by their numbers.
_JUDGED = 100  # So many columns show the layout well enough.


class Header(NamedTuple):
    """The columns' names, the rows that they were read from, and the titles above those."""

    names: list[str]
    rows: Rows
    titles: list[int]

    @property
    def end(self) -> int:
        return max(self.rows, default=0)


def find_header(head: list[list[Any]], header_row: int | None) -> Header:
    """Find the header among a file's first rows, or take the one that the caller names."""
    width = max(map(len, head), default=0)
    padded = {n: texts(row) + [""] * (width - len(row)) for n, row in enumerate(head, 1)}
    rows = {n: row for n, row in padded.items() if any(row)}
    if header_row == 0 and rows:
        return Header([""] * width, {}, [])
    if len(rows) < 2:
        raise ValueError(NO_DATA)
    if header_row is None:
        top = end = _first_below_titles(rows)
        end += _continues(rows, top)
        while top - 1 in rows and _has_group_names(rows[top - 1], _join(rows, top, end)):
            top -= 1
        if top == end:
            _check_names(rows, top)
    elif header_row in rows:
        top = end = header_row
    else:
        raise ValueError(f"header_row={header_row!r}: এই সারিতে কিছু লেখা নেই।")
    names = _join(rows, top, end)[: max(map(len, head[top - 1 : end]))]
    return Header(names, {n: rows[n] for n in range(top, end + 1)}, [n for n in rows if n < top])


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _first_below_titles(rows: Rows) -> int:
    """Pass the titles and export details, but never a row of data."""
    filled = {n: len(_filled(row)) for n, row in rows.items()}
    usual = median_high(filled.values())
    # The second case is two columns with a blank first name, as pandas writes over its index.
    wide = [n for n, row in rows.items() if filled[n] > usual / 2 or (usual == 2 and row[1])]
    shapes = {n: [shape(cell) for cell in rows[n][:_JUDGED]] for n in wide[:12]}
    start = wide[0]
    # Export details and group names can be as wide as a header. The real one comes after them.
    for n, below in pairwise(shapes):
        above = [m for m in wide if m < n]
        if not above or max(shapes[n]) > WORD:
            continue
        gain = len({c for c in rows[n] if shape(c)}) - max(len(set(rows[m]) - {""}) for m in above)
        over_values = any(a == WORD < b for a, b in zip(shapes[n], shapes[below], strict=True))
        after_details = n - 1 not in rows and all(_is_detail(rows[m]) for m in above)
        signs = (gain > 0) + (n - 1 not in rows) + over_values + after_details
        if signs >= 2 and gain >= 0 and not _holds_data(rows, n):
            start = n
    if _holds_data(rows, start):
        _check_names(rows, min(n for n in rows if filled[n] > 1 or n == start))
        raise second_table(start)
    return start


def _is_detail(row: list[str]) -> bool:
    return bool(DETAIL.match(_filled(row)[0]))


def _holds_data(rows: Rows, start: int) -> bool:
    """Tell whether the rows above a header are a table too, rather than titles."""
    if any(keys(row) == keys(rows[start]) for n, row in rows.items() if n < start):
        return True
    above = {n: row for n, row in rows.items() if n < start and len(_filled(row)) > 1}
    if len(above) > 1 and _has_group_names(rows[max(above)], rows[start]):
        del above[max(above)]
    details = sum(map(_is_detail, above.values()))
    if details and details >= len(above) / 3 and len(_filled(rows[min(above)])) == 2:
        # A column may be called "Report" too; then the rows below it are alike.
        forms = {tuple(map(shape, row[:_JUDGED])) for row in list(above.values())[1:]}
        return details == 1 and len(above) > 2 and len(forms) == 1 and max(forms.pop()) > WORD
    for n, row in rows.items():
        if n < start and (n in above or re.search(r"\d", "".join(row))) and not _is_detail(row):
            votes = _votes(rows, n, start)
            if votes.data > votes.names:
                return True
    return len(above) - details > 1


class _Votes(NamedTuple):
    """How many of a row's cells look like data, like names, or are blank over values."""

    data: int
    names: int
    blanks: int


def _votes(rows: Rows, n: int, last: int | None = None) -> _Votes:
    """Compare a row with the rows below it, or below row `last`."""
    row = rows[n][:_JUDGED]
    below = {m: other for m, other in rows.items() if m > (last or n) and other != rows[n]}
    data, names, blanks, numbers = 0, 0, 0, {}
    for i, cell in enumerate(row):
        column = [other[i] for other in below.values() if other[i]]
        usual = Counter(filter(None, map(shape, column[:5]))).most_common(1)
        own, usual_shape = shape(cell), usual[0][0] if usual else BLANK
        if own == usual_shape == NUMBER:
            numbers[cell, i] = column
        elif own == usual_shape == WORD:
            data += _recurs(row, i, below)
        elif own and usual_shape:
            data += own == usual_shape
            names += own != usual_shape > WORD and column.count(cell) < 2
        elif usual_shape > WORD:
            blanks += i > 0  # pandas leaves the first name blank.
    # A row that recurs as often as the others do is no header pasted again.
    copies, distinct = sum(r == rows[n] for r in rows.values()) - 1, set(map(tuple, below.values()))
    is_common = copies > 1 and 2 * copies >= len(below) / max(len(distinct), 1) > 2
    if numbers and _are_labels([cell for cell, _ in numbers], list(numbers.values()), names > 0):
        return _Votes(data, names + len(numbers), blanks)
    return _Votes(data + len(numbers) + (is_common and not names), names, blanks)


def _recurs(row: list[str], position: int, below: Rows) -> bool:
    """Tell whether a word is one of its column's values, or a code written as they are."""
    cell = row[position]
    column = {n: other[position] for n, other in below.items() if other[position]}
    same = [n for n, other in column.items() if other.casefold() == cell.casefold()]
    # Once, after a gap or in a row that starts alike, it is rather the name in another header.
    if len(same) > 1 or (
        same and same[0] - 1 in [*below, min(below) - 1] and below[same[0]][0] != row[0]
    ):
        return True
    return is_code_of(cell, list(column.values()))


def _are_labels(cells: list[str], columns: list[list[str]], beside_names: bool) -> bool:
    """Tell whether numbers above numbers are names: years, or steps such as 0, 1, 2."""
    if not all(cell.isdecimal() for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    below = amounts(pd.Series([cell for column in columns for cell in column], dtype=object))
    steps = set(np.diff(sorted(set(values))))
    if all(1800 <= value <= 2100 for value in values):
        near, far = np.abs(below - 2000) <= 200, (below < 1000).all() or (below > 4000).all()
        is_run = len(values) > 3 or steps in ({1}, {5}, {10})
        return bool(near.mean() < 0.5 and (far or beside_names or is_run))
    if len(steps) != 1 or values != sorted(set(values)):
        return False
    is_new = not any(cell in column for cell, column in zip(cells, columns, strict=True))
    return beside_names or (steps == {1} and (len(values) > 3 or (values[0] == 0 and is_new)))


def _check_names(rows: Rows, start: int) -> None:
    data, names, blanks = _votes(rows, start)
    if data > names or (blanks and not names):
        shown = ", ".join(_filled(rows[start])[:3])[:60]
        raise ValueError(
            f"সারি {start}: কলামের নামের জায়গায় ডেটা ('{shown}'); header বোধহয় নেই। নাম যে সারিতে "
            f"আছে সেটি বলে দিন, যেমন header_row={start}; নামের সারি না থাকলে header_row=0। "
            'কমাসহ সংখ্যার একটিই কলাম হলে দিন separator=";"।'
        )


def _has_group_names(upper: list[str], lower: list[str]) -> bool:
    """Tell whether a row supplies what the names below it lack: they repeat, or have gaps."""
    if not any(upper[1:]) or _is_detail(upper) or len(_filled(upper)[0]) > 60:
        return False
    fills_gap = any(a and not b for a, b in zip(upper, lower, strict=True))
    repeats = len(set(_filled(lower))) < len(_filled(lower))
    is_merged_down = any(a == b != "" for a, b in zip(upper, lower, strict=True))
    are_numbers = all(shape(cell) != WORD for cell in lower[1:])
    return fills_gap or repeats or is_merged_down or are_numbers


def _continues(rows: Rows, top: int) -> bool:
    """Tell whether the next row ends the names, with years or units. Raise if it only may."""
    if top + 1 not in rows or top + 1 == max(rows) or rows[top + 1] == rows[top]:
        return False
    upper, lower = rows[top], rows[top + 1]
    pairs = [(a, b) for a, b in zip(upper, lower, strict=True) if a or b]
    has_groups = any(b and a in ("", before) for (before, _), (a, b) in pairwise(pairs))
    has_label = any(a and b in ("", a) for a, b in pairs[:2])
    in_brackets = all(re.fullmatch(r"[(\[]\D.*[)\]]", cell) for cell in _filled(lower))
    first, (data, names, _) = _votes(rows, top), _votes(rows, top + 1)
    if first.data > first.names:
        return False
    if not data and (
        in_brackets
        or (has_groups and has_label)
        or (has_groups and names)
        or (has_label and names > 1)
    ):
        return True
    has_only_units = 0 < names == sum(map(bool, map(shape, lower))) < len(pairs)
    if (has_groups and has_label) or has_only_units or (names > 1 and names > data):
        raise two_rows(top)
    return False


def _join(rows: Rows, top: int, end: int) -> list[str]:
    """Join a header's rows. A group's name runs rightwards over the names below it."""
    names = rows[end]
    for n in range(end - 1, top - 1, -1):
        joined, group = [], ""
        for upper, lower in zip_longest(rows[n], names, fillvalue=""):
            name = upper or (group if lower else "")
            group = name if lower not in ("", name) else ""
            joined.append(name if name == lower else f"{name} {lower}".strip())
        names = joined
    return names


def name_columns(body: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Drop the unnamed empty columns and give each of the others a name of its own."""
    kept: dict[str, int] = {}
    for position, name in enumerate((names + [""] * body.shape[1])[: body.shape[1]]):
        if name or body[position].notna().any():
            unique, copy = name or f"column_{position + 1}", 1
            while unique in kept or (unique != name and unique in names):
                copy += 1
                unique = f"{name or 'column'}_{copy}"
            kept[unique] = position
    table = body.copy(deep=False)
    for position in set(body.columns).difference(kept.values()):
        del table[position]  # Unlike `drop`, this copies nothing.
    table.columns = list(kept)
    return table
