"""Judge the rows that end early: are only their last cells blank, or is a cell lost?"""

import numpy as np
import pandas as pd

from bazar_churn.tables.shapes import BLANK, NUMBER, WORD, amounts, keys, shapes, spread

_JUDGED = 20  # A slip moves the end of a row, so the last columns show it.


def check_short_rows(table: pd.DataFrame, missing: pd.Series, cut_row: int | None) -> None:
    """Raise at a short row, unless padding it is plainly right.

    `missing` counts the cells that each short row of a text file lacks. `cut_row` is the last
    row's number, if no line break ends it.
    """
    missing = missing[missing.index.isin(table.index)]
    if table.shape[1] < 2:
        return
    open_ended = table.index[table.iloc[:, -1].isna()].difference(missing.index)
    if 0 < len(open_ended) <= max(3, len(table) / 100):
        # In a spreadsheet, deleting a cell leaves a row of full length with a blank at its end.
        in_place, shifted = _misfits(table, open_ended, 1)
        if (slipped := open_ended[(in_place > 1) & (shifted == 0)]).size:
            raise ValueError(
                f"সারি {slipped[0]}: একটি ঘর কম, তাই পরের মানগুলো এক কলাম বাঁয়ে সরে গেছে বলে মনে হচ্ছে। "
                "মানগুলো নিজ নিজ কলামে বসান।"
            )
    # A program that omits the blanks at a row's end does so in every such row.
    is_habit = len(missing) > 1 and len(open_ended) == 0
    for n_missing, rows in missing.groupby(missing).groups.items():
        in_place, shifted = _misfits(table, rows, n_missing)
        is_plain = in_place <= shifted if is_habit else (in_place == 0) & (shifted > 0)
        if not is_habit or len(rows) == 1:
            is_plain &= rows != (cut_row if is_habit else table.index[-1])
        if not is_plain.all():
            raise _too_short(rows[~is_plain][0], n_missing, table.index[-1])


def _too_short(row: int, n_missing: int, last: int) -> ValueError:
    cut = "ফাইলটি হয়তো এখানে কেটে গেছে; তা হলে আবার export করুন। " * int(row == last)
    return ValueError(
        f"সারি {row}: কলামের নামের চেয়ে ঘর কম ({n_missing} কম), তাই কোন মান কোন কলামের তা নিশ্চিত নয়। "
        f"{cut}বাদ পড়া ঘর জায়গামতো বসান (মান না থাকলে ফাঁকা ঘর), অথবা সারিটি মুছুন।"
    )


def _misfits(table: pd.DataFrame, rows: pd.Index, shift: int) -> tuple[np.ndarray, np.ndarray]:
    """Count each row's cells that do not fit their columns: as they are, and at the best shift."""
    end = max(table.shape[1] - shift, 1)
    judged, usual = table.loc[rows], spread(table)
    if len(rows) <= len(table) / 4:
        usual = usual.drop(rows, errors="ignore")
    positions = range(max(0, end - _JUDGED), end)
    stay, move = (
        np.array(
            [
                _misfit(judged.iloc[:, i], usual.iloc[:, min(i + by, table.shape[1] - 1)])
                for i in positions
            ],
            int,
        )
        for by in (0, shift)
    )
    # The cells before the lost one stay, and all the others move.
    gain = np.cumsum((stay - move)[::-1], axis=0).max(axis=0)
    return stay.sum(axis=0), stay.sum(axis=0) - gain


def _misfit(cells: pd.Series, column: pd.Series) -> np.ndarray:
    """Mark the cells of another shape than the column's, or far from its values."""
    own, theirs = shapes(cells), shapes(column)
    column, theirs = column[theirs != BLANK], theirs[theirs != BLANK]
    shares = np.bincount(theirs, minlength=4) / max(len(theirs), 1)
    misfit = (shares[own] < 0.2) & (len(theirs) > 0)
    if len(theirs) >= 5 and shares[NUMBER] > 0.8:
        numbers, values = amounts(column[theirs == NUMBER]), amounts(cells)
        low, high = np.quantile(numbers, [0.1, 0.9], method="nearest")
        margin = 3 * (high - low) or max(abs(high), 1)
        misfit |= (values < low - margin) | (values > high + margin)
        misfit |= (np.nan_to_num(values, posinf=0, neginf=0) % 1 > 0) & (
            np.mean(numbers != numbers.round()) < 0.1
        )
    elif len(theirs) >= 5 and shares[WORD] > 0.8:
        counts = pd.Series(keys(column)).value_counts()
        if counts[counts > 1].sum() > 0.8 * len(theirs):
            misfit |= ~pd.Index(keys(cells)).isin(counts.index[counts > 1])
    return misfit & (own != BLANK)
