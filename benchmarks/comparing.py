"""`compare` against a plain loop, a parallel loop and skore."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import skore

from bazar_churn import compare, make_churn, model_families
from benchmarks.published import FOLDS, loop, published_families
from benchmarks.timing import Row, side_by_side

skore.configuration.show_progress = False

SIZES = (4000, 16000, 64000)
RIVALS = ("same estimators, n_jobs=-1", "skore", "plain loop, k-d tree")
READ = "import sys, pandas; X, y = pandas.read_pickle(sys.argv[1]); "
FIRST_CALLS = {
    "theirs": "from benchmarks.published import *; loop(published_families(X), X, y)",
    "ours": "from bazar_churn import *; compare(model_families(X, y), X, y)",
}


def _ours(models: dict[str, Any], X: pd.DataFrame, y: Any) -> list[float]:
    return list(compare(models, X, y, cv=FOLDS).scores.mean())


def _skore(models: dict[str, Any], X: pd.DataFrame, y: Any) -> list[float]:
    reports = {
        name: skore.CrossValidationReport(model, X, y, splitter=FOLDS, pos_label=1, n_jobs=-1)
        for name, model in models.items()
    }
    return list(skore.ComparisonReport(reports).metrics.roc_auc(aggregate="mean").iloc[0])


def _seconds_at(rows: int, repeats: int) -> dict[str, float]:
    X, y = make_churn(rows, seed=380)
    models = model_families(X, y)
    parallel, other, plain = RIVALS
    seconds, scores = side_by_side(
        {
            "ours": partial(_ours, models, X, y),
            parallel: partial(loop, models, X, y, n_jobs=-1),
            other: partial(_skore, models, X, y),
            plain: partial(loop, published_families(X), X, y),
        },
        repeats,
    )
    for name, means in scores.items():
        np.testing.assert_allclose(means, scores["ours"], atol=0.0005, err_msg=name)
    return seconds


def _first_call() -> Row:
    with TemporaryDirectory() as folder:
        table = Path(folder) / "table.pickle"
        pd.to_pickle(make_churn(1000), table)
        processes: dict[str, Any] = {
            name: partial(subprocess.check_call, [sys.executable, "-c", READ + code, table])
            for name, code in FIRST_CALLS.items()
        }
        theirs, ours = side_by_side(processes, repeats=5)[0].values()
    work = "first `compare` in a new process, 1,000 rows"
    return Row(work, "plain loop", f"{theirs:.1f} s", f"{ours:.1f} s", f"{theirs / ours:.2f}×")


def rows() -> Iterator[Row]:
    _seconds_at(SIZES[0], repeats=1)  # start everyone's workers
    times = pd.DataFrame([_seconds_at(size, repeats=3) for size in SIZES])
    listed = times.apply(lambda column: " / ".join(f"{value:.1f}" for value in column) + " s")
    work = f"`compare`, {' / '.join(f'{size:,}' for size in SIZES)} rows"
    for rival in RIVALS:
        ratios = times[rival] / times["ours"]
        ratio, note = f"{geometric_mean(ratios):.2f}×", f"lowest {ratios.min():.2f}×"
        yield Row(work, rival, listed[rival], listed["ours"], ratio, note)
    yield _first_call()
