"""Fill a script's slides from its lesson."""

from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from tools.editing.faults import Fault
from tools.lessons import Lesson
from tools.slides.markup import MARKDOWN, drawn, from_markdown
from tools.slides.material import Material, Piece, Unusable
from tools.slides.pulls import fetch
from tools.slides.script import Pull, ScriptedSlide, Typed, read_script, script_of

WIDTHS = [str(percent) for percent in range(20, 81)]


class Placed(NamedTuple):
    html: Markup
    waits_for: int  # how many pauses come before it


@dataclass
class Slide:
    script: ScriptedSlide
    columns: list[list[Placed]] = field(default_factory=lambda: [[]])
    left_width: int = 50
    pauses: int = 0
    notes: list[Markup] = field(default_factory=list)
    shown: dict[Pull, Piece] = field(default_factory=dict)
    noted: list[Piece] = field(default_factory=list)

    @property
    def headline(self) -> Markup:
        return Markup(MARKDOWN.renderInline(self.script.headline.text))

    def show(self, entry: Typed | Pull, lesson: Material) -> None:
        if isinstance(entry, Typed):
            self.columns[-1].append(Placed(Markup(from_markdown(entry.text)), self.pauses))
        elif entry.kind == "pause":
            self.pauses += 1
        elif entry.kind == "beside":
            self._open_column(entry.words)
        else:
            self.shown[entry] = piece = fetch(lesson, entry)
            if piece.html:
                self.columns[-1].append(Placed(piece.html, self.pauses))

    def note(self, entry: Typed | Pull, lesson: Material) -> None:
        if isinstance(entry, Typed):
            self.notes.append(Markup(from_markdown(entry.text)))
        elif entry.kind in ("plot", "figure", "quiz", "pause", "beside"):
            raise Unusable(f"@{entry.kind} চলে শুধু স্লাইডে, বক্তার নোটে নয়।")
        else:
            self.noted.append(fetch(lesson, entry))
            self.notes.append(drawn("pulled", self.noted[-1].html))

    def _open_column(self, words: tuple[str, ...]) -> None:
        if len(self.columns) > 1 or len(words) > 1 or not set(words) <= set(WIDTHS):
            raise Unusable("@beside চলে স্লাইডে একবার; সঙ্গে বাঁ দিকের চওড়া দিতে পারেন, 20 থেকে 80।")
        self.columns.append([])
        self.left_width = int(words[0]) if words else self.left_width


class Deck:
    def __init__(self, lesson: Lesson) -> None:
        self.path = script_of(lesson)
        self.name = self.path.stem if lesson.folder == "notebooks" else f"inside_{lesson.name}"
        self.lesson = Material(lesson)
        self.title = self.lesson.first("title").words
        self.broken: list[Fault] = []
        self.slides = [self._filled(scripted) for scripted in read_script(self.path)]

    def _filled(self, scripted: ScriptedSlide) -> Slide:
        slide = Slide(scripted)
        for entries, place in ((scripted.body, slide.show), (scripted.notes, slide.note)):
            for entry in entries:
                try:
                    place(entry, self.lesson)
                except Unusable as problem:
                    self.broken.append(Fault(self.path, entry.line, str(problem)))
        slide.notes += [drawn("pulled", piece.notes) for piece in slide.shown.values()]
        return slide
