"""The column to predict: its task, its classes, and which of them can be scored."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bazar_churn.choice.findings import Finding
from bazar_churn.columns import Schema
from bazar_churn.columns.schema import usual_type
from bazar_churn.columns.values import spelling_keys
from bazar_churn.families import Task, check_task, infer_task

FEWEST_ROWS, FEWEST_OF_A_CLASS = 10, 4  # to run at all
ROWS_TO_SCORE_A_CLASS = 12  # two in the test, and two in each fold
MOST_ROWS_UNSCORED = 0.2
RARE_SHARE = 0.1
_YES = set(spelling_keys([1, True, "yes", "y", "t", "positive", "pos", "হ্যাঁ", "হ্যা", "হাঁ", "জি"]))
_NO = set(spelling_keys([0, -1, False, "no", "n", "f", "negative", "neg", "না"]))


@dataclass(frozen=True)
class Target:
    """`labels` run from the commonest class, and only the first `n_scored` count in a score."""

    name: Any
    task: Task
    labels: NDArray
    n_scored: int
    positive: Any

    @property
    def classify(self) -> bool:
        return self.task == "classification"

    def classes_of(self, y: NDArray) -> NDArray[np.intp]:
        """Number each row's class by its place in `labels`; a quantity has one class."""
        return pd.Index(self.labels).get_indexer(y) if self.classify else np.zeros(len(y), np.intp)


def read_answers(
    cells: pd.DataFrame, task: Task | None, usual_decimal: str | None
) -> tuple[pd.Series, list[Finding]]:
    """Read a table of the target alone, and give the answers under their rows' positions."""
    (name,) = cells
    if cells[name].dtype == "category" and cells[name].cat.categories.dtype.kind in "biuf":
        cells = cells.astype(object)
    as_written = [name] if task == "classification" else []
    schema, typed = Schema.learn(cells, as_written=as_written, usual_decimal=usual_decimal)
    column, answers = schema.columns[name], typed[name]
    if column.kind == "date" or cells[name].dtype.kind == "m":
        raise ValueError(f"target '{name}'-এ তারিখ বা সময় আছে; আগে দিনের হিসাবে বদলান।")
    answered = (answers.notna() if column.kind == "text" else np.isfinite(answers)).to_numpy()
    if answered.any() and not answered.all():  # without its blanks, TRUE and FALSE are booleans
        schema, typed = Schema.learn(
            cells[answered], as_written=[name], usual_decimal=usual_decimal
        )
    answers = typed[name].iloc[: answered.sum()].set_axis(np.flatnonzero(answered))
    findings = [
        Finding("missing_target", [name], int((~answered).sum())),
        Finding("missing_code", [name] * bool(column.missing), values=column.missing),
    ]
    return usual_type(answers, schema.columns[name].kind).rename(name), findings


def _scored_classes(name: Any, counts: pd.Series) -> int:
    """Leave very rare classes out of the score, unless too little would then be left."""
    for fewest in (ROWS_TO_SCORE_A_CLASS, FEWEST_OF_A_CLASS):
        scored = counts[counts >= fewest]
        if len(scored) >= 2 and scored.sum() >= (1 - MOST_ROWS_UNSCORED) * counts.sum():
            return len(scored)
    raise ValueError(
        f"target '{name}'-এর class '{counts.idxmin()}'-এর সারি মাত্র {counts.min()}টি; test আর "
        f"fold-এ ভাগ করতে একটি class-এর অন্তত {FEWEST_OF_A_CLASS}টি লাগে। ছোট class জুড়ে দিন বা "
        "আরও সারি আনুন।"
        + (
            " target কোনো পরিমাণ হলে task='regression' দিন।"
            if counts.index.dtype.kind in "if"
            else ""
        )
    )


def _positive_class(labels: list[Any], pos_label: Any) -> Any:
    """Take the class that was named; else the one that says yes; else the rarer."""
    if len(labels) != 2:
        if pos_label is not None:
            raise ValueError("pos_label শুধু দুই class-এর target-এ চলে।")
        return None
    keys = spelling_keys(labels)
    if pos_label is None:
        return labels[0] if keys[0] in _YES and keys[1] in _NO else labels[1]
    for label, key in zip(labels, keys, strict=True):
        if label == pos_label or [key] == spelling_keys([pos_label]):
            return label
    raise ValueError(f"pos_label={pos_label!r} target-এ নেই; আছে {sorted(labels)}।")


def describe_target(
    answers: pd.Series, task: Task | None, pos_label: Any
) -> tuple[Target, list[Finding]]:
    name, y = answers.name, answers.to_numpy()
    if len(y) < FEWEST_ROWS:
        raise ValueError(f"target আছে এমন সারি মাত্র {len(y)}টি; ভাগ করতেই অন্তত {FEWEST_ROWS}টি লাগে।")
    if answers.nunique() == 1:
        raise ValueError(f"target '{name}'-এর সব সারিতে একই মান; শিখতে অন্তত দুই রকম লাগে।")
    check_task(task, y)
    if (task or infer_task(y)) == "regression":
        return Target(name, "regression", y[:0], 1, _positive_class([], pos_label)), []
    counts = answers.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    n_scored = _scored_classes(name, counts)
    if y.dtype.kind == "f":
        raise ValueError(
            f"target '{name}'-এ ভগ্নাংশ আছে; class হলে লেখায় বদলান, নইলে task='regression' দিন।"
        )
    labels, unscored = counts.index.to_numpy(), counts.iloc[n_scored:]
    rarest = int(counts.iloc[n_scored - 1])
    is_rare = rarest < min(RARE_SHARE, 0.5 / len(labels)) * len(y)
    findings = [
        Finding("rare_class", [name], rarest * is_rare),
        Finding("unscored_class", [name], int(unscored.sum()), values=tuple(unscored.index)),
        Finding("rating", [name] * (task is None and y.dtype.kind == "i" and len(labels) > 2)),
    ]
    positive = _positive_class(labels.tolist(), pos_label)
    return Target(name, "classification", labels, n_scored, positive), findings
