"""The check of outputs itself: it fails when it should, and only then."""

from copy import deepcopy

import pandas as pd
import pytest
from nbformat import v4

from tools import ROOT
from tools.output_check import differences
from tools.refresh_outputs import read
from tools.running import execute


def shows(output, source="result", tags=()):
    cell = v4.new_code_cell(source, outputs=[output], metadata={"tags": list(tags)})
    return v4.new_notebook(cells=[cell])


def table(tags=(), **columns):
    html = pd.DataFrame(columns, index=["forest"]).to_html()
    return shows(v4.new_output("display_data", {"text/html": html}), tags=tags)


def printed(text, **options):
    return shows(v4.new_output("stream", name="stdout", text=text), **options)


@pytest.fixture
def chapter():
    return read(ROOT / "notebooks" / "03_honest_comparison.ipynb")


def test_a_changed_score_in_a_stored_table_fails_and_shows_cell_and_values(chapter):
    edited = deepcopy(chapter)
    cell = next(cell for cell in edited.cells if cell.source.startswith("result = compare"))
    data = cell.outputs[0].data
    data["text/html"] = data["text/html"].replace("0.767", "0.771")
    [message] = differences(edited, chapter)
    assert "result = compare" in message
    assert "forest mean: stored '0.771', now '0.767'" in message


@pytest.mark.parametrize(
    ("fresh", "fails"),
    [
        ({"mean": 0.767, "fit_s": 9.9, "size_kb": 410.0}, False),
        ({"mean": 0.768, "fit_s": 0.1, "size_kb": 400.0}, True),
        ({"mean": float("nan"), "fit_s": 0.1, "size_kb": 400.0}, True),
        ({"mean": 0.765, "fit_s": 0.1, "size_kb": 800.0}, True),
        ({"mean": 0.765, "fit_s": 0.1}, True),
    ],
)
def test_only_timings_are_masked_in_a_table(fresh, fails):
    assert bool(differences(table(mean=0.765, fit_s=0.1, size_kb=400.0), table(**fresh))) == fails


def test_only_timings_are_masked_in_printed_text():
    stored = printed("AUC 0.765 in 1.2 s, 20 settings")
    assert not differences(stored, printed("AUC 0.766 in 31.0 s, 20 settings"))
    assert differences(stored, printed("AUC 0.775 in 1.2 s, 20 settings"))
    assert differences(stored, printed("AUC 0.765 in 1.2 s, 21 settings"))


def test_a_timed_cell_keeps_its_shape_but_not_its_numbers():
    stored = table(["timed"], mean=0.765)
    assert not differences(stored, table(["timed"], mean=0.8))
    assert differences(stored, table(["timed"], mean=float("nan")))


def test_a_warning_in_a_real_run_fails_even_if_it_is_stored():
    notebook = v4.new_notebook(cells=[v4.new_code_cell("import warnings; warnings.warn('old')")])
    ran = execute(notebook)
    assert "UserWarning: old" in differences(ran, ran)[0]
