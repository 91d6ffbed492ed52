"""Ask about the columns that a score rests on: only their owner knows when they are filled."""

from dataclasses import replace
from typing import Any

import pandas as pd

from bazar_churn.choice.candidates import Candidate
from bazar_churn.choice.contest import Contest
from bazar_churn.choice.findings import Finding
from bazar_churn.choice.metric import USUAL
from bazar_churn.comparison import Comparison

TOO_GOOD = {"classification": 0.98, "regression": 0.95}  # in ROC AUC, and in R²
MOST_COLUMNS_NAMED = 5
SHARE_OF_A_LEADER, SHARE_OF_THE_LEADERS = 0.6, 0.85


def leading_columns(importance: pd.Series) -> list[Any]:
    """Give the few columns that hold most of the importance."""
    useful = importance[importance > 0]
    share_above = (useful.cumsum() - useful) / useful.sum()
    return list(useful.index[share_above < SHARE_OF_THE_LEADERS][:MOST_COLUMNS_NAMED])


def question_the_score(
    contest: Contest, pick: Candidate, comparison: Comparison, importance: pd.Series
) -> list[Finding]:
    """Score the pick without its leading columns, if it is too good or one column carries it."""
    means, useful = comparison.scores.mean(), importance.clip(lower=0)
    if pick.family == "dummy" or not useful.any():
        return []
    usual = (
        replace(contest, metric=USUAL).mean_score(pick) if contest.metric.scorer else means.max()
    )
    too_good = usual >= TOO_GOOD[contest.rows.target.task]
    carried = len(useful) > 2 and useful.iloc[0] >= SHARE_OF_A_LEADER * useful.sum()
    if not (too_good or carried):
        return []
    columns = leading_columns(importance)[: None if too_good else 1]
    rest = replace(contest, rows=contest.rows.without(columns))
    can_learn = all(rest.rows.X.iloc[train].notna().any(axis=None) for train, _ in rest.folds)
    without = rest.mean_score(pick) if can_learn else means["dummy"]
    score = means[pick.family]
    if too_good or without < (score + means["dummy"]) / 2:
        code = "too_good" if too_good else "rests_on"
        return [
            Finding(code, columns, scores=(float(without), float(score)), metric=comparison.metric)
        ]
    return []
