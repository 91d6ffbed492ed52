"""A table's rows, with the roles that every split must respect."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from bazar_churn.choice.target import Target

Positions = NDArray[np.intp]
FEWEST_OF_A_CLASS_IN_A_SAMPLE = 50


@dataclass(frozen=True)
class Rows:
    """Features and answers, with each row's roles.

    Attributes
    ----------
    X : DataFrame
        Floats and categories. Its index is each row's position in the owner's table.
    copy, unit : ndarray
        Rows with one `copy` are equal. Rows of one `unit` stay on one side of a split.
    time : ndarray or None
        If given, training rows come before scored ones.
    """

    X: pd.DataFrame
    y: NDArray
    target: Target
    copy: Positions
    unit: Positions
    time: NDArray[np.float64] | None = None

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def classes(self) -> Positions:
        return self.target.classes_of(self.y)

    @property
    def n_units(self) -> int:
        return len(pd.unique(self.unit))

    @property
    def second_class_size(self) -> int:
        """The rows of the second largest class; for a quantity, all the rows."""
        return int(np.sort(np.bincount(self.classes))[-2:].min())

    def take(self, at: NDArray) -> Self:
        time = None if self.time is None else self.time[at]
        return type(self)(
            self.X.iloc[at], self.y[at], self.target, self.copy[at], self.unit[at], time
        )

    def without(self, columns: Collection[Any]) -> Self:
        return replace(self, X=self.X[[name for name in self.X if name not in columns]])

    def one_of_each(self, role: Positions) -> Self:
        """Keep the first row of each copy, or of each unit."""
        repeated = pd.Index(role).duplicated()
        return self.take(np.flatnonzero(~repeated)) if repeated.any() else self

    def joined_by(self, key: ArrayLike) -> Self:
        """Merge the units that share a value of `key`; a blank joins none."""
        values, units = pd.factorize(pd.Series(key))[0], pd.factorize(self.unit)[0]
        known, n = values >= 0, len(self)
        links = coo_array((np.ones(known.sum()), (units[known], n + values[known])), (2 * n, 2 * n))
        return replace(self, unit=connected_components(links, directed=False)[1][units])

    def in_order_of(self, moments: ArrayLike) -> Self:
        """Give the rows a time, and leave out those that have none."""
        time = np.asarray(moments, dtype=float)
        return replace(self, time=time).take(np.flatnonzero(~np.isnan(time)))

    def sample(self, most: int, seed: int) -> Self:
        """Draw about `most` rows, each class in proportion unless that would all but lose it."""
        if len(self) <= most:
            return self
        classes = pd.Series(self.classes).sample(frac=1, random_state=seed)
        by_class = classes.groupby(classes)
        quota = (by_class.transform("size") * most / len(self)).round()
        drawn = by_class.cumcount() < quota.clip(FEWEST_OF_A_CLASS_IN_A_SAMPLE)
        return self.take(np.sort(classes.index[drawn]))
