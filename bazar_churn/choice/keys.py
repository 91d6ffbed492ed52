"""Columns whose rows belong together, judged by what those rows share and not by a name."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.choice.rows import Positions, Rows
from bazar_churn.choice.screening import NEARLY_ALL, holds_labels, is_text

MOST_ROWS, MOST_PAIRS, MOST_WITNESSES = 20_000, 2000, 60
FEWEST_KEYS, FEWEST_PAIRS, MANY_VALUES = 8, 10, 20
FEWEST_REPEATED = 0.15  # of the rows
ROWS_OF_A_LARGE_GROUP = 10
ALIKE, SHARED, CONSTANT = 0.4, 0.6, 0.9  # shares of the usual distance between two rows
SMALLEST_Z = 4


class Key(NamedTuple):
    """A column with repeated values.

    Attributes
    ----------
    is_label : bool
        Its values are names or serial numbers, not amounts.
    is_small : bool
        It has many values, each with only a few rows.
    shares_features : bool
        Its rows are alike enough to be recognised without it.
    likeness, same_answer : float
        How much of the usual difference between two rows is gone within a value: on average
        over the features, and in the target.
    """

    name: Any
    is_label: bool
    is_small: bool
    shares_features: bool
    likeness: float
    same_answer: float

    @property
    def is_unit(self) -> bool:
        return self.shares_features or self.same_answer >= CONSTANT


@dataclass(frozen=True)
class _Witnesses:
    """Features as ranks or codes, so that any two rows have a distance in each. The target is last."""

    names: list[Any]
    values: NDArray[np.float64]
    are_text: NDArray[np.bool_]
    distinct: NDArray[np.intp]
    are_labels: NDArray[np.bool_]

    def distances(self, first: Positions, second: Positions) -> NDArray[np.float64]:
        gaps = np.abs(self.values[first[:MOST_PAIRS]] - self.values[second[:MOST_PAIRS]])
        return np.where(self.are_text, gaps > 0, gaps)


def _witnesses(rows: Rows) -> _Witnesses:
    names = list(rows.X)[:: -(-rows.X.shape[1] // MOST_WITNESSES)]
    answers = pd.Series(rows.y, dtype="category" if rows.target.classify else float)
    columns = [*(rows.X[name] for name in names), answers]
    values = [c.cat.codes if is_text(c) else c.rank(na_option="top") for c in columns]
    return _Witnesses(
        names,
        np.column_stack(values).astype(float),
        np.array([is_text(column) for column in columns]),
        np.array([column.nunique() for column in columns]),
        np.array([holds_labels(column) for column in columns]),
    )


def _shares(key: pd.Series, witnesses: _Witnesses, rng: np.random.Generator) -> NDArray:
    """Give the share of each witness's usual distance that vanishes within a value of `key`."""
    codes = pd.factorize(key, sort=True)[0]
    shuffled = rng.permutation(np.flatnonzero(codes >= 0))
    order = shuffled[np.argsort(codes[shuffled], kind="stable")]
    inside = rng.permutation(np.flatnonzero(np.diff(codes[order]) == 0))
    if len(inside) < FEWEST_PAIRS:
        return np.zeros(len(witnesses.distinct))
    first = order[inside]
    within = witnesses.distances(first, order[inside + 1])
    # Only the rows that repeat set the usual distance: a common zero is no sign of a key.
    usual = witnesses.distances(rng.permutation(first), rng.permutation(first))
    baseline = usual.mean(axis=0)
    if not is_text(key):  # Rows of one age are alike, but no more than rows a year apart.
        next_code = np.where(codes[first] < codes.max(), codes[first] + 1, codes[first] - 1)
        start, end = (codes[order].searchsorted(next_code, side) for side in ("left", "right"))
        adjacent = order[rng.integers(start, np.maximum(end, start + 1))]
        baseline = np.minimum(baseline, witnesses.distances(first, adjacent).mean(axis=0))
    gain = baseline - within.mean(axis=0)
    spread = np.sqrt((usual.var(axis=0) + within.var(axis=0)) / len(within))
    is_real = (gain > SMALLEST_Z * spread) & [*(n != key.name for n in witnesses.names), True]
    return np.divide(gain, baseline, out=np.zeros(len(gain)), where=is_real)


def _evidence(key: pd.Series, shares: NDArray, seen: _Witnesses) -> NDArray[np.bool_]:
    """Leave out the target, and a district's own code or the division that it lies in."""
    fixed_labels = (shares >= CONSTANT) & seen.are_labels
    twins = fixed_labels & (seen.distinct >= NEARLY_ALL * key.nunique())
    counted = np.array([*(name != key.name for name in seen.names), False]) & ~twins
    parents = counted & fixed_labels
    are_nested = parents.any() and _combinations(seen, parents) <= seen.distinct[parents].max() + 1
    return counted & ~(parents & seen.are_text) if are_nested else counted


def _judge(key: pd.Series, rows_a_value: float, shares: NDArray, seen: _Witnesses) -> Key:
    n_keys, counted = key.nunique(), _evidence(key, shares, seen)
    shared, constant = counted & (shares >= SHARED), counted & (shares >= CONSTANT)
    likeness = float(shares[counted].mean()) if counted.any() else 0
    a_little = shares[counted] >= ALIKE / 2
    are_all_a_little_alike = a_little.sum() >= max(4, 0.75 * len(a_little))
    is_small = n_keys > MANY_VALUES and rows_a_value < ROWS_OF_A_LARGE_GROUP
    shares_features = (
        (constant.any() and _combinations(seen, constant) >= n_keys / 2)  # a fingerprint
        or (is_small and constant.any() and seen.distinct[constant].max() > MANY_VALUES)
        or (shared.sum() >= 2 and (is_small or likeness >= ALIKE))
        or (n_keys > MANY_VALUES and (likeness >= ALIKE or are_all_a_little_alike))
    )
    same_answer = float(shares[-1]) if n_keys > MANY_VALUES else 0
    return Key(key.name, holds_labels(key), is_small, bool(shares_features), likeness, same_answer)


def _combinations(witnesses: _Witnesses, which: NDArray[np.bool_]) -> int:
    return len(pd.DataFrame(witnesses.values[:, which]).drop_duplicates())


def _repeats_enough(column: pd.Series) -> bool:
    """An amount must repeat widely, as one floor or ceiling that many rows reach is no key."""
    counts = column.value_counts()
    counts = counts[counts > 0]
    if len(counts) < FEWEST_KEYS or counts.sum() - len(counts) < FEWEST_PAIRS:
        return False
    others = counts.iloc[1:]
    return holds_labels(column) or others[others > 1].sum() >= FEWEST_REPEATED * len(column)


def find_keys(rows: Rows, names: Collection[Any], seed: int) -> list[Key]:
    """Judge the named columns on one row of each unit so far; the likeliest unit comes first."""
    rows = rows.one_of_each(rows.unit)
    sample, rng = rows.sample(MOST_ROWS, seed), np.random.default_rng(seed)
    if not (names := [name for name in names if _repeats_enough(rows.X[name])]):
        return []
    witnesses, keys = _witnesses(sample), []
    for name in names:
        shares = _shares(sample.X[name], witnesses, rng)
        if shares.any():
            rows_a_value = float(rows.X[name].count() / rows.X[name].nunique())
            keys.append(_judge(sample.X[name], rows_a_value, shares, witnesses))
    return sorted(keys, key=lambda key: -(key.likeness + key.same_answer + key.is_label / 4))
