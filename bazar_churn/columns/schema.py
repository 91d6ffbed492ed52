"""The fitted schema: the one place where a column's kind is decided."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from bazar_churn.columns.cells import Cells, Kind
from bazar_churn.columns.missing import missing_codes
from bazar_churn.columns.names import find_name, require_columns
from bazar_churn.columns.values import CODE

SMALLEST_LONG_CODE = 8801 * 10**9  # a Bangladeshi phone number with its country code


class Column(NamedTuple):
    """How one column is read. `convention` is the decimal mark, or whether the day comes first."""

    kind: Kind = "number"
    convention: str | bool | None = None
    spellings: tuple[str, ...] = ()
    missing: tuple[float, ...] = ()


def as_frame(X: Any) -> pd.DataFrame:
    """Give a pandas or polars table, an array, or one row as a Series or dict, as a DataFrame."""
    if type(X).__module__.startswith("polars"):  # `to_pandas` would need pyarrow
        declared = [c.name for c in X if str(c.dtype).startswith(("Categorical", "Enum"))]
        X = pd.DataFrame({c.name: c.to_numpy() for c in X}).astype(
            dict.fromkeys(declared, "category")
        )
    elif isinstance(X, pd.Series) or (isinstance(X, dict) and not any(map(np.ndim, X.values()))):
        X = pd.DataFrame([X]).infer_objects()
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    if not table.columns.is_unique:
        repeated = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"'{repeated}' নামে একাধিক কলাম আছে; প্রতিটির আলাদা নাম দিন।")
    return table


def _stored_kind(series: pd.Series) -> Kind | None:
    """Give the kind of a column that is stored as one, and None for cells that must be read."""
    if series.dtype.kind == "M" or isinstance(series.dtype, pd.PeriodDtype):
        return "date"
    if series.dtype.kind == "b":
        return None if series.hasnans else "boolean"
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(float, na_value=np.nan)
        large = numbers[numbers >= SMALLEST_LONG_CODE][:100]
        are_codes = any(CODE.fullmatch(f"{n:.0f}") for n in large if n < 2**64)
        return None if are_codes and not (numbers % 1 > 0).any() else "number"
    return "number" if series.dtype.kind == "m" else None


def _read(series: pd.Series, column: Column, cells: Cells | None = None) -> pd.Series:
    """Give floats (a duration in days), dates or categories."""
    if isinstance(series.dtype, pd.PeriodDtype) and column.kind == "date":
        series = series.dt.to_timestamp()
    if column.kind == "text":
        return (cells or Cells(series)).as_text(column.spellings)
    convention: Any = column.convention
    if column.kind == "date":
        if series.dtype.kind == "M":
            return series if series.dt.tz is None else series.dt.tz_convert(None)
        return (cells or Cells(series)).as_dates(convention)
    if series.dtype.kind == "m":
        series = series / pd.Timedelta(days=1)
    elif series.dtype.kind not in "biuf":
        series = (cells or Cells(series)).as_numbers(convention, truths=column.kind == "boolean")
    return _without(series if series.dtype == float else series.astype(float), column.missing)


def _without(series: pd.Series, codes: tuple[float, ...]) -> pd.Series:
    return series.mask(series.isin(codes)) if codes else series


@dataclass(frozen=True)
class _Habits:
    """What settles a value with two readings when its own column does not."""

    decimal: str | None
    dayfirst: bool | None
    usual_decimal: str | None
    columns: list[tuple[Cells, Kind]]

    def convention(self, cells: Cells | None, kind: Kind) -> Any:
        stated = self.dayfirst if kind == "date" else self.decimal
        for choice in (cells and cells.proof(kind), stated):
            if choice is not None:
                return choice
        return "." if kind == "number" and cells and cells.uses_a_point() else self.shown[kind]

    @cached_property
    def shown(self) -> dict[Kind, Any]:
        """The convention on which the columns and the file's habit agree, if they do."""
        agreed: dict[Kind, set[Any]] = {"date": set(), "number": {self.usual_decimal} - {None}}
        for cells, kind in self.columns:
            if kind in agreed:
                agreed[kind] |= {cells.proof(kind)} - {None}
        return {kind: seen.pop() if len(seen) == 1 else None for kind, seen in agreed.items()}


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
    for name, series in table.items():
        if stored := _stored_kind(series):
            seen.append((series, stored, None))
        else:
            cells = Cells(series)
            told = "text" if name in verbatim else kinds.get(name)
            seen.append((series, told or cells.kind(), cells))
    habits = _Habits(decimal, dayfirst, usual_decimal, [(c, kind) for _, kind, c in seen if c])
    for series, kind, written in seen:
        if kind == "text" and written:
            column = Column(kind, spellings=written.spellings(series.name in verbatim))
        else:
            column = Column(kind, None if kind == "boolean" else habits.convention(written, kind))
        yield series, column, written


