"""`calls_to` sees a forbidden call however it is made, and nothing else."""

import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, get_scorer, roc_auc_score

from bazar_churn import corrected_ttest
from bazar_churn.exercises import calls_to

Y, CHANCES = [0, 1, 1], [0.2, 0.4, 0.9]
AUC = "sklearn.metrics.roc_auc_score"


def run(cell, *names):
    """Define `answer` as a student's cell does, ahead of the check, and call it."""
    notebook = {"Y": Y, "CHANCES": CHANCES}
    exec(cell, notebook)
    with calls_to(*names) as called:
        notebook["answer"]()
    return called


@pytest.mark.parametrize(
    "cell",
    [
        "from sklearn.metrics import roc_auc_score as area\nanswer = lambda: area(Y, CHANCES)",
        "import sklearn.metrics as m\nanswer = lambda: m.roc_auc_score(Y, CHANCES)",
        "from sklearn.metrics import *\nanswer = lambda f=roc_auc_score: f(Y, CHANCES)",
        "def answer():\n from sklearn import metrics\n metrics.roc_auc_score(Y, CHANCES)",
        "from sklearn.metrics import roc_auc_score\nfrom functools import partial\n"
        "answer = partial(roc_auc_score, Y, CHANCES)",
        "from sklearn.metrics import roc_auc_score\n"
        "def answer():\n try: roc_auc_score(Y, [0.5])\n except Exception: pass",
    ],
)
def test_a_call_is_seen_under_any_name(cell):
    assert run(cell, AUC) == ["roc_auc_score"]


@pytest.mark.parametrize(
    "cell",
    [
        "def answer():\n 'not roc_auc_score(Y, CHANCES)'  # nor roc_auc_score",
        "def answer():\n from sklearn.metrics import roc_auc_score",
        "def roc_auc_score(): pass\nanswer = roc_auc_score",
        # It is wrapped by the same decorator.
        "from sklearn.metrics import accuracy_score\nanswer = lambda: accuracy_score(Y, Y)",
    ],
)
def test_a_mention_a_namesake_or_a_neighbour_is_not(cell):
    assert run(cell, AUC, "bazar_churn") == []


def test_a_call_through_another_function_is_seen():
    model = DummyClassifier().fit(Y, Y)
    with calls_to(AUC) as called:
        get_scorer("roc_auc")(model, Y, Y)
    assert called == ["roc_auc_score"]


def test_a_package_stands_for_all_in_it_and_the_outermost_call_comes_first():
    with calls_to("bazar_churn") as called:
        corrected_ttest(np.array(CHANCES), np.zeros(3), n_train=2, n_test=1)
    assert called[0] == "corrected_ttest"


def test_a_class_a_method_and_a_bare_name():
    with calls_to("sklearn.dummy.DummyClassifier") as by_class, calls_to(".fit") as by_name:
        DummyClassifier().fit(Y, Y)
    assert by_class[:2] == ["DummyClassifier.__init__", "DummyClassifier.fit"]
    assert by_name == ["DummyClassifier.fit"]
    with calls_to("pandas.Series.rank", "numpy.quantile") as called:
        np.quantile(pd.Series(CHANCES).rank(), 0.5)
    assert [name.rpartition(".")[2] for name in called] == ["rank", "quantile"]


def test_importing_part_of_a_package_is_not_calling_it(tmp_path, monkeypatch):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/__init__.py").touch()
    (tmp_path / "shop/till.py").write_text("def total(): pass\ntotal()", encoding="utf-8")
    (tmp_path / "shopping.py").write_text("def total(): pass", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert run("def answer():\n import shop.till, shopping\n shopping.total()", "shop") == []
    assert run("from shop.till import total as answer", "shop") == ["total"]
    for module in ("shop", "shop.till", "shopping"):
        del sys.modules[module]


def test_results_and_errors_pass_through_and_the_watch_ends():
    before = sys.getprofile()
    with pytest.raises(ZeroDivisionError), calls_to("sklearn.metrics.accuracy_score") as called:
        assert roc_auc_score(Y, CHANCES) == 1
        _ = 1 / 0
    accuracy_score(Y, Y)
    assert called == [] and sys.getprofile() is before


def test_a_library_that_is_not_installed_is_passed_over():
    assert run("def answer(): pass", "no_such_library.holm") == []


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["sklearn.metrics.auc_roc"], "বানান"),
        (["numpy.exp"], "Python-এ লেখা"),
        ([roc_auc_score], "উদ্ধৃতিচিহ্ন"),
        ([], "অন্তত একটি"),
    ],
)
def test_a_watch_that_could_never_see_anything_is_refused(names, cause):
    with pytest.raises(ValueError, match=cause), calls_to(*names):
        pass
