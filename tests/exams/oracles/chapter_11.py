"""Chapter 11's questions, answered from the printed page."""

import inspect
import re
from types import SimpleNamespace

import numpy as np

from bazar_churn import choose_model
from tests.exams.oracles.listings import line_with, the_faulty_line
from tests.exams.oracles.mending import says
from tests.exams.shown import clear_best, clearly_above, numbers_in


def fault_in_a_call(shown):
    chance, asked, printed = np.linspace(0.005, 0.995, 100), {}, []
    forecast = {"probability_yes": chance, "prediction": np.where(chance > 0.5, "yes", "no")}
    decision = SimpleNamespace(predict=lambda rows: forecast, test_score="locked", test_interval=())

    def spy(*args, **kwargs):
        asked.update(inspect.signature(choose_model).bind(*args, **kwargs).arguments)
        return decision

    names = {
        "read_table": lambda path: {"default": []},
        "choose_model": spy,
        "roc_auc_score": lambda y, chance: "on the whole table",
        "print": lambda *values: printed.extend(values),
    }
    exec(shown.code, names)
    late = {name.strip("`") for name, meaning in shown.table.rows if "এই ঋণের" in meaning}
    is_sound = {
        "skip =": set(names["skip"]) == late,
        "decision =": asked.get("group") == "village" and asked["drop"] == names["skip"],
        "print(": printed[0] == "locked",
        "visit =": (names["visit"] == (chance > shown.number("সম্ভাবনা #% ছাড়ালে") / 100)).all(),
    }
    return the_faulty_line(line_with(shown.code, part) for part in is_sound if not is_sound[part])


def broken_promise(shown):
    short = {town: clearly_above(low, later, by=1) for town, _, low, _, later in shown.table.rows}
    falls = {town: score - later for town, score, _, _, later in shown.table.rows}
    assert not short[clear_best(falls, by=1)]
    return [lambda option: short[option.text], None]


def forecast_is_not_cause(shown):
    def gap(rows):
        def rate(app):
            farms, good = np.sum([row[2:] for row in rows if row[1] == app], axis=0)
            return 100 * good / farms

        return rate("হ্যাঁ") - rate("না")

    rows = shown.table.rows
    within = gap([row for row in rows if f"শুধু {row[0]} " in shown.prompts[1]])
    assert within < gap(rows) / 2
    return [gap(rows), within, None]


def amounts_as_written(shown):
    cells = [cell.strip("`") for cell in shown.table.rows[0][1:]]
    bare = [int(cell) for cell in cells if cell.isdigit()]
    known = [int(re.sub(r"\D", "", cell)) for cell in cells if cell != "?"]
    assert sorted(known)[: len(bare)] == sorted(bare)
    return [np.mean(bare), np.mean(known), None]


def answer_a_report(shown):
    facts = shown.table.by_name(1)
    faults = {
        "`drop`": "ল্যাবের ফল দেখে" in facts.get("সবচেয়ে জরুরি কলাম", ""),
        "`group`": "টেবিলে নেই" in shown.text and facts["ভাগ"] != "গ্রাম ধরে",
        "নতুন কলাম": "হারায়নি" in facts["রায়"],
    }
    if not faults["নতুন কলাম"]:
        assert min(numbers_in(facts["test-এ AUC (একশতে)"])) > 50
    faults["কাজে লাগান"] = not any(faults.values())
    return [says(faults | {"seed": False}), None]
