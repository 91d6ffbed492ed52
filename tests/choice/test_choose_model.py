"""The whole protocol on an awkward table, its report, and bad input."""

import pickle
import subprocess
import sys
import unicodedata
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics
from sklearn.base import clone

from bazar_churn import brier_skill_score, parallel
from bazar_churn.choice import Finding, NewRowsWarning, protocol
from bazar_churn.choice.findings import WORDINGS
from tests.choice.samples import choose, found, line, text_of, yes_no
from tools import ROOT

pytestmark = pytest.mark.filterwarnings("error")
HOSTILE = "<img src=x onerror=alert(1)> $a$ {b} `c` {{ 7 * 7 }}"


@pytest.fixture(scope="module")
def messy():
    rng, n = np.random.default_rng(1), 900
    table = yes_no(n)
    left = table["y"] == "Yes"
    table = table.assign(
        name=[f"SECRET-{number}" for number in range(n)],
        village=[f"SECRET-{number % 300}" for number in rng.permutation(n)],
        city=pd.array(rng.choice(["SECRET-A", "SECRET-B", None], n), dtype="string"),
        once=["SECRET-once", *["usual"] * (n - 1)],
        visits=pd.array(rng.choice([1, 2, 3, None], n), dtype="Int64"),
        member=pd.array(rng.choice([True, False, None], n), dtype="boolean"),
        mixed=rng.choice(np.array([7, "7", "x"], dtype=object), n),
        ratio=np.where(rng.random(n) < 0.05, np.inf, rng.random(n)),
        nothing=np.nan,
        cancelled=pd.Series(pd.date_range("2024-01-01", periods=n)).where(left),
        notes=0.5,
        **{HOSTILE: left * 2.0},
    )
    table.loc[5:11, "y"] = None
    return table.set_axis(np.zeros(n, dtype=int))  # an index that locates nothing


@pytest.fixture(scope="module")
def decision(messy):
    return choose(messy, drop="notes")


def test_every_row_and_column_is_accounted_for(messy, decision):
    assert {code: finding.columns for code, finding in found(decision).items()} == {
        "leak": [HOSTILE, "cancelled"],
        "identifier": ["name"],
        "date": ["cancelled"],
        "missing_target": ["y"],
        "dropped": ["notes"],
        "empty": ["nothing"],
        "many_categories": ["village"],
        "infinite": ["ratio"],
        "blanks": ["city", "visits", "member", "ratio"],
    }
    unused = set(messy) - set(decision.columns)
    assert unused == {"y", HOSTILE, "cancelled", "name", "notes", "nothing"}
    rows = sorted([*decision.train_rows, *decision.test_rows])
    assert rows == np.flatnonzero(messy["y"].notna()).tolist()
    assert found(decision)["missing_target"].count == 7


def test_the_test_scores_are_the_models_own(messy, decision):
    train, test = messy.iloc[decision.train_rows], messy.iloc[decision.test_rows]
    forecast = decision.model.predict_proba(test)[:, 1]
    bss = brier_skill_score(test["y"], forecast, base_rate=(train["y"] == "Yes").mean())
    assert (decision.metric, decision.pos_label) == ("roc_auc", "Yes")
    assert decision.test_score == pytest.approx(metrics.roc_auc_score(test["y"], forecast))
    assert decision.test_bss == pytest.approx(bss)
    assert decision.test_interval.low < decision.test_score < decision.test_interval.high < 0.95
    refitted = clone(decision.model).fit(train, train["y"])
    assert refitted.predict_proba(test)[:, 1] == pytest.approx(forecast)


def test_the_model_takes_awkward_new_rows(messy, decision):
    model = pickle.loads(pickle.dumps(decision)).model
    new = messy[decision.columns].head(30)
    expected = decision.model.predict_proba(new)
    assert model.predict_proba(new[new.columns[::-1]]) == pytest.approx(expected)
    for row in (new.iloc[[3]], new.iloc[3], new.iloc[3].to_dict()):
        assert model.predict_proba(row) == pytest.approx(expected[[3]])
    for changes in ({"city": "unseen"}, {"city": np.nan, "x0": None, "x1": pd.NA, "x2": ""}):
        with pytest.warns(NewRowsWarning):
            assert set(model.predict(new.assign(**changes))) <= {"Yes", "No"}
    sevens = [model.predict_proba(new.head(2).assign(mixed=seven)) for seven in (7.0, "7")]
    np.testing.assert_array_equal(*sevens)
    with pytest.raises(ValueError, match="x0"):
        model.predict(new.drop(columns="x0"))
    with pytest.raises(ValueError, match="x1"):
        model.predict(new.assign(x1="many"))


