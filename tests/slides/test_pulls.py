"""What each line of a script puts on its slide."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.slides.markup import from_markdown, parsed, words_of
from tools.slides.prose import sentences_of


def shown(slide):
    return " ".join(" ".join(piece.get_text(" ") for piece in slide.select(".piece")).split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('@text "কী করি"', 'আপা বললেন, "দেরি হচ্ছে। কী করি?"'),
        ('@text "আমরা **একটি গাছ**" trim end="গভীরতা"', "আমরা একটি গাছ বানাব। তার গভীরতা ৩।"),
        ('@words "গভীরতা ৩"', "গভীরতা ৩"),
        ('@list "তারপর মাপুন" start="তারপর"', "তারপর মাপুন। শেষে বাছুন।"),
        ('@rule start="পরে"', "এই অধ্যায়ের নিয়ম পরে চালান।"),
        ('@table scores rows="forest" columns="auc"', "auc forest 0.812"),
        ('@table scores columns="rows" turn rename="rows: সারি"', "logistic forest সারি 40 90"),
        ('@table scores rows="forest" unnumbered', "auc rows 0.812 90"),
        ('@table nested rows="y forest" columns="rows"', "shop model rows y forest 91"),
        ('@table "হ্যাঁ" rows="না"', "দল জন গড় না ৭ −৬"),
        ('@output answer start="সারি"', "সারি 250"),
        ('@text "কার্ডের পা"', "কার্ডের পা।"),
        ("@table card", "নাম ভর ক 4"),
        ("@question", "কেন গাছ?"),
        ("@assignment", "অনুশীলনী ১ কাজ ১. ডাল কাটুন ৪ নম্বর notebooks/exercises/01_trees.ipynb"),
    ],
)
def test_a_pull_shows_just_what_it_names(course, line, words):
    course.add(line)
    assert shown(course.last_slide()) == words


def test_code_loses_its_imports_and_its_common_indent(course):
    course.add('@code scores\n@code "measure(" start="score =" mark="print"')
    whole, part = course.last_slide()("pre")
    assert whole.text.startswith("for name in names:\n    score")
    assert part.text == "score = measure(name)  # মাপ\nprint(score)\n"
    assert [line.text for line in part.select(".marked")] == ["print(score)\n"]


def test_a_formula_is_mathml_and_a_link_is_plain_text(course):
    course.add('@formula "\\bar{x}"\n@text "বানাব"')
    slide = course.last_slide()
    assert slide.select("math mover") and slide.strong.text == "একটি গাছ" and not slide.a


def test_part_of_a_list_keeps_its_numbers(course):
    course.add('@list "তারপর মাপুন" start="তারপর"')
    assert [item["value"] for item in course.last_slide()("li")] == ["2", "3"]


def test_a_plot_is_cut_at_the_nearest_blank_row(course):
    course.add('@plot panels crop="0-43"')
    assert course.last_slide().img["height"] == "450"


def test_clicks_follow_the_script(course):
    course.add(
        '@table scores later="forest | logistic @ auc"\n@pause\n@rule steps\n@beside\n@question'
    )
    clicks = {}
    for step in course.last_slide().select(".fragment"):
        clicks.setdefault(int(step["data-fragment-index"]), []).append(words_of(step)[:8])
    assert [clicks[n] for n in range(len(clicks))] == [
        ["forest", "0.812", "90"],
        ["0.763"],
        ["এই অধ্যা", "কেন গাছ?"],
        ["আগে ভাবু"],
        ["পরে চালা"],
    ]


@pytest.mark.parametrize(("column", "hidden"), [("@ rows", "40 90"), ("* @ rows", "rows 40 90")])
def test_a_column_comes_later_with_or_without_its_header(course, column, hidden):
    course.add(f'@table scores later="{column}"')
    assert [cell.text for cell in course.last_slide().select(".fragment")] == hidden.split()


def test_the_notes_hold_what_is_typed_and_pulled_and_every_reason_of_a_quiz(course):
    course.add('@quiz "কোনটি সরল"', notes='ভোট নিন।\n> @words "চমকে দেওয়ার"')
    slide = course.last_slide()
    assert all(words in slide.aside.text for words in ("ভোট নিন", "চমকে", "বনে অনেক গাছ"))
    assert shown(slide) == "কোনটি সরল? ক) বন খ) চারা ঠিক। চারায় পাতা কম।"


def test_an_edit_to_the_lesson_reaches_the_slide(course):
    course.edit(course.notebook, "0.947", "0.512")
    assert "AUC 0.512" in shown(course.last_slide())


@given(st.lists(st.sampled_from(["কথা", "০.৫", " ", "। ", "?", '"', "<b>মোটা। </b>", "&lt;"])))
def test_cutting_a_paragraph_into_sentences_loses_nothing(parts):
    paragraph = parsed("".join(parts))
    joined = "".join(sentence.get_text() for sentence in sentences_of(paragraph))
    assert "".join(joined.split()) == "".join(paragraph.get_text().split())


def test_a_slide_that_starts_with_steps_opens_on_the_first(course):
    course.add("@rule steps")
    waiting = [words_of(step)[:8] for step in course.last_slide().select(".fragment")]
    assert waiting == ["পরে চালা"]


def test_a_typed_table_keeps_its_right_aligned_columns():
    table = from_markdown("| model | wins |\n|---|--:|\n| forest | 3 |")
    assert [words_of(cell) for cell in table.select(".number")] == ["wins", "3"]
