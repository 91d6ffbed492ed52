"""The fitted schema: the one place where a column's kind is decided."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.columns import serials
from bazar_churn.columns.cells import Cells, Kind
from bazar_churn.columns.habits import Habits
from bazar_churn.columns.missing import missing_codes
from bazar_churn.columns.names import find_name, require_columns
from bazar_churn.columns.storage import (
    as_floats,
    as_frame,
    declared_text,
    own_frame,
    stored_kind,
    usual_type,
)

MOST_CODES, FEWEST_CODED_ROWS = 255, 30


class Column(NamedTuple):
    """How one column is read. `convention` is the decimal mark, or whether the day comes first."""

    kind: Kind = "number"
    convention: str | bool | None = None
    spellings: tuple[str, ...] = ()
    missing: tuple[float, ...] = ()
    unit: str = ""


def _read(series: pd.Series, column: Column, cells: Cells | None = None) -> Any:
    """Give an array of floats (a duration in days), dates or categories."""
    convention: Any = column.convention
    if column.kind == "text":
        return (cells or Cells(series)).as_text(column.spellings)
    if column.kind == "date":
        if isinstance(series.dtype, pd.PeriodDtype):
            series = series.dt.to_timestamp()
        if series.dtype.kind == "M":
            return series.to_numpy("datetime64[us]")  # in UTC, if it has a time zone
        cells = cells or Cells(series)
        if convention == serials.SERIAL and cells.kind() == "number":
            return serials.as_dates(_read(series, Column(convention="."), cells))
        return cells.as_dates(None if convention == serials.SERIAL else convention)
    if series.dtype.kind == "m":
        numbers = as_floats(series / pd.Timedelta(days=1))
    elif series.dtype.kind in "biuf":
        numbers = as_floats(series)
    else:
        cells = cells or Cells(series, column.unit)
        numbers = cells.as_numbers(convention, truths=column.kind == "boolean")
    return _without(numbers, column.missing)


def _without(numbers: NDArray[np.float64], codes: tuple[float, ...]) -> NDArray[np.float64]:
    return np.where(np.isin(numbers, codes), np.nan, numbers) if codes else numbers


def _learn(
    table: pd.DataFrame,
    kinds: Mapping[Any, Kind],
    verbatim: Collection[Any],
    decimal: str | None,
    dayfirst: bool | None,
    usual_decimal: str | None,
) -> Iterator[tuple[pd.Series, Column, Cells | None]]:
    """Give each column with the way to read it. `kinds` overrules what its cells show."""
    seen: list[tuple[pd.Series, Kind, Cells | None]] = []
    told: dict[Any, Kind] = {**kinds, **dict.fromkeys(verbatim, "text")}
    for name, series in table.items():
        if stored := stored_kind(series):
            seen.append((series, stored, None))
        else:
            cells = Cells(series)
            seen.append((series, told.get(name) or cells.kind(), cells))
    habits = Habits(decimal, dayfirst, usual_decimal, seen)
    for series, kind, written in seen:
        if kind == "text" and written:
            column = Column(kind, spellings=written.spellings(series.name in verbatim))
        else:
            convention = None if kind == "boolean" else habits.convention(written, kind)
            column = Column(kind, convention, unit=written.unit if written else "")
        may_be_dates = series.name not in told and serials.is_named_as_date(series.name)
        if (
            may_be_dates
            and kind == "number"
            and serials.are_serials(_read(series, column, written))
        ):
            column, written = Column("date", serials.SERIAL), written or Cells(series)
        yield series, column, written


def written_kinds(table: pd.DataFrame, known: Mapping[Any, Kind]) -> dict[Any, Kind]:
    """Give a family the kind of each column that is not stored as numbers or dates.

    `astype(str)` is how codes are handed to a family as categories. Beside stored numbers it
    shows, since whatever read those would have read the codes as numbers too.
    """
    told = {**known, **declared_text(table), **dict.fromkeys(table.attrs.get("text", ()), "text")}
    has_numbers = any(dtype.kind in "iuf" for dtype in table.dtypes)

    def kind(series: pd.Series) -> Any:
        if series.name in told:
            return told[series.name]
        cells = Cells(series)
        return "text" if has_numbers and _are_codes_made_text(cells) else cells.kind()

    # To a family, a spreadsheet's count of days is a number like any other.
    return {
        name: stored_kind(series) or kind(series)
        for name, series in table.items()
        if not stored_kind(series) or serials.is_named_as_date(name)
    }


def _are_codes_made_text(cells: Cells) -> bool:
    is_plain = (isinstance(v, str) and re.fullmatch(r"-?[0-9]+(\.0)?", v) for v in cells.values)
    rows, distinct = len(cells.codes), len(cells.values)
    return rows >= FEWEST_CODED_ROWS and 1 < distinct <= min(MOST_CODES, rows / 3) and all(is_plain)


@dataclass(frozen=True)
class Schema:
    """Each column's kind, number convention, spellings and codes for missing.

    The same cells give the same schema from a file, pandas or polars. A column of pandas'
    `category` type, or one that `read_table` was told to keep as text, is always text.

    Examples
    --------
    >>> raw = pd.DataFrame({"heat": ["২৮", "31.5", "-999", "-999"], "zone": ["013", "101"] * 2})
    >>> schema, table = Schema.learn(raw)
    >>> schema.read({"heat": -999, "zone": 13}).to_dict("records")
    [{'heat': nan, 'zone': '013'}]
    """

    columns: dict[Any, Column]

    @classmethod
    def learn(
        cls,
        table: Any,
        *,
        kinds: Mapping[Any, Kind] | None = None,
        as_written: Collection[Any] = (),
        usual_decimal: str | None = ".",
    ) -> tuple[Self, pd.DataFrame]:
        """Give a table's schema, and the table as that schema reads it.

        `kinds` were decided on a larger table. In the columns of `as_written`, no number is
        taken for a blank.
        """
        table, columns, read = as_frame(table), {}, {}
        told = {**(kinds or {}), **declared_text(table)}
        for series, column, cells in _learn(
            table, told, table.attrs.get("text", ()), None, None, usual_decimal
        ):
            typed = _read(series, column, cells)
            if column.kind == "number" and series.name not in as_written:
                column = column._replace(missing=missing_codes(typed))
            columns[series.name], read[series.name] = column, _without(typed, column.missing)
        shared = {column: column for column in columns.values()}  # which keeps a pickle small
        schema = cls({name: shared[column] for name, column in columns.items()})
        return schema, own_frame(read, table.index)

    def only(self, names: Collection[Any]) -> Self:
        """Give the schema of some of the columns."""
        return type(self)({name: self.columns[name] for name in names})

    def read(self, X: Any) -> pd.DataFrame:
        """Read new rows as the first were read. Other columns are ignored."""
        table = as_frame(X)
        found = require_columns(self.columns, table)
        read = {name: _read(table[found[name]], how) for name, how in self.columns.items()}
        return own_frame(read, table.index)


def tidy_columns(
    table: pd.DataFrame,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
    usual_decimal: str | None = ".",
) -> pd.DataFrame:
    """Give every text column its right type, and every category one spelling.

    Parameters
    ----------
    table : DataFrame
        Its index labels name the rows in error messages. It is left unchanged.
    decimal, dayfirst, text
        As in :func:`read_table`.
    usual_decimal : {".", ",", None}
        The decimal mark to take when no value in the table shows one.

    Examples
    --------
    >>> raw = pd.DataFrame({"pay": ["৳১,২০,০০০", "?", "Tk 500/-"], "job": ["None", "none", "Cook"]})
    >>> tidy_columns(raw).to_dict("list")
    {'pay': [120000.0, nan, 500.0], 'job': ['None', 'None', 'Cook']}
    """
    verbatim = [find_name(name, table) for name in text]
    typed = []
    for series, column, cells in _learn(table, {}, verbatim, decimal, dayfirst, usual_decimal):
        if cells and column.kind == "text":  # Making categories first would hash every text twice.
            texts = pd.array(cells.labels(column.spellings), "str").take(
                cells.codes, allow_fill=True
            )
            typed.append(pd.Series(texts, table.index, copy=False))
        else:
            read = pd.Series(_read(series, column, cells), table.index) if cells else series
            typed.append(usual_type(read, column.kind))
    tidy = pd.DataFrame(dict(enumerate(typed)), table.index, copy=False)
    tidy.columns = table.columns
    if verbatim:  # so that a schema learnt from this table leaves them as text too
        tidy.attrs["text"] = verbatim
    return tidy
