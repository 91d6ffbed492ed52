"""What a script is refused for, and at which line."""

import shutil

import nbformat
import pytest

from instructor.grader.command_line import UsageError
from tools.check import find_faults
from tools.slides.__main__ import build


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('@text "এমন কথা নেই"', "পাওয়া গেল না"),
        ('@text "গভীরের কথা"', "পাওয়া গেল না"),
        ('@code "show()"', "একাধিক"),
        ("@text", "উদ্ধৃত করুন"),
        ('@text "খোলা', "জোড়া মেলেনি"),
        ("@tabel scores", "table"),
        ('@table scores row="forest"', 'rows="…"'),
        ("@table scores rows", 'rows="…"'),
        ("@table scores turn=yes", "turn"),
        ('@table scores rows="MLP"', "logistic | forest"),
        ('@table nested rows="forest"', "একাধিক"),
        ('@table scores rename="0.763: 0.9"', "মেলে না"),
        ('@code scores start="print" end="for name"', "মেলে না"),
        ('@plot panels crop="0-25"', "ফাঁক আছে"),
        ('@plot panels crop="top"', "শতাংশ"),
        ("@plot panels given", "crop-এর সঙ্গে"),
        ('@figure movable at="9, a"', "[1, 2, 3]"),
        ('@figure movable panels="3"', "1 | 2"),
        ('@list "তারপর মাপুন" short', "মোটা অক্ষরে"),
        ("@recipe", "recipe নেই"),
        ("@beside 95", "80"),
        ("এই model ভালো।", "মডেল লিখুন"),
        ("**মোটা কথা", "জোড়া মেলেনি"),
    ],
)
def test_a_bad_line_is_named(course, line, message):
    course.add(line)
    ((place, said),) = course.faults()
    assert place == course.first_line + 1 and message in said


@pytest.mark.parametrize(
    ("body", "typed", "refused"),
    [
        ("@table scores", "forest পেল ০.৮১, মানে ৮১%", None),
        ("@table scores", "forest পেল ০.৮৩", "০.৮৩"),
        ("@table scores", "logistic পেল ০.৮১", "০.৮১"),
        ("@table scores", "সারি ৯১টি", "৯১"),
        ('@table scores rows="logistic"', "সারি ৯০টি", "৯০"),
        ("@question", "সারি ২৫০টি", "২৫০"),
        ("@question\n@cite answer", "সারি ২৫০টি", None),
        ("@figure movable", "লাভ ১২", None),
        ("@figure movable", "লাভ ৩৫", "৩৫"),
        ('@figure movable\n@cite movable at="3, bb"', "লাভ ৩৫", None),
        ("@question", 'অধ্যায় ৪-এর F1, ধরুন <span class="given">৭</span>', None),
    ],
)
@pytest.mark.parametrize("place", ["headline", "notes"])
def test_a_typed_number_needs_backing_on_its_slide(course, place, body, typed, refused):
    course.add(body, **{place: typed})
    line = course.first_line + (place == "notes") * (body.count("\n") + 2)
    found = [(at, f"তাতে {refused} নেই" in said) for at, said in course.faults()]
    assert found == ([(line, True)] if refused else [])


def test_neither_the_notes_nor_a_new_label_back_what_the_class_sees(course):
    course.add('@table scores rename="rows: ৭৭ সারি"', "সারি ২৫০টি", "@output answer")
    assert [line for line, _ in course.faults()] == [course.first_line, course.first_line + 1]


def test_a_changed_result_breaks_the_headline_that_quotes_it(course):
    course.add("@output answer", headline="AUC ০.৯৫")
    assert course.faults() == []
    course.edit(course.notebook, "0.947", "0.912")
    assert [line for line, _ in course.faults()] == [course.first_line]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('@guess "AUC কত"', "@question", 1, "কোনো স্লাইড নেই"),
        ("@output answer", "@question", 3, "পরের কোনো স্লাইডে নেই"),
        ("> ভোট", "@pause\n@output answer\n> ভোট", 5, "উত্তরের অংশ"),
        ("> ভোট", "@cite answer\n> ভোট", 4, "উত্তরের অংশ"),
        ("# শুরু", '## আগে\n@text "চমকে"\n> বলুন।', 2, "উত্তরের অংশ"),
        ("## আন্দাজ", "## AUC কি ০.৯৫?", 2, "০.৯৫ নেই"),
        ("> ভোট নিন।", "", 2, "বক্তার নোট নেই"),
        ("> ভোট", "@beside\n> ভোট", 2, "ফাঁকা"),
        ("> ভোট নিন।", "> @plot panels", 4, "নোটে নয়"),
        ("# শুরু", "কথা", 1, "## আর তার শিরোনাম"),
    ],
)
def test_a_deck_keeps_its_form_and_guesses_come_before_answers(course, old, new, line, message):
    course.edit(course.script, old, new)
    ((place, said),) = course.faults()
    assert place == line and message in said


def test_a_guess_may_show_the_code_and_its_notes_the_answer(course):
    course.edit(course.script, "> ভোট নিন।", "@code answer\n> @output answer")
    assert course.faults() == []


@pytest.mark.parametrize(("option", "faults"), [("", 1), ("given", 0)])
def test_part_of_the_answering_plot_precedes_a_guess_only_as_given(course, option, faults):
    notebook = nbformat.read(course.root / course.notebook, as_version=4)
    notebook.cells.insert(6, notebook.cells.pop(4))  # the plot, to just after the box
    course.write(course.notebook, nbformat.writes(notebook))
    course.edit(course.script, "> ভোট", f'@plot panels crop="0-50" {option}\n> ভোট')
    assert len(course.faults()) == faults


def test_an_edit_that_breaks_a_selection_stops_the_check_and_the_build(course):
    course.build()
    built = course.page.read_bytes()
    course.edit(course.notebook, "AUC কত হবে", "স্কোর কত হবে")
    assert f"{course.script}:3:" in " ".join(
        f.describe(course.root) for f in find_faults(course.root)
    )
    with pytest.raises(UsageError, match=f"{course.script}:3:"):
        course.build()
    assert course.page.read_bytes() == built


def test_a_lesson_without_a_deck_and_a_deck_without_a_lesson_are_named(course):
    script = course.root / course.script
    script.rename(script.with_name("01_tree.md"))
    missing, orphan = (said for _, said in course.faults())
    assert course.script in missing and "docs/slides.md" in missing and "পাঠ নেই" in orphan


def test_a_course_without_scripts_passes_the_check_but_cannot_build(course):
    with pytest.raises(UsageError, match="আছে: 01"):
        build(course.root, ["1"])
    shutil.rmtree(course.root / "instructor/slides")
    assert course.faults() == []
    with pytest.raises(UsageError, match="repository"):
        course.build()
