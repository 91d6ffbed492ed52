"""The fitted schema: the one place where a column's kind is decided."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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


def _from_polars(column: Any) -> Any:
    """Convert one column. polars' own `to_pandas` would need pyarrow."""
    if str(column.dtype).startswith(("Categorical", "Enum")):
        return pd.Categorical(column.to_list())
    if column.dtype.is_integer() and column.has_nulls():  # Floats would round a long code.
        return pd.array(column.to_list())
    return column.to_numpy()


def as_frame(X: Any) -> pd.DataFrame:
    """Give a pandas or polars table, an array, or one row as a Series or dict, as a DataFrame."""
    if type(X).__module__.startswith("polars"):
        X = pd.DataFrame({column.name: _from_polars(column) for column in X})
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
        return None if _are_long_codes(series) else "number"
    return "number" if series.dtype.kind == "m" else None


def _are_long_codes(series: pd.Series) -> bool:
    """Tell phone and card numbers from quantities. A float of 16 digits is a quantity."""
    numbers = np.asarray(series) if isinstance(series.dtype, np.dtype) else _floats(series)
    if not np.fmax.reduce(numbers, initial=0) >= SMALLEST_LONG_CODE:
        return False
    if series.dtype.kind == "f" and (np.nanmax(numbers) >= 1e15 or (numbers % 1 > 0).any()):
        return False
    return any(CODE.fullmatch(f"{n:.0f}") for n in numbers[numbers >= SMALLEST_LONG_CODE])


def _floats(series: pd.Series) -> NDArray[np.float64]:
    return series.to_numpy(float, na_value=np.nan) if series.dtype != float else series.to_numpy()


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
        return (cells or Cells(series)).as_dates(convention)
    if series.dtype.kind == "m":
        numbers = _floats(series / pd.Timedelta(days=1))
    elif series.dtype.kind in "biuf":
        numbers = _floats(series)
    else:
        numbers = (cells or Cells(series)).as_numbers(convention, truths=column.kind == "boolean")
    return _without(numbers, column.missing)


def _without(numbers: NDArray[np.float64], codes: tuple[float, ...]) -> NDArray[np.float64]:
    return np.where(np.isin(numbers, codes), np.nan, numbers) if codes else numbers


@dataclass(frozen=True)
class _Habits:
    """What settles a value with two readings when its own column does not."""

    decimal: str | None
    dayfirst: bool | None
    usual_decimal: str | None
    columns: list[tuple[pd.Series, Kind, Cells | None]]

    def convention(self, cells: Cells | None, kind: Kind) -> Any:
        stated = self.dayfirst if kind == "date" else self.decimal
        for choice in (cells and cells.proof(kind), stated):
            if choice is not None:
                return choice
        if kind == "date":
            return self.shown_order
        return "." if cells and cells.are_bengali() else self.shown_mark

    @cached_property
    def shown_order(self) -> bool | None:
        orders = {c.proof(kind) for _, kind, c in self.columns if c and kind == "date"} - {None}
        return orders.pop() if len(orders) == 1 else None

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark on which the columns agree, or else the usual one."""
        written = [cells for _, kind, cells in self.columns if cells and kind == "number"]
        marks = {cells.proof("number") for cells in written} - {None}
        if "," not in marks:
            return "." if marks else self.usual_decimal
        floats = (series for series, _, _ in self.columns if series.dtype.kind == "f")
        if "." in marks or any((series % 1 > 0).any() for series in floats):
            return self.usual_decimal
        # 1,2 and 1,3 may be ticked options, so they raise a doubt and settle nothing.
        is_sure = any(len(c.choices) < 2 and c.proof("number") for c in written)
        return "," if is_sure else None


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
    habits = _Habits(decimal, dayfirst, usual_decimal, seen)
    for series, kind, written in seen:
        if kind == "text" and written:
            column = Column(kind, spellings=written.spellings(series.name in verbatim))
        else:
            column = Column(kind, None if kind == "boolean" else habits.convention(written, kind))
        yield series, column, written


def _frame(arrays: dict[Any, Any], index: pd.Index) -> pd.DataFrame:
    """Copy only the arrays that are views of the caller's table, which pandas makes read-only."""
    own = {
        n: np.require(a, requirements="W") if isinstance(a, np.ndarray) else a
        for n, a in arrays.items()
    }
    return pd.DataFrame(own, index, copy=False)


def declared_text(table: pd.DataFrame) -> dict[Any, Kind]:
    """Name the columns whose owner made them categories."""
    types = zip(table.columns, table.dtypes, strict=True)
    return {name: "text" for name, dtype in types if isinstance(dtype, pd.CategoricalDtype)}


def written_kinds(table: pd.DataFrame) -> dict[Any, Kind]:
    """Give the kind of each column that is not stored as numbers or dates."""
    told = declared_text(table)
    told.update(dict.fromkeys(table.attrs.get("text", ()), "text"))
    written = {name: series for name, series in table.items() if not _stored_kind(series)}
    return {name: told.get(name) or Cells(series).kind() for name, series in written.items()}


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
                column = column._replace(missing=missing_codes(typed))
            columns[series.name], read[series.name] = column, _without(typed, column.missing)
        shared = {column: column for column in columns.values()}  # which keeps a pickle small
        schema = cls({name: shared[column] for name, column in columns.items()})
        return schema, _frame(read, table.index)

    def only(self, names: Collection[Any]) -> Self:
        """Give the schema of some of the columns."""
        return type(self)({name: self.columns[name] for name in names})

    def read(self, X: Any) -> pd.DataFrame:
        """Read new rows as the first were read. Other columns are ignored."""
        table = as_frame(X)
        found = require_columns(self.columns, table)
        read = {name: _read(table[found[name]], how) for name, how in self.columns.items()}
        return _frame(read, table.index)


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


def usual_type(series: pd.Series, kind: Kind) -> pd.Series:
    """Store a column that has been read as pandas would: text, booleans and whole numbers as such."""
    if kind == "text":
        texts = series.array.categories.array.take(series.array.codes, allow_fill=True)
        return pd.Series(texts, series.index, name=series.name, copy=False)
    if kind == "boolean" and not series.hasnans:
        return series.astype(bool)
    if series.dtype == float:
        numbers = series.to_numpy()
        if (numbers == numbers.round()).all() and (np.abs(numbers) < 2**53).all():
            return series.astype("int64")
    return series
