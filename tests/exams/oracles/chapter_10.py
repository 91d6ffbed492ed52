"""Chapter 10's questions, answered from the printed page."""

import re
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, d2_brier_score, make_scorer
from sklearn.model_selection import StratifiedKFold

from tests.exams.oracles.listings import line_with, the_faulty_line
from tests.exams.oracles.mending import says
from tests.exams.shown import clear_best, clearly_above


def skill_by_hand(shown):
    said, happened = (np.array(row[1:]) for row in shown.table.rows)
    return [brier_score_loss(happened, said), d2_brier_score(happened, said)]


@cache
def _dummys_brier(rate):
    return brier_score_loss(np.arange(100) < round(100 * rate), np.full(100, rate))


def smallest_brier(shown):
    skill = {town: 1 - brier / _dummys_brier(rate) for town, rate, brier in shown.table.rows}
    lowest = clear_best({town: -brier for town, _, brier in shown.table.rows}, by=0.005)
    assert shown.prompts[0].startswith(lowest)
    return [skill[lowest], lambda option: option.text == clear_best(skill, by=0.05)]


def read_the_baskets(shown):
    _, percent, size, seen = np.array(shown.table.rows).T
    said = percent / 100
    z = (seen - size * said) / np.sqrt(size * said * (1 - said))
    truths = {
        "মোটামুটি ঠিক": (abs(z) < 1).all(),
        "সব ঝুঁকিই মডেল বাড়িয়ে": (z < -3).all(),
        "সব ঝুঁকিই মডেল কমিয়ে": (z > 3).all(),
        "ছোট ঝুঁকি কমিয়ে": (z[:2] > 3).all() and (z[2:] < -2).all(),
    }
    # A student may go by which side each basket falls on, however small the gap.
    by_side = [(z <= 0).all(), (z >= 0).all(), z[0] >= 0 >= z[-1]]
    assert by_side == list(truths.values())[1:]
    return [
        np.repeat(said, size).sum(),
        says(truths),
    ]


@cache
def _faulty_lines_of_a_scorer(code):
    """Judge each line with the lines that it calls put right."""
    X, y = np.arange(10.0).reshape(-1, 1), np.array([0, 0, 0, 0, 0, 1, 0, 0, 1, 1])
    model = LogisticRegression().fit(X, y)
    chance = model.predict_proba(X)[:, 1]
    names = {"np": np, "make_scorer": make_scorer, "StratifiedKFold": StratifiedKFold}
    exec(code.rpartition("\n")[0], names)
    is_sound = {
        "return np.mean": np.isclose(names["brier"](y, chance), brier_score_loss(y, chance))
    }
    names |= {"y_true": y, "y_prob": chance, "bss": d2_brier_score}
    names["brier"] = lambda y, said: brier_score_loss(y, np.broadcast_to(said, len(y)))
    dummys = names["brier"](y, y.mean())
    is_sound["reference ="] = np.isclose(
        eval(re.search("reference = (.+)", code)[1], names), dummys
    )
    skill = eval(re.search("return (.+reference)", code)[1], names | {"reference": dummys})
    is_sound["/ reference"] = np.isclose(skill, d2_brier_score(y, chance))
    try:
        scored = eval(re.search("scorer = (.+)", code)[1], names)(model, X, y)
    except TypeError:
        scored = np.nan
    is_sound["make_scorer"] = np.isclose(scored, d2_brier_score(y, chance))
    return [line_with(code, part) for part in is_sound if not is_sound[part]]


def fault_in_a_scorer(shown):
    return the_faulty_line(_faulty_lines_of_a_scorer(shown.code))


def good_order_bad_chances(shown):
    (_, _, seen), (_, auc, unseen), (_, _, dummys) = shown.table.rows
    assert clearly_above(auc, 0.5, by=0.2)
    is_broken = clearly_above(abs(dummys), 0.2, by=0.15)
    overfits = clearly_above(seen - unseen, 0.2, by=0.15)
    needs_chances = "গুণ করে" in shown.text
    truths = {
        "scorer": is_broken,
        "overfit করছে": overfits,
        "overfit নেই": not overfits and needs_chances and unseen < 0,
        "চালু করুন": not needs_chances or (unseen > 0.05 and not is_broken),
    }
    return [says(truths), None]
