"""Mend what keyboards and editors leave in a text, without changing how it reads."""

import re
import unicodedata

CODE = re.compile(r"(^```(?!\{glossary).*?^```|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
LOOKALIKES = {
    "\u0985\u09be": "আ",
    "\u09a4\u09cd\u200d(?![\u0995-\u09b9])": "ৎ",
    "(?<![০-৯])\u09f7": "।",
    "\u200b": "",
}
# JupyterLab's own box colours are unreadable in its dark theme.
OLD_BOX_CLASSES = re.compile(r'(<div class="admonition \w+) alert alert-\w+')
# Two spaces at the end of a line of text are Markdown's line break.
STRAY_SPACE = re.compile(r"^[ \t]+$|(?<=\S)[ \t]$", re.MULTILINE)


def _prose(text: str) -> str:
    for typed, meant in LOOKALIKES.items():
        text = re.sub(typed, meant, text)
    return OLD_BOX_CLASSES.sub(r"\1", text)


def normalised(text: str) -> str:
    pieces = CODE.split(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    text = "".join(piece if n % 2 else _prose(piece) for n, piece in enumerate(pieces))
    return unicodedata.normalize("NFC", STRAY_SPACE.sub("", text)).rstrip() + "\n"