def test_the_report_is_one_safe_page(decision, tmp_path):
    shown = decision._repr_html_()
    decision.to_html(tmp_path / "report.html")
    assert shown in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "SECRET" not in shown + repr(decision)
    assert len(shown.encode()) < 25_000 and unicodedata.is_normalized("NFC", shown)
    page = BeautifulSoup(shown, "html.parser")
    assert not page.select("[src], [href]")
    assert HOSTILE in page.select_one(".question").get_text()
    assert all(".bazar-report" in rule.split("{")[0] for rule in page.style.string.split("}")[:-1])


def test_the_report_gives_the_verdict_then_the_questions_then_the_next_step(decision):
    text, pairs = text_of(decision), str(round(100 * decision.test_score))
    plainly = pairs.translate(str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")) + " বার"
    order = [plainly, HOSTILE, "x0", "এরপর কী করবেন", "95% interval"]
    assert sorted(order, key=text.index) == order
    assert all(finding.message.replace("`", "") in text for finding in decision.findings)


def test_a_class_s_name_stays_text_in_the_report(linear_only):
    table = line(300)
    table["y"] = np.where(table["y"] > 0, "<b>high", "low")
    table.loc[:1, "y"] = HOSTILE
    assert not BeautifulSoup(choose(table)._repr_html_(), "html.parser").select("img")


def test_writing_the_report_loads_no_plotting_library(decision, tmp_path):
    (tmp_path / "decision").write_bytes(pickle.dumps(decision))
    program = (
        "import pickle, sys; pickle.load(open('decision', 'rb')).to_html('report.html');"
        "sys.exit('matplotlib.pyplot' in sys.modules or 'tkinter' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_only_marked_text_changes_with_the_clock(decision):
    slower = replace(decision.comparison, costs=decision.comparison.costs * 50)
    pages = [decision, replace(decision, comparison=slower, elapsed=999, versions="other")]
    pages = [BeautifulSoup(page._repr_html_(), "html.parser") for page in pages]
    for element in (element for page in pages for element in page.select(".varies")):
        element.clear()
    assert pages[0].get_text() == pages[1].get_text()


def test_every_finding_names_a_chapter_and_links_to_it_if_the_book_has_an_address(
    decision, tmp_path
):
    every = replace(decision, findings=[Finding(code, ["x0"], 1, (0.5, 0.9)) for code in WORDINGS])
    assert text_of(every).count("অধ্যায়") > len(WORDINGS) and "{" not in repr(every)
    every.to_html(tmp_path / "report.html", book_url="https://example.org/book/")
    links = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")("a")
    pages = {link["href"].removeprefix("https://example.org/book/") for link in links}
    assert len(links) > len(WORDINGS)
    assert all((ROOT / page).with_suffix(".ipynb").is_file() for page in pages)
    with pytest.raises(ValueError, match="book_url"):
        every.to_html(tmp_path / "report.html", book_url="javascript:alert(1)")


def test_keep_overrules_a_check_and_the_report_says_so(linear_only):
    table = yes_no().assign(day=pd.date_range("2024-01-01", periods=200), id=range(200))
    table["score"] = (table["y"] == "Yes") * 5.0
    decision = choose(table, keep=["score", "day", "id"])
    assert {"score", "day", "id"} <= set(decision.columns)
    assert [finding.code for finding in decision.findings] == ["kept_leak", "too_good"]
    assert decision.model.predict(table.assign(day="2024-07-30")).tolist() == table["y"].tolist()


def test_it_runs_where_there_are_no_processes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(parallel, "Parallel", None)
    assert choose(line(4000), n_jobs=-1).verdict == "beats_dummy"


def test_a_large_table_is_sampled_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(protocol, "SAMPLE_ROWS", (600, 600))
    decision = choose(line(5000), candidates=None, seconds=0.01)
    assert (found(decision)["sampled"].count, found(decision)["sampled_fit"].count) == (600, 3000)
    assert "skipped" in found(decision) and "kNN" not in decision.comparison.scores
    assert decision.comparison.n_train == 480 and len(decision.test_rows) == 1000


def test_numbered_columns_and_a_stated_task(linear_only):
    table = line().set_axis(range(5), axis=1)
    table[4] = table[4].round().clip(-2, 2)
    assert choose(table, target=4).task == "classification"
    assert choose(table, target=4, task="regression", drop=0).columns == [1, 2, 3]


def test_one_progress_bar_and_no_other_output(linear_only, monkeypatch, capsys):
    made, original = [], parallel.ProgressBar.__init__
    monkeypatch.setattr(parallel.ProgressBar, "__init__", lambda *a: made.append(original(*a)))
    choose(yes_no())
    assert len(made) == 1 and capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (yes_no().rename(columns={"y": "churned"}), {"target": "Churn"}, "'churned' বোঝাতে"),
        (yes_no(), {"drop": ["x11"]}, "drop='x11'.*'x1'"),
        (yes_no(), {"target": "বিদায়"}, "আছে: 'x0', 'x1', 'x2', 'x3', 'y'"),
        (yes_no(), {"group": "y"}, "target আর group"),
        (yes_no(), {"drop": "x0", "keep": "x0"}, "drop আর keep"),
        (yes_no(), {"group": yes_no()["x0"]}, "group-এ একটি কলামের নাম"),
        (yes_no().rename(columns={"x1": "x0"}), {}, "'x0' নামে একাধিক"),
        (yes_no().assign(y=[1] * 2 + [0] * 198), {}, "class '1'-এর সারি মাত্র 2টি"),
        (yes_no(10).assign(y=[*"aaaaaaabbc"]), {}, "class 'c'-এর সারি মাত্র 1টি"),
        (yes_no(6), {}, "মাত্র 6টি"),
        (yes_no().head(0), {}, "কোনো সারি"),
        (yes_no().assign(y=None), {}, "মাত্র 0টি"),
        (yes_no().assign(y="Yes"), {}, "একই মান"),
        (yes_no()[["y"]], {}, "কলাম বাকি নেই"),
        (yes_no()[["y"]].assign(copy=yes_no()["y"]), {}, "'copy'.*keep"),
        (yes_no().assign(tags=[[1]] * 200), {}, "'tags'"),
        (yes_no().assign(shop="one"), {"group": "shop"}, "দল এখানে 1টি"),
        (yes_no().assign(day="Monday"), {"time": "day"}, "'day'.*তারিখ"),
        (yes_no().assign(day=2024), {"time": "day"}, "time"),
        (yes_no(), {"pos_label": "si"}, "pos_label='si'"),
        (yes_no(), {"task": "regression"}, "সংখ্যা লাগে"),
        (yes_no(), {"task": "binary"}, "task হতে হবে"),
        (yes_no(), {"scoring": "rocauc"}, "'roc_auc' বোঝাতে"),
        (yes_no(), {"scoring": "r2"}, "scoring='r2'"),
        (yes_no().assign(y=["Yes", "No", "No", "No"] * 50), {"scoring": "precision"}, "dummy-কেই"),
        (yes_no(), {"seconds": 5}, "দুটি একসঙ্গে নয়"),
        (yes_no(), {"seed": -1}, "seed"),
        (yes_no().to_numpy(), {}, "DataFrame"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_an_error_that_names_the_cause(table, options, cause):
    with pytest.raises(ValueError, match=cause):
        choose(table, **options)


def test_calls_from_several_threads_agree_and_leave_the_warning_filters_alone():
    before = list(warnings.filters)
    with ThreadPoolExecutor(3) as pool:
        scores = set(pool.map(lambda _: choose(yes_no(700)).test_score, range(3)))
    assert len(scores) == 1 and warnings.filters == before
