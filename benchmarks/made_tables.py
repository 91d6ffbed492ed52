"""Generated tables for measuring `choose_model`. In the noise, the target `y` depends on nothing."""

import numpy as np
import pandas as pd
from scipy.special import expit

from bazar_churn import make_churn


def plain_noise(seed: int, rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 5))).add_prefix("x")
    y = rng.random(rows) < 0.4 if seed % 2 else rng.normal(size=rows)
    return table.assign(kind=rng.choice(list("abcd"), rows), y=y)


def doubled_noise(seed: int, rows: int) -> pd.DataFrame:
    """Give every row twice, shuffled, each copy under its own ID."""
    once = plain_noise(seed, rows // 2)
    twice = pd.concat([once, once]).sample(frac=1, random_state=seed)
    return twice.assign(id=range(len(twice)))


def grouped_noise(seed: int, rows: int) -> pd.DataFrame:
    """Give each customer several rows, under a key that is text or a number and is called `ref`.

    In half of the tables the customer's features and answer also vary from row to row.
    """
    rng = np.random.default_rng(seed)
    customers = rows // rng.integers(3, 13)
    who, jitter = rng.integers(customers, size=rows), 0.3 * (seed % 8 >= 4)
    own = rng.normal(size=(customers, 4))[who] + jitter * rng.normal(size=(rows, 4))
    keys = rng.choice(10**8, customers, replace=False)[who]
    return (
        pd.DataFrame(own[:, :3].round(2))
        .add_prefix("x")
        .assign(
            ref=[f"017{key:08d}" for key in keys] if seed % 4 < 2 else keys,
            basket=rng.normal(size=rows),
            y=own[:, 3] > 0 if seed % 2 else own[:, 3],
        )
    )


def drifting_noise(seed: int, rows: int) -> pd.DataFrame:
    """Make unrelated random walks, with a date; in half of the tables the rows are shuffled."""
    walks = pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 5)).cumsum(0))
    table = walks.set_axis([*"abcd", "y"], axis=1)
    table["when"] = pd.date_range("2024-01-01", periods=rows)
    if seed % 2:
        table["y"] = table["y"] > table["y"].median()
    return table.sample(frac=1, random_state=seed) if seed % 4 < 2 else table


NOISE = {
    "plain": plain_noise,
    "every row doubled": doubled_noise,
    "grouped under an unhelpful name": grouped_noise,
    "drifting in time": drifting_noise,
}


def linear_table(seed: int, rows: int, classify: bool) -> pd.DataFrame:
    """Make a target `y` from a weighted sum of four numbers, as in chapter 6."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4))
    rule = X @ [1.0, -0.8, 0.6, 0]
    y = rng.random(rows) < expit(rule) if classify else rule + rng.normal(size=rows)
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


def churn_table(rows: int) -> pd.DataFrame:
    X, y = make_churn(rows)
    return X.assign(y=y)
