"""The model's first step: read new rows as the training rows were read, and warn if they differ."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtr
from sklearn.base import BaseEstimator, TransformerMixin

from bazar_churn.columns import Schema

CHANCE = 1e-6  # for each of a column's few dozen comparisons
LARGE_SHIFT, LARGE_EXCESS = 0.25, 0.05
SPANS_OUT_OF_RANGE = 10
MOST_CATEGORIES_COMPARED = 20
ROWS_OF_A_SETTLED_CATEGORY = 3


class NewRowsWarning(UserWarning):
    """New rows differ from those that the model learnt from."""


def as_features(typed: pd.DataFrame) -> pd.DataFrame:
    """Give dates as days, and infinity as a blank."""
    columns = {}
    for name, column in typed.items():
        if column.dtype.kind == "M":
            column = (column - pd.Timestamp(0, unit="s")) / pd.Timedelta(days=1)
        elif column.dtype == float and (infinite := np.isinf(column.to_numpy())).any():
            column = column.mask(infinite)
        columns[name] = column.array
    return pd.DataFrame(columns, typed.index, copy=False)


def _differ(new: Any, old: Any, n_new: float, n_old: float, by: float) -> bool:
    """Say whether some share has moved by more than `by`, and by more than chance."""
    new, old = np.atleast_1d(new), np.atleast_1d(old)
    n = max(1, round(1 / (1 / n_new + 1 / n_old)))
    usual, count = (old * n_old + 1) / (n_old + 2), np.round(new * n)
    chance = np.minimum(bdtr(count, n, usual), bdtr(n - count, n, 1 - usual))
    return bool(((np.abs(new - old) > by) & (chance < CHANCE)).any())


@dataclass(frozen=True)
class _Profile:
    """One column of the training rows.

    `shares` maps each category to its share, or each decile to the share at or below it.
    `novel` is the share of new rows that should lie outside what was seen.
    """

    rows: int
    blank: float
    shares: pd.Series
    novel: float

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        values, blank = column.dropna(), float(column.isna().mean())
        if column.dtype == "category" or values.empty:
            counts = values.astype(object).value_counts()
            rare = counts[counts < ROWS_OF_A_SETTLED_CATEGORY].sum()
            return cls(len(column), blank, counts / len(values), rare / max(1, len(values)))
        ordered = np.sort(values)
        deciles = np.unique(np.quantile(ordered, np.linspace(0, 1, 11), method="nearest"))
        shares = pd.Series(ordered.searchsorted(deciles, "right") / len(ordered), deciles)
        return cls(len(column), blank, shares, 2 / (len(values) + 1))

    def change_in(self, column: pd.Series, rows_a_unit: float) -> str | None:
        """Say how new rows differ, counting the rows of one unit as one witness."""
        values, blank = column.dropna(), column.isna().mean()
        n_old, n_new = self.rows / rows_a_unit, max(len(column) / rows_a_unit, values.nunique(), 1)
        if (blank == 1 and not self.blank) or _differ(
            blank, self.blank, n_new, n_old, LARGE_SHIFT / 2
        ):
            return f"নতুন সারির {blank:.0%} ফাঁকা, অথচ training-এ ফাঁকা ছিল {self.blank:.0%}"
        if values.empty or self.shares.empty:
            return None
        compare = self._in_categories if column.dtype == "category" else self._in_numbers
        return compare(values, max(n_new * (1 - blank), 1), max(n_old * (1 - self.blank), 1))

    def _in_categories(self, values: pd.Series, n_new: float, n_old: float) -> str | None:
        shares = values.astype(object).value_counts(normalize=True)
        unseen = shares.drop(self.shares.index, errors="ignore")
        novel = min(1, self.novel * self.rows / n_old)
        if unseen.sum() > novel and (
            not novel or _differ(unseen.sum(), novel, n_new, n_old, LARGE_EXCESS)
        ):
            return f"এমন মান এসেছে যা training-এ ছিল না, যেমন {', '.join(map(repr, unseen.index[:3]))}"
        common = self.shares.head(MOST_CATEGORIES_COMPARED)
        now = shares.reindex(common.index, fill_value=0)
        if _differ(now, common, n_new, n_old, LARGE_SHIFT):
            moved = (now - common).abs().idxmax()
            return f"{moved!r} এখন {now[moved]:.0%} সারিতে, অথচ training-এ ছিল {common[moved]:.0%}-এ"
        return None

    def _in_numbers(self, values: pd.Series, n_new: float, n_old: float) -> str | None:
        ordered, low, high = np.sort(values), self.shares.index[0], self.shares.index[-1]
        beyond = np.maximum(low - ordered, ordered - high)
        below = ordered.searchsorted(self.shares.index, "right") / len(ordered)
        if (
            beyond.max() > SPANS_OUT_OF_RANGE * (high - low) > 0
            or _differ(np.mean(beyond > 0), self.novel, n_new, n_old, LARGE_EXCESS)
            or _differ(below, self.shares, n_new, n_old, LARGE_SHIFT)
        ):
            return (
                f"নতুন মানগুলো অন্য রকম: {ordered[0]:g} থেকে {ordered[-1]:g}, মাঝের মান "
                f"{np.median(ordered):g}; training-এ ছিল {low:g} থেকে {high:g}, মাঝের মান প্রায় "
                f"{self.shares.index[self.shares.searchsorted(0.5)]:g}। একক বদলেছে কি না দেখুন"
            )
        return None


class Reading(TransformerMixin, BaseEstimator):
    """Read rows by the table's schema, and name each column in which they differ from training.

    Parameters
    ----------
    schema : Schema
        The columns that the model uses.
    rows_a_unit : float
        How many rows a customer, or another unit, has on average.
    """

    def __init__(self, schema: Schema, rows_a_unit: float = 1) -> None:
        self.schema = schema
        self.rows_a_unit = rows_a_unit

    def learn(self, features: pd.DataFrame) -> Self:
        """Fit on rows that are read already. Later dates are no surprise, so they get no profile."""
        dates = [name for name, column in self.schema.columns.items() if column.kind == "date"]
        self.profiles_ = {name: _Profile.of(c) for name, c in features.items() if name not in dates}
        return self

    def fit(self, X: Any, y: Any = None) -> Self:
        return self.learn(as_features(self.schema.read(X)))

    def transform(self, X: Any) -> pd.DataFrame:
        features = as_features(self.schema.read(X)).reset_index(drop=True)
        for name, profile in self.profiles_.items() if len(features) else ():
            if change := profile.change_in(features[name], self.rows_a_unit):
                message = f"কলাম '{name}': {change}। এই সারিগুলোর পূর্বাভাস ভুল হতে পারে।"
                warnings.warn(message, NewRowsWarning, stacklevel=2)
        return features

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        return np.array([str(name) for name in self.schema.columns], dtype=object)
