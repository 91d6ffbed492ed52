"""Turn a text file's bytes into UTF-8, or refuse them."""

import codecs
import math
import re

from bazar_churn.tables.limits import SAVE_AS, WRONG_KIND

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Every Bengali letter starts with one of these when UTF-8 is taken for Windows-1252.
_GARBLED_BENGALI = re.compile("à[¦§]".encode())
# What UTF-8, another alphabet or a binary file looks like when taken for Windows-1252.
_NOT_WESTERN = re.compile("[ÂÃ][\xa0-\xbf]|â€|[\xa1-\xff]{4}|[\x00-\x08]")
_OTHER_FORMAT = re.compile(rb'\s*(<[!?]|<html|<table|\[\s*[{[]|\{\s*"|%PDF)', re.IGNORECASE)
_DAMAGED = (
    "ফাইলের encoding মিশ্র বা নষ্ট, তাই লেখা ঠিকমতো পড়া গেল না। মূল ফাইলটি আবার export করুন, অথবা "
    f'{SAVE_AS} encoding জানা থাকলে বলে দিন, যেমন encoding="utf-8" বা encoding="cp1252"। '
    "এমনও হতে পারে যে ফাইলটি CSV, TSV বা xlsx নয়।"
)


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """Give the text as UTF-8, with plain line ends and no byte order mark."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # An xls file, or a workbook with a password.
        raise ValueError(WRONG_KIND)
    data = _decode_as(data, encoding) if encoding else _decode(data)
    data = data.removeprefix(codecs.BOM_UTF8)
    if _OTHER_FORMAT.match(data):
        raise ValueError(WRONG_KIND)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\0", b"") if b"\0" in data else data


def _decode(data: bytes) -> bytes:
    from charset_normalizer import from_bytes  # Here, so that importing the package stays quick.

    # No threshold: the default is set for prose, and turns down a table full of ৳ or €.
    matches = from_bytes(
        data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # Almost any bytes are valid UTF-16, but a wrong reading has no lines.
    lined = (match for match in matches if b"\n" not in data or "\n" in str(match))
    best = min(lined, key=lambda match: match.encoding != "utf_8" or b"\0" in data, default=None)
    if best is None or (best.encoding == "cp1252" and _NOT_WESTERN.search(str(best))):
        raise ValueError(_DAMAGED)
    utf8 = data if best.encoding in ("ascii", "utf_8") else str(best).encode()
    if _GARBLED_BENGALI.search(utf8):
        raise ValueError(_DAMAGED)
    return utf8


def _decode_as(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except LookupError:
        raise ValueError(f'encoding={encoding!r} চেনা গেল না। একটি চেনা নাম: "utf-8"।') from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ValueError(
            f"সারি {line}: encoding={encoding!r} মিলছে না; ফাইলের encoding অন্য, মিশ্র বা নষ্ট। "
            f"সারিটি ঠিক করুন, অথবা ফাইলটি {SAVE_AS}"
        ) from error
