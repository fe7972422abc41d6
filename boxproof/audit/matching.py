"""Pair old things with new ones, the most alike first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from difflib import SequenceMatcher
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

# Among more candidates than this, only those at nearly the same place in the order are compared.
NEIGHBOURS = 25


def likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first[:400], second[:400], autojunk=False).ratio()


class Matching(Generic[Item]):
    def __init__(self, old: Iterable[Item], new: Iterable[Item]) -> None:
        self.removed, self.added = dict.fromkeys(old), dict.fromkeys(new)
        self.pairs: list[tuple[Item, Item]] = []

    def by(self, key: Callable[[Item], Hashable], score: Callable[[Item, Item], float] = lambda *_: 1) -> None:
        """Pair what is left and has the same key, unless the key is None or the score is not positive."""
        groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((self.removed, self.added)):
            for item in items:
                groups[key(item)][side].append(item)
        groups.pop(None, None)
        for before, after in groups.values():
            near = ((i, j) for i in range(len(before)) for j in _around(i * len(after) // len(before), len(after)))
            for negated, _, i, j in sorted((-score(before[i], after[j]), abs(i - j), i, j) for i, j in near):
                if negated < 0 and before[i] in self.removed and after[j] in self.added:
                    del self.removed[before[i]], self.added[after[j]]
                    self.pairs.append((before[i], after[j]))


def _around(middle: int, size: int) -> range:
    return range(max(middle - NEIGHBOURS, 0), min(middle + NEIGHBOURS, size))
