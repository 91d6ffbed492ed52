"""Opens a `decision.model` that was saved by the first release, which looks for its step here."""

from typing import Any

from bazar_churn.choice.new_rows import Reading
from bazar_churn.columns import Column, Schema


class Columns(Reading):
    """The first step of such a model. It holds no profile of its rows, so it never warns."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "kinds" in state:
            known = state.pop("spellings_", {})
            columns = {
                name: Column(kind, "." if kind == "number" else None, tuple(known.get(name, ())))
                for name, kind in state.pop("kinds").items()
            }
            state |= {"schema": Schema(columns), "rows_a_unit": 1, "profiles_": {}}
        super().__setstate__(state)
