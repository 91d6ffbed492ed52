"""What cells look like, as evidence of the layout. A column's kind is not decided here."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from bazar_churn.columns.values import BLANKS, clean_text, parse_date, parse_numbers, spelling_keys

BLANK, WORD, NUMBER, DATE = range(4)  # Shapes above WORD are values.
_DIGIT = re.compile(r"\d")
_PLAIN = re.compile(r"-?\d+(\.\d+)?")
_ISO = re.compile(r"\d{4}-\d\d(-\d\d[ T:.\d]*)?")
_ASCII_DIGITS = str.maketrans("০১২৩৪৫৬৭৮৯", "0123456789")
# The labels that programs print above and below a report.
DETAIL = re.compile(
    r"[^:]*[:ঃ]$|#|(report|export|generat|print|prepar|creat|download|updat|confidential)\w*\b"
    r"|(by|source|period|author|title)$|প্রতিবেদন|রিপোর্ট|প্রস্তুত|সময়কাল|সূত্র",
    re.IGNORECASE,
)


def shape(text: str) -> int:
    """Give the shape of one clean cell."""
    if not _DIGIT.search(text):
        return BLANK if text.casefold() in BLANKS else WORD
    if _PLAIN.fullmatch(text):
        return NUMBER
    folded = text.casefold().translate(_ASCII_DIGITS)
    if _ISO.fullmatch(text) or parse_date(folded) or parse_date(folded, False):
        return DATE
    if parse_numbers([text])[0]:
        return NUMBER
    return BLANK if folded in BLANKS else WORD


def texts(cells: Iterable[Any]) -> list[str]:
    """Give cells as clean text, with "" for the missing ones."""
    return clean_text(
        "" if c is None or c != c else f"{c:.15g}" if isinstance(c, float) else c for c in cells
    )


def keys(cells: Iterable[Any]) -> list[str]:
    """Give keys that are equal for cells spelt alike."""
    return spelling_keys(texts(cells))


def is_code_of(cell: str, column: list[str]) -> bool:
    """Tell whether a cell is a code or an address of the form that most of a column has."""
    form, *forms = (re.sub(r"\d+", "#", re.sub(r"\S+@", "@", c)) for c in [cell, *column])
    return form != cell and forms.count(form) > len(forms) / 2


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def shapes(column: pd.Series) -> np.ndarray:
    """Give each cell's shape, looking at each distinct value once."""
    if is_numeric(column):
        return np.where(column.isna(), BLANK, NUMBER)
    codes, values = pd.factorize(column)
    return np.array([*map(shape, texts(values.tolist())), BLANK])[codes]


def amounts(column: pd.Series) -> np.ndarray:
    """Give each cell's likeliest number, or NaN."""
    if is_numeric(column):
        return column.to_numpy(float)
    codes, values = pd.factorize(column)
    numbers = parse_numbers(values.tolist())
    return np.array([*(next(iter(n.readings.values())) if n else np.nan for n in numbers), np.nan])[
        codes
    ]


def spread(table: pd.DataFrame, n: int = 300) -> pd.DataFrame:
    """Take up to twice `n` rows, evenly through the table."""
    return table.iloc[:: max(1, len(table) // n)]
