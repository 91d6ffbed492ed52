"""A model's answers on some rows, and their score on any resample of those rows."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils import Tags

from bazar_churn.choice.rows import Positions, Rows
from bazar_churn.choice.target import Target
from bazar_churn.fitting import defined_score
from bazar_churn.scoring import Scorer, resolve_scoring


class Answers(NamedTuple):
    """`forecast` has a column of probabilities for each of the target's labels, or one of values."""

    rows: Rows
    forecast: NDArray[np.float64]

    @property
    def truth(self) -> NDArray[np.float64]:
        """The forecast of a model that is always right."""
        if self.rows.target.classify:
            return (self.rows.classes[:, None] == np.arange(self.forecast.shape[1])).astype(float)
        return self.rows.y.astype(float)[:, None]

    @property
    def predictions(self) -> NDArray:
        if not self.rows.target.classify:
            return self.forecast[:, 0]
        order = np.argsort(self.rows.target.labels)  # so that ties fall as in `model.predict`
        return self.rows.target.labels[order[self.forecast[:, order].argmax(axis=1)]]


def forecast_of(model: Any, X: Any, target: Target) -> NDArray[np.float64]:
    if not target.classify:
        return model.predict(X)[:, None]
    forecast = np.zeros((len(X), len(target.labels)))
    forecast[:, target.classes_of(model.classes_)] = model.predict_proba(X)
    return forecast


class _Replay(BaseEstimator):
    """Stands in for the model, so that a scorer reads its answers without asking again."""

    def __init__(self, answers: Answers, classes: Positions) -> None:
        self.answers, labels = answers, answers.rows.target.labels
        if answers.rows.target.classify:
            self.columns = classes[np.argsort(labels[classes])]
            self.classes_ = labels[self.columns]

    def __sklearn_tags__(self) -> Tags:
        kind = DummyClassifier if self.answers.rows.target.classify else DummyRegressor
        return kind().__sklearn_tags__()

    def predict(self, X: pd.DataFrame) -> NDArray:
        return self.answers.predictions[X.index]

    def predict_proba(self, X: pd.DataFrame) -> NDArray:
        forecast = self.answers.forecast[X.index][:, self.columns] + 1e-300
        return forecast / forecast.sum(axis=1, keepdims=True)


def auc(happened: NDArray[np.bool_], forecast: NDArray) -> float:
    """scikit-learn's function spends most of its time on checks, and the bootstrap calls it often."""
    others, these = np.sort(forecast[~happened]), forecast[happened]
    below = others.searchsorted(these, "left") + others.searchsorted(these, "right")
    return float(below.sum() / (2 * len(others) * len(these)))


@dataclass(frozen=True)
class Metric:
    """Without a `scorer`, the usual one: ROC AUC, averaged over the classes, or R²."""

    name: str
    scorer: Scorer | None = None

    @classmethod
    def resolve(cls, scoring: Any, target: Target) -> Self:
        usual, _ = resolve_scoring(None, target.labels, target.classify)
        name, scorer = resolve_scoring(scoring, target.labels, target.classify, target.positive)
        return cls(usual) if scoring in (None, usual) else cls(name, scorer)

    def score(self, answers: Answers, at: Positions | None = None) -> float:
        """Score the rows at `at`, or all. Classes too rare to score are left out."""
        rows = answers.rows
        at = np.arange(len(rows)) if at is None else at
        at = at[rows.classes[at] < rows.target.n_scored]
        y, classes, forecast = rows.y[at], rows.classes[at], answers.forecast[at]
        present = np.flatnonzero(np.bincount(classes))
        if self.scorer:
            X = rows.X.iloc[at].set_axis(at)
            return defined_score(self.scorer, _Replay(answers, present), X, y)
        if rows.target.classify:
            return float(np.mean([auc(classes == k, forecast[:, k]) for k in present]))
        spread = np.var(y)
        return float(1 - np.mean((y - forecast[:, 0]) ** 2) / spread) if spread else 0.0


USUAL = Metric("usual")
