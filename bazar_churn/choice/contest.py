"""Score every family's candidates on the same folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from bazar_churn.choice.candidates import Candidate, and_beyond
from bazar_churn.choice.metric import Answers, Metric, forecast_of
from bazar_churn.choice.rows import Rows
from bazar_churn.comparison import Comparison
from bazar_churn.fitting import naming_failures
from bazar_churn.folds import Split
from bazar_churn.parallel import Workers


class Trial(NamedTuple):
    """One candidate on one fold."""

    score: float
    fit_s: float
    predict_s: float
    size_kb: float


class Budget(NamedTuple):
    """Each family's number of candidates, or its seconds. With neither, its short list."""

    candidates: int | None
    seconds: float | None
    seed: int
    n_jobs: int | None


class _Prepared(NamedTuple):
    steps: list[tuple[str, Any]]
    X_train: Any
    X_test: Any
    predict_s: float


def _prepare(candidate: Candidate, train: Rows, test: Rows) -> _Prepared:
    steps = candidate.preparing(train)
    if not steps:
        return _Prepared(steps, train.X, test.X, 0)
    preparation = Pipeline(steps)
    X_train, started = preparation.fit_transform(train.X, train.y), perf_counter()
    return _Prepared(steps, X_train, preparation.transform(test.X), perf_counter() - started)


@dataclass(frozen=True)
class Contest:
    rows: Rows
    folds: list[Split]
    metric: Metric

    @property
    def n_train(self) -> int:
        return min(len(train) for train, _ in self.folds)

    def run(self, candidates: Iterable[Candidate], fold: int, seconds: float = inf) -> list[Trial]:
        """Try candidates on one fold until they end or time does; each preparation is made once."""
        train, test = map(self.rows.take, self.folds[fold])
        trials: list[Trial] = []
        prepared: dict[Any, _Prepared] = {}
        deadline = perf_counter() + seconds
        for candidate in candidates:
            with naming_failures(candidate.family, fold):
                started, rows = perf_counter(), candidate.learns_from(train)
                key = candidate.preparation, candidate.latest
                data = prepared[key] = prepared.get(key) or _prepare(candidate, rows, test)
                model = clone(candidate.model).fit(data.X_train, rows.y)
                fitted = perf_counter()
                score = self.metric.score(
                    Answers(test, forecast_of(model, data.X_test, test.target))
                )
                predict_s = perf_counter() - fitted + data.predict_s
            size = len(cloudpickle.dumps([data.steps, model])) / 1000 if fold == 0 else np.nan
            trials.append(Trial(score, fitted - started, predict_s, size))
            if perf_counter() > deadline:
                break
        return trials

    def mean_score(self, candidate: Candidate) -> float:
        return float(np.mean([self.run([candidate], k)[0].score for k in range(len(self.folds))]))

    def _first(self, short_list: list[Candidate], count: int, seed: int) -> list[Candidate]:
        return list(islice(and_beyond(short_list, self.n_train, seed), count))

    def _on_the_first_fold(self, short_list: list[Candidate], budget: Budget) -> list[Trial]:
        """This fold's share of the budget decides how many candidates all folds try."""
        if budget.seconds and short_list[0].family != "dummy":
            candidates = and_beyond(short_list, self.n_train, budget.seed)
            return self.run(candidates, 0, budget.seconds / len(self.folds))
        if budget.candidates:  # Learning from fewer rows is no new setting.
            count = budget.candidates + sum(candidate.latest < 1 for candidate in short_list)
            short_list = self._first(short_list, count, budget.seed)
        return self.run(short_list, 0)

    def hold(
        self, short_lists: dict[str, list[Candidate]], budget: Budget
    ) -> tuple[Comparison, dict[str, Candidate]]:
        """Give the comparison of the families, and each family's best candidate."""
        n_folds, lists = len(self.folds), list(short_lists.values())
        with Workers(budget.n_jobs, len(self.rows), "মডেল বাছাই চলছে", total=n_folds) as workers:
            first = workers.run([partial(self._on_the_first_fold, s, budget) for s in lists], 1)
            lists = [self._first(s, len(t), budget.seed) for s, t in zip(lists, first, strict=True)]
            jobs = [partial(self.run, tried, k) for k in range(1, n_folds) for tried in lists]
            trials = first + workers.run(jobs, n_folds - 1)
        scores, costs, winners = {}, {}, {}
        for position, (family, tried) in enumerate(zip(short_lists, lists, strict=True)):
            table = np.array(trials[position :: len(lists)])  # fold, candidate, field of `Trial`
            scores[family], costs[family], best = _summarise(table)
            winners[family] = tried[best]
        n_train, n_test = np.mean([(len(train), len(test)) for train, test in self.folds], axis=0)
        by_fold = pd.DataFrame(scores, pd.RangeIndex(1, n_folds + 1, name="fold"))
        by_family = pd.DataFrame(costs, Trial._fields[1:]).T
        return Comparison(
            by_fold, by_family, self.metric.name, float(n_train), float(n_test)
        ), winners


def _summarise(trials: np.ndarray) -> tuple[np.ndarray, list[float], int]:
    """Give a family's score on each fold, its costs, and the position of its best candidate.

    A fold is scored by the candidate that did best on the other folds. Its own best would
    flatter the families with the longest lists.
    """
    scores, fit_s, predict_s, size_kb = np.moveaxis(trials, -1, 0)
    totals = scores.sum(axis=0)
    best, chosen = int(totals.argmax()), (totals - scores).argmax(axis=1)
    costs = [fit_s.sum(axis=1).mean(), predict_s[:, best].mean(), size_kb[0, best]]
    return scores[np.arange(len(scores)), chosen], costs, best
