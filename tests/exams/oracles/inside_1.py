"""Inside lesson 1's questions, answered from the printed page."""

from functools import cache

import numpy as np
from scipy.special import expit, logit
from scipy.stats import bernoulli
from sklearn.linear_model import LogisticRegression

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clear_best, clearly_above


def whose_loss_is_largest(shown):
    table = shown.table
    weights = [shown.number(f"«{name}» কলামের ওজন #") for name in table.header[1:3]]
    X = np.column_stack([table.column(1), table.column(2)])
    chance = expit(shown.number("intercept #") + X @ weights)
    names = table.column(0)
    loss = dict(zip(names, -bernoulli.logpmf(table.column(3), chance), strict=True))
    assert max(loss, key=loss.get) not in [names[chance.argmin()], names[chance.argmax()]]
    return [
        lambda option: chance[names.index(option.text)] == 0.5,
        lambda option: option.text == clear_best(loss, by=0.3),
    ]


def one_step_downhill(shown):
    weight, intercept, rate = shown.numbers("ওজন #, intercept #, আর learning rate #")
    x, chance, y = (np.array(shown.table.column(index)) for index in (1, 2, 3))
    assert np.allclose(chance, expit(intercept + weight * x), atol=0.0501)

    def slope(along):
        """Of the log loss, by finite differences about the printed probabilities."""
        totals = logit(chance) + np.outer([-1e-5, 1e-5], along)
        below, above = np.logaddexp(0, (1 - 2 * y) * totals).mean(axis=1)
        return (above - below) / 2e-5

    return [weight - rate * slope(x), intercept - rate * slope(np.ones(4))]


@cache
def _solved_table():
    X = np.random.default_rng(0).normal(size=(12, 2))
    y = (X[:, 0] > 0.3).astype(int)
    model = LogisticRegression(C=0.2, tol=1e-8).fit(X, y)
    return X, y, [*model.coef_[0], *model.intercept_]


@cache
def _descends(code):
    """It must end where scikit-learn does, and a smaller rate must make a smaller step."""
    X, y, solution = _solved_table()
    learn = run(code, sigmoid=expit)["learn"]
    with np.errstate(all="ignore"):
        weights, intercept = learn(X, y, 60, 1.5, 5)
    first_steps = [learn(X, y, 1, rate, 5)[0] for rate in (0.1, 0.2)]
    arrives = np.allclose([*weights, intercept], solution, atol=0.01)
    return arrives and np.allclose(2 * first_steps[0], first_steps[1])


def fault_in_gradient_descent(shown):
    mends = {
        "chance ": "= 1 / (1 + np.exp(-intercept - X.dot(weights)))",
        "miss ": "= np.subtract(y, chance)",
        "pull ": "= X.T.dot(miss) - penalty * weights",
        "weights ": "+= pull * (rate / len(X))",
    }
    return faulty_line(shown, _descends, mends)


def which_way_to_turn_c(shown):
    _, seen, unseen = np.array(sorted(shown.table.rows)).T
    memorises = clearly_above(min(unseen - seen), 0.15, by=0.1)
    gain = unseen[1] - unseen[2]
    truths = {
        "ছোট `C`": memorises and unseen[0] < unseen[1],
        "বড় `C`": not memorises and clearly_above(gain, 0.02, by=0.02),
        "কলাম": np.ptp(unseen) < 0.015,
        "পা নামতে": "কমা বন্ধ হওয়া পর্যন্ত" not in shown.text,
    }
    return [says(truths), None]


def column_for_a_valley(shown):
    x, rates = np.array(shown.table.header[1:], dtype=int), np.array(shown.table.rows[0][1:])
    fit = {
        option.text: np.corrcoef(eval(option.text.strip("`"), {"x": x}), logit(rates / 100))[0, 1]
        ** 2
        for option in shown.options[0]
    }
    return [lambda option: option.text == clear_best(fit, by=0.05), None]
