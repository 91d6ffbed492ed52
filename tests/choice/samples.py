"""Small tables for the tests of `choose_model`, and short ways to ask about them."""

from functools import partial

import numpy as np
import pandas as pd
from bs4 import BeautifulSoup

import bazar_churn
from bazar_churn.choice.doubts import settle_doubts
from bazar_churn.choice.findings import worth_reporting
from bazar_churn.choice.inputs import read_inputs
from bazar_churn.parallel import one_thread

choose = partial(bazar_churn.choose_model, target="y", candidates=1, n_jobs=1)


def by_code(findings):
    return {finding.code: finding for finding in findings}


def found(decision):
    return by_code(decision.findings)


def doubts(table, target="y", **options):
    """Give the settled rows and the findings by code, without the contest."""
    named = {"target": target, "group": None, "time": None, "drop": (), "keep": ()} | options
    with one_thread():
        rows, findings = settle_doubts(read_inputs(table, named, None, None), seed=0)
    return rows, by_code(worth_reporting(findings))


def text_of(decision):
    return " ".join(BeautifulSoup(decision._repr_html_(), "html.parser").get_text().split())


def noise(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 5))).add_prefix("x")
    return table.assign(kind=rng.choice(list("abcd"), rows), y=rng.random(rows) < 0.4)


def doubled(table):
    twice = pd.concat([table, table]).sample(frac=1, random_state=0)
    return twice.assign(id=range(len(twice)))


def line(rows=200, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4))
    return pd.DataFrame(X).add_prefix("x").assign(y=X @ [1, -0.8, 0.6, 0] + rng.normal(size=rows))


def yes_no(rows=200, seed=0):
    table = line(rows, seed)
    return table.assign(y=np.where(table["y"] > 0, "Yes", "No"))


def churn(rows):
    X, y = bazar_churn.make_churn(rows)
    return X.assign(y=y)


def orders(customers=150, each=5, jitter=0.0, seed=0):
    """Give customers' orders, with a coin toss for each customer, and whose each row is."""
    rng = np.random.default_rng(seed)
    who = rng.permutation(np.repeat(np.arange(customers), each))
    own = rng.normal(size=(customers, 3))[who] + jitter * rng.normal(size=(len(who), 3))
    table = pd.DataFrame(own.round(2), columns=["age", "income", "distance"])
    return table.assign(
        basket=rng.normal(size=len(who)), y=rng.integers(2, size=customers)[who]
    ), who


def walks(rows=500, seed=0):
    steps = np.random.default_rng(seed).normal(size=(rows, 5))
    return pd.DataFrame(steps.cumsum(axis=0), columns=[*"abcd", "y"])


def days(count):
    return pd.date_range("2024-01-01", periods=count)
