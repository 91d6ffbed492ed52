"""The task, the classes, the positive class and the metric."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.base import clone

from bazar_churn.choice.metric import auc
from tests.choice.samples import choose, found, line, text_of, yes_no

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("linear_only")]


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [
        (1, 0, 1),
        (1, -1, 1),
        (True, False, True),
        ("Yes", "No", "Yes"),
        ("Y", "N", "Y"),
        ("হ্যাঁ", "না", "হ্যাঁ"),
        ("Stayed", "Churned", "Churned"),
        ("bad", "good", "good"),
        (2, 1, 1),
    ],
)
def test_the_positive_class_says_yes_or_else_is_the_rarer(common, rare, positive):
    table = line(300)
    table["y"] = np.where(table["y"] > 0.8, rare, common)
    decision = choose(table, scoring="average_precision")
    test = table.iloc[decision.test_rows]
    forecast = decision.predict(test)[f"probability_{positive}"]
    assert decision.pos_label == positive
    assert decision.test_score == pytest.approx(
        metrics.average_precision_score(test["y"] == positive, forecast)
    )


def test_spellings_of_a_class_are_one_class_and_of_pos_label_too():
    table = yes_no()
    table.loc[::5, "y"] = table["y"].str.lower() + " "
    table.loc[3, "y"] = "?"
    decision = choose(table, pos_label="NO")
    assert list(decision.model.classes_) == ["No", "Yes"] and decision.pos_label == "No"
    assert found(decision)["missing_target"].count == 1


@pytest.mark.parametrize("scoring", [None, "neg_log_loss", "f1_macro"])
def test_a_rare_class_limits_only_what_is_said_of_it(scoring):
    table = line(1000)
    table["y"] = np.select([table["y"] < -1, table["y"] < 1], ["low", "mid"], "high")
    table.loc[[5], "y"], table.loc[6:11, "y"] = "odd", "rare"
    decision = choose(table, scoring=scoring)
    unscored = found(decision)["unscored_class"]
    assert decision.verdict == "beats_dummy" and "rare" in decision.model.classes_
    assert (unscored.values, unscored.count) == (("rare", "odd"), 7)


def test_three_classes_score_as_in_scikit_learn():
    table = line(600)
    table["y"] = pd.qcut(table["y"], [0, 0.2, 0.5, 1], labels=["কম", "মাঝারি", "বেশি"])
    decision = choose(table)
    test = table.iloc[decision.test_rows]
    assert (decision.metric, decision.pos_label, decision.test_bss) == ("roc_auc_ovr", None, None)
    assert decision.test_score == pytest.approx(
        metrics.get_scorer("roc_auc_ovr")(decision.model, test, test["y"])
    )


def test_a_rating_gets_a_word_on_both_readings_until_the_task_is_stated():
    table = line(400)
    table["y"] = (3 + table["y"]).round().clip(1, 5)
    assert "task='regression'" in text_of(choose(table))
    stated = choose(table, task="regression")
    test = table.iloc[stated.test_rows]
    assert "rating" not in found(stated)
    assert stated.test_score == pytest.approx(stated.model.score(test, test["y"]))


def test_a_code_for_missing_in_the_target_is_no_answer():
    table = line()
    table.loc[:4, "y"] = -999
    decision = choose(table)
    assert (
        found(decision)["missing_target"].count == 5
        and "-999" in found(decision)["missing_code"].message
    )


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=2))
def test_the_quick_auc_is_scikit_learn_s(pairs):
    happened, forecast = map(np.array, zip(*pairs, (True, 2), (False, 3), strict=True))
    assert auc(happened, forecast) == pytest.approx(metrics.roc_auc_score(happened, forecast))


@pytest.mark.parametrize(
    "scoring",
    ["accuracy", "balanced_accuracy", "f1", "recall", "jaccard", "average_precision", "neg_log_loss", "neg_brier_score", "d2_brier_score", "matthews_corrcoef", "f1_macro"],
)  # fmt: skip
def test_yes_and_no_score_as_one_and_zero(scoring):
    table = yes_no(700)
    decision = choose(table, scoring=scoring)
    train, test = table.iloc[decision.train_rows], table.iloc[decision.test_rows]
    coded = clone(decision.model).fit(train, (train["y"] == "Yes").astype(int))
    expected = metrics.get_scorer(scoring)(coded, test, (test["y"] == "Yes").astype(int))
    assert decision.metric == scoring and decision.test_score == pytest.approx(expected)


def test_the_positive_class_and_a_scorer_can_be_set():
    table = yes_no(700)
    by_name = choose(table, scoring="f1", pos_label="No")
    by_scorer = choose(table, scoring=metrics.make_scorer(metrics.f1_score, pos_label="No"))
    pd.testing.assert_frame_equal(by_name.comparison.scores, by_scorer.comparison.scores)
    assert (by_name.pos_label, by_name.test_score) == ("No", by_scorer.test_score)
    assert by_name.test_bss == pytest.approx(by_scorer.test_bss)
