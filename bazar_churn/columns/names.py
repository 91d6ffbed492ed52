"""Match a name or a category, as someone typed it, to one that is already known."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import pandas as pd

from bazar_churn.columns.values import clean_text, spelling_keys

MOST_NAMES_LISTED = 40
_PLAIN_NUMBER = re.compile(r"\+?(\d+)(?:\.(\d+))?")


def find_name(name: Any, names: Iterable[Any]) -> Any:
    """Give the one of `names` that is `name`, spacing and Unicode form aside; else None."""
    names = list(names)
    if name in names:
        return names[names.index(name)]
    wanted, *cleaned = clean_text([name, *names])
    return names[cleaned.index(wanted)] if cleaned.count(wanted) == 1 else None


def require_columns(names: Iterable[Any], table: pd.DataFrame) -> dict[Any, Any]:
    """Give the name that each of the training columns has in a table of new rows."""
    found = {name: name if name in table else find_name(name, table) for name in names}
    if absent := [name for name, there in found.items() if there is None]:
        others = [name for name in table if name not in found.values()]
        raise ValueError(
            f"training-এর এই কলামগুলো নতুন সারিতে নেই: {', '.join(map(str, absent))}। "
            + suggest(absent[0], others) * bool(others)
        )
    return found


def suggest(name: Any, names: Iterable[Any]) -> str:
    """Offer the nearest of `names` if one is near, and list them otherwise."""
    names = list(names)
    wanted, *keys = spelling_keys([name, *names])
    if near := get_close_matches(wanted, keys, n=1, cutoff=0.7):
        return f"{names[keys.index(near[0])]!r} বোঝাতে চেয়েছেন?"
    more = ", …" if len(names) > MOST_NAMES_LISTED else ""
    return f"আছে: {', '.join(map(repr, names[:MOST_NAMES_LISTED]))}{more}।"


def _as_a_spreadsheet_shows(key: str) -> str:
    """A spreadsheet takes a code for a number: 013 comes back as 13, and 1.10 as 1.1."""
    if match := _PLAIN_NUMBER.fullmatch(key):
        return f"{match[1].lstrip('0')}.{(match[2] or '').rstrip('0')}"
    return key


def respellings(values: Iterable[Any], known: Iterable[Any]) -> dict[Any, Any]:
    """Give the known spelling of each value that is a known category written another way."""
    known = list(known)
    new = list(set(values).difference(known))
    if not new:
        return {}
    by_key = dict(zip(spelling_keys(known), known, strict=True))
    shown = {key: _as_a_spreadsheet_shows(key) for key in by_key}
    uses = Counter(shown.values())
    by_number = {number: by_key[key] for key, number in shown.items() if uses[number] == 1}
    matches = (
        (value, by_key.get(key, by_number.get(_as_a_spreadsheet_shows(key))))
        for value, key in zip(new, spelling_keys(new), strict=True)
    )
    return {value: match for value, match in matches if match is not None}


def match_spelling(values: pd.Series, known: Iterable[object]) -> pd.Series:
    """Respell new values as the known categories are spelt; leave the others as they are.

    Examples
    --------
    >>> match_spelling(pd.Series([" DHAKA", "Feni", "13"]), ["Dhaka", "013"]).tolist()
    ['Dhaka', 'Feni', '013']
    """
    fixes = respellings(values.dropna().unique(), known)
    return values.map(lambda value: fixes.get(value, value)).astype(values.dtype.name)
