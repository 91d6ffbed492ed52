"""Numbers that stand for a blank, such as -999 among temperatures."""

import numpy as np
from numpy.typing import NDArray

_NINES = [10**digits - less for digits in range(2, 10) for less in (1, 2, 3)]
_LARGE = [*_NINES, 777, 888, 7777, 8888, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99]
CONVENTIONAL = frozenset([*_LARGE, *(-code for code in _LARGE), -1, -7, -8, -9])
FEWEST_VALUES_OF_A_MEASUREMENT = 10


def missing_codes(numbers: NDArray[np.float64]) -> tuple[float, ...]:
    """Give the conventional codes for "unknown" that lie apart from all the other values.

    Examples
    --------
    >>> missing_codes(np.array([28.5, -999, 31, 26.2, -999])), missing_codes(np.array([5, 900, 999]))
    ((-999.0,), ())
    """
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers) or CONVENTIONAL.isdisjoint([numbers.min(), numbers.max()]):
        return ()
    distinct, counts = np.unique(numbers, return_counts=True)
    is_code = np.isin(distinct, list(CONVENTIONAL))
    rest = distinct[~is_code]
    if len(rest) < 2:
        return ()
    low, high = rest[0], rest[-1]
    is_measured = len(rest) >= FEWEST_VALUES_OF_A_MEASUREMENT
    are_prices = np.mean(rest % 10 == 9) > 0.5  # 49, 199, 999

    def stands_apart(code: float, count: int) -> bool:
        gap = max(low - code, code - high)
        if code > 0:
            # Among a few values, or met once, the highest is often far from the others.
            times = 10 if count == 1 else 2 if is_measured else 5
            return not are_prices and code > times * high and gap > high - low
        if code < -9:
            return gap > high - low or (low >= 0 and is_measured)
        if low < 0 or count == 1:
            return False
        if is_measured:  # An honest -1 is the next step down, and about as common as the last.
            return gap > (high - low) / 4 or count > 3 * counts[~is_code][0] + 3
        return code < -1 and gap > 2 * (high - low)

    found = zip(distinct[is_code].tolist(), counts[is_code], strict=True)
    return tuple(code for code, count in found if stands_apart(code, count))
