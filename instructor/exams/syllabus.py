"""The lessons that a paper can cover, and their patterns."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from instructor.exams.numerals import TO_ASCII, prose
from instructor.exams.pattern import Pattern
from instructor.grader.command_line import UsageError
from tools import ROOT
from tools.lessons import Lesson, taught_lessons

PATTERN_FOLDER = Path(__file__).with_name("patterns")
INSIDE = "inside_"
RANGE = re.compile(rf"({INSIDE})?([0-9]{{1,3}})(?:-(?:\1)?([0-9]{{1,3}}))?")


def _module_name(key: str) -> str:
    return key if key.startswith(INSIDE) else f"chapter_{key}"


@cache
def lessons() -> dict[str, Lesson]:
    """The lessons that have patterns, by key, in the order of teaching."""
    return {
        lesson.key: lesson
        for lesson in taught_lessons(ROOT)
        if (PATTERN_FOLDER / f"{_module_name(lesson.key)}.py").is_file()
    }


@cache
def lesson_title(key: str) -> str:
    lines = lessons()[key].text.read_text(encoding="utf-8").splitlines()
    title = next(line for line in lines if line.startswith("# ")).removeprefix("# ")
    return title if key.startswith(INSIDE) else f"অধ্যায় {title}"


def patterns_of(keys: Iterable[str]) -> list[Pattern]:
    modules = [import_module(f"instructor.exams.patterns.{_module_name(key)}") for key in keys]
    return [item for module in modules for item in vars(module).values() if type(item) is Pattern]


def without(patterns: list[Pattern], names: Sequence[str]) -> list[Pattern]:
    known = {pattern.name for pattern in patterns}
    if unknown := [name for name in names if name not in known]:
        raise UsageError(
            f"--skip-এর «{unknown[0]}» নামে কোনো ছাঁচ বেছে নেওয়া অধ্যায়গুলোয় নেই। "
            f"নামটি উত্তরমালায় প্রশ্নের নিচে লেখা থাকে, যেমন {patterns[0].name}।"
        )
    if known <= set(names):
        raise UsageError("--skip-এ সব ছাঁচই বাদ পড়েছে, তাই প্রশ্ন করার মতো কিছু নেই।")
    return [pattern for pattern in patterns if pattern.name not in names]


def read_lessons(words: Iterable[str]) -> list[str]:
    """The keys that `1-6`, `3 5`, `1,2`, `inside`, `inside_2-4` or a lesson's file name mean."""
    text = " ".join(words).translate(TO_ASCII).lower()
    text = re.sub(r"\s*(?:[-–—]|\.\.)\s*", "-", text)
    text = re.sub(r"(?:inside|পাঠ)[-_/]?(?=[0-9])|পাঠ\s+(?=[0-9])", INSIDE, text)
    chosen = {key for word in re.findall(r"[^\s,;]+", text) for key in _keys_of(word)}
    if not chosen:
        raise UsageError(f"--lessons-এ কোনো অধ্যায় লেখা নেই। {_how_to_write()}")
    return [key for key in lessons() if key in chosen]


def _keys_of(word: str) -> list[str]:
    if word in ("inside", "পাঠ"):
        return [key for key in lessons() if key.startswith(INSIDE)]
    keys = [key for key, lesson in lessons().items() if word in ("all", lesson.name)]
    if found := RANGE.fullmatch(word):
        numbers = range(int(found[2]), int(found[3] or found[2]) + 1)
        keys = [f"{INSIDE}{number}" if found[1] else f"{number:02}" for number in numbers]
    if not keys or not set(keys) <= set(lessons()):
        raise UsageError(f"--lessons-এর «{word}» চেনা গেল না। {_how_to_write()}")
    return keys


def _how_to_write() -> str:
    chapters = [int(key) for key in lessons() if key.isdecimal()]
    return (
        f"অধ্যায় লিখুন {prose(chapters[0])} থেকে {prose(chapters[-1])}-এর মধ্যে, যেমন 1-6 বা 3 5 8। "
        "«মডেলের ভেতরে» অংশের সব পাঠ চাইলে লিখুন inside, আর একটি চাইলে যেমন inside_2।"
    )
