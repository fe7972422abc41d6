"""What an edit means."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["equivalent", "added", "undecided", "domain", "changed", "broken", "removed"]
HARMLESS = ("equivalent", "added")


@dataclass(frozen=True)
class Meaning:
    change: Kind
    detail: str = ""
    counterexample: dict[str, str] | None = None
    values: tuple[str, ...] = ()
    """The old and the new value at the counterexample."""


class MovedValue(NamedTuple):
    """A worked example that now comes out differently."""

    name: str
    old: str
    new: str


@dataclass(frozen=True, kw_only=True)
class Change(Meaning):
    name: str
    file: str
    line: int
    old: str = ""
    new: str = ""
    affects: tuple[str, ...] = ()
    moved: tuple[MovedValue, ...] = ()
