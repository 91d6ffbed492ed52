"""Inside lesson 2's questions, answered from the printed page."""

import re
from functools import cache

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clear_best, clearly_above


def _impurity_of_leaves(stump):
    return np.average(stump.tree_.impurity[1:], weights=stump.tree_.n_node_samples[1:])


def _impurity_after_one_question(X, y):
    return _impurity_of_leaves(DecisionTreeClassifier(max_depth=1).fit(X, y))


@cache
def _impurity_of(yes, bad_yes, no, bad_no):
    counts = [bad_yes, yes - bad_yes, bad_no, no - bad_no]
    X, y = np.repeat([[1], [1], [0], [0]], counts, axis=0), np.repeat([1, 0, 1, 0], counts)
    return 100 * _impurity_after_one_question(X, y)


def _assert_whole_percentages_will_do(groups, exact):
    """The lesson rounds each share and impurity so, and the key allows half a point."""
    rows, bad = np.transpose(groups)
    share = np.floor(100 * bad / rows + 0.5)
    impurity = share * (100 - share) / 50
    for each in (impurity, np.floor(impurity + 0.5)):
        assert abs(np.average(each, weights=rows) - exact) < 0.5


def least_impure_question(shown):
    total, bad = (int(n) for n in re.findall(r"(\d+)টি", shown.text)[:2])
    assert all(row[1] + row[3] == total and row[2] + row[4] == bad for row in shown.table.rows)
    impurity = {question: _impurity_of(*counts) for question, *counts in shown.table.rows}
    (asked,) = (question for question in impurity if question in shown.prompts[0])
    best = clear_best({question: -value for question, value in impurity.items()}, by=1.9)
    mistakes = {q: min(b, n - b) + min(d, m - d) for q, n, b, m, d in shown.table.rows}
    assert mistakes.pop(best) >= min(mistakes.values()), "counting mistakes would do"
    (counts,) = (row[1:] for row in shown.table.rows if row[0] == asked)
    _assert_whole_percentages_will_do([counts[:2], counts[2:]], impurity[asked])
    return [impurity[asked], lambda option: option.text == best]


def where_the_blanks_go(shown):
    counts = [count for _, rows, bad in shown.table.rows for count in (bad, rows - bad)]
    X = np.repeat([1, 1, 0, 0, np.nan, np.nan], counts)[:, None]
    model = DecisionTreeClassifier(max_depth=1).fit(X, np.repeat([1, 0] * 3, counts))
    assert model.tree_.threshold[0] == 0.5
    sizes, impurity = model.tree_.n_node_samples[1:], 100 * _impurity_of_leaves(model)
    bad = np.rint(sizes * model.tree_.value[1:, 0, 1])
    _assert_whole_percentages_will_do(np.column_stack([sizes, bad]), impurity)
    return [impurity, 100 * model.predict_proba([[np.nan]])[0, 1]]


def read_a_drawn_tree(shown):
    """Make a table that grows the drawn tree, and ask scikit-learn's trees."""
    X, y, counts, main = [], [], [], None
    for line in shown.code.splitlines():
        sign, cut = re.search(r"(<=|>) +([\d.]+)", line).groups()
        beside = float(cut) + (0.25 if sign == ">" else -0.25)
        if leaf := re.search(r"value: (\d+), rows: (\d+)", line):
            X += [[main, beside], [main, 10 * (sign == ">")]]
            y += [int(leaf[1])] * 2
            counts += [int(leaf[2]) / 2] * 2
        else:
            main = beside
    asked = [[float(n) for n in re.findall(r"` (\d+)", prompt)] for prompt in shown.prompts]
    trees = [DecisionTreeRegressor(max_depth=depth).fit(X, y, counts) for depth in (2, 1)]
    assert asked[0][0] > shown.number("10 থেকে #")
    return [tree.predict([row])[0] for tree, row in zip(trees, asked, strict=True)]


@cache
def _solved_table():
    X = np.random.default_rng(3).integers(0, 5, size=(30, 2))
    y = (X[:, 1] + np.random.default_rng(4).normal(size=30) > 3).astype(int)
    return {"a": X[:, 0], "b": X[:, 1]}, y, _impurity_after_one_question(X, y)


@cache
def _finds_the_best_question(code):
    X, y, impurity = _solved_table()
    return np.isclose(run(code)["best_question"](X, y)[0], impurity)


def fault_in_the_search_for_a_question(shown):
    mends = {
        "a, b ": "= y[X[column] > cut], y[X[column] < cut]",
        "ga, gb ": "= 2 * a.var(), 2 * b.var()",
        "score ": "= np.average([ga, gb], weights=[a.size, b.size])",
        "return ": "min(options, key=lambda option: option[0])",
    }
    return faulty_line(shown, _finds_the_best_question, mends)


def what_holds_the_tree(shown):
    ((depth, smallest, leaves, seen, unseen),) = shown.table.rows
    rows, possible = shown.number(" #টি "), shown.number("মাত্র #%")
    assert leaves <= min(2**depth, rows / smallest) and unseen > possible and smallest > 1
    too_simple = clearly_above(seen, possible, by=5)
    truths = {
        "`max_depth` বাড়ানো": too_simple and leaves == 2**depth,
        "`min_samples_leaf` কমানো": too_simple and rows / leaves < 2 * smallest,
        "`min_samples_leaf` বাড়ানো": clearly_above(unseen - seen, 8, by=5),
        "এক মাপে": False,
    }
    return [says(truths), None]
