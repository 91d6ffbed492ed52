"""লেখা পরিপাটি করে, আর প্রতিটি লেখার ফাইলকে তার নোটবুকের সঙ্গে মেলায়: make fix"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

from instructor.grader.command_line import UsageError, run
from tools import ROOT
from tools.editing.faults import Fault, Refusal
from tools.editing.files import notebook_text, read_text, write_if_changed
from tools.editing.generated import regenerate
from tools.editing.normalising import normalised
from tools.editing.pairing import Pair, Side
from tools.lessons import Lesson, find_lessons, find_pages
from tools.slides.script import find_scripts


def bring_in_step(lesson: Lesson, keep: Side | None = None, *, rerun: bool = False) -> list[Path]:
    """Give the files that changed. Cells run only if the code does something new, or if told to."""
    pair = Pair(lesson)
    text = pair.with_code_formatted(pair.newer_text(keep))
    must_run = rerun or pair.changes_results(text)
    started = perf_counter()
    if must_run:
        print(f"চলছে: {lesson.folder}/{lesson.notebook.name}", flush=True)
    files = {
        lesson.text: text,
        lesson.notebook: notebook_text(pair.notebook_for(text, run=must_run)),
    }
    if must_run:
        print(f"{lesson.notebook.name}: {perf_counter() - started:.0f} s", flush=True)
        now = Pair(lesson)
        if (now.text, now.stored) != (pair.text, pair.stored):
            raise Refusal(lesson.text, 1, "cell চলার ফাঁকে ফাইল বদলেছে। আবার make fix চালান।")
    return [path for path, content in files.items() if write_if_changed(path, content)]


def normalise_page(path: Path) -> list[Path]:
    return [path] if write_if_changed(path, normalised(read_text(path))) else []


def fix(
    root: Path, lessons: list[Lesson], keep: Side | None = None, *, rerun: bool = False
) -> Iterator[Path | Fault]:
    """Give each file that was written, and each fault that kept one from being written."""
    steps: list[Callable[[], Iterable[Path | Fault]]] = [
        *(partial(normalise_page, page) for page in [*find_pages(root), *find_scripts(root)]),
        *(partial(bring_in_step, lesson, keep, rerun=rerun) for lesson in lessons),
        partial(regenerate, root),
    ]
    for step in steps:
        try:
            yield from step()
        except Refusal as refusal:
            yield refusal.fault


def chosen(lessons: list[Lesson], starts: list[str]) -> list[Lesson]:
    """Those whose name, or whose notebook's path, begins with any of `starts`."""
    found = [
        lesson
        for lesson in lessons
        for names in [(lesson.name, f"{lesson.folder}/{lesson.notebook.name}")]
        if not starts or any(name.startswith(tuple(starts)) for name in names)
    ]
    if not found:
        raise UsageError(f"{' বা '.join(starts)} দিয়ে শুরু, এমন নামের কোনো নোটবুক নেই।")
    return found


def report(outcomes: Iterable[Path | Fault]) -> None:
    faults = set()
    for outcome in outcomes:
        if isinstance(outcome, Fault):
            faults.add(outcome)
        else:
            print(f"লেখা হলো: {outcome.relative_to(ROOT).as_posix()}")
    if faults:
        raise UsageError("\n".join(fault.describe(ROOT) for fault in sorted(faults)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="যেমন 03 বা notebooks/03")
    parser.add_argument(
        "--keep", choices=["text", "notebook"], help="দুটি ফাইলই বদলে থাকলে কোনটি থাকবে"
    )
    options = parser.parse_args()
    lessons = chosen(find_lessons(ROOT), options.names)
    if options.keep and len(lessons) > 1:
        raise UsageError("KEEP অন্য ফাইলটির বদল মুছে দেয়, তাই একটিই নোটবুক বাছুন: ONLY=notebooks/03")
    report(fix(ROOT, lessons, options.keep))


if __name__ == "__main__":
    run(main)
