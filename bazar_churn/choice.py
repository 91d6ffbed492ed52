"""The whole protocol of chapter 8, on a learner's table (chapter 11)."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations
from numbers import Integral
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone, is_classifier
from sklearn.exceptions import ConvergenceWarning, UndefinedMetricWarning
from sklearn.pipeline import Pipeline

from bazar_churn import checks
from bazar_churn.checks import Finding
from bazar_churn.comparison import Comparison, compare
from bazar_churn.estimators import Columns, Recorded, Tuned, read_column
from bazar_churn.families import Task, infer_task, model_families
from bazar_churn.fitting import defined_score
from bazar_churn.folds import Split
from bazar_churn.preparation import MOST_CATEGORIES
from bazar_churn.report import Decision
from bazar_churn.scoring import Scorer, brier_skill_score, resolve_scoring
from bazar_churn.splitting import draw_splits, lock_test, sample_rows
from bazar_churn.stats import Interval
from bazar_churn.tables import read_table
from bazar_churn.tuning import check_budget
from bazar_churn.validation import as_labels

DEFAULT_CANDIDATES = 8
OUTER_FOLDS = 5
ROWS_WORTH_A_REPEAT = 500
FALSE_ALARM_RATE = 0.05
FEWEST_ROWS, FEWEST_OF_A_CLASS = 10, 4  # to run at all
ROWS_TO_TELL, ROWS_OF_A_CLASS_TO_TELL = 30, 10  # distinct training rows, to trust the outcome
RARE_SHARE = 0.1
# A large table is compared on a sample, which shrinks with its width and with `seconds`.
SAMPLE_ROWS, SAMPLE_CELLS, SAMPLE_ROWS_A_SECOND = (5_000, 20_000), 1_000_000, 1_000
SAMPLES_IN_A_FINAL_FIT = 5


def _names(table: pd.DataFrame, option: str, given: Any) -> list[Any]:
    """Give an option's column names as a list, or suggest the nearest to a misspelt one."""
    several = pd.api.types.is_list_like(given) and not (isinstance(given, tuple) and given in table)
    if several and option not in ("drop", "keep"):
        raise ValueError(f"{option}-এ একটি কলামের নাম দিন; পেয়েছি {type(given).__name__}।")
    names = list(given) if several else [] if given is None and option != "target" else [given]
    for name in names:
        if name not in table:
            spelt = {str(column).casefold(): column for column in table}
            nearest = spelt[get_close_matches(str(name).casefold(), spelt, n=1, cutoff=0)[0]]
            raise ValueError(f"{option}={name!r} নামে কোনো কলাম নেই। {nearest!r} বোঝাতে চেয়েছেন?")
    return names


def _open(table: Any) -> pd.DataFrame:
    if isinstance(table, str | PathLike):
        table = read_table(Path(table))
    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"table হতে হবে DataFrame বা ফাইলের path; পেয়েছি {type(table).__name__}।")
    if table.empty:
        raise ValueError("টেবিলে কোনো সারি বা কলাম নেই।")
    if len(repeated := table.columns[table.columns.duplicated()]):
        raise ValueError(f"'{repeated[0]}' নামে একাধিক কলাম আছে; প্রতিটির আলাদা নাম দিন।")
    return table.reset_index(drop=True).set_axis(table.columns.to_flat_index(), axis=1)


def _read_target(column: pd.Series, task: Task | None) -> tuple[NDArray, Task]:
    kind = checks.kind_of(column)
    if kind == "date" or column.dtype.kind == "m":
        raise ValueError(f"target '{column.name}'-এ তারিখ বা সময় আছে; আগে দিনের হিসাবে বদলান।")
    if len(column) < FEWEST_ROWS:
        raise ValueError(
            f"target আছে এমন সারি মাত্র {len(column)}টি; ভাগ করতেই অন্তত {FEWEST_ROWS}টি লাগে।"
        )
    y = as_labels(f"target '{column.name}'", column)
    if y.dtype == object:  # text, or such things as decimals and the intervals of `pd.cut`
        measured = kind == "number" and task != "classification"
        y = np.asarray(read_column(column, kind) if measured else column.astype(str))
    counts = pd.Series(y).value_counts()
    if len(counts) == 1:
        raise ValueError(f"target '{column.name}'-এর সব সারিতে একই মান; শিখতে অন্তত দুই রকম লাগে।")
    task = task or infer_task(y)
    if task == "classification" and counts.min() < FEWEST_OF_A_CLASS:
        raise ValueError(
            f"target '{column.name}'-এর class '{counts.idxmin()}'-এর সারি মাত্র {counts.min()}টি; test আর "
            f"fold-এ ভাগ করতে প্রতিটি class-এর অন্তত {FEWEST_OF_A_CLASS}টি লাগে। ছোট class জুড়ে দিন বা "
            "আরও সারি আনুন।"
            + (" target কোনো পরিমাণ হলে task='regression' দিন।" if kind == "number" else "")
        )
    if task == "classification" and y.dtype.kind == "f" and (y % 1).any():
        raise ValueError(
            f"target '{column.name}'-এ ভগ্নাংশ আছে; class হলে লেখায় বদলান, নইলে task='regression' দিন।"
        )
    return y, task


