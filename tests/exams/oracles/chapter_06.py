"""Chapter 6's questions, answered from the printed page."""

from functools import cache
from types import SimpleNamespace

import numpy as np
from scipy.special import expit, logit
from sklearn.tree import DecisionTreeRegressor

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import numbers_in


def three_models_at_the_edge(shown):
    x = np.array(shown.table.header[1:], dtype=float)
    models = {name: np.array(values) for name, *values in shown.table.rows}
    (bumpy,) = (name for name, values in models.items() if (np.diff(values) < 0).any())
    (linear,) = (name for name, values in models.items() if not np.diff(values, n=2).any())
    (steady,) = set(models) - {bumpy, linear}
    assert x[-1] == shown.number("বড়জোর #")
    (far,), (edge, stretch, rise, asked) = (numbers_in(prompt) for prompt in shown.prompts[1:])
    tree = DecisionTreeRegressor(monotonic_cst=[1]).fit(x[:, None], models[steady])
    line = np.polynomial.Polynomial.fit(x, models[linear], deg=1)
    truth = line(edge) + rise * (asked - edge) / stretch
    assert round(abs(line(asked) - truth)) not in numbers_in(shown.text)
    return [lambda option: option.text == bumpy, tree.predict([[far]])[0], abs(line(asked) - truth)]


def points_to_probability(shown):
    total = sum(
        points
        for question, points, value in shown.table.rows
        if numbers_in(value) >= numbers_in(question)
    )
    percent, doubling = shown.numbers("সম্ভাবনা #%, আর প্রতি # পয়েন্টে")
    return [total, 100 * expit(logit(percent / 100) + total * np.log(2) / doubling)]


@cache
def _rehearses(code):
    """Run it with models that note their rows, and miss by +1 and -1 in turn."""
    flats = [(sqft, sqft % 7, 0.0) for sqft in range(600, 1701, 50)]
    table = np.array(flats, dtype=[("sqft", int), ("age", int), ("rent", float)])
    sizes, printed = {}, []

    def predict(X):
        sizes["tried"] = X["sqft"]
        return (-1.0) ** np.arange(len(X))

    model = SimpleNamespace(fit=lambda X, y: sizes.update(learnt=X["sqft"]), predict=predict)
    names = run(
        code,
        table=table,
        LinearRegression=lambda: model,
        HistGradientBoostingRegressor=lambda monotonic_cst: model,
        print=printed.append,
    )
    signs = dict(zip(names["columns"], names["signs"], strict=True))
    looks_beyond = sizes["learnt"].max() < sizes["tried"].min()
    return looks_beyond and signs == {"sqft": 1, "age": -1} and printed == [1, 1]


def fault_in_an_edge_test(shown):
    mends = {
        "inner ": '= table["sqft"] < np.quantile(table["sqft"], 0.7)',
        "signs ": '= [1 if column == "sqft" else -1 for column in columns]',
        "model.fit": '(table[columns][inner], table["rent"][inner])',
        "print": '(np.mean(abs(table["rent"][~inner] - guess)))',
    }
    return faulty_line(shown, _rehearses, mends)


def conditions_before_scores(shown):
    learnt, asked = shown.number("বড়জোর #"), shown.number("হবে #")
    demands = {
        "কিনারার": asked > learnt,
        "monotonic_cst": "আপত্তি নেই" not in shown.text,
        "পড়ে দেখানো": "কোন হিসাবে এল" in shown.text,
    }
    return [says(demands | {"বাছাইয়ের নিয়মে": not any(demands.values())}), None]
