"""Chapter 3's questions, answered from the printed page."""

import re
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, StratifiedKFold, TimeSeriesSplit, train_test_split

from bazar_churn.choice.rule import margin, pick_family
from bazar_churn.stats import CorrectedTest, corrected_ttest
from tests.exams.shown import clear_best, clearly_above, numbers_in


def _number(cell):
    return 0 if isinstance(cell, str) else cell


def pick_by_the_rule(shown):
    means, errors = shown.table.by_name(1) | {"dummy": 50}, shown.table.by_name(2)
    wobble = np.array([-0.1, 0.1, 0])
    comparison = SimpleNamespace(
        scores=pd.DataFrame(np.add.outer(wobble, list(means.values())), columns=list(means)),
        test=lambda a, b: CorrectedTest(means[a] - means[b], errors.get(b, 1), df=2),
        metric="roc_auc",
        n_train=2,
        n_test=1,
    )
    families = ["logistic", "forest", "hist GBM", "MLP"]
    floor = max(means.values()) - margin(comparison, families)
    for mean in means.values():
        clearly_above(mean, floor, by=0.2)
    picked = pick_family(comparison, families)
    by_own_error = next(n for n in families if max(means.values()) - means[n] <= _number(errors[n]))
    assert picked != by_own_error or picked == "logistic"
    assert picked != max(means, key=means.get) or picked == "MLP"
    return [floor, lambda option: option.text == picked]


def corrected_interval(shown):
    rows, folds, repeats = shown.numbers("# সারির টেবিলে #টি fold আর #টি repeat")
    mean, sd = shown.numbers("গড় # আর sd #")
    spread = np.linspace(-1, 1, folds * repeats)
    gaps = mean + sd * spread / spread.std(ddof=1)
    test = corrected_ttest(gaps, 0 * gaps, n_train=rows - rows / folds, n_test=rows / folds)
    low, high = test.confidence_interval()
    assert round((high - mean) / test.standard_error, 1) == shown.number("standard error-এর # গুণ")
    truths = {
        "forest এগিয়ে": clearly_above(low, 0, by=0.2),
        "logistic এগিয়ে": clearly_above(0, high, by=0.2),
        "বলা যাচ্ছে না": test.pvalue > 0.05,
        "সমান": low == high == 0,
    }
    return [
        test.standard_error,
        lambda o: any(truths[words] for words in truths if words in o.text),
    ]


@cache
def _run_comparison(code):
    """Run the listing on row numbers, and give the lines that break the stated plan."""
    seen, rows = {}, np.arange(50)
    at = SimpleNamespace(line=0)

    def note(what, value):
        seen.setdefault(what, []).append((at.line, value))
        return np.zeros((50, 2))

    def folds_of(cv):
        return [test.tolist() for _, test in cv.split(rows, rows % 2)]

    model = SimpleNamespace(
        fit=lambda X, y: note("learnt", set(X)), predict_proba=lambda X: note("scored", set(X))
    )
    names = dict.fromkeys(["logistic", "forest", "gbm"], model) | {
        "X": rows,
        "y": rows % 2,
        "train_test_split": lambda *a, **k: seen.setdefault("split", train_test_split(*a, **k)),
        "StratifiedKFold": lambda *a, **k: [note("cv", cv := StratifiedKFold(*a, **k)), cv][1],
        "cross_val_score": lambda model, X, y, cv, scoring: note("learnt", set(X)),
        "by_rule": lambda *models, gaps: model,
        "roc_auc_score": lambda y, chance: 0,
        "print": lambda score: None,
    }
    for at.line, line in enumerate(code.splitlines(), 1):
        exec(line, names)
    locked = set(seen["split"][1])
    return {
        *(line for line, cv in seen["cv"] if folds_of(cv) != folds_of(cv)),
        *(line for line, used in seen["learnt"] if used & locked),
        *(line for line, used in seen["scored"] if used != locked),
    }


def fault_in_a_comparison(shown):
    faulty = _run_comparison(shown.code)
    assert len(faulty) == 1
    return [lambda option: numbers_in(option.text)[0] in faulty, None]


def steadiest_lead(shown):
    scores = {name: row for name, *row in shown.table.rows}
    base = scores.pop("logistic")
    tests = {name: corrected_ttest(row, base, n_train=4, n_test=1) for name, row in scores.items()}
    surest = clear_best({name: test.statistic for name, test in tests.items()}, by=0.5)
    asked = shown.prompts[0].partition(" আর ")[0]
    return [tests[asked].difference, lambda option: option.text == surest]


@cache
def _new_in_the_test_rows(splitter, group):
    """What a splitter keeps out of training, in a table of areas, their units, and visits."""
    rows = np.arange(6 * 7 * 12)
    table = {"time": rows // 42, "area": rows % 42 // 7, "unit": rows % 42}
    folds = {
        "GroupKFold": lambda: GroupKFold(3).split(rows, groups=table[group]),
        "TimeSeriesSplit": lambda: TimeSeriesSplit(3).split(rows),
        "StratifiedKFold": lambda: StratifiedKFold(3, shuffle=True, random_state=0).split(
            rows, rows % 2
        ),
    }
    train, test = next(folds[splitter]())
    return {name for name, column in table.items() if not set(column[train]) & set(column[test])}


def which_splitter(shown):
    unit = re.search(r"টি (\S+) মাপা হয়েছে", shown.text)[1]
    use = re.search("মডেলটি চলবে (.+)।", shown.text)[1]
    signs = {"time": "সামনের মাস", "unit": "টেবিলে নেই", "area": "যেখানকার কোনো সারি"}
    new_at_work = {name for name, words in signs.items() if words in use}

    def is_like_the_working_day(option):
        group = "unit" if unit in option.text else "area"
        return _new_in_the_test_rows(option.text.split("`")[1], group) == new_at_work

    return [is_like_the_working_day, None]
