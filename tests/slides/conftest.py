"""A course of one lesson whose outputs are written by hand, so that nothing has to run."""

from base64 import b64encode
from io import BytesIO

import altair as alt
import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import Image

from bazar_churn.explorable import Choice, Explorable, Slider, rows_at
from tools.slides.__main__ import SLIDES, build
from tools.slides.checks import deck_faults

OPENING = """# ১. গাছ

আপা বললেন, "দেরি হচ্ছে। কী করি?" তাই আমরা **একটি [গাছ](a.md)** বানাব। তার গভীরতা ৩।

| দল | জন | গড় |
|---|---|---|
| হ্যাঁ | ৫ | +৮ |
| না | ৭ | −৬ |

1. প্রথমে কাটুন।
2. তারপর মাপুন।
3. শেষে বাছুন।

$$
\\bar{x} = 1
$$
"""
CODE = """import numpy as np

for name in names:
    score = measure(name)  # মাপ
    print(score)"""
GUESS = """<div class="admonition tip">
<p class="title">আগে আন্দাজ করুন</p>

AUC কত হবে?

</div>"""
CLOSING = """উত্তরটা চমকে দেওয়ার মতো।

## শেষ কথা

<div class="admonition note">
<p class="title">এই অধ্যায়ের নিয়ম</p>

আগে ভাবুন। পরে চালান।

</div>

<div class="quiz">

**১. কোনটি সরল?**

<details><summary>ক) বন</summary>

**ঠিক নয়।** বনে অনেক গাছ।

</details>
<details><summary>খ) চারা</summary>

**ঠিক।** চারায় পাতা কম।

</details>

</div>

## আরও গভীরে

গভীরের কথা।"""
SCRIPT = """# শুরু
## আন্দাজ
@guess "AUC কত"
> ভোট নিন।
## ফল
@output answer
> কারণ বলুন।
"""
CARD = "<p>কার্ডের মাথা।</p><p>কার্ডের পা।</p><table><tr><th>নাম</th><th colspan=2>ভর</th></tr><tr><td>ক</td><td></td><td>4</td></tr></table>"
GUIDE = "| অধ্যায় | মিনিট | প্রশ্ন |\n|---|---|---|\n| ১. গাছ | ৪০ | কেন গাছ? |\n"
EXERCISE = "# অনুশীলনী ১\n\nবাগানের গল্প।\n\n## ডেটা\n\n## কাজ ১. ডাল কাটুন (৪ নম্বর)"


def shows(name, data, source="show()"):
    output = v4.new_output("display_data", data)
    return v4.new_code_cell(source, metadata={"name": name}, outputs=[output])


def two_panels():
    """Black from 5% to 45% of the height, and from 55% to 95%."""
    image, png = Image.new("RGB", (743, 1000), "white"), BytesIO()
    for top in (50, 550):
        image.paste("black", (20, top, 720, top + 400))
    image.save(png, "PNG")
    return {"image/png": b64encode(png.getvalue()).decode()}


def movable():
    rows = [(depth, kind, 11 * depth + len(kind)) for depth in (1, 2, 3) for kind in ("a", "bb")]
    table = pd.DataFrame(rows, columns=["depth", "kind", "gain"])
    controls = [Slider(table, "depth", "গভীরতা"), Choice(table, "kind", "ধরন")]
    bar = rows_at(table, *controls).mark_bar().encode(alt.X("gain"))
    figure = Explorable(bar, bar, controls=controls, readout=(table, "লাভ {gain}।"))
    return figure._repr_mimebundle_()


def lesson_cells():
    scores = pd.DataFrame({"auc": [0.763, 0.812], "rows": [40, 90]}, index=["logistic", "forest"])
    nested = pd.concat({"x": scores, "y": scores + 1}).rename_axis(["shop", "model"])
    return [
        v4.new_markdown_cell(OPENING),
        shows("scores", {"text/html": scores.to_html()}, CODE),
        shows("nested", {"text/html": nested.to_html()}),
        shows("card", {"text/html": CARD}, f"HTML({CARD!r})"),
        shows("panels", two_panels()),
        shows("movable", movable()),
        v4.new_markdown_cell(GUESS),
        shows("answer", {"text/plain": "AUC 0.947\nসারি 250"}, "reveal()"),
        v4.new_markdown_cell(CLOSING),
    ]


class Course:
    script, notebook = "instructor/slides/01_trees.md", "notebooks/01_trees.ipynb"
    first_line = SCRIPT.count("\n") + 1  # of a slide that a test adds

    def __init__(self, root):
        self.root, self.page = root, root / SLIDES / "01_trees.html"
        exercise = v4.new_notebook(cells=[v4.new_markdown_cell(EXERCISE)])
        self.write("_toc.yml", "root: a\nparts: [{chapters: [{file: notebooks/01_trees}]}]")
        self.write(self.notebook, nbformat.writes(v4.new_notebook(cells=lesson_cells())))
        self.write("notebooks/exercises/01_trees.ipynb", nbformat.writes(exercise))
        self.write("instructor/guide.md", GUIDE)
        self.write(self.script, SCRIPT)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def add(self, body, headline="শিরোনাম", notes="বলুন।"):
        self.write(self.script, f"{SCRIPT}## {headline}\n{body}\n> {notes}\n")

    def faults(self):
        return [(fault.line, fault.message) for fault in deck_faults(self.root)]

    def build(self):
        return build(self.root, [])[0]

    def last_slide(self):
        self.build()
        return BeautifulSoup(self.page.read_text(encoding="utf-8"), "html.parser")("section")[-1]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "আমার কোর্স")
