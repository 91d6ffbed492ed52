"""Measure a doubt both ways, with a small forest that memorises whatever it can."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.pipeline import make_pipeline

from bazar_churn.choice.metric import USUAL, Answers, forecast_of
from bazar_churn.choice.preparations import Encoded
from bazar_churn.choice.rows import Rows
from bazar_churn.choice.splits import can_be_scored, cut
from bazar_churn.preparation import Ordinal

MOST_ROWS = 3000
FOLDS = 3
FIRST_SCORED_MOMENT = 0.4  # so that folds in time order train on about as many rows as others
SMALLEST_GAP, SMALLEST_Z = 0.02, 2.5


class BothWays(NamedTuple):
    """The usual metric the safe way and the easy way, and whether chance explains their gap."""

    safe: float
    easy: float
    z: float

    @property
    def flatters(self) -> bool:
        return self.easy - self.safe > SMALLEST_GAP and self.z > SMALLEST_Z

    @property
    def scores(self) -> tuple[float, float] | None:
        """The two scores, if they differ enough to ask about."""
        return (self.safe, self.easy) if self.flatters else None


def _cross_predict(rows: Rows, seed: int) -> pd.DataFrame:
    """Forecast each row that a fold scores, under its position in the table."""
    forest = RandomForestClassifier if rows.target.classify else RandomForestRegressor
    model = make_pipeline(
        Encoded.suited_to(rows),
        Ordinal(),
        forest(25, min_samples_leaf=2, max_features=0.4, random_state=seed),
    )
    forecasts = [pd.DataFrame()]
    for train, test in cut(rows, FOLDS, seed, FIRST_SCORED_MOMENT):
        X = rows.X.iloc[train]
        if len(test) and can_be_scored(rows, train) and X.notna().any(axis=None):
            forecast = forecast_of(model.fit(X, rows.y[train]), rows.X.iloc[test], rows.target)
            forecasts.append(pd.DataFrame(forecast, rows.X.index[test]))
    return pd.concat(forecasts)


def _manageable(rows: Rows, seed: int) -> Rows:
    """Sample whole units where they are small, since thinning them would hide what they share."""
    if len(rows) > MOST_ROWS and (units := pd.unique(rows.unit)).size < len(rows):
        count = max(100, round(len(units) * MOST_ROWS / len(rows)))
        drawn = np.random.default_rng(seed).permutation(units)[:count]
        rows = rows.take(np.flatnonzero(np.isin(rows.unit, drawn)))
    return rows.sample(MOST_ROWS, seed)


def measure(safe: Rows, easy: Rows, seed: int) -> BothWays:
    """Score the same rows under two plans, which differ in their roles or their columns."""
    safe = _manageable(safe, seed)
    easy = easy.take(easy.X.index.get_indexer(safe.X.index))
    forecasts = [_cross_predict(rows, seed) for rows in (safe, easy)]
    shared = np.flatnonzero(safe.X.index.isin(forecasts[0].index.intersection(forecasts[1].index)))
    if not can_be_scored(safe, shared):
        return BothWays(np.nan, np.nan, 0)
    rows = safe.take(shared)
    answers = [Answers(rows, forecast.loc[rows.X.index].to_numpy()) for forecast in forecasts]
    safe_loss, easy_loss = (((a.forecast - a.truth) ** 2).sum(axis=1) for a in answers)
    gain = safe_loss - easy_loss
    z = gain.mean() / (gain.std() or np.inf) * np.sqrt(len(gain))
    return BothWays(USUAL.score(answers[0]), USUAL.score(answers[1]), float(z))
