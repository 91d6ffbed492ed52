"""প্রতিটি পাঠের স্লাইড বানায় _build/slides ফোল্ডারে: make slides"""

import argparse
import shutil
from pathlib import Path

from instructor.grader.command_line import UsageError, run
from tools import ROOT
from tools.chromium import offline_chromium
from tools.editing.faults import Fault
from tools.lessons import Lesson, taught_lessons
from tools.slides.checks import read_decks
from tools.slides.deck import Deck
from tools.slides.looking import legibility_faults, write_contact_sheets
from tools.slides.pages import write_decks, write_index
from tools.slides.script import SCRIPTS

SLIDES, PHOTOS = "_build/slides", "_build/slide_photos"


def _chosen(root: Path, keys: list[str]) -> list[Lesson]:
    if not (root / SCRIPTS).is_dir():
        raise UsageError(f"{SCRIPTS} ফোল্ডারটি নেই। স্লাইড বানাতে কোর্সের পুরো repository নামান।")
    lessons = {lesson.key: lesson for lesson in taught_lessons(root)}
    if unknown := [key for key in keys if key not in lessons]:
        raise UsageError(f"{unknown[0]} নামে কোনো পাঠ নেই। আছে: {', '.join(lessons)}")
    return [lessons[key] for key in keys or lessons]


def _refuse(faults: list[Fault], root: Path) -> None:
    if faults:
        raise UsageError("\n".join(fault.describe(root) for fault in faults))


def build(root: Path, keys: list[str]) -> list[Deck]:
    """A fault in any script leaves the last build as it was."""
    decks, faults = read_decks(_chosen(root, keys))
    _refuse(faults, root)
    if not keys:
        shutil.rmtree(root / SLIDES / "_images", ignore_errors=True)
    write_decks(decks, root / SLIDES)
    if not keys:
        write_index(decks, root / SLIDES)
    return decks


def look(root: Path, decks: list[Deck]) -> None:
    faults = []
    with offline_chromium() as browser:
        for deck in decks:
            faults += legibility_faults(browser, deck, root / SLIDES)
            write_contact_sheets(browser, deck, root / SLIDES, root / PHOTOS)
    print(f"স্লাইডগুলোর ছবি আছে {PHOTOS} ফোল্ডারে।")
    _refuse(faults, root)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.slides", description=__doc__)
    parser.add_argument("lessons", nargs="*", help="শুধু এই পাঠগুলো, যেমন 03 বা inside_4")
    parser.add_argument(
        "--look", action="store_true", help="সব লেখা স্লাইডে আঁটে কি না Chromium-এ মেপে ছবি তোলে"
    )
    arguments = parser.parse_args()
    decks = build(ROOT, arguments.lessons)
    page = decks[0].name if arguments.lessons else "index"
    print(f"স্লাইড তৈরি। ব্রাউজারে খুলুন: {ROOT / SLIDES / page}.html")
    if arguments.look:
        look(ROOT, decks)


if __name__ == "__main__":
    run(main)
