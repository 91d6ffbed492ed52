"""Chapter 2's questions, answered from the printed page."""

import re
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from tests.exams.shown import clearly_above, numbers_in


@cache
def _width(is_name, distinct, has_blanks):
    column = np.array([*range(distinct), np.nan if has_blanks else 0]).reshape(-1, 1)
    if is_name:
        return OneHotEncoder().fit_transform(column).shape[1]
    return 1 + MissingIndicator().fit_transform(column).shape[1]


def columns_after_preparation(shown):
    widths = [
        _width(kind == "লেখা" or f"{name} শুধু এলাকা চেনার" in shown.text, distinct, blanks > 0)
        for name, kind, distinct, blanks in shown.table.rows
    ]
    return [sum(widths), None]


def fill_and_scale(shown):
    train, test = (np.array(c.split(", "), dtype=float) for c in shown.table.column(1))
    fill = SimpleImputer(strategy="median")
    scaler = StandardScaler().fit(fill.fit_transform(train[:, None]))
    printed_sd = shown.number("মানগুলোর sd #")
    assert abs(scaler.scale_[0] - printed_sd) <= 0.0501 and np.isnan(test).sum() == 1
    return [(fill.statistics_[0] - scaler.mean_[0]) / printed_sd]


def target_encoding(shown):
    numbers, village, part, target = map(np.array, zip(*shown.table.rows, strict=True))
    asked = numbers == f"সারি {shown.number('# নম্বর সারিতে')}"
    assert part[asked] == "পরীক্ষা"
    same = village == village[asked]
    rates = {
        "পুরো টেবিল": target[same].mean(),
        "pipeline": target[same & (part == "training")].mean(),
    }
    (own,) = target[asked]
    assert abs(rates["পুরো টেবিল"] - own) < abs(rates["pipeline"] - own)
    return [*(rates[way] for p in shown.prompts[:2] for way in rates if way in p), None]


def shape_of_a_risk(shown):
    rates = np.array([numbers_in(" ".join(row[1:])) for row in shown.table.rows])
    noise = shown.number("তাই # শতাংশ পয়েন্ট পর্যন্ত")
    differs = abs(rates[0] - rates[1]).max() > noise
    # An interaction must be plain on the scale that logistic adds on, too.
    assert not differs or np.ptp(logit(rates[0] / 100) - logit(rates[1] / 100)) > 1.2
    moves = np.diff(rates)
    rises, falls = moves > noise, moves < -noise
    truths = {
        "interaction": differs,
        "ঢাল": not differs and rises.all(),
        "সিঁড়ি": not differs and not falls.any() and (rises.sum(axis=1) == 1).all(),
        "গামলা": not differs and falls[:, 0].all() and rises[:, -1].all(),
    }
    return [lambda option: any(truths[word] for word in truths if word in option.text), None]


def telling_blanks(shown):
    gone, stayed = shown.number("গ্রাহকদের # জন"), shown.number("আর # জন চালিয়ে")
    rows = {name: row for name, *row in shown.table.rows}
    these, those, _ = rows[re.search("«(.+)»", shown.prompts[0])[1]]

    def is_an_honest_signal(option):
        a, b, cause = rows[option.text]
        return clearly_above(abs(a / gone - b / stayed), 0.06, by=0.04) and "আবেদনের দিন" in cause

    return [100 * these / (these + those), is_an_honest_signal, None]


@cache
def _faulty_lines(code):
    """Run the listing, then try each thing that it built on a small table."""
    X = pd.DataFrame(
        {"taka": [9000, np.nan, 20000, 14000], "few": [1, 2, 3, 5], "name": list("abcd")}
    )
    tools = [SimpleImputer, StandardScaler, OneHotEncoder, OrdinalEncoder, make_pipeline]
    tools += [make_column_transformer, KNeighborsClassifier, MLPClassifier]
    names = {tool.__name__: tool for tool in tools} | {"print": id, "X": X, "y": [0, 1, 0, 1]}
    names |= {"numbers": ["taka", "few"], "names": ["name"]}
    names["cross_val_score"] = lambda *given, scoring: np.zeros(5)
    exec(code, names)
    is_sound = {
        "fill": names["fill"].fit_transform(X[["taka"]]).shape[1] == 2,
        "for_numbers": np.allclose(
            names["for_numbers"].fit_transform(X[["taka", "few"]]).std(axis=0), 1
        ),
        "for_names": names["for_names"].fit_transform(X[["name"]]).shape[1] == 4,
        "model, inputs": names["inputs"] is X and names["model"][0] is names["prepare"],
    }
    made = [line.partition(" = ")[0] for line in code.splitlines()]
    return {made.index(name) + 1 for name in is_sound if not is_sound[name]}


def fault_in_a_preparation(shown):
    faulty = _faulty_lines(shown.code)
    assert len(faulty) == 1
    return [lambda option: numbers_in(option.text)[0] in faulty, None]
