import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import RandomizedSearchCV
from sklearn.tree import DecisionTreeClassifier

from bazar_churn import make_churn, model_families, search, tune
from bazar_churn.spaces import default_space

X, y = make_churn(400)
MODELS = model_families(X, y)


def only(*names):
    return {name: MODELS[name] for name in names}


@pytest.mark.parametrize("name", ["logistic", "kNN", "forest", "hist GBM"])
def test_random_equals_randomized_search_cv(name):
    space = default_space(MODELS[name], n_train=266)
    plain = RandomizedSearchCV(
        MODELS[name], space, n_iter=4, cv=3, scoring="roc_auc", random_state=3
    )
    plain.fit(X, y)
    ours = tune(only(name), X, y, candidates=4, method="random", cv=3, seed=3)
    np.testing.assert_allclose(ours.trials["mean"], plain.cv_results_["mean_test_score"])
    assert ours.best_params[name] == plain.best_params_
    np.testing.assert_allclose(ours.best[name].predict_proba(X), plain.predict_proba(X))


def test_a_race_draws_the_same_candidates_and_drops_the_weak():
    raced = tune(only("kNN"), X, y, cv=5).trials
    plain = tune(only("kNN"), X, y, cv=5, method="random").trials
    assert raced["params"].tolist() == plain["params"].tolist()
    assert [(raced["folds"] > n).sum() for n in range(5)] == [20, 7, 4, 2, 2]
    np.testing.assert_allclose(raced["mean"][raced["finished"]], plain["mean"][raced["finished"]])
    assert plain["mean"][raced["finished"]].max() > plain["mean"].quantile(0.7)


def test_a_raced_model_is_refitted_without_the_races_shortcuts():
    models = model_families(X, y)
    models["forest"].set_params(model__n_estimators=60)
    models["hist GBM"].set_params(model__max_iter=300)
    best = tune({name: models[name] for name in ["forest", "hist GBM"]}, X, y, candidates=3).best
    assert len(best["forest"][-1].estimators_) == 60
    assert best["hist GBM"][-1].n_iter_ == best["hist GBM"][-1].max_iter < 300
    assert models["hist GBM"][-1].max_iter == 300


@pytest.mark.parametrize(
    "target",
    [np.where(y, "Yes", "No"), X["courier"], X["avg_basket"]],
    ids=["two", "three", "taka"],
)
def test_all_six_families_bring_their_spaces(target):
    tuned = tune(model_families(X, target), X, target, candidates=2, cv=2)
    assert tuned.summary()["candidates"].tolist() == [1, 2, 2, 2, 2, 2]
    assert all(len(model.predict(X)) == len(X) for model in tuned.best.values())
    assert "hist GBM" in tuned._repr_html_()
    tuned.plot().draw_without_rendering()


@pytest.mark.parametrize("method", ["race", "random"])
def test_a_searched_number_of_rounds_is_left_alone(method):
    spaces = {"hist GBM": {"model__max_iter": [61, 73]}}
    tuned = tune(only("hist GBM"), X, y, candidates=2, spaces=spaces, method=method, cv=2)
    best = tuned.best["hist GBM"][-1]
    assert best.n_iter_ == best.max_iter in (61, 73)


class LogisticWithAlpha(LogisticRegression):
    """Stands in for scikit-learn 1.10, where `alpha` replaces `C`."""

    def __init__(self, alpha=1.0):
        super().__init__()
        self.alpha = alpha


def test_logistic_regression_is_searched_by_the_penalty_that_it_has():
    assert list(default_space(LogisticWithAlpha(), n_train=100)) == ["alpha"]
    assert (
        default_space(LogisticRegression(), n_train=100).keys()
        <= LogisticRegression().get_params().keys()
    )


def test_the_spelling_of_labels_changes_no_race():
    numbers = tune(only("hist GBM"), X, y, candidates=3)
    for labels in [np.where(y, "Yes", "No"), y + 1, y == 1]:
        assert tune(only("hist GBM"), X, labels, candidates=3).trials.equals(numbers.trials)


@pytest.mark.parametrize(("method", "most"), [("random", 4), ("race", 10)])
def test_no_candidate_starts_after_the_seconds_end(monkeypatch, method, most):
    """On a made-up clock, where every fit takes one second."""
    fits = []
    real_try = search._try
    monkeypatch.setattr(search, "_try", lambda *job: fits.append(job) or real_try(*job))
    monkeypatch.setattr(search.Search, "elapsed", lambda self: len(fits))
    trials = tune(only("logistic"), X, y, seconds=10, cv=3, method=method, n_jobs=1).trials
    assert 3 < len(trials) <= most
    assert 10 <= len(fits) <= 12


def test_the_first_candidate_always_finishes():
    assert tune(only("logistic"), X, y, seconds=1e-9, n_jobs=1).trials["finished"].tolist() == [
        True
    ]


def test_a_scorer_of_ones_own_sees_the_raw_rows():
    def weighted_by_basket(model, rows, labels):
        return get_scorer("roc_auc")(model, rows, labels, sample_weight=rows["avg_basket"])

    tuned = tune(only("hist GBM"), X, y, candidates=2, scoring=weighted_by_basket)
    assert tuned.summary().loc["hist GBM", "best_cv"] > 0.6


def test_any_estimator_with_a_space_and_a_short_grid():
    tree = MODELS["forest"].__sklearn_clone__().set_params(model=DecisionTreeClassifier())
    spaces = {"tree": {"model__max_depth": [2, 3], "prepare": [tree["prepare"]]}}
    assert len(tune({"tree": tree}, X, y, spaces=spaces).trials) == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"candidates": 0}, "candidates"),
        ({"seconds": -1}, "seconds"),
        ({"seconds": 1, "candidates": 1}, "একসঙ্গে নয়"),
        ({"method": "grid"}, "'grid'"),
        ({"spaces": {"logit": {}}}, "logit"),
        ({"spaces": {"logistic": {"C": [1]}}}, "'logistic' fold 1.*'C'"),
        ({"spaces": {"logistic": {"model__C": [-1]}}}, "'logistic' fold 1.*'C'"),
        ({"models": {"tree": DecisionTreeClassifier()}}, "'tree'.*spaces"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        tune(**{"models": only("logistic"), "X": X, "y": y, "n_jobs": 1} | changes)
