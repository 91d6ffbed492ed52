"""Rows that are all but copies of one another, such as one sample measured twice."""

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from bazar_churn.choice.rows import Positions, Rows
from bazar_churn.choice.screening import as_ranks, is_text

FEWEST_MEASUREMENTS, FEWEST_VALUES = 3, 20
NEIGHBOURS, CLOSE = 15, 0.12  # close is this share of the distance to the last neighbour
FEWEST_CLOSE = 0.1  # of the rows
ROWS_TRIED, MOST_ROWS = 200, 50_000


def _closest(index: NearestNeighbors, points: NDArray) -> tuple[NDArray[np.bool_], Positions]:
    distances, neighbours = index.kneighbors(points)
    return (distances <= CLOSE * distances[:, -1:]), neighbours


def near_copies(rows: Rows) -> Positions | None:
    """Give each row the first row that lies unusually close to it; None if few have one."""
    measured = [n for n, c in rows.X.items() if not is_text(c) and c.nunique() >= FEWEST_VALUES]
    if len(measured) < FEWEST_MEASUREMENTS or not 2 * NEIGHBOURS < len(rows) <= MOST_ROWS:
        return None
    points = as_ranks(rows.X[measured]).to_numpy()
    index = NearestNeighbors(n_neighbors=NEIGHBOURS, algorithm="brute").fit(points)
    tried = np.arange(0, len(rows), max(1, len(rows) // ROWS_TRIED))
    is_close, neighbours = _closest(index, points[tried])
    strangers = rows.unit[neighbours] != rows.unit[tried, None]
    if (is_close & strangers).any(axis=1).mean() < FEWEST_CLOSE:
        return None
    is_close, neighbours = _closest(index, points)
    return np.where(is_close, neighbours, np.arange(len(rows))[:, None]).min(axis=1)
