"""How pandas and polars store a column, and what the storage says of its kind."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.columns.cells import Kind
from bazar_churn.columns.values import CODE

SMALLEST_LONG_CODE = 8801 * 10**9  # a Bangladeshi phone number with its country code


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


def stored_kind(series: pd.Series) -> Kind | None:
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
    numbers = np.asarray(series) if isinstance(series.dtype, np.dtype) else as_floats(series)
    if not np.fmax.reduce(numbers, initial=0) >= SMALLEST_LONG_CODE:
        return False
    if series.dtype.kind == "f" and (np.nanmax(numbers) >= 1e15 or (numbers % 1 > 0).any()):
        return False
    return any(CODE.fullmatch(f"{n:.0f}") for n in numbers[numbers >= SMALLEST_LONG_CODE])


def as_floats(series: pd.Series) -> NDArray[np.float64]:
    """Give stored numbers as floats, with NaN for a blank and no needless copy."""
    return series.to_numpy(float, na_value=np.nan) if series.dtype != float else series.to_numpy()


def own_frame(arrays: dict[Any, Any], index: pd.Index) -> pd.DataFrame:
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
