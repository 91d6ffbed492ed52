"""The short list of settings that each family tries, and random ones beyond it (chapter 5)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import ParameterSampler
from sklearn.pipeline import Pipeline

from bazar_churn.choice.preparations import Curved, Encoded
from bazar_churn.choice.rows import Rows
from bazar_churn.families import PREPARATIONS, family_models
from bazar_churn.preparation import Preparation, Scaled
from bazar_churn.spaces import default_space

LINEAR = ("logistic", "ridge")
TREES_OF_THE_PICK = 120  # more trees only steady a forest, so the contest makes do with fewer
ROWS_OF_A_LARGE_TABLE = 4000


@dataclass(frozen=True)
class Candidate:
    """One family with one setting. `latest` is the share of rows, by time, that it learns from."""

    family: str
    model: Any = field(repr=False)
    preparation: type[Preparation] | None = None
    latest: float = 1

    def having(self, **settings: Any) -> "Candidate":
        inner = "regressor__" * hasattr(self.model, "regressor")
        settings = {inner + name.removeprefix(inner): value for name, value in settings.items()}
        return replace(self, model=clone(self.model).set_params(**settings))

    def learns_from(self, rows: Rows) -> Rows:
        if self.latest == 1 or rows.time is None:
            return rows
        return rows.take(np.flatnonzero(rows.time >= np.quantile(rows.time, 1 - self.latest)))

    def preparing(self, rows: Rows) -> list[tuple[str, Any]]:
        if self.preparation is None:
            return []
        return [("encode", Encoded.suited_to(rows)), ("prepare", self.preparation())]

    def fit_as_the_pick(self, rows: Rows) -> Pipeline:
        final = self.having(n_estimators=TREES_OF_THE_PICK) if self.family == "forest" else self
        rows = self.learns_from(rows)
        steps = [*self.preparing(rows), ("model", clone(final.model))]
        return Pipeline(steps).fit(rows.X, rows.y)


def _dummies(dummy: Candidate, rows: Rows, metric: str) -> list[Candidate]:
    """The dummy is a rival too, so under an absolute error it says the median."""
    is_absolute = "absolute" in metric and not rows.target.classify
    return [dummy.having(strategy="median") if is_absolute else dummy]


def _and_recent(settings: list[Candidate], rows: Rows, shares: list[float]) -> list[Candidate]:
    """A quantity's level may drift, so in time order the first setting also tries the latest rows."""
    if rows.time is None or rows.target.classify:
        return settings
    return [settings[0], *(replace(settings[0], latest=share) for share in shares), *settings[1:]]


def _linear(plain: Candidate, straight: bool) -> list[Candidate]:
    def penalised(penalty: float, preparation: type[Preparation]) -> Candidate:
        has_alpha = "alpha" in plain.model.get_params()
        setting = {"alpha": penalty} if has_alpha else {"C": 1 / penalty}
        return replace(plain.having(**setting), preparation=preparation)

    if straight:
        return [penalised(penalty, Scaled) for penalty in (1, 10, 100)]
    return [
        penalised(1, Scaled),
        penalised(10, Curved),
        penalised(1, Curved),
        penalised(20, Scaled),
    ]


def _boosters(booster: Candidate, n: int) -> list[Candidate]:
    booster = booster.having(
        max_iter=60,
        min_samples_leaf=int(np.clip(n // 20, 2, 10)),
        max_features=0.5,
        l2_regularization=1,
        early_stopping=False,
    )
    return [
        booster.having(max_leaf_nodes=8),
        booster.having(max_leaf_nodes=24, max_iter=60 if n < ROWS_OF_A_LARGE_TABLE else 120),
        booster.having(max_leaf_nodes=4, learning_rate=0.12),
    ]


def short_lists(
    rows: Rows, n_train: int, metric: str, straight: bool
) -> dict[str, list[Candidate]]:
    """Give each family's settings, from the simplest family up. `straight` rules out splines."""
    dummy, linear, knn, forest, booster, mlp = (
        Candidate(name, model, None if name == "dummy" else PREPARATIONS.get(name, Scaled))
        for name, model in family_models(rows.target.task, n_train).items()
    )
    knn, leaf = knn.having(weights="distance"), 3 if n_train < ROWS_OF_A_LARGE_TABLE else 5
    lists = [
        _and_recent(_dummies(dummy, rows, metric), rows, [0.2, 0.02]),
        _and_recent(_linear(linear, straight), rows, [0.2]),
        [forest.having(max_features=0.33, min_samples_leaf=leaf)],
        _boosters(booster, n_train),
        [knn, knn.having(n_neighbors=min(7, knn.model.n_neighbors))],
        [mlp.having(learning_rate_init=0.02, tol=1e-3, max_iter=200)],
    ]
    return {settings[0].family: settings for settings in lists}


def and_beyond(short_list: list[Candidate], n_train: int, seed: int) -> Iterator[Candidate]:
    """Give the short list, then draws from the family's space without end."""
    yield from short_list
    if space := default_space(short_list[0].model, n_train):
        rng = np.random.RandomState(seed)
        for number in count():
            (settings,) = ParameterSampler(space, 1, random_state=rng)
            yield short_list[number % len(short_list)].having(**settings)
