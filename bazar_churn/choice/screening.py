"""What can be seen without the target: empty columns, identifiers and copied rows."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from bazar_churn.choice.findings import Finding
from bazar_churn.choice.rows import Positions, Rows

NEARLY_ALL = 0.9
YEARS = (1800, 2100)
_NAMED_AS_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid|nid|rownames|serial|আইডি|ক্রমিক)($|[\W_])|^(index|sl|unnamed: 0)$)|[a-z](Id|ID)$"
)


def is_text(column: pd.Series) -> bool:
    return column.dtype == "category"


def is_whole(column: pd.Series) -> bool:
    return not is_text(column) and not (column.to_numpy() % 1 > 0).any()


def as_ranks(numbers: pd.DataFrame) -> pd.DataFrame:
    """Put measurements on one scale, from 0 to 1, with blanks in the middle."""
    return numbers.rank(pct=True).fillna(0.5)


def is_named_as_id(column: pd.Series) -> bool:
    return bool(_NAMED_AS_ID.search(str(column.name)))


def _are_phone_numbers(values: pd.Series) -> bool:
    return bool(values.min() >= 1e9 and values.max() < 2 * values.min())


def is_identifier(column: pd.Series) -> bool:
    """Say whether a column gives nearly every row a label of its own."""
    values = column.dropna()
    # A column that is mostly blank says something by being filled.
    if len(values) < max(8, len(column) / 2) or not (is_text(column) or is_whole(values)):
        return False
    rows, distinct = len(values), values.nunique()
    if is_text(column) or distinct < NEARLY_ALL * rows:
        return distinct >= NEARLY_ALL * rows
    # Nothing but its name can tell a random account number from an income.
    if is_named_as_id(column) or _are_phone_numbers(values):
        return True
    if values.between(*YEARS).all():
        return False
    # Whole-number measurements this close together would often coincide; serial numbers never do.
    chance_repeats = rows**2 / (4 * max(1, values.quantile(0.75) - values.quantile(0.25)))
    return bool(chance_repeats >= 5 + 9 * (rows - distinct))


def holds_labels(column: pd.Series) -> bool:
    """Say whether a column's values, which repeat, are names or serial numbers and not amounts."""
    if not is_whole(column):
        return is_text(column)
    values = column.dropna().drop_duplicates()
    are_serial = (
        values.max() - values.min() < 1.2 * len(values) and not values.between(*YEARS).all()
    )
    return bool(are_serial or is_named_as_id(column) or _are_phone_numbers(values))


def unusable_columns(
    X: pd.DataFrame, dates: Collection[Any], keep: Collection[Any]
) -> list[Finding]:
    empty = [name for name in X if X[name].isna().all()]
    constant = [name for name in X if name not in empty and X[name].nunique(dropna=False) == 1]
    rest = [name for name in X if name not in [*empty, *constant, *keep]]
    return [
        Finding("empty", empty),
        Finding("constant", constant),
        Finding("date", [name for name in rest if name in dates]),
        Finding("identifier", [n for n in rest if n not in dates and is_identifier(X[n])]),
    ]


def labels_of_units(rows: Rows, keep: Collection[Any]) -> list[Any]:
    """Name the identifiers that repeat only because their copy or their unit does."""
    if rows.n_units == len(rows):
        return []
    found = set()
    for role in (rows.copy, rows.unit):
        once = rows.one_of_each(role).X
        suspects = [name for name in once if name not in keep and is_identifier(once[name])]
        varies = rows.X[suspects].groupby(role).nunique().gt(1).mean()
        found |= set(varies.index[varies < 1 - NEARLY_ALL])
    return [name for name in rows.X if name in found]


def _pairs(counts: Any) -> float:
    return float((counts * (counts - 1.0)).sum() / 2)


def _pairs_by_chance(X: pd.DataFrame) -> float:
    """Give how many pairs of rows would be equal if the columns were independent."""
    all_pairs = len(X) * (len(X) - 1) / 2
    agreeing = [_pairs(X[name].value_counts(dropna=False)) / all_pairs for name in X]
    return float(all_pairs * np.prod(agreeing))


def find_copies(X: pd.DataFrame) -> tuple[Positions, Finding]:
    """Label the rows so that copies share a label, unless chance explains the repeats."""
    # An account number that passed for a measurement must not hide a copy.
    unique = [name for name, column in X.items() if is_whole(column) and column.is_unique]
    if _pairs_by_chance(X.drop(columns=unique)) < 1:
        X = X.drop(columns=unique)
    rows, by_chance = len(X), _pairs_by_chance(X)
    patterns = pd.factorize(pd.util.hash_pandas_object(X, index=False))[0]
    counts = np.bincount(patterns)
    natural = by_chance >= rows / 4 or _pairs(counts) <= 1.5 * by_chance + 3 * np.sqrt(by_chance)
    # Chance does not make every count even. A balanced experiment makes them all equal.
    times = np.gcd.reduce(counts)
    pasted_again = len(counts) >= 10 and times > 1 and (times == 2 or np.ptp(counts) > 0)
    if natural and not (pasted_again and X.shape[1] > 1):
        return np.arange(rows), Finding("natural_repeats", [], rows - len(counts))
    return patterns, Finding("duplicates", [], rows - len(counts))