def _positive_class(y: NDArray, classify: bool, pos_label: Any) -> Any:
    classes = np.unique(pd.unique(y)).tolist() if classify else []
    if pos_label is None:
        return classes[1] if len(classes) == 2 else None
    if len(classes) != 2:
        raise ValueError("pos_label শুধু দুই class-এর target-এ চলে।")
    if pos_label not in classes:
        raise ValueError(f"pos_label={pos_label!r} target-এ নেই; আছে {classes}।")
    return classes[classes.index(pos_label)]


def _require_a_defined_metric(metric: str, scorer: Scorer, dummy: Any, X: Any, y: NDArray) -> None:
    try:
        defined_score(scorer, dummy.fit(X, y), X, y)
    except Exception as error:
        raise ValueError(
            f"এই target-এ scoring='{metric}' দিয়ে dummy-কেই মাপা যায় না, তাই তুলনাও হয় না। "
            f"অন্য metric দিন, বা scoring বাদ দিন। কারণ: {error}"
        ) from error


def _outer_splits(index: pd.Index, y: NDArray, classify: bool, seed: int) -> list[Split]:
    small = index.get_level_values("copy").nunique() < ROWS_WORTH_A_REPEAT
    splits = draw_splits(index, y, classify, folds=OUTER_FOLDS, seed=seed)
    if small and "time" not in index.names:
        splits += draw_splits(index, y, classify, folds=OUTER_FOLDS, seed=seed + 1)
    if len(splits) < 2:
        raise ValueError("time কলামে আলাদা সময় এত কম যে তুলনার জন্য দুটি fold-ও হয় না।")
    return splits


def _rarest(y: NDArray) -> int:
    return int(pd.Series(y).value_counts().min())


def _verdict(family: str, distinct: NDArray, classify: bool, folds: int) -> str:
    if len(distinct) < ROWS_TO_TELL or (classify and _rarest(distinct) < ROWS_OF_A_CLASS_TO_TELL):
        return "too_few_rows"
    if family != "dummy":
        return "beats_dummy"
    return "too_few_rows" if folds < OUTER_FOLDS else "nothing_beats_dummy"


def _sample_size(X: pd.DataFrame, seconds: float | None) -> int:
    categories = X.select_dtypes("category").nunique().clip(upper=MOST_CATEGORIES)
    width = X.shape[1] + categories.sum()
    affordable = min(SAMPLE_CELLS / width, (seconds or np.inf) * SAMPLE_ROWS_A_SECOND)
    return int(np.clip(affordable, *SAMPLE_ROWS))


def pick_family(comparison: Comparison, allowed: list[str]) -> str:
    """Give the first allowed family within one corrected standard error of the best of them.

    The dummy stays unless some family beats it in a one-sided test, Bonferroni-corrected.
    """
    gains = {name: comparison.test(name, "dummy") for name in allowed}
    ahead = [name for name in allowed if gains[name].difference > 1e-12]
    if not any(gains[name].pvalue / 2 < FALSE_ALARM_RATE / len(allowed) for name in ahead):
        return "dummy"
    best = max(ahead, key=lambda name: gains[name].difference)
    losses = {name: comparison.test(best, name) for name in ahead}
    return next(name for name, loss in losses.items() if loss.difference <= loss.standard_error)


def _with_interval(
    score: Callable[[NDArray[np.intp]], float], units: NDArray, strata: NDArray, seed: int
) -> tuple[float, Interval]:
    """Score the test rows, and resample their units for a 95% interval."""
    rows, rng = np.arange(len(units)), np.random.default_rng(seed)
    unit_of_row, distinct = pd.factorize(units if len(np.unique(units)) >= 5 else rows)
    scores = [score(rows)]
    for _ in range(int(np.clip(2_000_000 / len(rows), 100, 400))):
        times = np.bincount(
            rng.integers(len(distinct), size=len(distinct)), minlength=len(distinct)
        )
        resample = np.repeat(rows, times[unit_of_row])
        if np.bincount(strata[resample], minlength=strata.max() + 1).all():
            with suppress(ValueError, UndefinedMetricWarning):  # such as precision with no alarm
                scores.append(score(resample))
    return scores[0], Interval(*np.percentile(scores, [2.5, 97.5]).tolist())