def declared_text(table: pd.DataFrame) -> dict[Any, Kind]:
    """Name the columns whose owner made them categories."""
    return {name: "text" for name, dtype in table.dtypes.items() if dtype == "category"}


def written_kinds(table: pd.DataFrame) -> dict[Any, Kind]:
    """Give the kind of each column that is not stored as numbers or dates."""
    written = {name: series for name, series in table.items() if not _stored_kind(series)}
    return {name: Cells(series).kind() for name, series in written.items()} | declared_text(table)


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
        table: pd.DataFrame,
        *,
        kinds: Mapping[Any, Kind] | None = None,
        as_written: Collection[Any] = (),
        usual_decimal: str | None = ".",
    ) -> tuple[Self, pd.DataFrame]:
        """Give a table's schema, and the table as that schema reads it.

        `kinds` were decided on a larger table. In the columns of `as_written`, no number is
        taken for a blank.
        """
        columns, read = {}, {}
        told = {**(kinds or {}), **declared_text(table)}
        for series, column, cells in _learn(
            table, told, table.attrs.get("text", ()), None, None, usual_decimal
        ):
            typed = _read(series, column, cells)
            if column.kind == "number" and series.name not in as_written:
                column = column._replace(missing=missing_codes(typed.to_numpy()))
            columns[series.name], read[series.name] = column, _without(typed, column.missing).array
        shared = {column: column for column in columns.values()}  # which keeps a pickle small
        schema = cls({name: shared[column] for name, column in columns.items()})
        return schema, pd.DataFrame(read, table.index, copy=False)

    def only(self, names: Collection[Any]) -> Self:
        """Give the schema of some of the columns."""
        return type(self)({name: self.columns[name] for name in names})

    def read(self, X: Any) -> pd.DataFrame:
        """Read new rows as the first were read. Other columns are ignored."""
        table = as_frame(X)
        found = require_columns(self.columns, table)
        read = {name: _read(table[found[name]], how).array for name, how in self.columns.items()}
        return pd.DataFrame(read, table.index, copy=False)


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
    typed = [
        usual_type(_read(series, column, cells) if cells else series, column.kind)
        for series, column, cells in _learn(table, {}, verbatim, decimal, dayfirst, usual_decimal)
    ]
    tidy = pd.DataFrame(dict(enumerate(typed)), table.index, copy=False)
    tidy.columns = table.columns
    if verbatim:  # so that a schema learnt from this table leaves them as text too
        tidy.attrs["text"] = verbatim
    return tidy


def usual_type(series: pd.Series, kind: Kind) -> pd.Series:
    """Store a column that has been read as pandas would: text, booleans and whole numbers as such."""
    if kind == "text":
        return pd.Series(
            series.cat.categories.array.take(series.cat.codes.to_numpy(), allow_fill=True),
            series.index,
        )
    if kind == "boolean":
        return series.astype(bool)
    if series.dtype == float:
        numbers = series.to_numpy()
        if (numbers == numbers.round()).all() and (np.abs(numbers) < 2**53).all():
            return series.astype("int64")
    return series
