"""Find the faults of the decks that show without a browser, each at its line in the script."""

from collections.abc import Iterator
from pathlib import Path

from tools.editing.faults import Fault, Refusal, line_at
from tools.editing.markup_check import markup_faults
from tools.editing.wording_check import wording_faults
from tools.lessons import Lesson, taught_lessons
from tools.slides.backing import unbacked
from tools.slides.deck import Deck, Slide
from tools.slides.material import Block
from tools.slides.script import SCRIPTS, Typed, find_scripts, script_of

Finding = tuple[int, str]  # a line of the script, and what is wrong there


def _typed_text(slide: Slide) -> Iterator[Finding]:
    """What the class sees must be backed by the slide itself, and not by its notes."""
    script, shown = slide.script, list(slide.shown.values())
    labels = [Typed(pull.line, piece.typed) for pull, piece in slide.shown.items()]
    for entries, pieces in (
        ([script.headline, *script.body, *labels], shown),
        (script.notes, shown + slide.noted),
    ):
        for typed in (entry for entry in entries if isinstance(entry, Typed)):
            for line, number in unbacked(typed, pieces):
                advice = "সংখ্যাটি মিলিয়ে নিন, বা @cite দিয়ে তার উৎস দেখান।"
                yield line, f"এই স্লাইড পাঠ থেকে যা নিয়েছে, তাতে {number} নেই। {advice}"
            markup = markup_faults(typed.text, is_in_notebook=True)
            for offset, message in [*wording_faults(typed.text), *markup]:
                yield typed.line + line_at(typed.text, offset) - 1, message


def _completeness(slide: Slide) -> Iterator[Finding]:
    if not slide.script.notes:
        yield slide.script.headline.line, "স্লাইডটিতে বক্তার নোট নেই। > দিয়ে শুরু করে লিখুন।"
    if not all(slide.columns):
        yield slide.script.headline.line, "স্লাইডটি, বা তার একটি পাশ, ফাঁকা।"


def _guess(deck: Deck, box: Block) -> Iterator[Finding]:
    """The box has a slide, its answer comes on a later one, and none of the answer comes sooner."""
    pulled = [
        (number, pull.line, piece.source)
        for number, slide in enumerate(deck.slides)
        for pull, piece in slide.shown.items()
    ]
    asked = next(((number, line) for number, line, source in pulled if source is box), None)
    if asked is None:
        yield 1, f'"{box.words[:70]}…" বাক্সটির কোনো স্লাইড নেই। @guess দিয়ে যোগ করুন।'
        return
    answer = deck.lesson.answer_to(box)
    answered = [(number, line) for number, line, source in pulled if source in answer]
    if not answered:
        yield asked[1], "এই আন্দাজের উত্তর পরের কোনো স্লাইডে নেই।"
    for number, line in answered:
        if number <= asked[0]:
            yield line, f"এটি লাইন {asked[1]}-এর আন্দাজের উত্তরের অংশ, তাই তার পরের কোনো স্লাইডে দিন।"


def faults_of(deck: Deck) -> list[Fault]:
    if deck.broken:  # the other faults would mostly follow from these
        return deck.broken
    findings = [
        *(found for slide in deck.slides for found in _typed_text(slide)),
        *(found for slide in deck.slides for found in _completeness(slide)),
        *(found for box in deck.lesson.all("guess") for found in _guess(deck, box)),
    ]
    return sorted(Fault(deck.path, *finding) for finding in findings)


def read_decks(lessons: list[Lesson]) -> tuple[list[Deck], list[Fault]]:
    decks, faults = [], []
    for lesson in lessons:
        script = script_of(lesson)
        if not script.exists():
            wanted = script.relative_to(lesson.root).as_posix()
            message = f"এই পাঠের স্লাইড নেই। {wanted} লিখুন; নিয়ম আছে docs/slides.md-তে।"
            faults.append(Fault(lesson.text, 1, message))
            continue
        try:
            decks.append(Deck(lesson))
            faults += faults_of(decks[-1])
        except Refusal as refusal:
            faults.append(refusal.fault)
    return decks, faults


def deck_faults(root: Path) -> Iterator[Fault]:
    """A course without the scripts' folder has no decks to check."""
    if not (root / SCRIPTS).is_dir():
        return
    lessons = taught_lessons(root)
    yield from read_decks([lesson for lesson in lessons if lesson.notebook.exists()])[1]
    for orphan in set(find_scripts(root)) - set(map(script_of, lessons)):
        yield Fault(orphan, 1, "এই নামে কোনো পাঠ নেই। ফাইলের নাম পাঠের নামের সঙ্গে মেলান।")