def _open_test(
    model: Any,
    X: pd.DataFrame,
    y: NDArray,
    scorer: Scorer,
    base_rate: float | None,
    positive: Any,
    seed: int,
) -> dict[str, Any]:
    """Predict the test rows once, and give the fields of a `Decision` that come from them."""
    units, X = X.index.get_level_values("unit").to_numpy(), X.reset_index(drop=True)
    answers = Recorded(model, X)
    strata = pd.factorize(y)[0] if is_classifier(model) else np.zeros(len(y), dtype=int)
    try:
        score, interval = _with_interval(
            lambda rows: defined_score(scorer, answers, X.iloc[rows], y[rows]), units, strata, seed
        )
    except (ValueError, UndefinedMetricWarning) as error:
        raise ValueError(
            f"তালাবন্ধ test-এ metric-টির মান নেই; অন্য scoring দিন। কারণ: {error}"
        ) from error
    bss = bss_interval = None
    if positive is not None:
        happened, forecast = (
            y == positive,
            answers.probabilities[:, list(model.classes_).index(positive)].clip(0, 1),
        )
        bss, bss_interval = _with_interval(
            lambda rows: brier_skill_score(happened[rows], forecast[rows], base_rate=base_rate),
            units,
            strata,
            seed,
        )
    small = (
        len(np.unique(units)) < ROWS_TO_TELL or np.bincount(strata).min() < ROWS_OF_A_CLASS_TO_TELL
    )
    return {
        "test_score": score,
        "test_interval": interval,
        "test_bss": bss,
        "test_bss_interval": bss_interval,
        "test_is_small": bool(small),
    }


