"""Read a deck's script. docs/slides.md describes the format."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tools.editing.faults import Refusal
from tools.editing.files import read_text
from tools.editing.normalising import normalised
from tools.lessons import INSIDE, Lesson

SCRIPTS = "instructor/slides"
OPTION = re.compile(r"([a-z]+)(?:=(.*))?")


class Typed(NamedTuple):
    """Markdown that the script's author wrote."""

    line: int
    text: str


class Pull(NamedTuple):
    """A line such as `@table scores rows="1 | 2" steps`."""

    line: int
    kind: str
    words: tuple[str, ...]


@dataclass
class ScriptedSlide:
    headline: Typed
    part: str
    body: list[Typed | Pull] = field(default_factory=list)
    notes: list[Typed | Pull] = field(default_factory=list)


def script_of(lesson: Lesson) -> Path:
    folder = "inside" if lesson.folder == INSIDE else ""
    return lesson.root / SCRIPTS / folder / f"{lesson.name}.md"


def find_scripts(root: Path) -> list[Path]:
    return sorted((root / SCRIPTS).rglob("*.md"))


def _pull(path: Path, number: int, line: str) -> Pull:
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        kind, *words = lexer
    except ValueError:
        raise Refusal(path, number, "উদ্ধৃতিচিহ্নের জোড়া মেলেনি।") from None
    return Pull(number, kind.removeprefix("@"), tuple(words))


def _add(entries: list[Typed | Pull], path: Path, number: int, line: str) -> None:
    last = entries[-1] if entries else None
    if line.startswith("@"):
        entries.append(_pull(path, number, line))
    elif isinstance(last, Typed):
        breaks = number - last.line - last.text.count("\n")
        entries[-1] = Typed(last.line, last.text + "\n" * breaks + line)
    else:
        entries.append(Typed(number, line))


def read_script(path: Path) -> list[ScriptedSlide]:
    slides: list[ScriptedSlide] = []
    part = ""
    for number, line in enumerate(normalised(read_text(path)).split("\n"), start=1):
        if not line.strip("> "):
            continue
        if line.startswith("# "):
            part = line[2:].strip()
        elif line.startswith("## "):
            slides.append(ScriptedSlide(Typed(number, line[3:].strip()), part))
        elif not slides:
            raise Refusal(path, number, "স্লাইড শুরু হয় ## আর তার শিরোনাম দিয়ে।")
        elif line.startswith(">"):
            _add(slides[-1].notes, path, number, line[1:].strip())
        else:
            _add(slides[-1].body, path, number, line)
    if not slides:
        raise Refusal(path, 1, "এই ফাইলে কোনো স্লাইড নেই।")
    return slides
