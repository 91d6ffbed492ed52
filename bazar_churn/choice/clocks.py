"""The orders in which a table's rows may have happened."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.choice.rows import Rows
from bazar_churn.choice.screening import is_text, is_whole

MOST_UNDATED = 0.1
FEWEST_MOMENTS, FEWEST_STEPS, MOST_STEPS = 4, 30, 5000
SMOOTH = 0.8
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


def _drifts_along(moments: pd.Series, ranks: NDArray[np.float64], rows: Rows) -> bool:
    """Say whether some measurement wanders, each step staying near the last."""
    steps, first = np.unique(moments.to_numpy(), return_index=True)
    if len(steps) < FEWEST_STEPS or not np.ptp(steps) < 2 * len(steps) * np.diff(steps).min():
        return False
    first = first[:MOST_STEPS]
    # A table that is merely sorted by its target is smooth too.
    answers = rows.classes[first] if rows.target.classify else np.sign(np.diff(rows.y[first] * 1.0))
    if np.count_nonzero(
        np.diff(answers[answers != 0] if not rows.target.classify else answers)
    ) < max(2, len(rows.target.labels)):
        return False
    along, values = np.linspace(-1, 1, len(first)), ranks[first] - ranks[first].mean(axis=0)
    rest = values - np.outer(along, along @ values / (along @ along))
    spread = (rest**2).sum(axis=0)
    wanders = spread > 0.02 * (values**2).sum(axis=0)
    return bool((wanders & ((rest[1:] * rest[:-1]).sum(axis=0) > SMOOTH * spread)).any())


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
    measured = [n for n, c in rows.X.items() if not is_text(c) and c.nunique() >= FEWEST_STEPS]
    if clocks or not measured:
        return clocks
    ranks = rows.X[measured].rank(pct=True).fillna(0.5).to_numpy()
    counters = [Clock([name], c) for name, c in every.items() if is_whole(c) and not c.hasnans]
    counters.append(Clock([], pd.Series(rows.X.index, rows.X.index, dtype=float)))
    return next(([c] for c in counters if _drifts_along(c.moments, ranks, rows)), [])
