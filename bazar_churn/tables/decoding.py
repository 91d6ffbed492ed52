"""Turn a text file's bytes into UTF-8, or refuse them."""

import codecs
import re

from bazar_churn.tables.limits import SAVE_AS, WRONG_KIND

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Nearly any bytes are valid Windows-1252. These are UTF-8 or another alphabet taken for it.
_GARBLED = re.compile("à[¦§]|[ÂÃ][\xa0-\xbf]|â[€‚]|[À-ÿ]{4}")
_OTHER_FORMAT = re.compile(rb'\s*(<[!?]|<html|<table|\[\s*[{[]|\{\s*"|%PDF)', re.IGNORECASE)
_DAMAGED = (
    "ফাইলের encoding মিশ্র বা নষ্ট, তাই লেখা ঠিকমতো পড়া গেল না। মূল ফাইলটি আবার export করুন, অথবা "
    f'{SAVE_AS} encoding জানা থাকলে বলে দিন, যেমন encoding="cp1252"। '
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

    # Every byte must decode, but no sample is judged: the judge expects prose, not rows of ৳.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or (match.encoding == "cp1252" and _GARBLED.search(str(match))):
        raise ValueError(_DAMAGED)
    utf8 = data if match.encoding == "utf_8" else match.output()
    if (at := utf8.rstrip(b"\0").find(b"\0")) >= 0:  # At the end, zeros are only padding.
        line = utf8.count(b"\n", 0, at) + 1
        raise ValueError(
            f"সারি {line}: লেখার মাঝে NUL (শূন্য byte) আছে, তাই ফাইলটি হয়তো নষ্ট, অথবা CSV, TSV বা xlsx নয়। "
            'এগুলো বাদ দিয়ে পড়তে চাইলে দিন encoding="utf-8"; ফাইলটি UTF-16 হলে দিন encoding="utf-16-le"।'
        )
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
