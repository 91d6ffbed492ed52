"""`choose_model`: the whole protocol of chapter 8, on a learner's table (chapter 11).

`protocol` calls the steps in order, and a table passes through them once:

1. `inputs` and `target` read it into `Rows`.
2. `doubts` settles which columns count and how rows are split. It asks `screening`, `leaks`,
   `keys`, `clocks` and `neighbours`, and measures both ways with `probe`.
3. `contest` scores each family's `candidates` on the same `splits`, and `rule` picks one.
4. `final_test` opens the locked rows, and `reliance` asks what the score rests on.
5. `decision` holds the outcome, and `report` words it.
"""

from bazar_churn.choice.decision import Decision
from bazar_churn.choice.findings import Finding
from bazar_churn.choice.new_rows import NewRowsWarning
from bazar_churn.choice.protocol import choose_model
from bazar_churn.choice.rule import pick_family

__all__ = ["Decision", "Finding", "NewRowsWarning", "choose_model", "pick_family"]
