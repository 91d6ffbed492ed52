"""Chapter 1's questions, answered from the printed page."""

import re
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import hypergeom
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.exams.shown import clear_best, clearly_above, numbers_in

MONTHS = "জানুয়ারি ফেব্রুয়ারি মার্চ এপ্রিল মে জুন জুলাই আগস্ট সেপ্টেম্বর অক্টোবর নভেম্বর ডিসেম্বর"
KNOWN_ONLY_LATER = ["এই ঋণের কিস্তি", "মোট বিল", "ডেলিভারির চেষ্টা"]


def auc_from_pairs(shown):
    total, feared, outcome = re.search(r"(\d+) জন \S+ মধ্যে (\d+) জন (\S+)।", shown.text).groups()
    y = np.arange(int(total)) < int(feared)
    accuracy = np.mean(DummyClassifier().fit(y, y).predict(y) == y)
    risks, outcomes = map(float, shown.table.header[1:]), shown.table.rows[0][1:]
    return [100 * accuracy, roc_auc_score([o == outcome for o in outcomes], list(risks))]


def dummy_for_a_number(shown):
    known, fresh = map(numbers_in, shown.text.split("পরীক্ষার চার"))
    guesses = DummyRegressor(strategy="median").fit(known, known).predict(fresh)
    return [np.abs(guesses - fresh).mean()]


def column_from_the_future(shown):
    months = MONTHS.split()
    today = months.index(re.search(r"(\S+) মাসের প্রথম দিনে", shown.text)[1])
    assert "ডিসেম্বরে বসে" in shown.text

    def known_from(day):
        if counted := re.match(r"(\S+) মাসের শেষ দিন", day):
            return months.index(counted[1]) + 1
        return {"টেবিল বানানোর দিন": 11, "পূর্বাভাসের এক সপ্তাহ আগের দিন": today}[day]

    strongest = clear_best(shown.table.by_name(2), by=0.02)
    assert known_from(shown.table.by_name(1)[strongest]) <= today, "the score gives it away"
    return [lambda option: known_from(shown.table.by_name(1)[option.text]) > today, None]


def first_score(shown):
    _, auc, _, highest_by_luck = shown.table.column("AUC")
    has_signal = clearly_above(auc, highest_by_luck, by=0.01)
    assert not has_signal or auc > highest_by_luck + 0.04, "on the edge of the crowd"
    assert has_signal or auc - 0.5 < 0.65 * (highest_by_luck - 0.5), "in the crowd's tail"
    is_incredible = clearly_above(auc, 0.9, by=0.08)
    truths = {
        "সংকেত আছে কি না নিশ্চিত নয়": not has_signal,
        "স্কোর সন্দেহজনক রকম ভালো": is_incredible,
        "স্কোর বিশ্বাসযোগ্য": has_signal and not is_incredible,
    }
    return [lambda option: truths.get(option.text.partition(";")[0], False), None]


def price_of_a_better_list(shown):
    customers, leavers = shown.numbers("# গ্রাহকের মধ্যে মাসে # জন")
    by_lottery = hypergeom.mean(customers, leavers, shown.number("মাসে # জন গ্রাহককে"))
    lists = [*shown.table.rows, ["লটারি", by_lottery, 0]]
    net = {name: found * shown.number("গড়ে # টাকা") - cost for name, found, cost in lists}
    best = clear_best(net, by=500)
    found, cost = shown.table.by_name(1), shown.table.by_name(2)
    assert sorted(found, key=found.get) == sorted(cost, key=cost.get), "a list needs no sum"
    assert best != max(found, key=found.get)
    return [by_lottery, net["forest"] - net["logistic"], lambda option: option.text == best]


@cache
def _faulty_lines(code, columns, late):
    """Run the listing a line at a time, and see after which the stated plan is broken."""
    rng, metrics = np.random.default_rng(0), []
    target = re.search(r'table\["(\w+)"\]', code)[1]
    table = pd.DataFrame(rng.random((20, 3)), columns=columns).assign(**{target: [0, 1] * 10})

    def cross_val_score(model, X, y, scoring):
        metrics.append(scoring)
        return np.zeros(5)

    tools = [DummyClassifier, LogisticRegression, StandardScaler, make_pipeline, cross_val_score]
    names = {tool.__name__: tool for tool in tools} | {"table": table, "print": id}
    names["roc_auc_score"] = lambda y, risk: metrics.append("on the rows it learnt") or 0
    broken_at = {}
    for number, line in enumerate(code.splitlines(), 1):
        exec(line, names)
        faults = {
            "leak": late in names.get("columns", []),
            "order": "X" in names and not names["X"].index.equals(names["y"].index),
            "metric": set(metrics) - {"roc_auc"},
        }
        broken_at = {fault: number for fault, is_there in faults.items() if is_there} | broken_at
    return set(broken_at.values())


def fault_in_a_baseline(shown):
    meanings = dict(sorted(re.findall(r"`(\w+)` \((.+?)\)", shown.text)))
    (late,) = (name for name in meanings if any(w in meanings[name] for w in KNOWN_ONLY_LATER))
    faulty = _faulty_lines(shown.code, tuple(meanings), late)
    assert len(faulty) == 1
    return [lambda option: numbers_in(option.text)[0] in faulty, None]
