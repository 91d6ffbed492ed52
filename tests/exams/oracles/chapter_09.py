"""Chapter 9's questions, answered from the printed page."""

import re
import warnings
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.exams.oracles.mending import says
from tests.exams.shown import clearly_above


@cache
def _unmet_steps(code):
    """Run the listing on row numbers, and give the steps of the recipe that it breaks."""
    rows, scored, selected_on, printed = np.arange(40), [], [], []

    def cross_val_score(pipe, X, y, cv, scoring="accuracy"):
        folds = str([test for _, test in cv.split(X, y)])
        scored.append(SimpleNamespace(model=pipe.model, folds=folds, metric=scoring))
        return np.zeros(5)

    def make_pipeline(*steps):
        pipe = SimpleNamespace(model=steps[-1], predict_proba=lambda X: np.c_[X, X])
        pipe.fit = lambda X, y: pipe
        return pipe

    selector = SimpleNamespace(transform=lambda X: X)
    selector.fit = lambda X, y: selected_on.extend(X) or selector
    names = {name: name for name in ["dummy", "logistic", "forest", "gbm"]} | {
        "X0": rows,
        "y0": rows % 2,
        "train_test_split": lambda X, y, **options: (X[:30], X[30:], y[:30], y[30:]),
        "StandardScaler": object,
        "SelectKBest": lambda k: selector,
        "StratifiedKFold": StratifiedKFold,
        "make_pipeline": make_pipeline,
        "cross_val_score": cross_val_score,
        "by_rule": lambda scores: "forest",
        "roc_auc_score": lambda y, chance: chance,
        "print": printed.append,
    }
    exec(code, names)
    is_met = {
        "প্রশ্ন": all(run.metric == "roc_auc" for run in scored),
        "baseline": {"dummy", "logistic"} <= {run.model for run in scored},
        "প্রার্থী": not selected_on,
        "তুলনা": len({run.folds for run in scored}) == 1,
        "যাচাই": np.array_equal(printed[0], rows[30:]),
    }
    return {step for step in is_met if not is_met[step]}


def unmet_demand(shown):
    return [lambda option: option.text.partition(":")[0] in _unmet_steps(shown.code), None]


def checks_with_known_answers(shown):
    asked = re.match(r"কোড (\w)", shown.prompts[0])[1]
    first, second, *shuffled = next(row[1:] for row in shown.table.rows if row[0] == asked)
    _, usual = shown.numbers("একশতে # থেকে #")
    passes_shuffle = min(shuffled) < 50 < max(shuffled)
    assert passes_shuffle or clearly_above(min(shuffled), 50, by=15)
    signs = {
        "fold-এর বাইরে": not passes_shuffle,
        "seed": first != second,
        "উত্তরটাই লেখা": passes_shuffle and clearly_above(first, usual + 10, by=5),
    }
    signs["লক্ষণ নেই"] = not any(signs.values())
    return [says(signs), None]


def lucky_columns(shown):
    plants, columns = shown.numbers("#টি ধানের চারার জিন বিশ্লেষণ করে #টি কলাম")
    held = plants - shown.number("training-এর #টি")
    assert held == shown.number("তারপর #টি চারাকে")
    return [columns * binom.pmf(plants, plants, 0.5), 100 * binom.pmf(held, held, 0.5), None]


@cache
def _warnings_of(code):
    """Run the listing on columns of unlike sizes: whether a warning can show, and whether one does."""
    rng = np.random.default_rng(0)
    X, y = rng.uniform([1e5, 0.05], [9e5, 0.15], (100, 2)), np.arange(100) % 3 == 0
    X[:, 0] *= rng.lognormal(0, 2, 100)
    steps = [LogisticRegression, SimpleImputer, StandardScaler, make_pipeline]
    names = {step.__name__: step for step in steps} | {"warnings": warnings, "gbm": None}
    names["print_mean_auc"] = lambda logistic, gbm: logistic.fit(X, y)
    with warnings.catch_warnings(record=True) as shown:
        exec(code, names)
        is_warned = any(warning.category is ConvergenceWarning for warning in shown)
        warnings.warn("a probe", stacklevel=1)
    return bool(shown), is_warned, "standardscaler" in names["logistic"].named_steps


def lame_baseline(shown):
    code, output = shown.codes
    can_warn, is_warned, is_scaled = _warnings_of(code)
    assert is_warned == ("ConvergenceWarning" in output)
    truths = {
        "t-test": False,
        "চালু করে": not can_warn,
        "scaling বসিয়ে": not is_scaled,
        "শেখা শেষ করেছে": can_warn and not is_warned,
    }
    return [says(truths), None]


@cache
def _leaks(expression):
    table = pd.DataFrame(
        {
            "name": ["Ayesha", "Babul", "Chandan"],
            "phone": ["01055501", "01055502", "01055503"],
            "age": [37, 59, 71],
            "monthly_bill": [1234, 2345, 9876],
        }
    )
    output = str(eval(expression, {"table": table}))
    return any(str(value) in output for value in table.to_numpy().flat)


def what_to_send(shown):
    seeks_the_leak = "ফাঁস" in shown.prompts[0]
    others = [o.text for o in shown.options[0] if _leaks(o.text.strip("`")) != seeks_the_leak]
    assert not any(all(word in text for text in others) for word in ["dtype", "column", "describe"])
    return [lambda option: _leaks(option.text.strip("`")) == seeks_the_leak, None]
