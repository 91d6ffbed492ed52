"""Every movable figure of the real book draws its cell's rows."""

import pytest

from tests.book.contents import PAGES
from tests.book.drawn_marks import far_setting, faults_in, move_to
from tools import ROOT
from tools.editing.files import read_notebook
from tools.explorables import specs_in, steps_named

STORED = {
    page: specs
    for page in PAGES
    if (path := ROOT / f"{page}.ipynb").exists()
    if (specs := [spec for cell in read_notebook(path).cells for spec in specs_in(cell)])
}


def test_the_site_has_every_stored_figure_and_at_least_ten(site):
    texts = {page: (site / f"{page}.html").read_text(encoding="utf-8") for page in PAGES}
    counts = {page: n for page, text in texts.items() if (n := text.count('class="explorable"'))}
    assert counts == {page: len(specs) for page, specs in STORED.items()}
    assert sum(counts.values()) >= 10


@pytest.mark.parametrize("page", STORED)
def test_the_marks_are_the_stored_rows_at_two_settings(phone, site_url, page):
    phone.goto(f"{site_url}{page}.html")
    for box, spec in zip(phone.locator(".explorable").all(), STORED[page], strict=True):
        drawings = set()
        for steps in (steps_named(spec, None), far_setting(spec)):
            move_to(box, steps)
            assert faults_in(box, spec, steps) == []
            drawings.add(box.locator(".drawing svg").inner_html())
        assert len(drawings) == 2
