"""Metrics: the Brier skill score (chapter 10), and the scorer behind a `scoring` argument."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import metrics

from bazar_churn.columns.names import suggest
from bazar_churn.validation import as_labels, as_numbers, require_same_length

Scorer = Callable[[Any, Any, Any], float]

# scikit-learn's own scorers of these names assume that the positive label is 1.
_NEED_A_POSITIVE_LABEL: dict[str, tuple[Callable[..., float], dict[str, Any]]] = {
    "f1": (metrics.f1_score, {}),
    "precision": (metrics.precision_score, {}),
    "recall": (metrics.recall_score, {}),
    "jaccard": (metrics.jaccard_score, {}),
    "average_precision": (
        metrics.average_precision_score,
        {"response_method": ("decision_function", "predict_proba")},
    ),
    "d2_brier_score": (metrics.d2_brier_score, {"response_method": "predict_proba"}),
    "neg_brier_score": (
        metrics.brier_score_loss,
        {"response_method": "predict_proba", "greater_is_better": False},
    ),
}


def resolve_scoring(
    scoring: Any, y: NDArray, classify: bool, pos_label: Any = None
) -> tuple[str, Scorer]:
    """Give the metric's name and its scorer. By default the later of two labels is positive."""
    if callable(scoring):
        return getattr(scoring, "__name__", "score"), scoring
    classes = np.unique(y).tolist() if classify else []
    if scoring is None:
        scoring = {0: "r2", 2: "roc_auc"}.get(len(classes), "roc_auc_ovr")
    if not isinstance(scoring, str):
        raise ValueError(f"scoring হতে হবে একটি metric-এর নাম বা একটি scorer; পেয়েছি {scoring!r}।")
    if scoring not in metrics.get_scorer_names():
        names = suggest(scoring, metrics.get_scorer_names())
        raise ValueError(f"scoring='{scoring}' নামে কোনো metric নেই। {names}")
    if len(classes) == 2 and scoring in _NEED_A_POSITIVE_LABEL:
        metric, options = _NEED_A_POSITIVE_LABEL[scoring]
        positive = classes[1] if pos_label is None else pos_label
        return scoring, metrics.make_scorer(metric, pos_label=positive, **options)
    return scoring, metrics.get_scorer(scoring)


def brier_skill_score(
    y_true: ArrayLike, y_prob: ArrayLike, *, pos_label: Any = None, base_rate: float | None = None
) -> float:
    """Give 1 - Brier / Brier of always forecasting the base rate (chapter 10).

    Parameters
    ----------
    y_true : array-like
        Labels of two classes.
    y_prob : array-like
        The forecast probability of the positive class, one a row.
    pos_label : label, optional
        The positive class. By default the later of the two in sorted order (1, 2, True,
        "Yes"), which is the class of ``predict_proba(X)[:, 1]``.
    base_rate : float, optional
        The forecast to beat, such as the training rows' rate. By default the rate in
        `y_true`, which then needs both classes.

    Examples
    --------
    >>> round(brier_skill_score(["No", "No", "No", "Yes"], [0.1, 0.1, 0.2, 0.7]), 2)
    0.8
    """
    labels, forecast = as_labels("y_true", y_true), as_numbers("y_prob", y_prob)
    require_same_length(y_true=labels, y_prob=forecast)
    if forecast.min() < 0 or forecast.max() > 1:
        raise ValueError("y_prob-এ সম্ভাবনা লাগে, ০ থেকে ১; এর বাইরের মান পেয়েছি।")
    classes = np.unique(labels).tolist()
    if len(classes) > 2:
        raise ValueError(f"BSS-এর জন্য y_true-তে দুটি class লাগে; পেয়েছি {len(classes)}টি।")
    if len(classes) == 1 and base_rate is None:
        raise ValueError("y_true-তে একটিই class, তাই BSS-এর মান নেই। base_rate দিলে হিসাব করা যায়।")
    if pos_label is None:
        if len(classes) == 1 and classes[0] not in (0, 1):
            raise ValueError("y_true-তে একটিই class; কোনটি positive তা pos_label দিয়ে বলুন।")
        pos_label = classes[1] if len(classes) == 2 else 1
    elif len(classes) == 2 and pos_label not in classes:
        raise ValueError(f"pos_label={pos_label!r} y_true-তে নেই; আছে {classes}।")
    happened = labels == pos_label
    rate = happened.mean() if base_rate is None else base_rate
    if not 0 < rate < 1:
        raise ValueError(f"base_rate হতে হবে ০ আর ১-এর মাঝে; পেয়েছি {base_rate!r}।")
    return float(1 - np.mean((forecast - happened) ** 2) / np.mean((rate - happened) ** 2))
