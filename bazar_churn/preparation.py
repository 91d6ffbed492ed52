"""The three preparations of chapter 2, as steps that learn from the training rows alone."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from bazar_churn.columns import Schema, as_frame
from bazar_churn.columns.cells import Kind
from bazar_churn.columns.names import require_columns
from bazar_churn.columns.schema import written_kinds

MOST_CATEGORIES = 255  # the most that hist GBM takes in a column

Numbers = NDArray[np.float64]
Codes = dict[Any, NDArray[np.intp]]


def _as_floats(column: pd.Series) -> NDArray[np.float64]:
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"'{column.name}' কলামে সংখ্যা থাকার কথা: {error}") from error
    if np.isinf(values).any():
        raise ValueError(f"'{column.name}' কলামে অসীম মান (inf) আছে; সেগুলো ঠিক করুন বা ফাঁকা রাখুন।")
    return values


def _factorize(column: pd.Series) -> tuple[NDArray[np.intp], list[Any]]:
    """Give each row's code, -1 if it is blank, and the values that the codes stand for."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.codes.astype(np.intp), column.dtype.categories.tolist()
    codes, values = pd.factorize(column)
    return codes, values.tolist()


def _commonest(column: pd.Series) -> list[Any]:
    """Give the commonest categories in alphabetical order, which also breaks ties."""
    codes, values = _factorize(column)
    counts = np.bincount(codes + 1)[1:]
    ranked = sorted(np.flatnonzero(counts), key=lambda code: (-counts[code], str(values[code])))
    return sorted((values[code] for code in ranked[:MOST_CATEGORIES]), key=str)


class Preparation(TransformerMixin, BaseEstimator):
    """Learn the training rows' schema, and the categories of their text columns.

    A column that is blank in every training row is left out. A column keeps its 255
    commonest categories; a rarer, unseen or blank one gets the code -1.

    Parameters
    ----------
    kinds : dict, optional
        The kind of each written column in the whole table, so that all folds agree.
        None means that a schema has read the rows already.
    """

    # Also what a pipeline has that was saved without them, and so takes its rows as they come.
    kinds: dict[Any, Kind] | None = None
    schema_: Schema | None = None

    def __init__(self, kinds: dict[Any, Kind] | None = None) -> None:
        self.kinds = kinds

    def _learn(self, table: pd.DataFrame) -> None:
        self.columns_: list[Any] = []
        self.categories_: dict[Any, Sequence[Any]] = {}
        for name, column in table.items():
            if column.dtype.kind in "mM":
                raise ValueError(f"'{name}' কলামে তারিখ বা সময় আছে; আগে সংখ্যায় বদলান, যেমন দিনের হিসাবে।")
            if types.is_numeric_dtype(column):
                if not pd.isna(column.array).all():
                    self.columns_.append(name)
            elif common := _commonest(column):
                self.columns_.append(name)
                self.categories_[name] = common
        if not self.columns_:
            raise ValueError("X-এ মান আছে এমন কোনো কলাম নেই।")
        self.numbers_ = [name for name in self.columns_ if name not in self.categories_]

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None, **options: Any) -> Any:
        if self.kinds is None:
            schema, table = None, as_frame(X).infer_objects()
        else:
            table = as_frame(X)
            schema, table = Schema.learn(table, kinds=written_kinds(table, self.kinds))
        self._learn(table)
        self.schema_ = schema and schema.only(self.columns_)
        numbers, codes = self._numbers_and_codes(table)
        self._fit_numbers(numbers)
        return self._arrange(numbers, codes)

    def transform(self, X: Any) -> Any:
        check_is_fitted(self, "columns_")
        if self.schema_:
            table = self.schema_.read(X)
        else:
            table = as_frame(X).infer_objects()
            found = require_columns(self.columns_, table)
            if any(name != there for name, there in found.items()):
                table = table.rename(columns={there: name for name, there in found.items()})
        return self._arrange(*self._numbers_and_codes(table))

    def _numbers_and_codes(self, table: pd.DataFrame) -> tuple[Numbers, Codes]:
        """Give the numbers as one matrix, and the codes of each text column."""
        numbers = np.empty((len(table), len(self.numbers_)))
        for position, name in enumerate(self.numbers_):
            numbers[:, position] = _as_floats(table[name])
        codes = {}
        for name, categories in self.categories_.items():
            row_codes, seen = _factorize(table[name])
            code_of = {category: code for code, category in enumerate(categories)}
            codes[name] = np.array([*(code_of.get(value, -1) for value in seen), -1])[row_codes]
        return numbers, codes

    def _fit_numbers(self, numbers: Numbers) -> None:
        """Learn what the family needs of the numbers; trees need nothing."""

    def _arrange(self, numbers: Numbers, codes: Codes) -> Any:
        raise NotImplementedError


class AsCategories(Preparation):
    """For hist GBM: the numbers as they are, and text as pandas `category`."""

    def _arrange(self, numbers: Numbers, codes: Codes) -> pd.DataFrame:
        columns = dict(zip(self.numbers_, numbers.T, strict=True))
        for name, categories in self.categories_.items():
            columns[name] = pd.Categorical.from_codes(codes[name], range(len(categories)))
        return pd.DataFrame({str(name): columns[name] for name in self.columns_})

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        return np.array([str(name) for name in self.columns_], dtype=object)


class Ordinal(Preparation):
    """For a forest: the numbers as they are, then the categories as alphabetical codes."""

    def _arrange(self, numbers: Numbers, codes: Codes) -> Numbers:
        return np.column_stack([numbers, *codes.values()])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        return np.array([str(name) for name in [*self.numbers_, *self.categories_]], dtype=object)


class Scaled(Preparation):
    """For linear models, kNN and an MLP: imputed, flagged and scaled numbers, then one-hot."""

    def _fit_numbers(self, numbers: Numbers) -> None:
        self.scaler_ = make_pipeline(
            SimpleImputer(strategy="median", add_indicator=True), StandardScaler()
        )
        if self.numbers_:
            self.scaler_.fit(numbers)

    def _arrange(self, numbers: Numbers, codes: Codes) -> Numbers:
        one_hot = [
            codes[name][:, None] == np.arange(len(categories))
            for name, categories in self.categories_.items()
        ]
        return np.hstack([self.scaler_.transform(numbers) if self.numbers_ else numbers, *one_hot])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray:
        names = [str(name) for name in self.numbers_]
        scaled = self.scaler_.get_feature_names_out(names) if names else []
        one_hot = [f"{name}_{value}" for name, seen in self.categories_.items() for value in seen]
        return np.array([*scaled, *one_hot], dtype=object)
