"""Random draws that are the same on every machine and in every Python."""

import hashlib
import json
import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Redraw(Exception):
    """These numbers make a poor question."""


def require(condition: object) -> None:
    """Throw the draw away and start the pattern again, unless `condition` holds."""
    if not condition:
        raise Redraw


class Dice:
    """Draws named by `key`. All go through `random()`, whose sequence alone Python promises."""

    def __init__(self, *key: str | int) -> None:
        self._key = key
        digest = hashlib.sha256(json.dumps(key).encode()).digest()
        self._random = random.Random(int.from_bytes(digest, "big")).random
        self._cases: list[int] = []
        self._cases_asked = 0

    def branch(self, *key: str | int) -> "Dice":
        """Other dice, whose draws do not depend on how often these have been thrown."""
        return Dice(*self._key, *key)

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """One of low, low + step, ... up to and including high."""
        require(low <= high)
        return low + step * int(self._random() * ((high - low) // step + 1))

    def integers(self, count: int, low: int, high: int, step: int = 1) -> list[int]:
        return [self.integer(low, high, step) for _ in range(count)]

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, items: Iterable[T]) -> T:
        listed = _in_order(items)
        return listed[self.integer(0, len(listed) - 1)]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        left = _in_order(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        listed = _in_order(items)
        return self.sample(listed, len(listed))

    def case(self, items: Iterable[T]) -> T:
        """Like `pick`, but kept through redraws, so a case that is hard to draw is no rarer."""
        listed = _in_order(items)
        if self._cases_asked == len(self._cases):
            self._cases.append(self.integer(0, len(listed) - 1))
        self._cases_asked += 1
        return listed[self._cases[self._cases_asked - 1]]

    def start_again(self) -> None:
        self._cases_asked = 0


def _in_order(items: Iterable[T]) -> list[T]:
    if isinstance(items, set | frozenset):
        raise TypeError("A set's order changes from run to run; sort it first.")
    return list(items)
