"""Columns that were made from the answer. Being strong is no sign of that."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import binom

from bazar_churn.choice.metric import auc
from bazar_churn.choice.rows import Positions, Rows
from bazar_churn.choice.screening import is_text, is_whole

MOST_ROWS = 50_000
CHANCE = 1e-3  # of one false alarm among all of a table's columns
SLIPS_IN_A_COPY, SLIPS_IN_A_RECODING, SLIPS_IN_FILLING = 0.04, 0.005, 0.01
MOST_CODES = 20
FEWEST_WITNESSES = 15


def _witnesses(rows: Rows) -> Positions:
    """Make each row a witness of its own, except that a unit with one answer is one witness."""
    answers = pd.Series(rows.classes if rows.target.classify else rows.y)
    is_of_one_mind = answers.groupby(rows.unit).transform("nunique").to_numpy() == 1
    return np.where(is_of_one_mind, rows.unit, -1 - np.arange(len(rows)))


def _chance_of_one_class(
    side: NDArray, classes: Positions, units: Positions, slips: float
) -> float:
    """Give the chance that so many of these units are of one class; 1 if they are not."""
    counts = np.bincount(classes[side], minlength=1)
    if not side.any() or counts.max() < (1 - slips) * counts.sum():
        return 1
    own = classes == counts.argmax()
    inside, outside = (len(pd.unique(units[side & these])) for these in (own, ~own))
    share = len(pd.unique(units[own])) / len(pd.unique(units))
    return float(binom.sf(inside - 1, inside + outside, share))


def _is_filled_for_one_class(
    column: pd.Series, classes: Positions, units: Positions, chance: float
) -> bool:
    """A cell may be left unfilled as a blank, a zero, or the word that most rows have."""
    blank, counts = column.isna().to_numpy(), column.value_counts()
    sides = [(blank, SLIPS_IN_FILLING), (~blank, SLIPS_IN_FILLING)] if blank.any() else []
    if len(counts) > 1 and (counts.iloc[0] > len(column) / 2 or counts.index[0] == 0):
        sides.append((~blank & (column != counts.index[0]).to_numpy(), 0))
    return any(_chance_of_one_class(side, classes, units, slips) < chance for side, slips in sides)


def _decides(table: NDArray[np.intp], slips: float, chance: float) -> bool:
    """Say whether each row of a table of counts lies in one column, beyond chance."""
    totals = table.sum(axis=0)
    right = np.bincount(table.argmax(axis=1), table.max(axis=1), len(totals))
    witnesses = right.sum() - len(table)  # the first in a row proves nothing
    common = totals >= min(FEWEST_WITNESSES, np.sort(totals)[-2])
    shares = totals / totals.sum()
    by_luck = witnesses * (shares @ np.log(shares))
    return bool(np.mean(right[common] / totals[common]) >= 1 - slips and by_luck < np.log(chance))


def _recodes_classes(column: pd.Series, rows: Rows, chance: float) -> bool:
    codes, values = pd.factorize(column)
    n_classes = len(rows.target.labels)
    are_names = is_text(column) or (is_whole(column) and len(values) <= MOST_CODES / 2)
    if not 2 <= len(values) <= (max(MOST_CODES, 2 * n_classes) if are_names else n_classes):
        return False
    known = codes >= 0
    cases = pd.DataFrame({"code": codes, "y": rows.classes, "unit": rows.unit})[known]
    code, y = (pd.factorize(values)[0] for _, values in cases.drop_duplicates().iloc[:, :2].items())
    table = np.zeros((code.max() + 1, y.max() + 1), dtype=np.intp)
    np.add.at(table, (code, y), 1)
    if table.shape[1] < 2:
        return False
    slips = SLIPS_IN_A_COPY if len(values) == n_classes else SLIPS_IN_A_RECODING
    merges_classes = len(values) < n_classes and _decides(table.T, SLIPS_IN_A_RECODING, chance)
    return merges_classes or _decides(table, slips, chance)


def _recodes_a_quantity(column: pd.Series, y: pd.Series) -> bool:
    """Catch the target on another scale, or cut into bands."""
    known = column.notna()
    column, y = column[known], y[known]
    if len(y) < FEWEST_WITNESSES or y.nunique() < 2 or (levels := column.nunique()) < 2:
        return False
    if not is_text(column) and (steps := min(levels, y.nunique())) > FEWEST_WITNESSES:
        for signed in (y.to_numpy(float), -y.to_numpy(float)):
            descents = np.diff(signed[np.lexsort((signed, column))]) < 0
            if descents.sum() <= SLIPS_IN_A_COPY * steps:
                return True
    if levels > len(y) / 5 or len(y) - column.value_counts().max() < FEWEST_WITNESSES:
        return False
    bands = y.groupby(column, observed=True).agg(["min", "max", "std"]).sort_values(["min", "max"])
    gaps = bands["min"].to_numpy()[1:] - bands["max"].to_numpy()[:-1]
    # Bands cut through a run of values. A strong, honest category leaves a gap between them.
    widest = max(bands["std"].mean() / 4, np.diff(np.unique(y)).min())
    return bool(gaps.min() >= 0 and np.median(gaps) <= widest)


def _leaks_a_quantity(column: pd.Series, rows: Rows, chance: float) -> bool:
    y, blank = pd.Series(rows.y, column.index), column.isna().to_numpy()
    witnesses = min(len(pd.unique(rows.unit[side])) for side in (blank, ~blank))
    if witnesses >= FEWEST_WITNESSES and abs(auc(blank, rows.y) - 0.5) > 0.49:
        return True
    # A claim or a refund is either none or some, and that is a class.
    some = (rows.y != 0).astype(np.intp)
    if some.mean() < 0.9 and _is_filled_for_one_class(column, some, rows.unit, chance):
        return True
    return _recodes_a_quantity(column, y)


def _is_made_from(column: pd.Series, leak: pd.Series) -> bool:
    """Catch a ratio or a rescaling of an amount that leaks: it follows it, unfilled rows and all."""
    if is_text(column) or is_text(leak):
        return False
    filled = leak.fillna(0) != 0
    if min(column[filled].nunique(), leak[filled].nunique()) <= MOST_CODES or filled.mean() > 0.9:
        return False
    ranks = pd.DataFrame({"column": column, "leak": leak}).fillna(0).rank()
    return bool(min(abs(r.corr().iloc[0, 1]) for r in (ranks, ranks[filled])) >= 0.85)


def find_leaks(rows: Rows) -> list[Any]:
    """Name the copies and recodings of the target, and the columns filled for one class alone."""
    rows = rows.one_of_each(rows.copy).sample(MOST_ROWS, seed=0)
    rows = replace(rows, unit=_witnesses(rows))
    X, chance = rows.X, CHANCE / (3 * rows.X.shape[1])
    if rows.target.classify:
        filled = [n for n in X if _is_filled_for_one_class(X[n], rows.classes, rows.unit, chance)]
        found = [n for n in X if n in filled or _recodes_classes(X[n], rows, chance)]
    else:
        filled, found = [], [name for name in X if _leaks_a_quantity(X[name], rows, chance)]
    return [n for n in X if n in found or any(_is_made_from(X[n], X[leak]) for leak in filled)]
