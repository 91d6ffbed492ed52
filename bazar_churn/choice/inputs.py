"""From the owner's table and options to typed columns and answers."""

from dataclasses import dataclass
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bazar_churn.choice.clocks import as_months
from bazar_churn.choice.findings import Finding
from bazar_churn.choice.new_rows import as_features
from bazar_churn.choice.screening import NEARLY_ALL
from bazar_churn.choice.target import Target, describe_target, read_answers
from bazar_churn.columns import Schema, as_frame
from bazar_churn.columns.names import find_name, suggest
from bazar_churn.families import Task
from bazar_churn.tables import read_cells


class Named(NamedTuple):
    """The columns that each option names. `group` and `time` are None when switched off."""

    target: list[Any]
    group: list[Any] | None
    time: list[Any] | None
    drop: list[Any]
    keep: list[Any]

    @property
    def roles(self) -> list[Any]:
        """The columns that were named to guide the splits."""
        return [*(self.group or []), *(self.time or [])]


@dataclass(frozen=True)
class Table:
    """The rows that have an answer. `X` holds every column not dropped, dates as days."""

    X: pd.DataFrame
    y: np.ndarray
    target: Target
    moments: pd.Series | None
    schema: Schema
    named: Named
    shape: tuple[int, int]
    infinite: list[Any]
    dropped_ids: list[Any]
    findings: list[Finding]

    @property
    def dates(self) -> list[Any]:
        return [name for name, column in self.schema.columns.items() if column.kind == "date"]


def open_cells(table: Any) -> tuple[pd.DataFrame, str | None, list[int]]:
    """Give the cells, the decimal mark to take when none shows, and a file's skipped rows."""
    if isinstance(table, str | PathLike):
        return read_cells(Path(table))
    cells = as_frame(table)
    if cells.empty:
        raise ValueError("টেবিলে কোনো সারি বা কলাম নেই।")
    return cells.set_axis(cells.columns.to_flat_index(), axis=1), ".", []


def _names(table: pd.DataFrame, option: str, given: Any) -> list[Any]:
    several = pd.api.types.is_list_like(given) and not (isinstance(given, tuple) and given in table)
    if several and option not in ("drop", "keep"):
        raise ValueError(f"{option}-এ একটি কলামের নাম দিন; পেয়েছি {type(given).__name__}।")
    names = list(given) if several else [] if given is None and option != "target" else [given]
    for name in names:
        if find_name(name, table) is None:
            raise ValueError(f"{option}={name!r} নামে কোনো কলাম নেই। {suggest(name, table)}")
    return list(dict.fromkeys(find_name(name, table) for name in names))


def _named(table: pd.DataFrame, given: dict[str, Any]) -> Named:
    off = [option for option in ("group", "time") if given[option] is False]
    named: dict[str, Any] = {
        o: _names(table, o, names) for o, names in given.items() if o not in off
    }
    for a, b in combinations(named, 2):
        if (a == "target" or "drop" in (a, b)) and (both := set(named[a]) & set(named[b])):
            raise ValueError(f"{both.pop()!r} কলামটি {a} আর {b} দুই জায়গাতেই আছে; একটিতে রাখুন।")
    named |= dict.fromkeys(off)
    return Named(**named)


def _moments(cells: pd.Series, typed: pd.Series) -> pd.Series:
    """Read the `time` column: dates, numbers, months, or categories that have an order."""
    if cells.dtype == "category" and cells.cat.ordered:
        return cells.cat.codes.where(cells.notna())
    if cells.dtype == "category":
        typed = as_features(Schema.learn(cells.astype(object).to_frame())[1]).iloc[:, 0]
    if (moments := as_months(typed) if typed.dtype == "category" else typed) is None:
        raise ValueError(
            f"time='{cells.name}' কলামে তারিখ, সংখ্যা বা 2024-12 ধাঁচের মাস থাকার কথা; পেয়েছি লেখা।"
        )
    return moments


def _infinite(typed: pd.DataFrame) -> list[Any]:
    return [name for name, c in typed.items() if c.dtype == float and np.isinf(c.to_numpy()).any()]


def _tells_rows_apart(cells: pd.Series) -> bool:
    return cells.dtype.kind in "iuO" and cells.astype(str).nunique() >= NEARLY_ALL * len(cells)


def _is_table(table: Any) -> bool:
    return isinstance(table, pd.DataFrame | str | PathLike) or hasattr(table, "to_pandas")


def read_inputs(table: Any, given: dict[str, Any], task: Task | None, pos_label: Any) -> Table:
    if not _is_table(table):
        raise ValueError(f"table হতে হবে DataFrame বা ফাইলের path; পেয়েছি {type(table).__name__}।")
    cells, usual_decimal, skipped = open_cells(table)
    named = _named(cells, given)
    features = cells.drop(columns=[*named.target, *named.drop])
    # Read under the table's own row labels, so that an error names a row that its owner can find.
    schema, typed = Schema.learn(features, as_written=named.roles, usual_decimal=usual_decimal)
    answers, findings = read_answers(cells[named.target], task, usual_decimal)
    X, moments = as_features(typed.reset_index(drop=True)).loc[answers.index], None
    if named.time:
        (name,) = named.time
        moments = _moments(features[name].reset_index(drop=True).loc[X.index], X[name])
        findings.append(Finding("missing_time", named.time, int(moments.isna().sum())))
        X, answers, moments = X[moments.notna()], answers[moments.notna()], moments.dropna()
    target, about_target = describe_target(answers, task, pos_label)
    findings += [
        *about_target,
        Finding("dropped", named.drop),
        Finding("not_data", [], len(skipped)),
    ]
    y, infinite = answers.to_numpy(), _infinite(typed)
    ids = [name for name in named.drop if _tells_rows_apart(cells[name])]
    return Table(X, y, target, moments, schema, named, cells.shape, infinite, ids, findings)
