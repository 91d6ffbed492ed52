import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from bazar_churn import compare, make_churn, model_families

X, y = make_churn(300)
NUMBERS, TEXTS = list(X.columns[:6]), list(X.columns[6:])
FAMILIES = ["logistic", "kNN", "forest", "hist GBM", "MLP"]


@given(st.integers(0, 10_000))
def test_preparation_equals_scikit_learns_own_steps(seed):
    train, new = make_churn(25, seed)[0], make_churn(40, seed + 1)[0]
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    for name, steps in {"kNN": (numbers, one_hot), "forest": ("passthrough", codes)}.items():
        plain = make_column_transformer((steps[0], NUMBERS), (steps[1], TEXTS)).fit(train)
        ours = model_families(X, y)[name]["prepare"].fit(train)
        np.testing.assert_allclose(ours.transform(new), plain.transform(new), atol=1e-12)
        assert len(ours.get_feature_names_out()) == ours.transform(new).shape[1]


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("dtype", ["category", "object", "string"])
def test_how_text_is_stored_changes_nothing(name, dtype):
    other = X.convert_dtypes().astype(dict.fromkeys(TEXTS, dtype))
    expected = model_families(X, y)[name].fit(X, y).predict_proba(X)
    model = model_families(other, y)[name].fit(other, y)
    np.testing.assert_allclose(model.predict_proba(other[other.columns[::-1]]), expected)


@pytest.mark.parametrize("name", FAMILIES)
def test_awkward_columns_fit_and_predict_after_pickling(name):
    table = X.assign(village=[f"v{n}" for n in range(300)], empty=np.nan, member=X.tenure_m > 9)
    model = pickle.loads(pickle.dumps(model_families(table, y)[name].fit(table, y)))
    stranger = table[:1].assign(district="Feni", payment=np.nan, rating=None, courier=pd.NA)
    assert np.isfinite(model.predict_proba(stranger)).all()


@pytest.mark.parametrize("table", [X[TEXTS], X[NUMBERS].to_numpy()], ids=["text", "array"])
def test_a_table_of_one_kind(table):
    assert compare(model_families(table, y), table, y, cv=2).scores.shape == (2, 6)


@pytest.mark.parametrize(
    ("values", "linear"),
    [
        ([0, 1], "logistic"),
        ([0.0, 1.0], "logistic"),
        (["a", "b", "c"], "logistic"),
        ([1, 2, 3, 4, 5], "logistic"),
        ([120, 150, 200], "ridge"),
        (range(500, 800), "ridge"),
        ([0.5, 1.5, 2.5], "ridge"),
    ],
)
def test_the_task_follows_the_stated_rule(values, linear):
    assert list(model_families(X, np.resize(values, 300)))[1] == linear


def test_every_regressor_learns_a_price_in_lakhs():
    price = 100_000 + 5_000 * X["tenure_m"]
    means = compare(model_families(X, price), X, price).scores.mean()
    assert (means.drop("dummy") > 0.5).all()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (X.assign(rating=np.inf), "'rating'.*inf"),
        (X.assign(joined=pd.Timestamp("2024-01-01")), "'joined'.*তারিখ"),
        (pd.concat([X, X["rating"]], axis=1), "'rating' নামে একাধিক"),
    ],
)
def test_a_bad_column_is_named(table, cause):
    with pytest.raises(ValueError, match=cause):
        model_families(table, y)["forest"].fit(table, y)


@pytest.mark.parametrize("made_from_text", [True, False])
def test_codes_turned_to_text_are_categories(made_from_text):
    X, y = make_churn(300)
    X = X[["tenure_m"]].assign(zone=np.arange(300) % 64)
    coded = X.astype({"zone": str})
    model = model_families(coded if made_from_text else X, y)["logistic"]
    assert len(model.fit(coded, y)[0].categories_["zone"]) == 64
    as_a_file_holds_them = X.astype(str)
    model = model_families(as_a_file_holds_them, y)["logistic"].fit(as_a_file_holds_them, y)
    assert model[0].categories_ == {}
