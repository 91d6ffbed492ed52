"""Chapter 12's questions, answered from the printed page."""

import re
from collections import defaultdict

import numpy as np

from tests.exams.oracles.listings import run_by_line, the_faulty_line
from tests.exams.shown import clear_best, clearly_above


def rate_from_earlier_rows(shown):
    (_, *districts), (_, *returned) = shown.table.rows
    prior, weight = shown.numbers("(k + #) ÷ (n + #)")
    history, encoded = defaultdict(list), []
    for district, answer in zip(districts, returned, strict=True):
        encoded.append((sum(history[district]) + prior) / (len(history[district]) + weight))
        history[district].append(answer)
    return [encoded[shown.number("# নম্বর সারিতে") - 1], None]


def additive_by_hand(shown):
    """With two values a column, any additive model is a plane through the three known sheds."""
    known = np.array([row for row in shown.table.rows if row[2] != "?"])
    ((heat, crowd, _),) = (row for row in shown.table.rows if row[2] == "?")
    weights = np.linalg.solve(np.c_[np.ones(3), known[:, :2]], known[:, 2])
    return [weights @ [1, heat, crowd], None]


def partner_for_an_average(shown):
    truth = np.array([240, 300, 180, 420, 360])
    forecasts = {name: truth + errors for name, *errors in shown.table.rows}

    def mae(text):
        members = [forecasts[name] for name in re.findall("[A-Z]+", text) if name in forecasts]
        return np.abs(np.mean(members, axis=0) - truth).mean()

    best = clear_best({option.text: -mae(option.text) for option in shown.options[1]}, by=1)
    return [mae(shown.prompts[0]), lambda option: option.text == best]


def library_or_setting(shown):
    own = re.search("সেটিংয়ে (.+?) চালায়", shown.text)[1]
    default, tuned = shown.table.by_name(1), shown.table.by_name(2)
    assert clear_best(default, by=0.3) == "CatBoost"
    others = [row for row in shown.table.rows if row[0] != own]
    for _, _, score, low, high in others:
        assert low < 0 < high and np.isclose((low + high) / 2, score - tuned[own])
    return [tuned[own] - default[own], max(row[4] for row in others), None]


# Each library's rounds and most leaves, with its defaults. The libraries are optional here.
BOOSTERS = {
    "HistGradientBoostingClassifier": lambda max_iter, max_leaf_nodes, **same: (max_iter, max_leaf_nodes),
    "LGBMClassifier": lambda n_estimators, num_leaves=31, max_depth=99, **same: (n_estimators, min(num_leaves, 2**max_depth)),
    "XGBClassifier": lambda n_estimators, max_depth, **same: (n_estimators, 2**max_depth),
    "CatBoostClassifier": lambda iterations, depth, **same: (iterations, 2**depth),
}  # fmt: skip


def fault_among_boosters(shown):
    wanted = shown.number("rate, # দফা"), shown.number("পাতা #টি পর্যন্ত")
    names = BOOSTERS | {"cross_val_score": lambda *args, **kwargs: np.zeros(1)}
    names |= {"X": None, "y": None, "folds": None, "print": lambda score: None}
    return the_faulty_line(
        number
        for number, line in run_by_line(shown.code, names)
        if "Classifier(" in line and names[line.split()[0]] != wanted
    )


def worth_the_switch(shown):
    low, high = shown.numbers("interval # থেকে #")
    cost, worth = shown.number("বাড়তি # টাকা"), shown.number("লাভ বাড়ে # টাকা")
    worst, best = (clearly_above(end * worth, cost, by=0.1 * worth) for end in (low, high))
    leads = clearly_above(low, 0, by=0.1)

    def is_true(option):
        covers = worst if "নিচের প্রান্ত" in option.text else best
        says_it_leads = "স্পষ্ট নয়" not in option.text
        return says_it_leads == leads and covers != ("আসবে না" in option.text)

    return [cost / worth, is_true]