def choose_model(
    table: pd.DataFrame | str | Path,
    target: Any,
    *,
    task: Task | None = None,
    scoring: Any = None,
    pos_label: Any = None,
    group: Any = None,
    time: Any = None,
    drop: Any = (),
    keep: Any = (),
    extrapolate: bool = False,
    explain: bool = False,
    candidates: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    n_jobs: int | None = -1,
) -> Decision:
    """Check a table, compare the tuned families honestly, and pick one (chapter 11).

    It locks a fifth of the rows, compares the families on the rest by nested CV, picks the
    simplest within one corrected standard error of the best, and scores that one on the test.

    Parameters
    ----------
    table : DataFrame or path
        A path is read with `read_table`.
    target : str
        The column to predict.
    task : {"classification", "regression"}, optional
        By default inferred, as in `model_families`.
    scoring : str or scorer, optional
        As in `compare`: by default ROC AUC, or R² for regression.
    pos_label : label, optional
        The positive one of two classes; by default the later in sorted order.
    group, time : str, optional
        A column whose rows stay on one side of every split, and a column by which training
        rows come before scored ones. Neither is a feature unless it is in `keep`.
    drop : list of str, optional
        Columns to leave out.
    keep : list of str, optional
        Columns to use although they look like a leak, an identifier or a date.
    extrapolate, explain : bool
        Whether the model must predict outside the training range, or show its weights.
        Either limits the pick to the linear family; the report says what that costs.
    candidates : int, optional
        Settings that a family tries in each search; 8 if there is no other budget.
    seconds : float, optional
        Search time for each family, in place of `candidates`, shared equally between its
        searches (one an outer fold, and the final one). A search always finishes its first
        candidate. Checks, refits and scoring come on top.
    seed : int
        Seeds the splits, the samples and the candidates.
    n_jobs : int
        Number of cores; -1 means all.

    Returns
    -------
    Decision
        A notebook displays it as a one-page report.

    Examples
    --------
    >>> from bazar_churn import make_churn
    >>> X, y = make_churn(800)
    >>> decision = choose_model(X.assign(churn=y, refunded=y), "churn", candidates=1)
    >>> decision.findings[0]
    Finding(code='leak', columns=['refunded'], count=None)
    >>> decision.model.predict(X.head(1)).shape
    (1,)
    """
    started = perf_counter()
    check_budget(candidates, seconds)
    if not (isinstance(seed, Integral) and 0 <= seed < 2**31):
        raise ValueError(f"seed হতে হবে শূন্য বা ধনাত্মক পূর্ণসংখ্যা, 2**31-এর কম; পেয়েছি {seed!r}।")
    table = _open(table)
    roles = {"target": target, "group": group, "time": time, "drop": drop, "keep": keep}
    named = {option: _names(table, option, given) for option, given in roles.items()}
    for a, b in combinations(named, 2):
        if (a == "target" or "drop" in (a, b)) and (both := set(named[a]) & set(named[b])):
            raise ValueError(f"{both.pop()!r} কলামটি {a} আর {b} দুই জায়গাতেই আছে; একটিতে রাখুন।")

    numeric = table[target].dtype.kind in "biuf"
    answered = read_column(table[target], "number" if numeric else "text").notna()
    dated = answered if time is None else answered & checks.read_time(table[time]).notna()
    rows = table[dated]
    y, task = _read_target(rows[target], task)
    classify = task == "classification"
    positive = _positive_class(y, classify, pos_label)
    families = model_families(rows, y, task=task)
    metric, scorer = resolve_scoring(scoring, y, classify, pos_label)
    X, kinds, findings = checks.inspect(
        rows.drop(columns=[target, *named["drop"]]), group, time, named["keep"]
    )

    train, test = lock_test(X.index, y, classify, seed)
    most = _sample_size(X[list(kinds)], seconds)
    sample = train[sample_rows(y[train], classify, most, seed)]
    distinct = sample[~X.index.get_level_values("copy")[sample].duplicated()]
    dates = next(finding.columns for finding in findings if finding.code == "date")
    leaks = checks.find_leaks(X[[*kinds, *dates]].iloc[distinct], y[distinct], classify)
    kinds = {
        name: kind for name, kind in kinds.items() if name not in leaks or name in named["keep"]
    }
    findings += [
        Finding("leak", [name for name in leaks if name not in kinds]),
        Finding("kept_leak", [name for name in leaks if name in kinds]),
        Finding("dropped", named["drop"]),
    ]
    checks.require_columns(kinds, findings)
    X = X[list(kinds)]

    if too_large := len(train) > SAMPLES_IN_A_FINAL_FIT * most:
        del families["kNN"]
    X_sample, y_sample = X.iloc[sample], y[sample]
    X_sample.index = X_sample.index.remove_unused_levels()  # or every worker is sent them all
    _require_a_defined_metric(metric, scorer, families["dummy"], X_sample, y_sample)
    splits = _outer_splits(X_sample.index, y_sample, classify, seed)
    candidates = None if seconds else candidates or DEFAULT_CANDIDATES
    options = {
        "candidates": candidates,
        "seconds": seconds and seconds / (len(splits) + 1),
        "scoring": scoring if pos_label is None else scorer,
        "seed": seed,
        "n_jobs": 1,
    }
    models = {name: Tuned(name, task, options) for name in families}
    _, linear, *others = families  # from the simplest up
    allowed = [linear] if extrapolate or explain else [linear, *others]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        comparison = compare(models, X_sample, y_sample, cv=splits, scoring=scorer, n_jobs=n_jobs)
        family = pick_family(comparison, allowed)
        fitted, learnt_from = models[family].fit(X_sample, y_sample).model_, train
        if too_large and family not in ("dummy", "hist GBM"):
            learnt_from = train[
                sample_rows(y[train], classify, SAMPLES_IN_A_FINAL_FIT * most, seed)
            ]
        if len(learnt_from) > len(sample):
            fitted = clone(fitted).fit(X.iloc[learnt_from], y[learnt_from])
        steps = getattr(fitted, "steps", [("model", fitted)])
        model = Pipeline([("columns", Columns(kinds).fit(X.iloc[learnt_from])), *steps])
        base_rate = None if positive is None else float(np.mean(y[train] == positive))
        tested = _open_test(fitted, X.iloc[test], y[test], scorer, base_rate, positive, seed)

    rarest = _rarest(y[train]) if classify else len(train)
    findings += [
        *checks.awkward_columns(X, rows),
        Finding("missing_target", [target], int((~answered).sum())),
        Finding("missing_time", [time], int((answered & ~dated).sum())),
        Finding("overlap", [], len(y) - len(train) - len(test)),
        Finding("rare_class", [target], rarest if rarest < RARE_SHARE * len(train) else 0),
        Finding("sampled", [], len(sample) if len(sample) < len(train) else 0),
        Finding("sampled_fit", [], len(learnt_from) if len(learnt_from) < len(train) else 0),
        Finding("skipped", [], int(too_large)),
    ]
    return Decision(
        family=family,
        verdict=_verdict(family, y[distinct], classify, len(splits)),
        model=model,
        target=target,
        task=task,
        metric=metric,
        pos_label=positive,
        comparison=replace(comparison, metric=metric),
        findings=checks.worth_reporting(findings),
        columns=list(kinds),
        train_rows=rows.index.to_numpy()[train],
        test_rows=rows.index.to_numpy()[test],
        table_shape=table.shape,
        options={
            "candidates": candidates,
            "seconds": seconds,
            "seed": seed,
            "extrapolate": extrapolate,
            "explain": explain,
        },
        elapsed=perf_counter() - started,
        **tested,
    )
