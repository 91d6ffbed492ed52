"""The writer's habits: which decimal mark, and whether the day comes first."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from bazar_churn.columns.cells import Cells, Kind


@dataclass(frozen=True)
class Habits:
    """What settles a value with two readings when its own column does not."""

    decimal: str | None
    dayfirst: bool | None
    usual_decimal: str | None
    columns: list[tuple[pd.Series, Kind, Cells | None]]

    def convention(self, cells: Cells | None, kind: Kind) -> Any:
        stated = self.dayfirst if kind == "date" else self.decimal
        for choice in (cells and cells.proof(kind), stated):
            if choice is not None:
                return choice
        if kind == "date":
            return self.shown_order
        return "." if cells and cells.are_bengali() else self.shown_mark

    @cached_property
    def shown_order(self) -> bool | None:
        orders = {c.proof(kind) for _, kind, c in self.columns if c and kind == "date"} - {None}
        return orders.pop() if len(orders) == 1 else None

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark on which the columns agree, or else the usual one."""
        written = [cells for _, kind, cells in self.columns if cells and kind == "number"]
        marks = {cells.proof("number") for cells in written} - {None}
        if "," not in marks:
            return "." if marks else self.usual_decimal
        floats = (series for series, _, _ in self.columns if series.dtype.kind == "f")
        if "." in marks or any((series % 1 > 0).any() for series in floats):
            return self.usual_decimal
        # 1,2 and 1,3 may be ticked options, so they raise a doubt and settle nothing.
        is_sure = any(len(c.choices) < 2 and c.proof("number") for c in written)
        return "," if is_sure else None
