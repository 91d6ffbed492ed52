"""Ask about the columns that a score rests on: only their owner knows when they are filled."""

from dataclasses import replace
from typing import Any

import pandas as pd

from bazar_churn.choice.candidates import Candidate
from bazar_churn.choice.contest import Contest
from bazar_churn.choice.findings import Finding
from bazar_churn.choice.metric import USUAL, auc
from bazar_churn.choice.rows import Rows
from bazar_churn.choice.screening import as_ranks
from bazar_churn.comparison import Comparison

TOO_GOOD = {"classification": 0.98, "regression": 0.95}  # in ROC AUC, and in R²
MOST_COLUMNS_NAMED = 5
SHARE_OF_A_LEADER, SHARE_OF_THE_LEADERS = 0.6, 0.85


def leading_columns(importance: pd.Series) -> list[Any]:
    """Give the few columns that hold most of the importance."""
    useful = importance[importance > 0]
    share_above = (useful.cumsum() - useful) / useful.sum()
    return list(useful.index[share_above < SHARE_OF_THE_LEADERS][:MOST_COLUMNS_NAMED])


def _too_good_alone(rows: Rows) -> list[Any]:
    """Columns that stand in for one another lose nothing when shuffled, so look at each alone."""
    numbers = rows.X.select_dtypes(float)
    ranks, limit = as_ranks(numbers), TOO_GOOD[rows.target.task]
    if rows.target.classify:
        scores = {name: auc(rows.classes == 0, ranks[name].to_numpy()) for name in ranks}
        two_classes = rows.target.n_scored == 2
        return [
            name for name, score in scores.items() if two_classes and max(score, 1 - score) >= limit
        ]
    answers = pd.Series(rows.y, ranks.index).rank()
    return [name for name in ranks if ranks[name].std() and ranks[name].corr(answers) ** 2 >= limit]


def question_the_score(
    contest: Contest, pick: Candidate, comparison: Comparison, importance: pd.Series
) -> list[Finding]:
    """Score the pick without its leading columns, if it is too good or one column carries it."""
    if pick.family == "dummy":
        return []
    means, useful = comparison.scores.mean(), importance.clip(lower=0)
    usual = (
        replace(contest, metric=USUAL).mean_score(pick) if contest.metric.scorer else means.max()
    )
    columns = leading_columns(importance)
    if too_good := usual >= TOO_GOOD[contest.rows.target.task]:
        columns = list(dict.fromkeys(columns + _too_good_alone(contest.rows))) or list(useful.index)
    elif len(useful) > 2 and useful.iloc[0] > SHARE_OF_A_LEADER * useful.sum():
        columns = columns[:1]
    else:
        return []
    rest = replace(contest, rows=contest.rows.without(columns))
    can_learn = all(rest.rows.X.iloc[train].notna().any(axis=None) for train, _ in rest.folds)
    without, score = rest.mean_score(pick) if can_learn else means["dummy"], means[pick.family]
    if not too_good and without >= (score + means["dummy"]) / 2:
        return []
    scores = float(without), float(score)
    return [
        Finding("too_good" if too_good else "rests_on", columns, None, scores, comparison.metric)
    ]
