"""`choose_model` beside its first release, default CatBoost and FLAML, on one hold-out."""

import importlib
import io
import subprocess
import sys
import tarfile
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score, roc_auc_score
from threadpoolctl import threadpool_limits

from bazar_churn import choose_model
from benchmarks.real_tables import RealTable
from tools import ROOT

FIRST_RELEASE = "a8e699a"
RIVALS = ("ours", "first release", "CatBoost", "FLAML")


@cache
def first_release() -> Any:
    """Import the package as first released, under another name."""
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "bazar_churn"], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        package = Path(folder, "bazar_churn").rename(Path(folder, "first_release"))
        for path in package.glob("*.py"):
            path.write_bytes(path.read_bytes().replace(b"bazar_churn", b"first_release"))
        sys.path.append(folder)
        return importlib.import_module("first_release")


def _features(spec: RealTable, table: pd.DataFrame) -> pd.DataFrame:
    X = table.drop(columns=[name for name in (spec.target, spec.group) if name])
    return X.fillna(dict.fromkeys(X.select_dtypes(exclude="number"), "blank"))


def _score(spec: RealTable, model: Any, X: pd.DataFrame, y: pd.Series) -> float:
    """Score by hand, as scikit-learn's scorers do not take `AutoML` for a classifier."""
    if spec.metric == "r2":
        return r2_score(y, model.predict(X))
    forecast = model.predict_proba(X)
    return float(
        np.mean([roc_auc_score(y == c, forecast[:, i]) for i, c in enumerate(model.classes_)])
    )


def _catboost(spec: RealTable, train: pd.DataFrame, seed: int) -> Any:
    from catboost import CatBoostClassifier, CatBoostRegressor

    X = _features(spec, train)
    booster = CatBoostRegressor if spec.metric == "r2" else CatBoostClassifier
    model = booster(random_seed=seed, thread_count=1, verbose=0, allow_writing_files=False)
    return model.fit(X, train[spec.target], cat_features=list(X.select_dtypes(exclude="number")))


def _flaml(spec: RealTable, train: pd.DataFrame, seed: int, seconds: float) -> Any:
    from flaml import AutoML

    automl = AutoML()
    automl.fit(
        _features(spec, train),
        train[spec.target],
        task="regression" if spec.metric == "r2" else "classification",
        metric=spec.metric,
        time_budget=seconds,
        seed=seed,
        n_jobs=1,
        verbose=0,
        **({"groups": train[spec.group].to_numpy(), "split_type": "group"} if spec.group else {}),
    )
    return automl


def _on_one_core(work: Callable[[], Any]) -> tuple[float, Any]:
    with threadpool_limits(1):
        started = process_time()
        result = work()
        return process_time() - started, result


def contest(spec: RealTable, seed: int, rivals: tuple[str, ...] = RIVALS) -> list[dict[str, Any]]:
    """Give each rival the same rows, columns and groups, and score it on the rest of the rows.

    FLAML gets as many seconds as `choose_model` used, so it comes after "ours".
    """
    table = spec.honest()
    train, held_out = (table.iloc[rows] for rows in spec.hold_out(table, seed))
    options: dict[str, Any] = {"group": spec.group, "seed": seed, "n_jobs": 1}
    released = first_release().choose_model
    results: dict[str, dict[str, Any]] = {}
    work: dict[str, Callable[[], Any]] = {
        "ours": lambda: choose_model(train, spec.target, **options),
        "first release": lambda: released(train, spec.target, **options),
        "CatBoost": lambda: _catboost(spec, train, seed),
        "FLAML": lambda: _flaml(spec, train, seed, results["ours"]["cpu_s"]),
    }
    for rival in rivals:
        with warnings.catch_warnings(action="ignore"):
            seconds, made = _on_one_core(work[rival])
            is_decision = hasattr(made, "verdict")
            model, X = (made.model, held_out) if is_decision else (made, _features(spec, held_out))
            score = _score(spec, model, X, held_out[spec.target])
        results[rival] = {"table": spec.name, "seed": seed, "rival": rival}
        results[rival] |= {"score": score, "cpu_s": seconds}
        if is_decision:
            promised = made.comparison.scores[made.family].mean()
            results[rival] |= {"pick": made.family, "cv_score": promised}
    return list(results.values())
