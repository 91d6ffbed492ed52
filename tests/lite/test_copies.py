"""What changes in a notebook on its way to the browser."""

import pytest
from nbformat import v4, validate

from tools.browser_copy import browser_copy, relink

CHAPTER = "notebooks/04_more_data.ipynb"
EXERCISE = "notebooks/exercises/04_more_data.ipynb"


def copied(*cells):
    """The cells of the copy, after the note and the cell that installs the package."""
    copy = browser_copy(v4.new_notebook(cells=list(cells)), CHAPTER)
    validate(copy)
    return copy.cells[2:]


def test_the_setting_shrinks_but_prose_about_it_stays():
    code, prose = copied(
        v4.new_code_cell("SMALL = False  # True করুন\nrows = 5"),
        v4.new_markdown_cell("SMALL = False"),
    )
    variables = {}
    exec(code.source, variables)
    assert (variables["SMALL"], variables["rows"]) == (True, 5)
    assert prose.source == "SMALL = False"


def test_outputs_are_dropped_from_the_copy_alone():
    cell = v4.new_code_cell("print(1)", execution_count=1, outputs=[v4.new_output("stream")])
    (copy,) = copied(cell)
    assert (copy.outputs, copy.execution_count) == ([], None)
    assert len(cell.outputs) == 1


def test_a_sections_desktop_cells_become_one_note_that_links_to_their_results():
    desktop = [v4.new_code_cell("import optuna", metadata={"tags": ["desktop"]}) for _ in range(4)]
    prose, heading = (
        v4.new_markdown_cell("### ছোট অংশ"),
        v4.new_markdown_cell("শেষ।\n\n## পরের অংশ"),
    )
    first, *kept, second = copied(*desktop[:2], prose, desktop[2], heading, desktop[3])
    assert kept == [prose, heading]
    for note in (first, second):
        assert note.cell_type == "markdown"
        assert "(/notebooks/04_more_data.html)" in note.source


@pytest.mark.parametrize(
    ("path", "link", "expected"),
    [
        (CHAPTER, "01_baselines.ipynb", "01_baselines.ipynb"),
        (CHAPTER, "../book/sources.md", "/book/sources.html"),
        (CHAPTER, "../book/prerequisites.ipynb", "/book/prerequisites.html"),
        (CHAPTER, "pages/glossary.ipynb", "/book/glossary.html"),
        (CHAPTER, "https://example.org/a.md", "https://example.org/a.md"),
        (EXERCISE, "../01_baselines.ipynb", "../01_baselines.ipynb"),
        (EXERCISE, "../../book/glossary.md", "/book/glossary.html"),
    ],
)
def test_links(path, link, expected):
    for markup in ("[দেখুন]({})", '<a href="{}">দেখুন</a>'):
        assert relink(markup.format(link), path) == markup.format(expected)
