"""The chapters in a real JupyterLab, started as `make lab` starts it, in both themes."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import pytest
from nbformat import v4
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tests.book.sample_figures import cell_showing, rows_figure
from tools import ROOT
from tools.dressing import COVER
from tools.editing.files import read_notebook
from tools.editing.link_check import LINK
from tools.editing.markup_check import without_code
from tools.editing.sources import KERNEL

NOTEBOOKS = ROOT / "notebooks"
PATIENCE_MS = 90_000
# WCAG's ratio, of each element's text on all the backgrounds beneath it.
CONTRASTS = """elements => {
    const paint = (under, css) => {
        const [red, green, blue, alpha = 1] = css.match(/[\\d.]+/g).map(Number);
        return [red, green, blue].map((top, n) => top * alpha + under[n] * (1 - alpha));
    };
    const ground = node =>
        node ? paint(ground(node.parentElement), getComputedStyle(node).backgroundColor) : [255, 255, 255];
    const linear = value => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    return elements.map(node => {
        const ratio = light(paint(ground(node), getComputedStyle(node).color)) / light(ground(node));
        return Math.max(ratio, 1 / ratio);
    });
}"""
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "apputils-extension/themes": {"adaptive-theme": True},
    # Otherwise only the cells on screen exist.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


@pytest.fixture(scope="module")
def lab_url(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    shutil.copytree(NOTEBOOKS, home / "notebooks")
    for plugin, settings in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    kinds = ("config", "data", "runtime")
    folders = {f"JUPYTER_{kind.upper()}_DIR": str(home / kind) for kind in kinds}
    write_trusted_figure(home)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--LabApp.news_url=None"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--LabApp.extension_manager=readonly"]
    command = [sys.executable, "-m", "jupyterlab", "notebooks", *options]
    with subprocess.Popen(command, cwd=home, env=os.environ | folders) as server:
        try:
            yield wait_for_address(server, home / "runtime")
        finally:
            server.terminate()


def write_trusted_figure(home):
    """JupyterLab draws a stored figure only in a notebook that the reader has run or trusted."""
    notebook = v4.new_notebook(cells=[cell_showing(rows_figure())], metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, home / "notebooks/00_moving.ipynb")
    (home / "data").mkdir()
    NotebookNotary(data_dir=str(home / "data")).sign(notebook)


def wait_for_address(server, runtime):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(StopIteration, ValueError):
            about = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            return f"{about['url']}lab/tree/{{}}?reset&token={about['token']}"
        time.sleep(0.2)
    pytest.fail("JupyterLab did not start")


@pytest.fixture(scope="module", params=["light", "dark"])
def lab(request, browser, lab_url):
    with browser.new_page(color_scheme=request.param) as page:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(lab_url.format("01_baselines.ipynb"))
        is_light = str(request.param == "light").lower()
        page.locator(f"body[data-jp-theme-light={is_light}] .quiz").first.wait_for()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        yield page


def in_front(lab, path):
    """Wait until the tab in front has a notebook whose path starts so, and give that notebook."""
    tab = lab.locator(f".lm-TabBar-tab.jp-mod-current[title*='Path: {path}']")
    return lab.locator(f"[id='{tab.get_attribute('data-id')}']")


def show(lab, name):
    lab.locator(".jp-DirListing-item", has_text=name).dblclick()
    notebook = in_front(lab, name)
    notebook.get_by_role("link", name="শব্দকোষ").nth(1).wait_for()
    return notebook


def test_nbdime_cannot_freeze_the_page(lab):
    """When its question to git fails, its extension asks again, more often each time."""
    buttons = in_front(lab, "01_baselines").locator(".jp-NotebookPanel-toolbar [data-command]")
    commands = buttons.evaluate_all("buttons => buttons.map(button => button.dataset.command)")
    assert commands and not [command for command in commands if command.startswith("nbdime")]


def test_boxes_and_steps_have_enough_contrast(lab):
    notebook = show(lab, "01_baselines")
    for kind in ("note", "tip", "warning"):
        expect(notebook.locator(f".{kind}").first).to_have_css("border-left-width", "4px")
    ratios = notebook.locator(":is(.admonition, .flow) :is(p, li, a, code)").evaluate_all(CONTRASTS)
    assert min(ratios) >= 4.5


def test_a_guess_comes_before_its_answer(lab):
    notebook = show(lab, "01_baselines")
    answer = re.compile("73\\.2%|৭৩\\.২%")
    assert not answer.search(notebook.inner_text())
    notebook.locator(".jp-OutputPlaceholder").get_by_text(COVER).first.click()
    expect(notebook.locator(".jp-OutputArea pre", has_text="73.2%")).to_be_visible()
    notebook.locator("details.answer > summary").first.click()
    expect(notebook.locator("p", has_text="৭৩.২%")).to_be_visible()


def test_a_movable_figure_follows_its_controls(lab):
    lab.locator(".jp-DirListing-item", has_text="00_moving").dblclick()
    notebook = in_front(lab, "00_moving")
    notebook.get_by_role("slider").fill("0")
    notebook.get_by_role("radio").last.check()
    expect(notebook.locator(".vega-embed svg")).to_contain_text("forest পেল ০.৬৬০।")


def test_the_parts_of_a_diagram_stand_apart(lab):
    step = show(lab, "01_baselines").locator(".flow > li").first
    assert len(step.inner_text().splitlines()) == 2
    expect(step).to_have_css("border-top-style", "solid")
    branches = show(lab, "08_decision").locator(".decision li li").all_inner_texts()
    assert branches and all(" → " in branch for branch in branches)


@pytest.mark.parametrize(
    ("chapter", "target", "shown"),
    [
        ("01_baselines", "02_data_and_preparation.ipynb", "h1:has-text('২.')"),
        ("01_baselines", "exercises/01_baselines.ipynb", "h1:has-text('অনুশীলনী ১')"),
        ("01_baselines", "pages/glossary.ipynb", "strong:text-is('accuracy')"),
        ("01_baselines", "pages/prerequisites.ipynb", "h1:has-text('যা জানা দরকার')"),
        ("03_honest", "pages/sources.ipynb", "li a[href^='https://']"),
        ("08_decision", "pages/checklist_choosing.ipynb", ".checklist li"),
    ],
)
def test_each_kind_of_link_opens(lab, chapter, target, shown):
    show(lab, chapter).locator(f".jp-RenderedMarkdown a[href*='{target}']:visible").first.click()
    expect(in_front(lab, target).locator(shown).first).to_be_attached(timeout=PATIENCE_MS)


def test_a_page_leads_back_to_a_chapter(lab):
    show(lab, "01_baselines").get_by_role("link", name="শব্দকোষ").first.click()
    in_front(lab, "pages/glossary").get_by_role("link", name="অধ্যায় ৮", exact=True).first.click()
    expect(in_front(lab, "08_decision").locator("h1")).to_contain_text("৮.", timeout=PATIENCE_MS)


def test_no_link_leaves_the_folder_that_jupyterlab_serves():
    paths = [*NOTEBOOKS.glob("[0-9]*.ipynb"), *NOTEBOOKS.glob("[!.]*/*.ipynb")]
    targets = {
        (path.parent / address.partition("#")[0]).resolve()
        for path in paths
        for cell in read_notebook(path).cells
        if cell.cell_type == "markdown"
        for link in LINK.finditer(without_code(cell.source))
        if not (address := link[1] or link[2]).startswith(("http", "#"))
    }
    assert len(targets) > 20
    assert {t for t in targets if not (t.is_file() and t.is_relative_to(NOTEBOOKS))} == set()
