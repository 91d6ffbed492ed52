"""Open the locked rows, once: the pick's score, its interval, and the columns that it rests on."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.exceptions import UndefinedMetricWarning

from bazar_churn.choice.metric import USUAL, Answers, Metric, forecast_of
from bazar_churn.choice.rows import Positions, Rows
from bazar_churn.choice.rule import ROWS_OF_A_CLASS_TO_TELL, ROWS_TO_TELL
from bazar_churn.choice.splits import Plan, can_be_scored
from bazar_churn.stats import Interval

FEWEST_UNITS_TO_RESAMPLE = 5
SHUFFLED_ROWS = (200, 2000)  # for each column; a wide table gets the fewer
SHUFFLED_CELLS, CELLS_AT_ONCE = 10_000_000, 2_000_000


class Plainly(NamedTuple):
    """The pick and a blind guess, in a measure that needs no training to follow.

    That is the share of pairs ranked rightly for two classes, the share of rows that are
    right for more, and the mean error for a quantity.
    """

    model: float
    guess: float


def _with_interval(
    score: Callable[[Positions], float], rows: Rows, seed: int
) -> tuple[float, Interval]:
    """Score the rows, and resample their units for a 95% interval."""
    every, rng = np.arange(len(rows)), np.random.default_rng(seed)
    unit_of_row, units = pd.factorize(
        rows.unit if rows.n_units >= FEWEST_UNITS_TO_RESAMPLE else every
    )
    scores = [score(every)]
    for _ in range(int(np.clip(2_000_000 / len(rows), 100, 400))):
        times = np.bincount(rng.integers(len(units), size=len(units)), minlength=len(units))
        resample = np.repeat(every, times[unit_of_row])
        if can_be_scored(rows, resample):
            with suppress(ValueError, UndefinedMetricWarning):  # such as precision with no alarm
                scores.append(score(resample))
    return scores[0], Interval(*np.percentile(scores, [2.5, 97.5]).tolist())


def _brier_skill(answers: Answers, train: Rows, seed: int) -> tuple[float, Interval]:
    happened = answers.truth[:, 1]
    errors, base = (answers.forecast[:, 1] - happened) ** 2, (train.classes.mean() - happened) ** 2
    return _with_interval(
        lambda at: float(1 - errors[at].sum() / base[at].sum()), answers.rows, seed
    )


def _plainly(answers: Answers, train: Rows) -> Plainly:
    rows = answers.rows
    if rows.target.positive is not None:
        return Plainly(USUAL.score(answers), 0.5)
    if rows.target.classify:
        commonest = np.bincount(train.classes).argmax()
        return Plainly(np.mean(answers.predictions == rows.y), np.mean(rows.classes == commonest))
    return Plainly(
        *(np.abs(rows.y - said).mean() for said in (answers.predictions, np.median(train.y)))
    )


def importance(model: Any, test: Rows, metric: Metric, seed: int) -> pd.Series:
    """Give the score that is lost when each column is shuffled, largest first."""
    width, rng = test.X.shape[1], np.random.default_rng(seed)
    most = int(np.clip(SHUFFLED_CELLS / width**2, *SHUFFLED_ROWS))
    rows = test.sample(most, seed)
    repeats = int(np.clip(most // len(rows), 1, 5))
    every = np.tile(np.arange(len(rows)), repeats)
    shuffled = np.concatenate([rng.permutation(len(rows)) for _ in range(repeats)])
    repeated = rows.take(every)
    before = metric.score(Answers(rows, forecast_of(model, rows.X, rows.target)))
    lost = []
    # One large call costs far less than one for each column.
    for batch in np.array_split(
        np.arange(width), min(width, 1 + len(every) * width**2 // CELLS_AT_ONCE)
    ):
        columns = {
            name: column.array.take(np.concatenate([shuffled if k == j else every for k in batch]))
            for j, (name, column) in enumerate(rows.X.items())
        }
        forecasts = np.split(forecast_of(model, pd.DataFrame(columns), rows.target), len(batch))
        lost += [before - _score_or(before, metric, Answers(repeated, f)) for f in forecasts]
    by_column = pd.Series(lost, rows.X.columns, name="importance").round(12)
    return by_column.sort_values(ascending=False, kind="stable")


def _score_or(usual: float, metric: Metric, answers: Answers) -> float:
    """A shuffle may leave a metric such as precision with no value; all of it is then lost."""
    with suppress(UndefinedMetricWarning):
        return metric.score(answers)
    return min(usual, 0)


def open_test(model: Any, plan: Plan, metric: Metric, seed: int) -> dict[str, Any]:
    """Predict the test rows, and give the fields of a `Decision` that come from them."""
    test = plan.test
    answers = Answers(test, forecast_of(model, test.X, test.target))
    try:
        score, interval = _with_interval(lambda at: metric.score(answers, at), test, seed)
    except (ValueError, UndefinedMetricWarning) as error:
        raise ValueError(
            f"তালাবন্ধ test-এ metric-টির মান নেই; অন্য scoring দিন। কারণ: {error}"
        ) from error
    has_two_classes = test.target.positive is not None
    bss, bss_interval = _brier_skill(answers, plan.train, seed) if has_two_classes else (None, None)
    return {
        "test_score": score,
        "test_interval": interval,
        "test_bss": bss,
        "test_bss_interval": bss_interval,
        "test_is_small": bool(
            test.n_units < ROWS_TO_TELL or test.second_class_size < ROWS_OF_A_CLASS_TO_TELL
        ),
        "test_plainly": _plainly(answers, plan.train),
        "importance": importance(model, test, metric, seed),
    }
