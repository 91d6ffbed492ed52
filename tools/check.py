"""কোনো cell না চালিয়ে লেখা, markup, লিংক আর জোড়ার ভুল ফাইল ও লাইনসহ দেখায়: make check"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

from instructor.grader.command_line import UsageError, run
from tools import ROOT
from tools.editing.faults import Fault, Refusal, line_at
from tools.editing.files import read_text
from tools.editing.generated import outdated
from tools.editing.lesson_check import lesson_faults
from tools.editing.link_check import link_faults
from tools.editing.markup_check import markup_faults, stray_letters
from tools.editing.normalising import normalised
from tools.editing.wording_check import wording_faults
from tools.lessons import find_lessons, find_pages
from tools.slides.checks import deck_faults
from tools.slides.script import find_scripts


def _letters(path: Path) -> Iterator[Fault]:
    text = read_text(path)
    yield from (Fault(path, line_at(text, at), message) for at, message in stray_letters(text))
    lines = zip_longest(text.split("\n"), normalised(text).split("\n"))
    for line, (typed, meant) in enumerate(lines, start=1):
        if typed != meant:
            yield Fault(path, line, "অক্ষরের encoding বা ফাঁকা জায়গা পরিপাটি নয়। make fix চালান।")


def _page(path: Path) -> Iterator[Fault]:
    text = normalised(read_text(path))
    for offset, message in [*markup_faults(text, is_in_notebook=False), *link_faults(text, path)]:
        yield Fault(path, line_at(text, offset), message)


def _wording(path: Path) -> Iterator[Fault]:
    text = read_text(path)
    yield from (Fault(path, line_at(text, at), message) for at, message in wording_faults(text))


def _generated(root: Path) -> Iterator[Fault]:
    for path, wanted in outdated(root):
        present = read_text(path) if path.exists() else ""
        lines = enumerate(zip_longest(present.split("\n"), wanted.split("\n")), start=1)
        line = next(number for number, (old, new) in lines if old != new)
        yield Fault(path, line, "ফাইলটি তার উৎসের সঙ্গে মিলছে না। make fix চালান।")


def find_faults(root: Path) -> list[Fault]:
    lessons, pages = find_lessons(root), find_pages(root)
    texts = [*pages, *(lesson.text for lesson in lessons if lesson.text.exists())]
    texts += find_scripts(root)
    checks: list[Callable[[], Iterator[Fault]]] = [
        *(partial(_letters, path) for path in texts),
        *(partial(_page, path) for path in [*pages, *root.glob("*.md"), *root.glob("docs/*.md")]),
        *(partial(_wording, path) for path in pages),
        *(partial(lesson_faults, lesson) for lesson in lessons),
        partial(deck_faults, root),
        partial(_generated, root),
    ]
    faults: set[Fault] = set()
    for check in checks:
        try:
            faults.update(check())
        except Refusal as refusal:
            faults.add(refusal.fault)
    return sorted(faults)


def main() -> None:
    if faults := find_faults(ROOT):
        raise UsageError("\n".join(fault.describe(ROOT) for fault in faults))
    print("কোনো ভুল পাওয়া যায়নি।")


if __name__ == "__main__":
    run(main)
