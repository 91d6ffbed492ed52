"""Numbers as a paper prints them: Bengali digits in prose, ASCII in code and tables."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import SupportsFloat

ASCII_DIGITS, BENGALI_DIGITS = "0123456789", "০১২৩৪৫৬৭৮৯"
TO_ASCII = str.maketrans(BENGALI_DIGITS + "−", ASCII_DIGITS + "-")
TO_BENGALI = str.maketrans(ASCII_DIGITS + "-", BENGALI_DIGITS + "−")
# Code and names such as F1 match first, so that their digits stay.
CODE_NAME_OR_NUMBER = re.compile(
    r"`[^`]*`|[A-Za-z_]\w*|((?:(?<![^\s(\[=*,×÷«])-)?[0-9]+)", re.ASCII
)
BEFORE_A_GROUP = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


def fixed(value: SupportsFloat, places: int = 0) -> str:
    """Round as at school, a half upwards, whatever a float's last bits are."""
    tidy = Decimal(f"{float(value):.12g}")
    return f"{tidy.quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0:f}"


def plain(value: SupportsFloat, places: int = 4) -> str:
    """At most `places` decimals, and no zeros at the end: 2.5, 3."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def signed(value: SupportsFloat, places: int = 0) -> str:
    text = fixed(value, places)
    return f"+{text}" if float(text) > 0 else text


def grouped(value: SupportsFloat) -> str:
    """A whole number in lakhs: 1,20,000."""
    return BEFORE_A_GROUP.sub(",", fixed(value))


def prose(text: object) -> str:
    """Write the numbers in Bengali digits, except between backticks."""
    return CODE_NAME_OR_NUMBER.sub(
        lambda found: found[0].translate(TO_BENGALI) if found[1] else found[0], str(text)
    )
