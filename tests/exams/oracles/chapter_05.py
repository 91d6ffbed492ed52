"""Chapter 5's questions, answered from the printed page."""

import re
from functools import cache
from types import SimpleNamespace

import numpy as np
from scipy.stats import loguniform

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clearly_above, numbers_in


def when_to_stop_searching(shown):
    margin = shown.number("সব বাজেটেই #")
    best = {int(budget): np.array(shown.table.column(budget)) for budget in shown.table.header[1:]}
    budget = 20
    while any(clearly_above(gain, margin, by=0.15) for gain in best[budget] - best[budget // 2]):
        budget *= 2
    name, rise = re.search("«(.+) পরিবারের.* ([.0-9]+) বেড়েছে", shown.prompts[1]).groups()
    assert (
        0 < float(rise) == round(shown.table.by_name(-1)[name] - shown.table.by_name(-2)[name], 1)
    )
    return [lambda option: numbers_in(option.text) == [budget], None]


def nested_cv_by_hand(shown):
    inner, outer = (
        np.array([row[2:] for row in shown.table.rows if row[1].startswith(where)])
        for where in ("বাকি", "সরিয়ে")
    )
    is_winner = inner == inner.max(axis=1, keepdims=True)
    assert is_winner.sum() == len(inner)
    return [outer[is_winner].mean(), (inner - outer)[is_winner].mean()]


def what_a_search_sees(shown):
    knobs, budget = shown.numbers("আছে #টি, আর বাজেট #টি")
    (each,) = (count for count in range(1, budget) if count**knobs == budget)
    low, high = map(float, re.search(r"loguniform\((.+), (.+)\)`", shown.text).groups())
    return [each, budget * loguniform.cdf(shown.number("সবই #-এর নিচে"), low, high)]


@cache
def _searches_honestly(code):
    """Run it with stand-ins whose scores say which model was measured, on which rows, and how."""
    searched, printed = [], []

    def booster(rate):
        return SimpleNamespace(rate=rate, fit=lambda X, y: SimpleNamespace(rate=rate, learnt=X))

    def cv_auc(model, X, y):
        searched.append((model.rate, X))
        return -abs(model.rate - 7), "cv", X

    run(
        code,
        X="all",
        y="all",
        train_test_split=lambda X, y, test_size: ["kept", "locked"] * 2,
        loguniform=lambda low, high: SimpleNamespace(rvs=lambda random_state: random_state),
        booster=booster,
        cv_auc=cv_auc,
        auc=lambda model, X, y: (-abs(model.rate - 7), model.learnt, X),
        print=printed.append,
    )
    return searched == [(rate, "kept") for rate in range(20)] and printed == [(0, "kept", "locked")]


def fault_in_a_search(shown):
    kept, locked = shown.code[2], shown.code[7]
    assert all(f"{name}(" in shown.code for name in re.findall(r"`(\w+)\(", shown.text))
    mends = {
        "rate ": "= loguniform(0.01, 1).rvs(len(tried))",
        "score ": f"= cv_auc(booster(rate), X=X_{kept}, y=y_{kept})",
        "best_score, best_rate ": "= max(tried, key=lambda pair: pair[0])",
        "final ": f"= booster(best_rate).fit(X=X_{kept}, y=y_{kept})",
        "print": f"(auc(final, X=X_{locked}, y=y_{locked}))",
    }
    return faulty_line(shown, _searches_honestly, mends)


def review_a_tuning_report(shown):
    margin = shown.number("ছাড় #")
    # The report claims the rule's pick and no more: a lead of about two errors proves nothing.
    (picked,) = re.search("লিখেছেন, বাছাইয়ের নিয়মে (.+) নেওয়া হয়েছে, আর", shown.text).groups()
    scores = shown.table.by_name(2)
    assert clearly_above(scores.pop(picked) - max(scores.values()), margin, by=0.2)
    gains = [gain for gain in shown.table.column(3) if gain != "–"]
    source = shown.text.partition("পেয়েছেন")[2].partition("।")[0]
    faults = {
        "সমান সুযোগ পায়নি": len(set(shown.table.column(1))) > 1,
        "স্কোরটি বদলাতে": "test" not in source and "লাগেনি" not in source,
        "দ্বিগুণ": clearly_above(max(gains), margin, by=0.2),
    }
    return [says(faults | {"ঠিক আছে": not any(faults.values())}), None]
