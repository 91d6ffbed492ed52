"""Settle which columns count and how rows are split: by the data, and the safe way in doubt."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from bazar_churn.choice import screening
from bazar_churn.choice.clocks import Clock, find_clocks
from bazar_churn.choice.findings import Finding, worth_reporting
from bazar_churn.choice.inputs import Table
from bazar_churn.choice.keys import ALIKE, CONSTANT, SMALLEST_Z, Key, find_keys
from bazar_churn.choice.leaks import find_leaks
from bazar_churn.choice.neighbours import near_copies
from bazar_churn.choice.probe import measure
from bazar_churn.choice.rows import Rows
from bazar_churn.choice.splits import CannotSplit, plan_splits

MOST_KEYS_MEASURED, MOST_CLOCKS_MEASURED = 3, 4
LARGEST_UNIT = 0.3  # of the rows; two crossing keys join nearly all of them
STRETCHES = 10


@dataclass
class _Inquiry:
    """The rows as settled so far, and what was found on the way."""

    table: Table
    rows: Rows
    seed: int
    findings: list[Finding] = field(default_factory=list)

    def leave_out(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.rows = self.rows.without(finding.columns)
        if self.rows.X.empty:
            reasons = [
                f"{f.columns}: {f.message}" for f in worth_reporting(self.findings) if f.columns
            ]
            raise ValueError("\n".join(["target ছাড়া শেখার মতো কোনো কলাম বাকি নেই।", *reasons]))

    def left_out(self, *codes: str) -> list[Any]:
        return [name for f in self.findings if f.code in codes for name in f.columns]

    def adding(self, names: list[Any]) -> Rows:
        """Give the rows with some columns that were left out."""
        added = self.table.X.loc[self.rows.X.index, [n for n in names if n not in self.rows.X]]
        return replace(self.rows, X=pd.concat([self.rows.X, added], axis=1))

    def screen(self) -> None:
        named = self.table.named
        for finding in screening.unusable_columns(self.rows.X, self.table.dates, named.keep):
            self.leave_out(finding)
        copies, repeats = screening.find_copies(self.rows.X)
        self.rows = replace(self.rows, copy=copies, unit=copies)
        self.findings.append(repeats)
        for name in named.group or []:
            self.rows = self.rows.joined_by(self.table.X[name])
            self.findings.append(Finding("group", [name], self.table.X[name].nunique()))
        self.leave_out(Finding("identifier", screening.labels_of_units(self.rows, named.keep)))

    def keys(self) -> list[Key]:
        if self.table.named.group != []:
            return []
        rows = self.adding(self.left_out("identifier"))
        return find_keys(rows, [n for n in rows.X if n not in self.table.named.keep], self.seed)

    def _values_of(self, key: Key) -> pd.Series:
        """Rows that share an amount's floor, such as the many with none, share nothing."""
        column = self.table.X.loc[self.rows.X.index, key.name]
        counts = column.value_counts()
        is_floor = not key.is_label and counts.iloc[0] > 3 * counts.iloc[1]
        return column.mask(column == counts.index[0]) if is_floor else column

    def drop_leaks(self, keys: list[Key]) -> None:
        suspects = self.adding(self.left_out("date"))
        # Five orders of one customer are one witness.
        for key in [key for key in keys if key.shares_features][:1]:
            suspects = suspects.joined_by(self._values_of(key))
        leaks, keep = find_leaks(suspects), self.table.named.keep
        dropped, kept = [n for n in leaks if n not in keep], [n for n in leaks if n in keep]
        self.findings.append(Finding("kept_leak", kept))
        scores = None
        if dropped:
            safe, easy, _ = measure(self.rows.without(dropped), self.adding(dropped), self.seed)
            scores = None if np.isnan(safe) else (safe, easy)
        self.leave_out(Finding("leak", dropped, scores=scores))

    def _try_key(self, key: Key) -> bool:
        """Keep a key's rows together if it is the unit, and say whether that was done."""
        easy, label = self.adding([key.name]), [key.name] * key.is_label
        safe = self.rows.joined_by(self._values_of(key))
        # Whoever names a time means to meet the same customers again.
        may_join = key.same_answer >= CONSTANT or not self.table.named.time
        may_join &= key.is_unit and np.bincount(safe.unit).max() <= LARGEST_UNIT * len(safe)
        measured = measure(safe.without(label) if safe.X.shape[1] > 1 else safe, easy, self.seed)
        # For what is plainly a customer's number, being safe costs nothing.
        is_plain = key.is_label and key.is_small and key.likeness >= ALIKE
        if may_join and (measured.flatters or is_plain):
            self.rows = safe
            found = Finding("repeated_identifier", [key.name], scores=measured.scores)
            self.findings.append(found)
            if label:
                self.leave_out(Finding("identifier", [n for n in label if n in self.rows.X]))
            return True
        if measured.flatters and key.is_label and key.name in self.rows.X:
            self.findings.append(Finding("known_values", [key.name], scores=measured.scores))
        return False

    def join_units(self, keys: list[Key]) -> None:
        tried = self.left_out("leak")
        for _ in range(MOST_KEYS_MEASURED):
            units = [key for key in keys if key.is_unit]
            others = [key for key in keys if key.is_label and key.is_small and key.same_answer > 0]
            if not (key := next((k for k in units + others if k.name not in tried), None)):
                break
            tried.append(key.name)
            if self._try_key(key):
                labels = screening.labels_of_units(self.rows, [*self.table.named.keep, *tried])
                self.leave_out(Finding("identifier", labels))
                keys = self.keys()

    def join_near_copies(self) -> None:
        if self.table.named.group != [] or (closest := near_copies(self.rows)) is None:
            return
        safe = self.rows.joined_by(closest)
        if scores := measure(safe, self.rows, self.seed).scores:
            self.findings.append(
                Finding("near_copies", [], self.rows.n_units - safe.n_units, scores)
            )
            self.rows = safe

    def _by_the_clock(self, clock: Clock) -> tuple[str, Rows]:
        """Put the rows in time order; if that cannot be split, keep stretches of time together."""
        ordered = self.rows.in_order_of(clock.moments)
        try:
            plan_splits(ordered, len(ordered), self.seed)
        except CannotSplit:
            stretch = np.ceil(clock.moments.rank(pct=True) * STRETCHES)
            return "time_stretches", self.rows.joined_by(stretch)
        return "time", ordered

    def order_by_time(self) -> None:
        named = self.table.named
        if self.table.moments is not None:
            self.rows = self.rows.in_order_of(self.table.moments)
            self.findings.append(Finding("time", named.time or []))
        if named.time != []:
            return
        every = self.table.X.drop(columns=[*self.left_out("leak"), *(named.group or [])])
        options = []
        for clock in find_clocks(self.rows, every, self.table.dates)[:MOST_CLOCKS_MEASURED]:
            code, safe = self._by_the_clock(clock)
            if (measured := measure(safe, self.rows, self.seed)).flatters:
                found = Finding(code, clock.columns, scores=measured.scores)
                options.append((measured.easy - measured.safe, found, safe))
        if options:
            _, found, safe = max(options, key=lambda option: option[0])
            undated = Finding("missing_time", found.columns, len(self.rows) - len(safe))
            self.findings += [found, undated]
            unused = [name for name in found.columns if name not in named.keep]
            self.rows = safe.without(unused) if safe.X.shape[1] > 1 else safe

    def question_identifiers(self) -> None:
        """Whole numbers that never repeat may still be a rank or a dose, if they predict."""
        rows = self.rows
        numbers = self.table.X.loc[rows.X.index, self.left_out("identifier")].select_dtypes(float)
        answers = pd.Series(rows.classes == 0 if rows.target.classify else rows.y, rows.X.index)
        for name, column in numbers.items():
            is_row_number = column.is_monotonic_increasing and screening.is_named_as_id(column)
            is_clock = (
                rows.time is not None and column.iloc[rows.time.argsort()].is_monotonic_increasing
            )
            if is_row_number or is_clock or not screening.is_identifier(column):
                continue
            if abs(column.rank().corr(answers.rank())) * np.sqrt(rows.n_units) > SMALLEST_Z:
                scores = measure(rows, self.adding([name]), self.seed).scores
                self.findings.append(
                    Finding("telling_identifier", [name] * bool(scores), scores=scores)
                )


def settle_doubts(table: Table, seed: int) -> tuple[Rows, list[Finding]]:
    """Give the rows with the columns to use and the roles to respect, and say what was found."""
    named, own = table.named, np.arange(len(table.y))
    roles = [name for name in named.roles if name not in named.keep]
    inquiry = _Inquiry(table, Rows(table.X, table.y, table.target, own, own).without(roles), seed)
    inquiry.screen()
    keys = inquiry.keys()
    inquiry.drop_leaks(keys)  # first, since beside a leak every split scores alike
    inquiry.join_units(keys)
    inquiry.order_by_time()
    inquiry.join_near_copies()
    inquiry.question_identifiers()
    return inquiry.rows, inquiry.findings
