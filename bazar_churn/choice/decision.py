"""What `choose_model` decided, and what can be done with it."""

import platform
import re
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from bazar_churn.choice import report
from bazar_churn.choice.final_test import Plainly
from bazar_churn.choice.findings import Finding
from bazar_churn.choice.inputs import open_cells
from bazar_churn.columns.names import find_name
from bazar_churn.comparison import Comparison
from bazar_churn.process_state import warning_once
from bazar_churn.stats import CorrectedTest, Interval


def _versions() -> str:
    libraries = {"scikit-learn": sklearn, "pandas": pd, "NumPy": np}
    named = [f"{name} {library.__version__}" for name, library in libraries.items()]
    return ", ".join([f"Python {platform.python_version()}", *named])


@dataclass(frozen=True, repr=False, eq=False)
class Decision:
    """What `choose_model` decided. A notebook displays it as a report.

    Attributes
    ----------
    family : str
        The pick; ``"dummy"`` when no allowed family is shown to beat it.
    verdict : {"beats_dummy", "nothing_beats_dummy", "too_few_rows"}
    model : Pipeline
        The pick, fitted without the test rows. It takes new rows with the table's columns,
        predicts in the target's labels, and warns if the rows differ from its own.
    metric : str
        How `target` was scored; `task` and `pos_label` say what else was taken.
    test_score : float
        The pick's score on the locked test set; `test_interval` is its 95% bootstrap interval.
    test_bss : float or None
        For two classes, the BSS against the training rows' base rate, with `test_bss_interval`.
    test_is_small : bool
        Whether the test set has too few rows or groups for the intervals to be trusted.
    importance : Series
        The test score that is lost when each column is shuffled, largest first.
    comparison : Comparison
        The families on the same folds. Its `fit_s` includes all of a family's candidates.
    findings : list of Finding
        Each has a `code`, `columns`, a Bengali `message`, and for a doubt, both `scores`.
    columns : list
        The columns that the model uses; `id_columns` are those that `predict` passes through.
    train_rows : ndarray
        Positions in the table, for `iloc`; `test_rows` holds the locked ones.
    """

    family: str
    verdict: str
    model: Pipeline
    target: Any
    task: str
    metric: str
    pos_label: Any
    test_score: float
    test_interval: Interval
    test_bss: float | None
    test_bss_interval: Interval | None
    test_is_small: bool
    test_plainly: Plainly
    importance: pd.Series
    comparison: Comparison
    findings: list[Finding]
    columns: list[Any]
    id_columns: list[Any]
    train_rows: NDArray[np.intp]
    test_rows: NDArray[np.intp]
    table_shape: tuple[int, int]
    options: dict[str, Any]
    elapsed: float
    versions: str = field(default_factory=_versions)

    @property
    def best(self) -> str:
        """The family with the highest mean score."""
        return str(self.comparison.scores.mean().idxmax())

    @property
    def loss(self) -> CorrectedTest:
        """The corrected test of the best family's scores minus the pick's."""
        return self.comparison.test(self.best, self.family)

    @warning_once
    def predict(self, table_or_path: Any) -> pd.DataFrame:
        """Predict new rows, from a pandas or polars table, one row as a dict, or a file.

        Returns
        -------
        DataFrame
            A row for each new row: its ID columns, ``prediction``, and for classes a
            ``probability_<label>`` each.

        Warns
        -----
        NewRowsWarning
            For each column in which the rows differ from the training rows.
        """
        cells = open_cells(table_or_path)[0]
        features, model = self.model[0].transform(cells), self.model[1:]
        answers = {"prediction": model.predict(features)}
        if self.task == "classification":
            names = [f"probability_{label}" for label in model.classes_]
            answers |= dict(zip(names, model.predict_proba(features).T, strict=True))
        ids = [find_name(name, cells) for name in self.id_columns if name not in answers]
        table = cells[[name for name in ids if name is not None]].infer_objects().assign(**answers)
        return table.reset_index(drop=True) if isinstance(table_or_path, str | PathLike) else table

    def to_html(self, path: str | Path, *, book_url: str | None = None) -> None:
        """Save the report as one self-contained page.

        It names the chapters that explain it. With `book_url`, the address of the published
        book, it links to them.
        """
        if book_url is not None and not re.match("https?://", book_url):
            raise ValueError(f"book_url শুরু হতে হবে https:// দিয়ে; পেয়েছি {book_url!r}।")
        Path(path).expanduser().write_text(report.render(self, "page.html", book_url), "utf-8")

    def _repr_html_(self) -> str:
        return report.render(self, "report.html", book_url=None)

    def __repr__(self) -> str:
        return report.as_text(self)
