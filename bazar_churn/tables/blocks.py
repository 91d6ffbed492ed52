"""Find what parts a table into blocks: empty rows, and the headers of tables pasted below it."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from bazar_churn.tables.header import Header
from bazar_churn.tables.limits import second_table, two_rows
from bazar_churn.tables.shapes import (
    BLANK,
    WORD,
    is_code_of,
    keys,
    shape,
    shapes,
    spread,
    texts,
)


def _rows_where(body: pd.DataFrame, test: Callable[[pd.Series], np.ndarray]) -> pd.Index:
    """Give the rows whose cells all pass. Numbers go first, as they rule most out at no cost."""
    rows = np.arange(len(body))
    for position in np.argsort([dtype.kind not in "iuf" for dtype in body.dtypes], kind="stable"):
        column = body.iloc[:, position]
        rows = rows[test(column if len(rows) == len(body) else column.iloc[rows])]
        if not len(rows):
            break
    return body.index[rows]


def blank_rows(body: pd.DataFrame) -> tuple[pd.Index, list[int]]:
    """Give the rows without a value, and those of them that hold marks such as dashes."""
    rows = _rows_where(body, lambda column: shapes(column) == BLANK)
    if rows.empty:
        return rows, []
    blank = body.loc[rows]
    for position, cells in blank.items():
        if cells.isin(["NA", "-"]).any():
            # Beside EU, NA is a place; beside +, - is a sign.
            others = set(texts(body[position].unique())) - {"", "NA"}
            is_place = bool(others) and all(re.fullmatch("[A-Z]{2}", text) for text in others)
            meant = ["NA"] * is_place + ["-"] * ("+" in others)
            blank = blank[~blank[position].isin(meant)]
    marked = blank.dropna(how="all")
    return blank.index, [n for n, *cells in marked.itertuples() if any(texts(cells))]


def repeated_headers(body: pd.DataFrame, header: Header) -> list[int]:
    """Give the rows that repeat the header, with their titles. Raise at one that half repeats it."""
    found: list[int] = []
    for row in header.rows.values():
        own = (keys(row) + [""] * body.shape[1])[: body.shape[1]]
        words = [i for i, name in enumerate(own) if name and not name.isdecimal()]
        for number in _rows_with_names(body, words, {own[i] for i in words}):
            cells = body.loc[number].tolist()
            filled = [key for key in keys(cells) if key]
            shared = set(filled) & {own[i] for i in words}
            if keys(cells) == own:
                found.append(number)
            elif len(header.rows) == 1 and 2 * len(shared) >= len(words) and _all_new(cells, row):
                raise second_table(number)
    if len(header.rows) > 1:  # A row of years has no word to be found by.
        last = keys(header.rows[header.end])
        after = body.loc[body.index.intersection([n + 1 for n in found])]
        found += [n for n, *cells in after.itertuples() if keys(cells)[: len(last)] == last]
    return found + [title for n in found for title in _titles_above(body, n, header)]


def _rows_with_names(body: pd.DataFrame, positions: list[int], names: set[str]) -> pd.Index:
    types = body.dtypes.tolist()
    written = [i for i in positions if types[i].kind not in "iuf"]
    hits = np.zeros(len(body), bool)
    if 2 * len(written) >= len(positions):
        for _, column in body[written[:3]].items():
            values = column.dropna().unique().tolist()
            hits |= column.isin(
                [v for v, k in zip(values, keys(values), strict=True) if k in names]
            )
    return body.index[hits]


def _all_new(cells: list[object], header: list[str]) -> bool:
    """Tell whether a row has several cells, with values only where the header has them too."""
    own, theirs = (shapes(pd.Series(texts(row), dtype=object)) for row in (cells, header))
    return (own > BLANK).sum() > 1 and (own > WORD).sum() <= (theirs > WORD).sum()


def _titles_above(body: pd.DataFrame, number: int, header: Header) -> list[int]:
    """Give the lone phrases that open a block: after a gap, or as many as the first block has."""
    titles: list[int] = []
    end = body.index.get_loc(number)
    for position in range(end - 1, max(end - 5, 0), -1):
        if not _is_title(body, position):
            break
        titles.append(body.index[position])
        if body.index[position] - body.index[position - 1] > 1:
            return titles
    return titles[: len(header.titles)]


def _is_title(body: pd.DataFrame, position: int) -> bool:
    cells = body.iloc[position].dropna()
    if len(cells) > 1 or body.iloc[:position].count().gt(0).sum() < 2:
        return False
    title = texts(cells)[0]
    column = texts(spread(body.iloc[:position])[cells.index[0]].dropna())
    is_like_data = shape(title) > WORD and shape(title) in map(shape, column)
    return not (is_like_data or title in column or is_code_of(title, column))


def check_one_table(
    body: pd.DataFrame, header: Header, repeats: list[int], is_stated: bool
) -> None:
    """Raise at the header of another table: a row of words that are out of place in their columns."""
    gaps = np.diff(body.index, prepend=body.index[0]) > 1
    gaps[body.index.searchsorted(repeats).clip(max=len(body) - 1)] = False
    gaps &= gaps.mean() < 0.4  # Some programs leave a line after every row.
    _check_years(body, body.index[gaps][:100])
    if (wordy := _rows_where(body, lambda column: shapes(column) <= WORD)).empty:
        return
    is_candidate = body.index.isin(wordy[body.loc[wordy].count(axis=1) > 1])
    is_candidate[-1] = False
    # Where every row is words, only a gap or new categories can show a header.
    is_all_text = is_candidate.sum() > 0.8 * (len(body) - 1)
    signs = (not is_stated) * gaps * (1 + is_all_text)
    for _, column in body.select_dtypes(exclude="number").items():
        is_rare, among_values, among_categories = _out_of_place(column)
        is_candidate &= is_rare
        signs += among_values | (among_categories & (not is_stated))
    if (found := body.index[is_candidate & (signs >= 2)]).size:
        if found[0] == header.end + 1 > 1:
            raise two_rows(header.end)
        raise second_table(found[0], f" এটি ডেটারই সারি হলে দিন header_row={header.end}।")


def _out_of_place(column: pd.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Mark the rare cells, the words next to values, and the words in a column of categories."""
    codes, own = pd.factorize(column)[0], shapes(column)
    counts = np.bincount(codes + 1)[codes + 1]
    is_word, is_value = own == WORD, np.pad(own > WORD, 1)
    among_values = is_word & (is_value[:-2] | is_value[2:])
    is_rare = (own == BLANK) | (counts == 1) | (among_values & (counts <= 1 + len(codes) / 4))
    words_recur = is_word.sum() > 6 and (counts[is_word] > 1).mean() > 0.85
    return is_rare, among_values, is_word & words_recur


def _check_years(body: pd.DataFrame, after_gaps: pd.Index) -> None:
    """Raise at a header of years, which has no word over the numbers to give it away."""
    for number in after_gaps:
        numbers = {
            i: int(text) for i, text in enumerate(texts(body.loc[number])) if text.isdecimal()
        }
        years = list(numbers.values())
        if len(years) > 1 and 1900 < years[0] < 2100 and set(np.diff(years)) == {1}:
            others = keys(spread(body).iloc[:, min(numbers)])
            if sum(key[:2] in ("19", "20") and len(key) == 4 for key in others) <= len(others) / 2:
                raise second_table(number)
