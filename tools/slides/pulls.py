"""The lines of a script that begin with @, and the function that answers each."""

from collections.abc import Callable
from inspect import Parameter, signature

from markupsafe import Markup

from tools.explorables import specs_in
from tools.prose_check import evidence_at
from tools.slides import code, course, figures, plots, prose, tables
from tools.slides.backing import evidence_in
from tools.slides.material import Material, Piece, Unusable
from tools.slides.script import OPTION, Pull


def cite(lesson: Material, where: str, *, at: str = "") -> Piece:
    """Show nothing, but let the script type the numbers of a paragraph, an output or a setting."""
    if at:
        block = lesson.find(where, "figure")
        spec = specs_in(block.cell)[0]
        figures.checked_setting(spec, at)
        return Piece(Markup(), block, (evidence_at(spec, at),))
    block = lesson.find(where, "text", "table", "output")
    return Piece(Markup(), block, (evidence_in(block.content or str(block.tag)),))


PULLS: dict[str, Callable[..., Piece]] = {
    "text": prose.text,
    "paragraph": prose.paragraph,
    "words": prose.words,
    "list": prose.items,
    "box": prose.box,
    "guess": prose.guess,
    "rule": prose.rule,
    "recipe": prose.recipe,
    "formula": prose.formula,
    "quiz": prose.quiz,
    "table": tables.table,
    "code": code.code,
    "output": code.output,
    "plot": plots.plot,
    "figure": figures.figure,
    "question": course.question,
    "assignment": course.assignment,
    "cite": cite,
}


def _options(
    pull: Pull, words: tuple[str, ...], known: dict[str, Parameter]
) -> dict[str, str | bool]:
    options: dict[str, str | bool] = {}
    for word in words:
        option = OPTION.fullmatch(word)
        name, value = option.groups() if option else (word, None)
        if (
            name not in known
            or name in options
            or (value is None) != (known[name].default is False)
        ):
            usage = [n if p.default is False else f'{n}="…"' for n, p in known.items()]
            allowed = f"একবার করে চলে: {', '.join(usage)}" if usage else "আর কিছু লেখা চলে না"
            raise Unusable(f"{word} বোঝা গেল না। @{pull.kind}-এর সঙ্গে {allowed}।")
        options[name] = True if value is None else value
    return options


def fetch(lesson: Material, pull: Pull) -> Piece:
    if pull.kind not in PULLS:
        raise Unusable(f"@{pull.kind} নামে কিছু নেই। আছে: pause, beside, {', '.join(PULLS)}।")
    function = PULLS[pull.kind]
    parameters = signature(function).parameters
    places = pull.words[: "where" in parameters]
    if "where" in parameters and not "".join(places).strip():
        raise Unusable(f"@{pull.kind}-এর পরে cell-এর নাম দিন, বা পাঠ থেকে কয়েকটি শব্দ উদ্ধৃত করুন।")
    known = {name: p for name, p in parameters.items() if p.kind is Parameter.KEYWORD_ONLY}
    return function(lesson, *places, **_options(pull, pull.words[len(places) :], known))
