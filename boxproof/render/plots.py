"""Figures as plain data. An entry point in `boxproof.figures` is a function that returns a list of panels."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Literal

from ..authoring.place import Place, TopicError

Point = tuple[float, float]
Colour = Literal["blue", "red", "grey"]


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Sequence[float]


@dataclass(frozen=True)
class Series:
    kind: Literal["line", "dashes", "bars"]
    """Bars are for whole numbers: each is a little under one unit wide."""
    points: Sequence[Point]
    colour: Colour = "blue"
    label: str = ""
    """Plain text, written above the last point."""


@dataclass(frozen=True)
class Panel:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    width: float = 220
    """In points. A line of the PDF holds 450."""


def panels_of(name: str, place: Place) -> list[Panel]:
    points = entry_points(group="boxproof.figures")
    if name not in points.names:
        raise TopicError(f"{place}: there is no figure called {name}; there are {', '.join(sorted(points.names))}")
    return list(points[name].load()())
