"""Read one value as people type it: as clean text, a number or a date."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

BLANKS = {"", "?", "-", "--", "–", "—", "n/a", "n.a.", "na", "nan", "null", "<na>", "nat"}
BLANKS |= {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\xad\u200b\u200e\u200f\u2060\ufeff]")
_RESPELLINGS = [("ত্\u200d", "ৎ"), ("অা", "আ"), ("\u200c", ""), ("\u200d", ""), ("−", "-")]
_RESPELLINGS += [("’", "'"), *zip("০১২৩৪৫৬৭৮৯", "0123456789", strict=True)]

_MONEY = r"৳|tk\.?|taka|bdt|টাকা|[$€£₹]"
_AMOUNT = re.compile(
    rf"(\()?([-–+])? ?({_MONEY})? ?(\()?([-–+])?((?:\d[\d.,' ]*|[.,])?\d|inf|infinity)\.?"
    rf"(e[-+]?\d+)? ?(?:/[-=])? ?(%|{_MONEY})?(?:/[-=])?(?:(\))|(-))?"
)
# Keyed by the decimal mark. Groups are threes (120,000) or lakhs (1,20,000).
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?([, ]\d\d)+[, ]\d{3})(\.\d+)?|inf.*"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?|inf.*"),
}
# One letter with no space before it is rather a code, as in 12A.
_MEASURE = re.compile(r"-?\d[\d.,]*+(?: |(?=\D\D))([^\d ,.+-][^\d ]{0,11})")
# A leading zero, a phone number, or more digits than a float holds exactly.
CODE = re.compile(r"0\d[\d -]*|\+\d[\d -]{9,}|8801\d{9}|\d{16,}")

_MONTHS = {"জানু": "jan", "ফেব": "feb", "মার্চ": "mar", "এপ্রিল": "apr", "মে": "may", "জুন": "jun"}
_MONTHS |= {"জুল": "jul", "আগ": "aug", "সেপ": "sep", "অক্ট": "oct", "নভে": "nov", "ডিসে": "dec"}
_BENGALI_MONTH = re.compile(f"(?:লা|রা|ঠা|ই|শে)? ?({'|'.join(_MONTHS)})[ঀ-৿]*")
_MONTH = f"(?:{'|'.join(_MONTHS.values())})[a-z]*\\.?"
_TIME = r"((?:,? |t)\d\d?:\d\d[\d:.]* ?(?:[ap]m|z|utc|[-+][\d:]+)?)?"
ISO_LINES = re.compile(r"(?:\d{4}-\d\d-\d\d[ T:.\d]*+\n)*+", re.ASCII)
DAY_MONTH = re.compile(rf"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{{4}})|[-/](\d\d)){_TIME}")
_SHORT_YEAR = re.compile(r"^(\d\d?\D+[- ]|[a-z]\D+\d\d?\D*[- ])(\d\d)(?![\d:])")
_PLAIN_DATE = re.compile(
    rf"(?:\d{{4}}[-/.](?:0?\d|1[0-2])[-/.]\d\d?|(?:\d\d?(?:st|nd|rd|th)?[- ]?{_MONTH}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?),?[- ](?:\d\d){{1,2}}){_TIME}"
)


class Number(NamedTuple):
    """A number's value under each decimal mark that fits it, and its unit if it was typed."""

    readings: dict[str, float]
    unit: str | None


def clean_text(values: Iterable[object]) -> list[str]:
    """Give each value as NFC text, with single spaces and no invisible characters."""
    texts = list(map(str, values))
    lines = "\n".join(texts).replace("\x01", "")
    if lines.count("\n") >= len(texts) > 0:
        lines = "\n".join(text.replace("\n", " ") for text in texts)
    # Most columns are clean already, and these tests on the whole are quick.
    flat = lines.replace("\n", " ")
    if flat.isprintable() and "  " not in f" {flat} ":
        return unicodedata.normalize("NFC", lines).split("\n")[: len(texts)]
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", lines))
    return [" ".join(text.split()) for text in lines.split("\n")][: len(texts)]


def fold(texts: list[str]) -> list[str]:
    """Bring clean texts to one case, one Unicode form and ASCII digits."""
    original = "\n".join(texts)
    lines = unicodedata.normalize("NFKC", original).casefold()
    for old, new in _RESPELLINGS:
        lines = lines.replace(old, new)
    return texts if lines == original else lines.split("\n")


def spelling_keys(values: Iterable[object]) -> list[str]:
    """Give keys that are equal for values differing only in case, spacing or Unicode form."""
    texts = fold(clean_text(values))
    # Spaces go, except between digits; so does a full stop after a word.
    return re.sub(r"(?m) (?!(?<=\d )\d)|[.।](?<=[^\d.\n].)$", "", "\n".join(texts)).split("\n")[
        : len(texts)
    ]


def parse_number(folded: str) -> Number | None:
    """Read one folded text as a number; None if it is not one."""
    if not (match := _AMOUNT.fullmatch(folded)):
        return None
    outer, sign, before, inner, late_sign, digits, power, after, closed, minus = match.groups("")
    signs = outer + sign + inner + late_sign + minus
    if len(signs) > 1 or (signs == "(") != bool(closed):
        return None
    unit = after or before
    readings = {}
    for mark, pattern in _DIGITS.items():
        if pattern.fullmatch(digits):
            plain = re.sub(f"[^\\w{mark}]", "", digits).replace(",", ".")
            value = float(plain + (power or "e-2" * (unit == "%"))) if plain[0] != "i" else np.inf
            value /= 100 if power and unit == "%" else 1
            readings[mark] = value if signs in "+" else -value
    return Number(readings, unit if unit in "%$€£₹" else "৳") if readings else None


def parse_numbers(values: Iterable[object]) -> list[Number | None]:
    """Read each value as a number; None stands for one that is not."""
    return [parse_number(text) for text in fold(clean_text(values))]


def shared_unit(folded: Iterable[str]) -> str:
    """Give the word that follows every number, as in 5 kg and 7.5 kg; "" if there is none."""
    units = set()
    for text in folded:
        match = _MEASURE.fullmatch(text)
        units.add(match[1] if match and not parse_number(text) else "")
        if "" in units or len(units) > 1:
            return ""
    return units.pop() if units else ""


def parse_choices(folded: str) -> list[int]:
    """Read ticked options, such as 1,2,4: small numbers in rising order. Else give none."""
    if not re.fullmatch(r"[1-9]\d?(, ?[1-9]\d?)*", folded):
        return []
    choices = [int(part) for part in folded.split(",")]
    return choices if choices == sorted(set(choices)) else []


def _full_year(two_digits: str) -> str:
    return ("20" if two_digits < "50" else "19") + two_digits


def parse_date(folded: str, dayfirst: bool = True) -> str | None:
    """Rewrite a date so that it can be read in only one way; None if it is no date."""
    if not folded.isascii():
        folded = _BENGALI_MONTH.sub(lambda match: " " + _MONTHS[match[1]], folded).strip()
    if _PLAIN_DATE.fullmatch(folded):
        return _SHORT_YEAR.sub(lambda match: match[1] + _full_year(match[2]), folded)
    if not (match := DAY_MONTH.fullmatch(folded)):
        return None
    first, second, year, short_year, time = match.groups("")
    day, month = (first, second) if dayfirst else (second, first)
    year = year or _full_year(short_year)
    return f"{year}-{month}-{day}{time}" if int(month) <= 12 else None
