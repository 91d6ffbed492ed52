"""Hold every decimal figure in a lesson's prose to the outputs next to it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from nbformat import NotebookNode

from tools.explorables import Spec, rows_shown, specs_in, steps_named
from tools.output_check import FIGURE, NUMBER, is_timed, shown_by

# \d and Decimal both take Bengali digits.
DECIMAL = re.compile(r"(?P<figure>\d+(?:,\d+)*\.\d+)(?P<percent>\s?(?:\\?%|শতাংশ))?")
UNCHECKED = re.compile(
    r'<span class="(?:quoted|given)">.*?</span>|```.*?```|\]\([^)]*\)|(?:href|src|style)="[^"]*"',
    re.DOTALL,
)
POINTER = re.compile(
    r'<span data-cell="(?P<cell>[^"]*)"(?: data-at="(?P<at>[^"]*)")?>.*?</span>', re.DOTALL
)
# A clause that names one of a kind cannot quote the numbers of another of that kind.
KINDS = [
    {"dummy", "logistic", "linear", "ridge", "knn", "forest", "gbm", "mlp", "svm"}
    | {"catboost", "ebm", "lightgbm", "xgboost"},
    {"accuracy", "auc", "brier", "bss", "mae", "precision", "recall", "sd"},
    {"best_score_", "cv", "test"},
]
END_OF_CLAUSE = re.compile(r"[।;,:?!\n(]|\d\.\d+| আর | বনাম ")
COMMENT = re.compile(r"(?:^|\s)# .*", re.MULTILINE)


class Figure(NamedTuple):
    cell: int
    offset: int  # in the cell's prose
    text: str
    is_percent: bool
    pointer: str | None  # the name of the cell that the author says it comes from
    names: set[str]  # the models, metrics and so on that its clause names before it
    setting: str | None = None  # of the controls, if that cell holds a movable figure

    @property
    def value(self) -> Decimal:
        return Decimal(self.text.replace(",", ""))


class Evidence(NamedTuple):
    shown: list[tuple[Decimal, set[str]]]  # each with the names in its row, column or line
    typed: set[Decimal]

    def about(self, names: set[str]) -> set[Decimal]:
        """If these names have numbers of their own, leave out those of their rivals."""
        shown = self.shown
        for kind in KINDS:
            named = names & kind
            if any(named & owners for _, owners in shown):
                shown = [(n, owners) for n, owners in shown if named & owners or not kind & owners]
        return {n for n, _ in shown}

    def supports(self, figure: Figure) -> bool:
        """Sign aside. What is shown may be rounded, though not down to one significant digit."""
        _, digits, exponent = figure.value.as_tuple()
        slack = Decimal(5).scaleb(int(exponent) - 1) if len(digits) > 1 else 0
        scales = (1, 100) if figure.is_percent else (1,)
        return any(
            abs(number * scale - figure.value) <= allowed
            for numbers, allowed in ((self.about(figure.names), slack), (self.typed, 0))
            for number in numbers
            for scale in scales
        )


def alt_text(cell: NotebookNode) -> str:
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def prose_of(cell: NotebookNode) -> str:
    return cell.source if cell.cell_type == "markdown" else alt_text(cell)


def figures_in(cells: list[NotebookNode], pattern: re.Pattern[str] = DECIMAL) -> Iterator[Figure]:
    for position, cell in enumerate(cells):
        prose = UNCHECKED.sub(lambda match: " " * len(match[0]), prose_of(cell))
        spans = list(POINTER.finditer(prose))
        for match in pattern.finditer(prose):
            span = next((s for s in spans if s.start() < match.start() < s.end()), None)
            if span and match.start() < span.end("at"):
                continue  # the setting itself
            pointer, setting = span.group("cell", "at") if span else (None, None)
            clause = END_OF_CLAUSE.split(prose[: match.start()])[-1]
            names = _names(clause)
            is_percent = bool(match["percent"])
            yield Figure(
                position, match.start(), match["figure"], is_percent, pointer, names, setting
            )


def _names(text: str) -> set[str]:
    return set(re.findall("[a-z_]+", text.lower())) & set().union(*KINDS)


def _numbers(text: str) -> set[Decimal]:
    ungrouped = re.sub(r"(?<=\d),(?=\d)", "", text)
    return {abs(Decimal(number)) for number in NUMBER.findall(f"{text} {ungrouped}")}


def evidence_of(cell: NotebookNode) -> Evidence:
    """Comments, timings, `timed` cells and the code that draws a plot support nothing."""
    shown = [] if is_timed(cell) else list(shown_by(cell))
    code = "" if FIGURE in shown else COMMENT.sub("", cell.source)
    numbers = [(n, _names(s.label or s.text)) for s in shown for n in _numbers(s.text)]
    return Evidence(numbers, _numbers(code))


def evidence_at(spec: Spec, setting: str | None) -> Evidence:
    """One setting's rows alone: among all of a figure's, almost any number could be found."""
    steps = steps_named(spec, setting)
    rows = [] if steps is None else rows_shown(spec, steps)
    values = " ".join(str(value) for row in rows for value in row.values())
    return Evidence([(number, set()) for number in _numbers(values)], set())


class ProseCheck:
    def __init__(self, cells: list[NotebookNode]) -> None:
        self.cells = cells
        self.evidence = {n: evidence_of(c) for n, c in enumerate(cells) if c.cell_type == "code"}

    def near(self, position: int) -> list[int]:
        """The last run of code cells that showed a number, and any code since."""
        before = [n for n in self.evidence if n <= position]
        first = max((n for n in before if self.evidence[n].shown), default=0)
        while first - 1 in self.evidence:
            first -= 1
        return [n for n in before if n >= first]

    def named(self, name: str) -> list[int]:
        return [
            n
            for n in self.evidence
            if name in (self.cells[n].metadata.get("name"), self.cells[n].get("id"))
        ]

    def supports(self, figure: Figure) -> bool:
        if figure.pointer is not None:
            named = self.named(figure.pointer)
            specs = [
                s for n in named if not is_timed(self.cells[n]) for s in specs_in(self.cells[n])
            ]
            pointed = [self.evidence[n] for n in named]
            pointed += [evidence_at(spec, figure.setting) for spec in specs]
            return any(source.supports(figure) for source in pointed)
        sources = [self.evidence[n] for n in self.near(figure.cell)]
        # Prose may also announce a constant of the code that follows it.
        if following := self.evidence.get(figure.cell + 1):
            sources.append(Evidence([], following.typed))
        return any(source.supports(figure) for source in sources)

    def unsupported(self) -> list[Figure]:
        return [figure for figure in figures_in(self.cells) if not self.supports(figure)]

    def elsewhere(self, figure: Figure) -> list[int]:
        """The cells that hold the figure, from the nearest."""
        holders = (n for n, evidence in self.evidence.items() if evidence.supports(figure))
        return sorted(holders, key=lambda n: (n > figure.cell, abs(n - figure.cell)))
