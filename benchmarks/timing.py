"""Time rivals side by side, and word one row of the table."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple


class Row(NamedTuple):
    work: str
    against: str
    theirs: str
    ours: str
    ratio: str
    note: str = ""


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def side_by_side(
    rivals: dict[str, Callable[[], Any]], repeats: int
) -> tuple[dict[str, float], dict[str, Any]]:
    """Give each rival's median seconds and its result. They take turns, so drift hits all."""
    rounds = [{name: timed(work) for name, work in rivals.items()} for _ in range(repeats)]
    seconds = {name: median(turn[name][0] for turn in rounds) for name in rivals}
    return seconds, {name: result for name, (_, result) in rounds[-1].items()}
