"""Turn a text file's bytes into UTF-8, or refuse them."""

import codecs
import re

from bazar_churn.tables.limits import SAVE_AS, WRONG_KIND

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Every Bengali letter starts with one of these when UTF-8 is taken for Windows-1252.
_GARBLED = re.compile("à[¦§]".encode())
_OTHER_FORMAT = re.compile(rb'\s*(<[!?]|<html|<table|\[\s*[{[]|\{\s*"|%PDF)', re.IGNORECASE)
_DAMAGED = (
    "ফাইলের encoding মিশ্র বা নষ্ট, তাই লেখা ঠিকমতো পড়া গেল না। মূল ফাইলটি আবার export করুন, অথবা "
    f'{SAVE_AS} encoding জানা থাকলে বলে দিন, যেমন encoding="utf-8" বা encoding="cp1252"।'
)


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """Give the text as UTF-8, with plain line ends and no byte order mark."""
    data = _decode_as(data, encoding) if encoding else _decode(data)
    data = data.removeprefix(codecs.BOM_UTF8)
    if _OTHER_FORMAT.match(data):
        raise ValueError(WRONG_KIND)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\0", b"") if b"\0" in data else data


def _decode(data: bytes) -> bytes:
    from charset_normalizer import from_bytes  # Here, so that importing the package stays quick.

    # Tables are fuller of symbols than the prose that the default threshold is set for.
    matches = from_bytes(data, threshold=2.5, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None:
        raise ValueError(f"{_DAMAGED} এমনও হতে পারে যে ফাইলটি CSV, TSV বা xlsx নয়।")
    utf8 = data if best.encoding in ("ascii", "utf_8") else str(best).encode()
    # The library judges by samples, so it can pass garbled letters, or text that has lost its lines.
    if _GARBLED.search(utf8) or (b"\n" in data and b"\n" not in utf8):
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
