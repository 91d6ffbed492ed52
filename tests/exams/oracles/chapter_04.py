"""Chapter 4's questions, answered from the printed page."""

from functools import cache
from itertools import product

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from tests.exams.oracles.mending import faulty_line, run, says
from tests.exams.shown import clear_best, clearly_above


def bias_or_variance(shown):
    own, unseen, later_own, later_unseen = (shown.table.by_name(i) for i in range(1, 5))
    memoriser = clear_best({name: own[name] - unseen[name] for name in own}, by=0.05)
    stuck = clear_best({name: -score for name, score in later_own.items()}, by=0.03)
    assert all(
        1 >= own[name] >= later_own[name] > later_unseen[name] > unseen[name] for name in own
    )
    assert later_unseen[stuck] - unseen[stuck] < 0.011
    return [lambda option: option.text == memoriser, lambda option: option.text == stuck, None]


def what_the_old_rows_are_worth(shown):
    without, with_all = (max(shown.table.column(i)) for i in (1, 2))
    lists, worth = shown.number("মোট # বার"), shown.number("গড়ে # টাকা")
    keep, fetch = without * lists * worth, with_all * lists * worth - shown.number("হবে # টাকা")
    return [with_all - without, fetch - keep]


def leaves_and_rows(shown):
    sample, whole = (
        dict(zip(shown.table.header[1:], row[1:], strict=True)) for row in shown.table.rows
    )
    picked, best = clear_best(sample, by=0.003), clear_best(whole, by=0.003)
    assert int(picked) < int(best) and sample["32"] < shown.number("সারিতে পায় #") < sample[picked]
    return [whole[best] - whole[picked], None]


class _Booster(HistGradientBoostingClassifier):
    def fit(self, X, y):
        self.learnt = X


@cache
def _draws_the_curves(code):
    """Run it on row numbers, with a score that tells which rows a model learnt and was tried on."""
    rows, printed = np.arange(12_000), []
    kept, held = rows[rows % 5 > 0], rows[rows % 5 == 0]
    run(
        code,
        X=rows,
        y=rows,
        train_test_split=lambda X, y, test_size: (kept, held, kept, held),
        HistGradientBoostingClassifier=_Booster,
        auc=lambda model, X, y: (model, X),
        print=lambda *line: printed.append(line),
    )
    assert [line[:2] for line in printed] == list(product([500, 2000, 8000], [4, 31]))
    return all(
        (model.max_leaf_nodes, len(model.learnt)) == (leaves, n)
        and np.array_equal(own, model.learnt)
        and np.array_equal(unseen, held)
        and (model.learnt % 5).all()
        for n, leaves, (model, own), (_, unseen) in printed
    )


def fault_in_a_learning_curve(shown):
    kept, held = shown.code[2], shown.code[7]
    mends = {
        "X_n, y_n ": f"= X_{kept}[1 : n + 1], y_{kept}[1 : n + 1]",
        "model ": "= HistGradientBoostingClassifier(max_leaf_nodes=int(leaves))",
        "model.fit": "(X=X_n, y=y_n)",
        "own ": "= auc(model, X=X_n, y=y_n)",
        "unseen ": f"= auc(model, X=X_{held}, y=y_{held})",
    }
    return faulty_line(shown, _draws_the_curves, mends)


def rows_columns_or_another_model(shown):
    (*_, with_fewer), (*_, own, unseen), (*_, flexible) = shown.table.rows
    memorises = clearly_above(own - unseen, 0.05, by=0.04)
    is_beaten = clearly_above(flexible - unseen, 0.02, by=0.019)
    still_rising = clearly_above(unseen - with_fewer, 0.008, by=0.005)
    free_cure = memorises or is_beaten
    truths = {
        "সংযত": memorises,
        "নমনীয়": is_beaten,
        "কলাম": not free_cure and not still_rising,
        "সারি": not free_cure and still_rising,
    }
    return [says(truths), None]
