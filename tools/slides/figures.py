"""Pull a movable figure, and lay its panels out for a wide screen instead of a phone."""

import json
from copy import deepcopy
from pathlib import Path

from bs4 import BeautifulSoup

from book.extension.explorables import opening_state, publish
from tools.explorables import Spec, controls_of, specs_in, steps_named
from tools.prose_check import alt_text, evidence_at
from tools.slides.markup import TEMPLATES, add_class, drawn, with_endings_kept
from tools.slides.material import Material, Piece, Unusable, listed

# In the figure's own pixels, of which a slide makes about 1.7.
TALL_COLUMN, SHORT_COLUMN, AXES = 245, 185, 55
MOST_WIDENING, MOST_HEIGHTENING = 1.5, 2.4


def checked_setting(spec: Spec, at: str) -> list[int]:
    if (steps := steps_named(spec, at or None)) is None:
        values = "; ".join(f"{c['column']}: {c['values']}" for c in controls_of(spec))
        raise Unusable(f'at="{at}" এই ছবির কোনো সেটিং নয়। ছবিতে আছে {values}')
    return steps


def _start_at(spec: Spec, steps: list[int]) -> None:
    signals = {param["name"]: param for param in spec["params"]}
    for control, step in zip(controls_of(spec), steps, strict=True):
        control["start"] = signals[f"{control['column']}_step"]["value"] = step


def _column(panels: list[Spec], resolve: Spec, height: int, widening: float) -> Spec:
    room = height - AXES * (len(panels) - 1)
    heightening = min(MOST_HEIGHTENING, room / sum(panel["height"] for panel in panels))
    for panel in panels:
        # A square is a map, on which distances must stay true.
        across = heightening if panel["width"] == panel["height"] else widening
        panel.update(width=panel["width"] * across, height=panel["height"] * heightening)
    return {"vconcat": panels, "resolve": resolve}


def _arranged(spec: Spec, chosen: list[str], stack: bool) -> tuple[Spec, str]:
    """Give the figure with its panels rearranged, and the name of the layout."""
    *panels, readout = spec["vconcat"]
    numbered = {str(number): panel for number, panel in enumerate(panels, start=1)}
    if not set(chosen) <= set(numbered):
        raise Unusable(f"panels-এ লিখুন এগুলো থেকে: {' | '.join(numbered)}")
    panels, resolve = [numbered[number] for number in chosen] or panels, spec["resolve"]
    if stack or len(panels) == 1:
        column = _column(panels, resolve, TALL_COLUMN, MOST_WIDENING)
        return spec | {"vconcat": [column, readout]}, "tall"
    columns = [_column(part, resolve, SHORT_COLUMN, 1) for part in (panels[:1], panels[1:])]
    row = {"hconcat": columns, "resolve": resolve, "spacing": 24}
    return spec | {"vconcat": [row, readout]}, "wide"


def figure(
    lesson: Material, where: str, *, at: str = "", panels: str = "", stack: bool = False
) -> Piece:
    """Give a marker for `draw_figures`, since checking a deck needs no drawing."""
    block = lesson.find(where, "figure")
    spec = deepcopy(specs_in(block.cell)[0])
    _start_at(spec, checked_setting(spec, at))
    evidence = evidence_at(spec, None)
    arranged, layout = _arranged(spec, listed(panels), stack)
    html = drawn("figure", json.dumps(arranged), alt_text(block.cell), layout)
    return Piece(html, block, (evidence,))


def draw_figures(page: BeautifulSoup, folder: Path) -> None:
    for number, marker in enumerate(page.select("div[data-spec]")):
        spec = json.loads(str(marker["data-spec"]))
        for row in spec["datasets"]["readout"]:
            row["text"] = with_endings_kept(row["text"])
        name, width, height = publish(spec, folder)
        html = TEMPLATES.get_template("explorable.html").render(
            opening_state(spec),
            group=f"explorable-{number}",
            files=name,
            runtime="static/vega/vega.js",
            still={"alt": marker["title"], "width": width, "height": height},
        )
        box = BeautifulSoup(html, "html.parser").select(".explorable")[0]
        add_class(box, str(marker["data-layout"]))
        box["data-prevent-swipe"] = ""
        del box.select("img")[0]["loading"]  # or a slide never visited would print blank
        marker.replace_with(box)
