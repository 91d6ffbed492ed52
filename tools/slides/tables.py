"""Pull chosen rows and columns of a printed or hand-worked table."""

import re
from typing import NamedTuple

from bs4 import Tag
from markupsafe import Markup

from tools.slides.backing import evidence_in
from tools.slides.markup import drawn, inside, words_of
from tools.slides.material import Material, Piece, listed, place_of

NUMERIC = re.compile(r"[-+−]?[\d.,]+(?:e[-+]?\d+)?%?|NaN|")


class Cell(NamedTuple):
    html: Markup = Markup()
    text: str = ""


class Grid(NamedTuple):
    rows: list[list[Cell]]  # the header first
    labels: int  # how many columns name the rows

    def row_named(self, name: str) -> int:
        names = [" ".join(cell.text for cell in row[: self.labels]) for row in self.rows[1:]]
        return 1 + place_of(name, names)

    def column_named(self, name: str) -> int:
        return place_of(name, [cell.text for cell in self.rows[0]])

    def cells_named(self, name: str) -> set[tuple[int, int]]:
        """A row, `row @ column`, `@ column`, or `* @ column` to include its header."""
        row, _, column = map(str.strip, name.partition("@"))
        whole = {"": range(1, len(self.rows)), "*": range(len(self.rows))}
        rows = whole[row] if row in whole else [self.row_named(row)]
        columns = [self.column_named(column)] if column else range(len(self.rows[0]))
        return {(r, c) for r in rows for c in columns}


def _unmerged(rows: list[Tag]) -> list[list[Cell]]:
    """Repeat a merged label in every place that it covers."""
    places: dict[tuple[int, int], Cell] = {}
    for top, row in enumerate(rows):
        left = 0
        for tag in row.select("th, td"):
            while (top, left) in places:
                left += 1
            for down in range(int(str(tag.get("rowspan", "1")))):
                for across in range(int(str(tag.get("colspan", "1")))):
                    places[top + down, left + across] = Cell(inside(tag), words_of(tag))
    width = 1 + max(left for _, left in places)
    return [[places.get((r, c), Cell()) for c in range(width)] for r in range(len(rows))]


def _grid(table: Tag) -> Grid:
    """pandas writes several rows of header, which become one."""
    rows = _unmerged(table.select("tr"))
    depth = len(table.select("thead tr")) or 1
    header = [
        Cell(
            Markup(" ").join(cell.html for cell in column),
            " ".join(cell.text for cell in column).strip(),
        )
        for column in zip(*rows[:depth], strict=True)
    ]
    labels = max((len(row.select("th")) for row in table.select("tr:has(td)")), default=0)
    return Grid([header, *rows[depth:]], labels or 1)


def _chosen(grid: Grid, rows: str, columns: str) -> tuple[list[int], list[int]]:
    kept_rows = [grid.row_named(name) for name in listed(rows)] or range(1, len(grid.rows))
    # A column without text holds only drawing, such as a report's bars.
    filled = [c for c in range(len(grid.rows[0])) if any(row[c].text for row in grid.rows[1:])]
    kept = [grid.column_named(name) for name in listed(columns)] or filled
    return [0, *kept_rows], list(dict.fromkeys([*range(grid.labels), *kept]))


def _new_names(grid: Grid, rename: str) -> dict[str, str]:
    """`old: new` for the label of a row or a column. Values cannot be renamed."""
    labels = [cell.text for row in grid.rows[1:] for cell in row[: grid.labels]]
    labels = list(dict.fromkeys([*(cell.text for cell in grid.rows[0]), *labels]))
    pairs = (pair.rpartition(":") for pair in listed(rename))
    return {labels[place_of(old or new, labels)]: new.strip() for old, _, new in pairs}


def table(
    lesson: Material,
    where: str,
    *,
    rows: str = "",
    columns: str = "",
    mark: str = "",
    later: str = "",
    rename: str = "",
    turn: bool = False,
    unnumbered: bool = False,
) -> Piece:
    block = lesson.find(where, "table")
    grid = _grid(block.tag)
    marked = {place for name in listed(mark) for place in grid.cells_named(name)}
    clicks = {place: n for n, name in enumerate(listed(later)) for place in grid.cells_named(name)}
    names = _new_names(grid, rename)
    kept_rows, kept_columns = _chosen(grid, rows, columns)
    shown = [
        [
            {
                "html": grid.rows[r][c].html,
                "text": grid.rows[r][c].text,
                "is_label": r == 0 or c < grid.labels,
                "is_number": bool(NUMERIC.fullmatch(grid.rows[r][c].text)),
                "is_marked": (r, c) in marked,
                "click": clicks.get((r, c)),
            }
            for c in kept_columns[unnumbered:]
        ]
        for r in kept_rows
    ]
    if turn:
        shown = [list(column) for column in zip(*shown, strict=True)]
    evidence = evidence_in(drawn("table", shown, {}))  # a new name is no evidence for itself
    return Piece(drawn("table", shown, names), block, (evidence,), typed="; ".join(names.values()))
