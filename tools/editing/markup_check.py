"""Find the faults of one passage of Markdown: stray letters, open tags, boxes, quizzes, formulas."""

import re
from collections.abc import Iterator

from latex2mathml.converter import convert

Finding = tuple[int, str]  # an offset in the passage, and what is wrong there

CODE = re.compile(r"^(`{3,})(?!\{glossary)[^\n]*\n.*?^\1$|(`+)[^`\n]+\2", re.DOTALL | re.MULTILINE)
GLOSSARY_FENCES = re.compile(r"^```\{glossary\}$(.*?)^```$", re.DOTALL | re.MULTILINE)
FORMULA = re.compile(r"(?<!\\)(\$\$?)([^$]+)\1")
# The danda and double danda are in Devanagari's block, and belong to Bengali too.
STRAY_LETTER = re.compile("[\u0400-\u04ff\u0900-\u0963\u0966-\u097f\ufffd]")
TAG = re.compile(r"<(/?)(div|details|summary|p|ol|ul|li|span|b|i|code|a)\b[^<>]*>")
BOX = re.compile(r'<div class="admonition(?! (?:note|tip|warning)">\n<p class="title">)')
DIAGRAM = re.compile(r'<ol class="(?:flow|decision)">.*?</ol>\s*(<p class="caption">)?', re.DOTALL)
CRAMPED = re.compile(r'(?:class="title">.*</p>|</summary>|class="quiz">)\n(?=[^\n<])')
QUIZ = re.compile(r'<div class="quiz">.*?</div>', re.DOTALL)
OPTION = re.compile(r"</summary>\s*(.*?)\s*</details>", re.DOTALL)
MYST_ONLY = re.compile(r"^(?::::|```)\{|\{\w+\}`", re.MULTILINE)
RIGHT = "**ঠিক।**"


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", "_", match[0])


def without_code(text: str) -> str:
    """Blank out the code, and keep every offset."""
    opened = GLOSSARY_FENCES.sub(lambda block: f"{'_' * 13}{block[1]}___", text)
    return CODE.sub(_blank, opened)


def stray_letters(text: str) -> Iterator[Finding]:
    for letter in STRAY_LETTER.finditer(text):
        yield letter.start(), f"{letter[0]} (U+{ord(letter[0]):04X}) বাংলা অক্ষর নয়।"


def _tags(text: str) -> Iterator[Finding]:
    opened: list[re.Match[str]] = []
    for tag in TAG.finditer(text):
        if not tag[1]:
            opened.append(tag)
        elif tag[2] not in [start[2] for start in opened]:
            yield tag.start(), f"{tag[0]} আছে, কিন্তু তার আগে <{tag[2]}> নেই।"
        else:
            while (start := opened.pop())[2] != tag[2]:
                yield start.start(), f"<{start[2]}> বন্ধ করা হয়নি।"
    yield from ((start.start(), f"<{start[2]}> বন্ধ করা হয়নি।") for start in opened)


def _formulas(text: str) -> Iterator[Finding]:
    for formula in FORMULA.finditer(text):
        try:
            is_known = "\\" not in convert(formula[2])
        except Exception:  # the converter's errors share no base class
            is_known = False
        if not is_known:
            yield formula.start(), "সূত্রটির LaTeX পড়া গেল না।"


def _quizzes(text: str) -> Iterator[Finding]:
    for quiz in QUIZ.finditer(text):
        options = list(OPTION.finditer(text, *quiz.span()))
        if len(options) < 3 or sum(option[1].startswith(RIGHT) for option in options) != 1:
            yield quiz.start(), "প্রশ্নে অন্তত তিনটি উত্তর চাই, যার ঠিক একটি সঠিক।"
        for option in options:
            if not re.match(r"\*\*ঠিক( নয়)?।\*\* .{20}", option[1]):
                yield option.start(1), "শুরুতে **ঠিক।** বা **ঠিক নয়।** লিখে কারণটা বুঝিয়ে দিন।"


def _layout(text: str) -> Iterator[Finding]:
    for box in BOX.finditer(text):
        yield box.start(), 'বাক্সের ধরন note, tip বা warning; পরের লাইনে চাই <p class="title">।'
    for diagram in DIAGRAM.finditer(text):
        if not diagram[1]:
            yield diagram.start(), 'ছকটির পরে <p class="caption"> নেই।'
    for cramped in CRAMPED.finditer(text):
        yield cramped.end(), "এর আগে একটি ফাঁকা লাইন দিন, নইলে Markdown কাজ করবে না।"
    for paragraph in re.finditer(r"(?:.+\n?)+", text):
        if paragraph[0].count("**") % 2:
            yield paragraph.start() + paragraph[0].rindex("**"), "** জোড়া মেলেনি।"


def markup_faults(passage: str, *, is_in_notebook: bool) -> Iterator[Finding]:
    text = without_code(passage)
    yield from _formulas(text)
    text = FORMULA.sub(_blank, text)
    for check in (_tags, _layout, _quizzes):
        yield from check(text)
    if fence := re.search("^```", text, re.MULTILINE):
        yield fence.start(), "``` বন্ধ করা হয়নি।"
    if is_in_notebook and (myst := MYST_ONLY.search(passage)):
        yield myst.start(), "MyST-এর এই চিহ্ন JupyterLab দেখাতে পারে না।"
