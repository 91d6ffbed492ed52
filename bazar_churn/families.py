"""The six model families, each with its own preparation (chapter 2)."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import ensemble, linear_model, neighbors, neural_network
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from bazar_churn.columns import as_frame
from bazar_churn.columns.schema import written_kinds
from bazar_churn.preparation import AsCategories, Ordinal, Scaled
from bazar_churn.validation import as_target

Task = Literal["classification", "regression"]
WIDEST_SPAN_OF_CLASS_CODES = 10
PREPARATIONS = {"forest": Ordinal, "hist GBM": AsCategories}  # the others take `Scaled`


def infer_task(y: NDArray) -> Task:
    """Apply the rule that `model_families` states."""
    values = pd.unique(y)
    if values.dtype.kind not in "iuf" or len(values) == 2:
        return "classification"
    whole = bool((values == np.round(values)).all())
    are_codes = whole and np.ptp(values) <= WIDEST_SPAN_OF_CLASS_CODES
    return "classification" if are_codes else "regression"


def family_models(task: Task, rows: int) -> dict[str, Any]:
    """Give each family's bare model, with the course's settings."""
    # With one-hot columns a k-d tree finds the same neighbours, only more slowly.
    knn = {"n_neighbors": int(np.clip(rows // 3, 1, 25)), "algorithm": "brute"}
    forest = {"n_estimators": 40, "min_samples_leaf": 3, "random_state": 0}
    boosting = {"max_iter": 50, "random_state": 0}
    mlp = {
        "hidden_layer_sizes": (16,),
        "alpha": 1.0,
        "learning_rate_init": 0.03,
        "max_iter": 500,
        "random_state": 0,
    }
    if task == "classification":
        return {
            "dummy": DummyClassifier(strategy="prior"),
            "logistic": linear_model.LogisticRegression(max_iter=1000),
            "kNN": neighbors.KNeighborsClassifier(**knn),
            "forest": ensemble.RandomForestClassifier(**forest),
            "hist GBM": ensemble.HistGradientBoostingClassifier(**boosting),
            "MLP": neural_network.MLPClassifier(**mlp),
        }
    return {
        "dummy": DummyRegressor(),
        "ridge": linear_model.Ridge(),
        "kNN": neighbors.KNeighborsRegressor(**knn),
        "forest": ensemble.RandomForestRegressor(**forest),
        "hist GBM": ensemble.HistGradientBoostingRegressor(**boosting),
        # A network starts near zero, and would never climb to a target in lakhs.
        "MLP": TransformedTargetRegressor(
            neural_network.MLPRegressor(**mlp), transformer=StandardScaler()
        ),
    }


def check_task(task: Any, y: NDArray) -> None:
    if task not in (None, "classification", "regression"):
        raise ValueError(f"task হতে হবে 'classification' বা 'regression'; পেয়েছি {task!r}।")
    if task == "regression" and y.dtype.kind not in "iufb":
        raise ValueError(f"regression-এর জন্য y-তে সংখ্যা লাগে; পেয়েছি {y[0]!r}।")


def model_families(X: Any, y: Any, *, task: Task | None = None) -> dict[str, Any]:
    """Give the course's six unfitted models, each with its preparation (chapter 2).

    Parameters
    ----------
    X : DataFrame or array
        Numbers, text or `category` columns; blanks are fine. Cells are read as
        `read_table` reads them, so "৳500" is a number and "?" is blank. Whole-number codes
        become categories with ``astype("category")`` or ``astype(str)``.
    y : array-like
        The target.
    task : {"classification", "regression"}, optional
        By default classification when `y` is text or boolean, has two values, or holds
        whole numbers that span at most 10 (class codes, a rating). Any other numbers,
        such as prices in whole taka, mean regression.

    Returns
    -------
    dict
        ``dummy``, ``logistic`` (``ridge`` for regression), ``kNN``, ``forest``,
        ``hist GBM`` and ``MLP``. All but the dummy are pipelines of two steps,
        ``prepare`` and ``model``. Below 75 rows kNN takes a third of the rows as
        neighbours, in place of 25.

    Examples
    --------
    >>> from bazar_churn import make_churn
    >>> list(model_families(*make_churn(200)))
    ['dummy', 'logistic', 'kNN', 'forest', 'hist GBM', 'MLP']
    """
    target = as_target(X, y)
    check_task(task, target)
    models = family_models(task or infer_task(target), rows=len(target))
    kinds = written_kinds(as_frame(X), {})
    return {"dummy": models.pop("dummy")} | {
        name: Pipeline([("prepare", PREPARATIONS.get(name, Scaled)(kinds)), ("model", model)])
        for name, model in models.items()
    }
