"""`tune` against random search, halving search and Optuna, on five data seeds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import optuna
import pandas as pd
from sklearn import model_selection as selection
from sklearn.base import clone
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.metrics import roc_auc_score

from bazar_churn import make_churn, model_families, tune
from bazar_churn.spaces import Space, default_space
from benchmarks.timing import Row, timed

DATA_SEEDS = range(11, 16)
ROWS, CANDIDATES = 4000, 20
FOLDS = selection.StratifiedKFold(5, shuffle=True, random_state=1)
SHARED = {"cv": FOLDS, "scoring": "roc_auc", "n_jobs": -1}
X_TEST, Y_TEST = make_churn(20_000, seed=999)

Searcher = Callable[[Any, pd.DataFrame, Any], Any]


def _chapter_5_families() -> dict[str, Any]:
    models = model_families(X_TEST, Y_TEST)
    models["forest"].set_params(model__n_estimators=200, model__min_samples_leaf=1)
    models["hist GBM"].set_params(model__max_iter=300)
    return {name: models[name] for name in ("logistic", "forest", "hist GBM", "MLP")}


def _space(model: Any) -> Space:
    return default_space(model, n_train=ROWS * 4 // 5) or {}


def _ours(model: Any, X: pd.DataFrame, y: Any) -> Any:
    return tune({"it": model}, X, y, candidates=CANDIDATES, cv=FOLDS).best["it"]


def _random(model: Any, X: pd.DataFrame, y: Any) -> Any:
    search = selection.RandomizedSearchCV(model, _space(model), n_iter=CANDIDATES, random_state=0)
    return search.set_params(**SHARED).fit(X, y)


def _halving(model: Any, X: pd.DataFrame, y: Any, **resource: Any) -> Any:
    search = selection.HalvingRandomSearchCV(
        model, _space(model), n_candidates=CANDIDATES, min_resources="exhaust", random_state=0
    )
    return search.set_params(**SHARED, **resource).fit(X, y)


def _suggest(trial: optuna.Trial, name: str, distribution: Any) -> float:
    low, high = distribution.support()
    if distribution.dist.name == "randint":
        return trial.suggest_int(name, int(low), int(high))
    return trial.suggest_float(name, low, high, log=True)


def _tpe(model: Any, X: pd.DataFrame, y: Any) -> Any:
    def objective(trial: optuna.Trial) -> float:
        params = {name: _suggest(trial, name, values) for name, values in _space(model).items()}
        candidate = clone(model).set_params(**params)
        scores: list[float] = []
        for fold, split in enumerate(FOLDS.split(X, y)):
            scores.extend(selection.cross_val_score(candidate, X, y, **SHARED | {"cv": [split]}))
            trial.report(float(np.mean(scores)), fold + 1)
            if trial.should_prune():
                raise optuna.TrialPruned
        return float(np.mean(scores))

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=0),
        pruner=optuna.pruners.SuccessiveHalvingPruner(min_resource=1, reduction_factor=3),
    )
    study.optimize(objective, n_trials=CANDIDATES)
    return clone(model).set_params(**study.best_params).fit(X, y)


def _measure(model: Any, searchers: dict[str, Searcher]) -> pd.DataFrame:
    """Give each searcher's median seconds and mean test AUC over the data seeds."""
    runs = []
    for seed in DATA_SEEDS:
        X, y = make_churn(ROWS, seed)
        for name, searcher in searchers.items():
            seconds, best = timed(partial(searcher, model, X, y))
            runs.append((name, seconds, roc_auc_score(Y_TEST, best.predict_proba(X_TEST)[:, 1])))
    table = pd.DataFrame(runs, columns=["searcher", "seconds", "auc"])
    return table.groupby("searcher", sort=False).agg({"seconds": "median", "auc": "mean"})


def _row(work: str, against: str, theirs: pd.Series, ours: pd.Series) -> Row:
    times = f"{theirs.seconds:.1f} s", f"{ours.seconds:.1f} s"
    note = f"test AUC {theirs.auc:.4f}, ours {ours.auc:.4f}"
    return Row(work, against, *times, f"{theirs.seconds / ours.seconds:.2f}×", note)


def rows() -> Iterator[Row]:
    models = _chapter_5_families()
    boosting = models.pop("hist GBM")
    for warm_up in (_ours, _random):
        warm_up(models["logistic"], *make_churn(ROWS))
    random = "`RandomizedSearchCV`"
    pair: dict[str, Searcher] = {"ours": _ours, random: _random}
    others: dict[str, Searcher] = {
        "halving search over rows": _halving,
        "halving search over rounds": partial(
            _halving, resource="model__max_iter", max_resources=300
        ),
        "TPE with a halving pruner": _tpe,
    }
    found = _measure(boosting, pair | others)
    work, ours = f"`tune`, hist GBM, {CANDIDATES} candidates", found.loc["ours"]
    yield _row(work, random, found.loc[random], ours)
    for name in others:
        yield _row(work, name, found.loc[name], ours)

    each = pd.concat([found.loc[list(pair)], *(_measure(model, pair) for model in models.values())])
    total = each.groupby(level=0).agg({"seconds": "sum", "auc": "mean"})
    row = _row("`tune`, four families", random, total.loc[random], total.loc["ours"])
    loss = (each.loc[random, "auc"].to_numpy() - each.loc["ours", "auc"].to_numpy()).max()
    yield row._replace(note=f"{row.note}; worst family {-loss:+.4f}")
