"""The orders in which a table's rows may have happened."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bazar_churn.choice.rows import Rows
from bazar_churn.choice.screening import as_ranks, is_text, is_whole

MOST_UNDATED = 0.1
FEWEST_MOMENTS, FEWEST_STEPS, MOST_STEPS = 4, 30, 5000
SMOOTH, MOST_STANDSTILLS = 0.85, 0.1
SMALLEST_STAMP = 19_000_101  # 20240131, or seconds since 1970; neither is evenly spaced
_MONTH_FORMATS = ("%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%b %Y", "%B %Y", "%b-%Y", "%b-%y")


class Clock(NamedTuple):
    """Each row's moment, and the column that gives it; none for the order of the rows."""

    columns: list[Any]
    moments: pd.Series


def as_months(column: pd.Series) -> pd.Series | None:
    """Read text such as 2024-03 or Mar 2024 as a count of months."""
    names = column.cat.categories
    for form in _MONTH_FORMATS if 0 < len(names) < MOST_STEPS else ():
        if pd.to_datetime(names[:1], format=form, errors="coerce").notna().all():
            months = pd.to_datetime(names, format=form, errors="coerce")
            if months.notna().all():
                counts = np.append(months.year * 12 + months.month, np.nan)
                return pd.Series(counts[column.cat.codes], column.index)
    return None


def _is_sorted_by_target(rows: Rows) -> bool:
    if rows.target.classify:
        return int(np.count_nonzero(np.diff(rows.classes))) < max(3, len(rows.target.labels))
    answers = pd.Series(rows.y)
    return answers.is_monotonic_increasing or answers.is_monotonic_decreasing


def _drifts_along(counter: pd.Series, measurements: Rows) -> bool:
    """Say whether most measurements wander along a counter or a stamp, each value near the last.

    With no date as witness, less than this may be no more than a table sorted by district.
    """
    steps, first = np.unique(counter.to_numpy(), return_index=True)
    if len(steps) < FEWEST_STEPS:
        return False
    if steps[0] < SMALLEST_STAMP and np.ptp(steps) >= 1.5 * len(steps) * np.diff(steps).min():
        return False
    rows = measurements.take(first[:MOST_STEPS])
    along = np.linspace(-1, 1, len(rows))
    ranks = as_ranks(rows.X).to_numpy()
    ranks = ranks - ranks.mean(axis=0)
    # What only rises or falls with the counter is no more than another name for it.
    rest = ranks - np.outer(along, along @ ranks / (along @ along))
    spread = (rest**2).sum(axis=0)
    counts = spread > 0.05 * (ranks**2).sum(axis=0)
    is_smooth = (rest[1:] * rest[:-1]).sum(axis=0) > SMOOTH * spread
    wanders = is_smooth & (np.mean(ranks[1:] == ranks[:-1], axis=0) < MOST_STANDSTILLS)
    return bool(2 * wanders[counts].sum() > counts.sum()) and not _is_sorted_by_target(rows)


def find_clocks(rows: Rows, every: pd.DataFrame, dates: Collection[Any]) -> list[Clock]:
    """Give the dates among `every` column; with none, a counter along which features drift."""
    every = every.loc[rows.X.index]
    months = {name: as_months(column) for name, column in every.items() if is_text(column)}
    times = {name: every[name] for name in dates if name in every} | months
    clocks = [
        Clock([name], moments)
        for name, moments in times.items()
        if moments is not None
        and moments.isna().mean() <= MOST_UNDATED
        and moments.nunique() >= FEWEST_MOMENTS
    ]
    coarse = [n for n, c in rows.X.items() if is_text(c) or c.nunique() < FEWEST_STEPS]
    if clocks or (measurements := rows.without(coarse)).X.empty:
        return clocks
    counters = [Clock([name], c) for name, c in every.items() if is_whole(c) and not c.hasnans]
    counters.append(Clock([], pd.Series(rows.X.index, rows.X.index, dtype=float)))
    return next(([c] for c in counters if _drifts_along(c.moments, measurements)), [])
