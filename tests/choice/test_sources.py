"""The same cells give the same decision from a file, pandas or polars."""

import tempfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bazar_churn import read_table
from tests.choice.samples import choose, found, line, yes_no

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("linear_only")]
BENGALI = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")
WRITERS = {
    "plain": lambda x: f"{x:.2f}",
    "taka": lambda x: f"৳{abs(x) * 2000:,.0f}".translate(BENGALI),
    "percent": lambda x: f"{abs(x):.0%}",
    "coded blank": lambda x: "-999" if x < -1.5 else f"{28 + 3 * x:.1f}",
    "question mark": lambda x: "?" if x > 1.5 else f"{x:.3f}",
    "spelt two ways": lambda x: "Dhaka" if x > 0 else "DHAKA " if x > -0.3 else "Feni",
    "boolean": lambda x: "" if abs(x) < 0.1 else str(x > 0).upper(),
    "code": lambda x: f"0{12 + (x > 0)}",
}
ANSWERS = [("Yes", "no"), ("1", "0"), ("TRUE", "FALSE"), ("হ্যাঁ", "না")]


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 1000), st.permutations(list(WRITERS)), st.sampled_from(ANSWERS))
def test_a_file_pandas_and_polars_agree(seed, writers, answers):
    numbers = line(150, seed)
    cells = pd.DataFrame(
        {name: numbers[f"x{k}"].map(WRITERS[name]) for k, name in enumerate(writers[:4])}
    )
    cells["y"] = np.where(numbers["y"] > 0, *answers)
    cells.loc[seed % 150, "y"] = "?"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        cells.to_csv(path, index=False)
        sources = [path, cells, read_table(path), pl.DataFrame(cells.to_dict("list"))]
        first, *others = [choose(source) for source in sources]
        for decision, source in zip(others, sources[1:], strict=True):
            pd.testing.assert_frame_equal(decision.comparison.scores, first.comparison.scores)
            assert (decision.findings, decision.pos_label) == (first.findings, first.pos_label)
            pd.testing.assert_frame_equal(decision.predict(path), first.predict(source))


def test_a_code_for_missing_is_named_and_blank_in_new_rows_too(rng):
    heat = rng.normal(28, 3, 600)
    coded = np.where(rng.random(600) < 0.05, -999, heat.round(1))
    decision = choose(pd.DataFrame({"heat": coded, "y": heat + rng.normal(0, 1.3, 600)}))
    assert found(decision)["missing_code"].values == (-999,) and decision.test_score > 0.7
    assert decision.model.predict({"heat": -999}) == decision.model.predict({"heat": None})


def test_decimals_from_a_database_are_numbers():
    table = line().round(3)
    exact = table.map(lambda value: Decimal(str(value)))
    assert choose(exact).test_score == choose(table).test_score


def test_names_in_options_are_normalised_as_names_in_the_file_are(tmp_path):
    typed = {"y": "বিদা\u09df", "x3": "আ\u09df  (টাকা) "}
    yes_no().rename(columns=typed).to_csv(tmp_path / "table.csv", index=False)
    decision = choose(tmp_path / "table.csv", target=typed["y"], drop=typed["x3"])
    assert decision.columns == ["x0", "x1", "x2"]


def test_a_file_s_title_and_total_are_counted(tmp_path):
    rows = line().round(2).assign(branch="Feni")[["branch", "x0", "x1", "y"]]
    total = f"Total,{rows['x0'].sum():.2f},{rows['x1'].sum():.2f},{rows['y'].sum():.2f}\n"
    (tmp_path / "table.csv").write_text(
        "Sales\n\n" + rows.to_csv(index=False, lineterminator="\n") + total
    )
    assert found(choose(tmp_path / "table.csv"))["not_data"].count == 2
