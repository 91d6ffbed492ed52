"""Models saved by the first release load and predict the same.

`saved/version_1.joblib` was written by `joblib.dump` with the package as it was at commit
a8e699a, under the pinned scikit-learn. It maps a name to a fitted `model`, twelve `rows` and
the `answers` that the model gave them there: probabilities from a classifier, and otherwise
predictions. It holds the six families for a class and for an amount, and three
`decision.model` pipelines. Never write it again with later code.
"""

from pathlib import Path

import joblib
import numpy as np
import pytest

LINEAR = {"class": "logistic", "amount": "ridge"}
NAMES = [
    f"{family}, {target}"
    for target, linear in LINEAR.items()
    for family in ("dummy", linear, "kNN", "forest", "hist GBM", "MLP", "decision")
]


@pytest.fixture(scope="module")
def saved():
    return joblib.load(Path(__file__).parent / "saved" / "version_1.joblib")


@pytest.mark.parametrize("name", [*NAMES, "decision, dummy"])
def test_a_saved_model_predicts_the_same(saved, name):
    model, rows, answers = (saved[name][part] for part in ("model", "rows", "answers"))
    predict = model.predict_proba if answers.ndim == 2 else model.predict
    np.testing.assert_allclose(predict(rows), answers, rtol=1e-9)
