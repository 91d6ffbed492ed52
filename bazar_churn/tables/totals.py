"""Find the totals and notes in and under a table."""

import re
from collections.abc import Collection
from itertools import pairwise

import numpy as np
import pandas as pd

from bazar_churn.tables.shapes import DETAIL, WORD, amounts, keys, shapes, spread, texts

_WORD = r"(?:grand|sub)?[- ]?totals?|sum|(?:সর্ব|উপ-?)?মোট|যোগফল"
_TOTAL = re.compile(rf"({_WORD})([:ঃ=]|\(.*\))?")
_NAMED_TOTAL = re.compile(rf"(?i)(?:^|\s)(?:{_WORD})(?:$|[\s:ঃ=(])")  # Such as "Dhaka Total".
_NOTE = re.compile(r"(source|notes?|(তথ্য)?সূত্র|উৎস|দ্রষ্টব্য)[:ঃ]|বি[.:ঃ]?দ্র[.:ঃ]|```|\*")


def totals_and_notes(body: pd.DataFrame, headers: list[int], text: Collection[str]) -> list[int]:
    """Give the rows that sum others, and the notes that end each block."""
    found = _sums(body, headers)
    rest = body.drop(found) if found else body
    ends = sorted({0, *rest.index.searchsorted(headers), len(rest)})
    for start, end in pairwise(ends):
        found += _footer(rest.iloc[start:end], text)
    return found


def _sums(body: pd.DataFrame, headers: list[int]) -> list[int]:
    """Give the rows labelled as totals that add up the rows since an earlier total, or all."""
    is_labelled = np.zeros(len(body), bool)
    for _, column in body.iloc[:, :3].select_dtypes(exclude="number").items():
        values = column.dropna().unique().tolist()
        if re.search("total|sum|মোট|যোগফল", "\n".join(map(str, values)).lower()):
            labels = [value for value in values if _NAMED_TOTAL.search(str(value))]
            is_labelled |= column.isin(labels).to_numpy()
    if not is_labelled.any():
        return []
    numbers = np.column_stack([amounts(column) for _, column in body.items()])
    running = np.nancumsum(np.where(is_labelled[:, None], 0, numbers), axis=0)
    blocks = body.index.searchsorted(headers)
    found: list[int] = []
    starts = [0]
    for row in np.flatnonzero(is_labelled).tolist():
        own = np.nan_to_num(numbers[row]) != 0
        for start in {0, *starts[-30:], *blocks[blocks < row][-1:]}:
            sums = running[row] - (running[start - 1] if start else 0)
            agree = np.isclose(sums, numbers[row], rtol=1e-6, atol=0.005)[own]
            # One row sums to itself by chance, and so may one column among many.
            is_long = row - start > 1 or (found and agree.all())
            if is_long and agree.any() and agree.mean() >= 1 / 3:
                found.append(body.index[row])
                starts.append(row + 1)
                break
    return found


def _footer(block: pd.DataFrame, text: Collection[str]) -> list[int]:
    found: list[int] = []
    lone_rows: list[int] = []  # Under a total or a note, these are notes too.
    for position in reversed(range(max(1, len(block) - 10), len(block))):
        cells, above = block.iloc[position].dropna(), block.iloc[:position]
        if _is_note(cells, above) or _is_total(cells, above, text):
            found += [*lone_rows, cells.name]
            lone_rows = []
        elif len(cells) == 1 < block.shape[1]:
            lone_rows.append(cells.name)
        else:
            break
    return found


def _is_note(cells: pd.Series, above: pd.DataFrame) -> bool:
    phrase = texts(cells.iloc[:1])[0]
    if len(cells) == above.shape[1] or shapes(cells.iloc[:1])[0] != WORD:
        return False
    column = spread(above)[cells.index[0]].dropna()
    if _NOTE.match(keys([phrase])[0]):
        return len(cells) == 1 or phrase[0] != "*"
    if len(cells) > 1 or cells.name - above.index[-1] == 1:
        return False
    # After a gap, a name is still data. A note is unlike what its column holds.
    longest = max((len(cell.split()) for cell in texts(column)), default=0)
    is_unlike = len(phrase.split()) > longest + 1 or not (shapes(column) == WORD).any()
    return is_unlike or bool(DETAIL.match(phrase)) or (": " in phrase and longest < 3)


def _is_total(cells: pd.Series, above: pd.DataFrame, text: Collection[str]) -> bool:
    """Judge a last row that `_sums` left: it has no label, or its numbers do not add up."""
    name, label = cells.index[0], keys(cells.iloc[:1])[0]
    has_gaps = len(cells) < above.iloc[-1].count()
    is_labelled = _TOTAL.fullmatch(label) and not above[name].eq(cells.iloc[0]).any()
    if not is_labelled and not (has_gaps and len(above) > 2):
        return False
    own = amounts(cells)
    if not is_labelled and np.isnan(own).any():
        return False
    columns = [amounts(above[column].dropna()) for column in cells.index[~np.isnan(own)]]
    own = own[~np.isnan(own)]
    exceeds = own > [np.fmax.reduce(column, initial=0) for column in columns]
    sums = np.isclose(own, [np.nansum(column) for column in columns])
    if not is_labelled:
        return bool((exceeds & sums).all())
    if (has_gaps and (exceeds.any() or len(cells) == 1)) or (len(own) and sums.all()):
        return True
    means = np.isclose(own, [pd.Series(column).mean() for column in columns], rtol=0.005)
    if name in text or not (has_gaps or exceeds.any() or means.any()):
        return False
    raise ValueError(
        f"সারি {cells.name}: '{texts(cells)[0]}' লেখা, অথচ সংখ্যাগুলো ওপরের যোগফলের সঙ্গে মেলে না। "
        f"এটি মোটের সারি হলে মুছে দিন; ডেটার সারি হলে দিন text=[{name!r}]।"
    )
