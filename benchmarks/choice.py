"""Measure `choose_model`: ``python -m benchmarks.choice rivals|noise|doubts|picks|large``.

Each prints a Markdown table. ``--help`` lists the options that make a run shorter.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from bazar_churn import Decision, choose_model
from benchmarks.choice_rivals import RIVALS, contest
from benchmarks.made_tables import NOISE, churn_table, linear_table
from benchmarks.real_tables import DEVELOPED_ON, REAL_TABLES, UNSEEN

Lines = Iterator[dict[str, object]]
LEAVES_A_COLUMN_OUT = ("leak", "identifier")


def _decisions(jobs: list[tuple[pd.DataFrame, str]], options: argparse.Namespace) -> list[Decision]:
    return Parallel(options.jobs)(delayed(choose_model)(*job, n_jobs=1) for job in jobs)


def _by_rival(name: str, runs: pd.DataFrame) -> dict[str, object]:
    means = runs.groupby("rival")[["score", "cpu_s"]].mean()
    cells = {r: f"{means.at[r, 'score']:.3f} in {means.at[r, 'cpu_s']:.1f} s" for r in RIVALS}
    return {"table": name, **cells}


def rivals(options: argparse.Namespace) -> Lines:
    specs = REAL_TABLES[: options.tables]
    jobs = (delayed(contest)(spec, seed) for spec in specs for seed in range(options.seeds))
    runs = pd.DataFrame([run for runs in Parallel(options.jobs, verbose=1)(jobs) for run in runs])
    for spec in specs:
        yield _by_rival(f"`{spec.name}`", runs[runs["table"] == spec.name])
    for name, part in {"developed on": DEVELOPED_ON, "unseen": UNSEEN, "all": specs}.items():
        if len(these := runs[runs["table"].isin([spec.name for spec in part])]):
            yield _by_rival(f"**mean, {name}**", these)
    scores = runs.pivot_table("score", "table", "rival")
    leads = scores.rsub(scores["ours"], axis=0)[list(RIVALS)]
    errors = leads.std() / np.sqrt(len(leads))
    yield {"table": "our lead ± SE"} | {
        r: f"{leads[r].mean():+.4f} ± {errors[r]:.4f}" for r in RIVALS
    }
    yield {"table": "tables that we lose"} | {r: int((leads[r] < 0).sum()) for r in RIVALS}
    flattery = (runs["cv_score"] - runs["score"]).groupby(runs["rival"]).mean()
    yield {"table": "CV score − hold-out"} | {r: f"{flattery[r]:+.4f}" for r in RIVALS[:2]}


def noise(options: argparse.Namespace) -> Lines:
    sizes = [options.rows] if options.rows else [200, 500, 1000]
    for name, make in NOISE.items():
        seeds = range(options.tables or 48)
        made = _decisions([(make(seed, sizes[seed % len(sizes)]), "y") for seed in seeds], options)
        verdicts = Counter(decision.verdict for decision in made)
        kinds = ("beats_dummy", "nothing_beats_dummy", "too_few_rows")
        yield {"noise": name, "tables": len(made)} | {f"`{kind}`": verdicts[kind] for kind in kinds}


def doubts(options: argparse.Namespace) -> Lines:
    """Give each table as published, with no option, and list all that was dropped or asked."""
    specs = REAL_TABLES[: options.tables]
    made = _decisions([(spec.as_published(), spec.target) for spec in specs], options)
    for spec, decision in zip(specs, made, strict=True):
        out = [n for f in decision.findings if f.code in LEAVES_A_COLUMN_OUT for n in f.columns]
        due = ["rownames", spec.group, *spec.not_features]
        yield {
            "table": f"`{spec.name}`",
            "honest columns dropped": ", ".join(name for name in out if name not in due),
            "known leaks and IDs kept": ", ".join(
                n for n in spec.not_features if n in decision.columns
            ),
            "questions": "; ".join(
                f"{f.code} {f.columns}" for f in decision.findings if f.question
            ),
        }


def picks(options: argparse.Namespace) -> Lines:
    seeds, rows = range(options.tables or 10), options.rows or 1000
    cases = {
        "`make_churn(16000)`": [churn_table(16_000)],
        f"linear rule, two classes, {rows:,} rows": [linear_table(s, rows, True) for s in seeds],
        f"linear rule, regression, {rows:,} rows": [linear_table(s, rows, False) for s in seeds],
    }
    for name, tables in cases.items():
        counts = Counter(made.family for made in _decisions([(t, "y") for t in tables], options))
        picked = ", ".join(
            f"{family} in {n} of {len(tables)}" for family, n in counts.most_common()
        )
        yield {"table": name, "pick": picked}


def large(options: argparse.Namespace) -> Lines:
    rows = options.rows or 500_000
    for size in (rows // 100, rows):
        decision = choose_model(churn_table(size), "y", n_jobs=options.jobs)
        counts = {finding.code: finding.count for finding in decision.findings}
        n_train, (low, high) = len(decision.train_rows), decision.test_interval
        yield {
            "rows": f"{size:,}",
            "seconds": f"{decision.elapsed:.0f}",
            "rows compared on": f"{counts.get('sampled', n_train):,}",
            "rows fitted on": f"{counts.get('sampled_fit', n_train):,}",
            "pick": decision.family,
            "test ROC AUC (95% interval)": f"{decision.test_score:.3f} ({low:.3f} to {high:.3f})",
        }


def main() -> None:
    benchmarks = {work.__name__: work for work in (rivals, noise, doubts, picks, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--tables", type=int, help="how many tables of each kind")
    parser.add_argument("--rows", type=int, help="rows in a generated table")
    parser.add_argument("--seeds", type=int, default=3, help="hold-outs of each real table")
    parser.add_argument("--jobs", type=int, default=-1, help="cores to use")
    options = parser.parse_args()
    for number, line in enumerate(benchmarks[options.benchmark](options)):
        if number == 0:
            print("| " + " | ".join(line) + " |\n" + "|---" * len(line) + "|")
        print("| " + " | ".join(map(str, line.values())) + " |", flush=True)


if __name__ == "__main__":
    main()
