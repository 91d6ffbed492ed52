"""Dates that a spreadsheet saved as its count of days, such as 45306 for 15 January 2024."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

SERIAL = "serial"
_EPOCH = pd.Timestamp("1899-12-30")
_FIRST, _LAST = 18_264, 54_789  # 1950 and 2050
_ENDS_IN_DATE = re.compile(r"(?i:(^|[\W_])(date|dob))$|[a-z]Date$|তারিখ$|(?i:^date[ _]of[ _])")


def is_named_as_date(name: Any) -> bool:
    """The cells alone cannot tell such a date from a salary, and `sales to date` is no date."""
    return bool(_ENDS_IN_DATE.search(str(name))) and not re.search("(?i)to[ _-]?date$", str(name))


def are_serials(numbers: NDArray[np.float64]) -> bool:
    known = numbers[~np.isnan(numbers)]
    return bool(len(known) and known.min() >= _FIRST and known.max() < _LAST)


def as_dates(serials: NDArray[np.float64]) -> NDArray[np.datetime64]:
    return (_EPOCH + pd.to_timedelta(serials, unit="D").round("s")).to_numpy("datetime64[us]")
