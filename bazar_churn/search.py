"""Two ways to spend one family's budget: plain random search, and a race (chapter 5)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, islice
from math import ceil
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from bazar_churn.fitting import defined_score, naming_failures
from bazar_churn.folds import Split, take_rows
from bazar_churn.parallel import Workers
from bazar_churn.scoring import Scorer
from bazar_churn.spaces import BOOSTERS, FORESTS

Params = dict[str, Any]
TREES_IN_A_RACE = 50
ROUNDS_OF_PATIENCE = 10


@dataclass
class Candidate:
    params: Params
    scores: list[float] = field(default_factory=list)
    stopped_at: list[int] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return float(np.mean(self.scores))


@dataclass(frozen=True)
class Fold:
    """The rows of one fold, prepared once for all candidates."""

    number: int
    X_train: Any
    y_train: NDArray
    X_test: Any
    y_test: NDArray
    scorer: Scorer


def _try(name: str, model: Any, fold: Fold, stop_early: bool) -> tuple[float, int | None]:
    with naming_failures(name, fold.number):
        watched = {"X_val": fold.X_test, "y_val": fold.y_test} if stop_early else {}
        model.fit(fold.X_train, fold.y_train, **watched)
        score = defined_score(fold.scorer, model, fold.X_test, fold.y_test)
    return score, model.n_iter_ if stop_early else None


def _score_raw_rows(
    scorer: Scorer, steps: list[Any], X: Any, model: Any, prepared: Any, y: NDArray
) -> float:
    return scorer(Pipeline([*steps[:-1], (steps[-1][0], model)]), X, y)


def _field_sizes(candidates: int, folds: int) -> list[int]:
    """Give how many candidates run on each fold: all, a third, then half of those left."""
    later = [max(min(2, candidates), ceil(candidates / (3 * 2**n))) for n in range(folds - 1)]
    return [candidates, *later]


@dataclass
class Search:
    """One family's search. `seconds` is None for a budget in candidates."""

    name: str
    model: Any
    searched: set[str]
    X: Any
    y: NDArray
    splits: list[Split]
    scorer: Scorer
    scorer_reads_rows: bool
    workers: Workers
    seconds: float | None
    started: float = field(default_factory=perf_counter)
    shown: float = 0

    def __post_init__(self) -> None:
        # A preparation that no candidate changes is fitted once a fold, not once a candidate.
        self.prefix, self.core = "", self.model
        if type(self.model) is Pipeline and len(self.model) > 1:
            step, last = self.model.steps[-1]
            if all(name.startswith(f"{step}__") for name in self.searched):
                self.prefix, self.core = f"{step}__", last

    def elapsed(self) -> float:
        return perf_counter() - self.started

    def _fold(self, number: int) -> Fold:
        train, test = self.splits[number]
        X_train, X_test, scorer = take_rows(self.X, train), take_rows(self.X, test), self.scorer
        if self.prefix:
            with naming_failures(self.name, number):
                preparation = clone(self.model[:-1])
                X_train = preparation.fit_transform(X_train, self.y[train])
                if self.scorer_reads_rows:
                    steps = [*preparation.steps, self.model.steps[-1]]
                    scorer = partial(_score_raw_rows, scorer, steps, X_test)
                X_test = preparation.transform(X_test)
        return Fold(number, X_train, self.y[train], X_test, self.y[test], scorer)

    def _run(
        self, candidates: list[Candidate], folds: list[Fold], share: float, shortcut: Params
    ) -> None:
        """Score each candidate on each fold; `share` is this step's part of the whole search."""
        pairs = [(candidate, fold) for fold in folds for candidate in candidates]
        jobs = []
        for candidate, fold in pairs:
            params = {key.removeprefix(self.prefix): v for key, v in candidate.params.items()}
            with naming_failures(self.name, fold.number):
                model = clone(self.core).set_params(**clone(params, safe=False), **shortcut)
            jobs.append(partial(_try, self.name, model, fold, "early_stopping" in shortcut))
        for (candidate, _), (score, rounds) in zip(
            pairs, self.workers.run(jobs, share), strict=True
        ):
            candidate.scores.append(score)
            if rounds is not None:
                candidate.stopped_at.append(rounds)
        if self.seconds is not None:
            used = min(1.0, self.elapsed() / self.seconds)
            self.workers.progress.advance(used - self.shown)
            self.shown = used

    def _waves(self, draws: Iterator[Params]) -> Iterator[list[Candidate]]:
        """Give all candidates at once, or against a clock as many as can start together."""
        size = None if self.seconds is None else self.workers.count
        while wave := [Candidate(params) for params in islice(draws, size)]:
            yield wave

    def _out_of_time(self, still_to_come: float = 1) -> bool:
        return self.seconds is not None and self.elapsed() * still_to_come >= self.seconds

    def _share(self, fits: int, planned: int) -> float:
        return fits / planned if self.seconds is None else 0

    def random(self, draws: Iterator[Params]) -> list[Candidate]:
        """Score every candidate on every fold."""
        folds = [self._fold(number) for number in range(len(self.splits))]
        tried: list[Candidate] = []
        for wave in self._waves(draws):
            self._run(wave, folds, self._share(1, 1), shortcut={})
            tried += wave
            if self._out_of_time():
                break
        return tried

    def _shortcut(self) -> Params:
        """Give the settings that rank a family's candidates sooner, unless they are searched."""
        shortcut: Params = {}
        if isinstance(self.core, BOOSTERS):
            shortcut = {"early_stopping": True, "n_iter_no_change": ROUNDS_OF_PATIENCE}
        elif isinstance(self.core, FORESTS):
            shortcut = {"n_estimators": min(self.core.n_estimators, TREES_IN_A_RACE)}
        # Stopping early chooses the number of rounds, and so overrules a search of it.
        overruled = [*shortcut, "max_iter"] if "early_stopping" in shortcut else shortcut
        return {} if any(self.prefix + key in self.searched for key in overruled) else shortcut

    def race(self, draws: Iterator[Params]) -> list[Candidate]:
        """Score all candidates on the first fold, and only the leaders on each next one."""
        shortcut, first = self._shortcut(), self._fold(0)
        tried: list[Candidate] = []
        for wave in self._waves(draws):
            tried += wave
            sizes = _field_sizes(len(tried), len(self.splits))
            self._run(wave, [first], self._share(len(wave), sum(sizes)), shortcut)
            if self._out_of_time(still_to_come=sum(sizes) / len(tried)):
                break
        leaders = tried
        # Folds between which nobody drops out run together, to keep every core busy.
        for size, numbers in groupby(range(1, len(sizes)), key=sizes.__getitem__):
            leaders = sorted(leaders, key=lambda candidate: -candidate.mean)
            leaders = leaders[: 1 if self._out_of_time() else size]
            folds = [self._fold(number) for number in numbers]
            self._run(leaders, folds, self._share(size * len(folds), sum(sizes)), shortcut)
        return tried

    def final_params(self, winner: Candidate) -> Params:
        """Give the settings to refit with: boosting runs for as long as it did in the race."""
        if not winner.stopped_at:
            return winner.params
        rounds = round(float(np.mean(winner.stopped_at)))
        return winner.params | {
            f"{self.prefix}max_iter": rounds,
            f"{self.prefix}early_stopping": False,
        }
