"""Pull a lesson's sentences, lists, boxes, formulas and quizzes."""

import re
from copy import copy

from bs4 import Tag
from markupsafe import Markup

from tools.editing.markup_check import RIGHT
from tools.slides.markup import add_class, drawn, inside, parsed, words_of
from tools.slides.material import Block, Material, Piece, Unusable, bare, stretch

SENTENCE = re.compile(r'.+?(?:[।?!](?:</\w+>|[")])*(?:\s+|$)|$)', re.DOTALL)
QUIZ_NUMBER = re.compile(r"\d+\. ")


def sentences_of(paragraph: Tag) -> list[Tag]:
    """A quotation stays whole, however many sentences it has."""
    sentences: list[str] = []
    for sentence in SENTENCE.findall(paragraph.decode_contents().strip()):
        if sentences and parsed(sentences[-1]).get_text().count('"') % 2:
            sentences[-1] += sentence
        else:
            sentences.append(sentence)
    return [parsed(sentence) for sentence in sentences]


def _between(tags: list[Tag], start: str, end: str) -> list[Tag]:
    return tags[stretch([words_of(tag) for tag in tags], start, end)]


def _drop_before(sentence: Tag, fragment: str) -> None:
    unwanted = sentence.get_text().find(bare(fragment))
    for node in sentence.find_all(string=True):
        if unwanted > 0:
            node.replace_with(str(node)[unwanted:])
            unwanted -= len(str(node))


def text(
    lesson: Material,
    where: str,
    *,
    end: str = "",
    trim: bool = False,
    big: bool = False,
    steps: bool = False,
) -> Piece:
    block = lesson.find(where, "text")
    sentences = _between(sentences_of(block.tag), where, end or where)
    if trim:
        _drop_before(sentences[0], where)
    return Piece(drawn("text", list(map(inside, sentences)), big, steps), block)


def paragraph(lesson: Material, where: str) -> Piece:
    block = lesson.find(where, "text")
    return Piece(drawn("text", [inside(block.tag)], False, False), block)


def words(lesson: Material, where: str, *, big: bool = False) -> Piece:
    """Exactly the words quoted, such as one sum of a hand-worked example."""
    block = lesson.find(where, "text")
    if bare(where) not in block.words:
        raise Unusable("@words-এর পরে পাঠের কথাগুলো হুবহু লিখুন।")
    return Piece(drawn("text", [bare(where)], big, False), block)


def _keep(parts: list[Tag], start: str, end: str, steps: bool) -> None:
    """Remove all but a stretch of the parts. A list's items keep their own numbers."""
    kept = {id(part) for part in _between(parts, start, end)}
    for part in parts:
        if part.name == "li":
            part["value"] = str(len(part.find_previous_siblings("li")) + 1)
            part["style"] = f"counter-set: step {part['value']}"
    for part in parts:
        if id(part) not in kept:
            part.decompose()
        elif steps:
            add_class(part, "fragment")


def items(
    lesson: Material,
    where: str,
    *,
    start: str = "",
    end: str = "",
    steps: bool = False,
    short: bool = False,
) -> Piece:
    block = lesson.find(where, "list")
    tag = copy(block.tag)
    _keep(tag.select(":scope > li"), start, end, steps)
    if short:
        add_class(tag, "short")
        for item in tag.select(":scope > li"):
            if not (title := item.select_one("b, strong")):
                raise Unusable("short চলে শুধু সেই তালিকায়, যার প্রতিটি ধাপের নাম মোটা অক্ষরে লেখা।")
            item.clear()
            item.append(title)
    return Piece(Markup(tag), block)


def _box(block: Block, start: str, end: str, steps: bool) -> Piece:
    """Its parts are its sentences, the items of its lists and its tables."""
    tag = copy(block.tag)
    add_class(tag, block.kind)
    for passage in tag.select(":scope > p:not(.title)"):
        passage.replace_with(
            parsed(drawn("text", map(inside, sentences_of(passage)), False, False))
        )
    _keep(tag.select(":scope > p:not(.title) > span, :scope > * > li, table"), start, end, steps)
    for emptied in tag.select(":scope > :not(:has(*), .title)"):
        emptied.decompose()
    return Piece(Markup(tag), block)


def box(
    lesson: Material, where: str, *, start: str = "", end: str = "", steps: bool = False
) -> Piece:
    return _box(lesson.find(where, "box"), start, end, steps)


def rule(lesson: Material, *, start: str = "", end: str = "", steps: bool = False) -> Piece:
    return _box(lesson.first("rule"), start, end, steps)


def guess(lesson: Material, where: str, *, start: str = "", end: str = "") -> Piece:
    return _box(lesson.find(where, "guess"), start, end, steps=False)


def recipe(lesson: Material) -> Piece:
    block = lesson.first("recipe")
    return Piece(Markup(block.tag), block)


def formula(lesson: Material, where: str) -> Piece:
    block = lesson.find(where, "formula")
    return Piece(Markup(block.tag), block)


def quiz(lesson: Material, where: str) -> Piece:
    """The right option's reason comes on a click; the wrong ones' reasons go to the notes."""
    block = lesson.find(where, "quiz")
    tag = copy(block.tag)
    options = []
    for details in tag.select("details"):
        label = details.extract().select("summary")[0].extract()
        is_right = words_of(details).startswith(bare(RIGHT))
        options.append({"label": inside(label), "reason": inside(details), "is_right": is_right})
    question = Markup(QUIZ_NUMBER.sub("", tag.decode_contents(), count=1))
    return Piece(drawn("quiz", question, options), block, notes=drawn("quiz_notes", options))
