"""Put each movable figure on its page: a still, its controls, and a script that is fetched later."""

import hashlib
import json
import re
from html import escape
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from tools.explorables import VEGA_LITE, Spec, controls_of, rows_of, steps_named
from tools.prose_check import alt_text

from . import vega
from .figures import add_caption

logger = logging.getLogger(__name__)

RUNTIME = "_static/vega/vega.js"
# A 360 px phone gives a figure 328 px, so a wider one shrinks its 13 px labels below 12 px.
MOST_WIDTH = 355
# With its read-out and controls, a taller one would not fit that phone's screen.
MOST_HEIGHT = 460


def mark_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    """myst-nb would drop a Vega-Lite output. As HTML it reaches `finish_explorables`."""
    if Path(app.env.doc2path(docname)).suffix != ".ipynb" or VEGA_LITE not in source[0]:
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        alt = alt_text(cell)
        for output in cell.get("outputs", []):
            if spec := output.get("data", {}).get(VEGA_LITE):
                marker = f'<div data-spec="{escape(json.dumps(spec))}" title="{escape(alt)}"></div>'
                output.data = {"text/html": marker}
    source[0] = nbformat.writes(notebook)


def sentence_of(row: dict[str, str]) -> str:
    return " ".join(row["text"].split())


def publish(spec: Spec, site: Path) -> tuple[str, int, int]:
    """Write a figure's still and script. Give their name and the still's size."""
    name = f"_images/{hashlib.sha256(json.dumps(spec).encode()).hexdigest()[:16]}"
    still = vega.still(spec)
    figure = {
        "spec": vega.compiled(spec),
        "controls": [
            {"signal": f"{c['column']}_step", "label": c["label"], "texts": c["texts"]}
            for c in controls_of(spec)
        ],
        "readouts": list(map(sentence_of, spec["datasets"]["readout"])),
    }
    # A script, because a page opened from a folder may not fetch JSON.
    content = json.dumps(figure, ensure_ascii=False, separators=(",", ":"))
    script = f"document.currentScript.figure = {content};\n"
    files = {f"{name}.svg": still.svg, f"{name}.js": script}
    for file, text in files.items():
        (site / file).parent.mkdir(exist_ok=True)
        (site / file).write_text(text, encoding="utf-8")
    return name, still.width, still.height


def opening_state(spec: Spec) -> dict[str, object]:
    """What explorable.html shows around the still, before anything has moved."""
    (start,) = rows_of(spec, spec["vconcat"][-1], steps_named(spec, None) or [])
    return {
        "controls": controls_of(spec),
        "setting": start["setting"],
        "readout": sentence_of(start),
        "longest": max(map(sentence_of, spec["datasets"]["readout"]), key=len),
    }


def finish_explorables(app: Sphinx, docname: str, body: BeautifulSoup) -> bool:
    """Replace the markers of `mark_outputs`, and say whether there were any."""
    markers = body.select("div[data-spec]")
    for number, marker in enumerate(markers):
        spec, alt = json.loads(str(marker["data-spec"])), str(marker["title"])
        name, width, height = publish(spec, Path(app.outdir))
        if not re.search("[\u0980-\u09ff]", alt):
            logger.warning("a figure has no Bengali alt text", location=docname)
        if width > MOST_WIDTH or height > MOST_HEIGHT:
            message = "a movable figure is %d by %d px, and a phone holds %d by %d"
            logger.warning(message, width, height, MOST_WIDTH, MOST_HEIGHT, location=docname)
        context = opening_state(spec) | {
            "group": f"explorable-{number}",
            "files": relative_uri(docname, name),
            "runtime": relative_uri(docname, RUNTIME),
            "still": {"alt": alt, "width": width, "height": height},
        }
        html = app.builder.templates.render("explorable.html", context)
        box = BeautifulSoup(html, "html.parser").select(".explorable")[0]
        marker.find_parents(class_="cell")[0].insert_after(box)
        marker.find_parents(class_="output")[0].decompose()
        add_caption(docname, body, box)
    return bool(markers)


def setup(app: Sphinx) -> None:
    # After `solutions` has read the notebook.
    app.connect("source-read", mark_outputs, priority=600)
