"""Two preparations beyond those of chapter 2: target encoding, and splines."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import KFold
from sklearn.preprocessing import SplineTransformer, TargetEncoder

from bazar_churn.choice.rows import Rows
from bazar_churn.choice.screening import NEARLY_ALL
from bazar_churn.preparation import Codes, Numbers, Scaled

MANY_CATEGORIES = 100
FEWEST_VALUES_OF_A_CURVE = 11
MOST_CLASSES_ENCODED = 10


def _is_code(column: pd.Series, answer: NDArray[np.float64]) -> bool:
    """Tell codes from amounts: each code has its own effect, which says nothing of the next's."""
    values = column.to_numpy()
    known = ~np.isnan(values)
    if (values[known] % 1).any():
        return False
    _, codes, counts = np.unique(values[known], return_inverse=True, return_counts=True)
    if not FEWEST_VALUES_OF_A_CURVE <= len(counts) <= known.sum() / 4:
        return False
    means = np.bincount(codes, answer[known]) / counts
    noise = ((answer[known] - means[codes]) ** 2).sum() / (len(codes) - len(counts))
    steps = np.mean(np.diff(means) ** 2 / (1 / counts[1:] + 1 / counts[:-1]))
    spread = counts @ (means - answer[known].mean()) ** 2 / (len(counts) - 1)
    return bool(steps > max(noise * (1 + 8 / np.sqrt(len(counts))), spread / 2))


class Encoded(TransformerMixin, BaseEstimator):
    """Give a category with many values, or a numeric code, as its rows' mean answer.

    A training row is encoded from the other folds, so that its own answer stays out of it.
    `find_codes` is for independent rows: where they come in units, a customer's age would pass
    for a code.
    """

    def __init__(self, classify: bool, find_codes: bool) -> None:
        self.classify = classify
        self.find_codes = find_codes

    @classmethod
    def suited_to(cls, rows: Rows) -> Self:
        are_independent = rows.time is None and rows.n_units >= NEARLY_ALL * len(rows)
        return cls(rows.target.classify, are_independent)

    def _codes(self, X: pd.DataFrame) -> NDArray[np.intp]:
        return np.column_stack([known.get_indexer(X[name]) for name, known in self.known_.items()])

    def _with(self, X: pd.DataFrame, means: list[NDArray]) -> pd.DataFrame:
        added = pd.DataFrame(np.hstack(means), X.index, self.added_)
        return pd.concat([X[self.kept_], added], axis=1)

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: pd.DataFrame, y: Any = None, **options: Any) -> pd.DataFrame:
        y = pd.Series(np.asarray(y))
        answers = {"mean": y.to_numpy(float)} if not self.classify else {}
        if self.classify:
            common = y.value_counts().index[1 : MOST_CLASSES_ENCODED + 1]
            answers = {label: (y == label).to_numpy(float) for label in common}
        first = next(iter(answers.values()))
        many = [n for n, c in X.items() if c.dtype == "category" and c.nunique() > MANY_CATEGORIES]
        numbers = X.select_dtypes(float).items() if self.find_codes else ()
        codes = [name for name, column in numbers if _is_code(column, first)]
        self.known_ = {
            name: pd.Index(np.asarray(X[name].dropna().unique())) for name in many + codes
        }
        self.kept_ = [name for name in X if name not in many]
        self.added_ = [f"{name} ({label})" for label in answers for name in self.known_]
        if not self.known_:
            return X
        table, means = self._codes(X), []
        self.encoders_ = [
            TargetEncoder(target_type="continuous").fit(table, a) for a in answers.values()
        ]
        for answer in answers.values():
            means.append(np.empty(table.shape))
            for others, these in KFold(5, shuffle=True, random_state=0).split(table):
                encoder = TargetEncoder(target_type="continuous").fit(table[others], answer[others])
                means[-1][these] = encoder.transform(table[these])
        return self._with(X, means)

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        if not self.known_:
            return X
        table = self._codes(X)
        return self._with(X, [encoder.transform(table) for encoder in self.encoders_])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        return np.array([*map(str, self.kept_), *self.added_], dtype=object)


class Curved(Scaled):
    """`Scaled`, then a spline of each measurement, so that a linear model can bend."""

    def _fit_numbers(self, numbers: Numbers) -> None:
        super()._fit_numbers(numbers)
        distinct = [len(np.unique(column[~np.isnan(column)])) for column in numbers.T]
        self.curved_ = np.flatnonzero(np.array(distinct) >= FEWEST_VALUES_OF_A_CURVE)
        self.splines_ = SplineTransformer(n_knots=5, degree=2, knots="quantile")
        if len(self.curved_):
            self.splines_.fit(self.scaler_.transform(numbers)[:, self.curved_])

    def _arrange(self, numbers: Numbers, codes: Codes) -> Numbers:
        scaled = super()._arrange(numbers, codes)
        if not len(self.curved_):
            return scaled
        return np.hstack([scaled, self.splines_.transform(scaled[:, self.curved_])])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        names = super().get_feature_names_out()
        if not len(self.curved_):
            return names
        return np.append(names, self.splines_.get_feature_names_out(names[self.curved_]))
