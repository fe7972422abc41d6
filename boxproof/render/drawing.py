"""Lay a panel out as strokes, bars and labels, and write those as SVG or as TikZ."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

from .plots import Axis, Panel, Point, Series
from .prose_tex import escaped

# In points, from the lower left corner.
_HEIGHT, _LEFT, _RIGHT, _BOTTOM, _TOP, _FONT = 150, 34, 6, 28, 18, 8
_PIXELS_PER_POINT = 1.65
_COLOURS = {"blue": (31, 92, 153), "red": (196, 68, 40), "grey": (120, 126, 134), "grid": (226, 226, 226)}


class _Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str
    thickness: float = 0.5
    dashed: bool = False


class _Bar(NamedTuple):
    lower_left: Point
    upper_right: Point
    colour: str


class _Label(NamedTuple):
    at: Point
    text: str
    anchor: str = "middle"
    angle: int = 0


_Shape = _Stroke | _Bar | _Label


def _share(axis: Axis, value: float) -> float:
    return min(max((value - axis.low) / (axis.high - axis.low), 0), 1)


def _placed(panel: Panel, x: float, y: float) -> Point:
    across, up = panel.width - _LEFT - _RIGHT, _HEIGHT - _BOTTOM - _TOP
    return round(_LEFT + across * _share(panel.x, x), 1), round(_BOTTOM + up * _share(panel.y, y), 1)


def _shapes(panel: Panel) -> Iterator[_Shape]:
    right, top = _placed(panel, panel.x.high, panel.y.high)
    for tick in panel.y.ticks:
        _, y = _placed(panel, panel.x.low, tick)
        yield _Stroke([(_LEFT, y), (right, y)], "grid")
        yield _Label((_LEFT - 3, y - 2.7), f"{tick:g}", "end")
    for tick in panel.x.ticks:
        x, _ = _placed(panel, tick, panel.y.low)
        yield _Stroke([(x, _BOTTOM), (x, _BOTTOM - 2.5)], "grey")
        yield _Label((x, _BOTTOM - 11), f"{tick:g}")
    for series in panel.series:
        yield from _plotted(panel, series)
    yield _Stroke([(_LEFT, top), (_LEFT, _BOTTOM), (right, _BOTTOM)], "grey")
    yield _Label(((_LEFT + right) / 2, top + 7), panel.title)
    yield _Label(((_LEFT + right) / 2, 5), panel.x.label)
    yield _Label((9, (_BOTTOM + top) / 2), panel.y.label, angle=90)


def _plotted(panel: Panel, series: Series) -> Iterator[_Shape]:
    if series.kind == "bars":
        for x, y in series.points:
            yield _Bar(_placed(panel, x - 0.42, panel.y.low), _placed(panel, x + 0.42, y), series.colour)
    else:
        low, high = panel.y.low, panel.y.high
        for shown, run in groupby(pairwise(series.points), key=lambda ends: any(low <= y <= high for _, y in ends)):
            if shown:  # a curve that leaves the panel must not run along its edge
                segments = list(run)
                points = [_placed(panel, *point) for point in (segments[0][0], *(end for _, end in segments))]
                yield _Stroke(points, series.colour, 0.7, series.kind == "dashes")
    if series.label:
        x, y = _placed(panel, *series.points[-1])
        yield _Label((x, y + 4), series.label, "end")


def svg(panel: Panel) -> str:
    def element(shape: _Shape) -> str:
        match shape:
            case _Stroke(points, colour, thickness, dashed):
                path = " ".join(f"{x:g},{_HEIGHT - y:g}" for x, y in points)
                pen = f'stroke="rgb{_COLOURS[colour]}" stroke-width="{thickness}"' + ' stroke-dasharray="3 2"' * dashed
                return f'<polyline points="{path}" fill="none" {pen}/>'
            case _Bar((left, bottom), (right, top), colour):
                size = f'width="{right - left:.1f}" height="{top - bottom:.1f}"'
                return f'<rect x="{left:g}" y="{_HEIGHT - top:g}" {size} fill="rgb{_COLOURS[colour]}"/>'
            case _Label((x, y), text, anchor, angle):
                place = f"translate({x:g} {_HEIGHT - y:g})" + f" rotate({-angle})" * bool(angle)
                return f'<text transform="{place}" text-anchor="{anchor}">{escape(text)}</text>'

    size = f'width="{panel.width * _PIXELS_PER_POINT:.0f}" height="{_HEIGHT * _PIXELS_PER_POINT:.0f}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} viewBox="0 0 {panel.width:g} {_HEIGHT}" '
        f'font-family="sans-serif" font-size="{_FONT}" stroke-linejoin="round">'
    )
    backdrop = f'<title>{escape(panel.title)}</title><rect width="100%" height="100%" fill="white"/>'
    return "\n".join([opening, backdrop, *map(element, _shapes(panel)), "</svg>"])


def tikz(panel: Panel) -> str:
    def at(point: Point) -> str:
        return f"({point[0]:g},{point[1]:g})"

    def rgb(colour: str) -> str:
        return "{{rgb,255:red,{};green,{};blue,{}}}".format(*_COLOURS[colour])

    def command(shape: _Shape) -> str:
        match shape:
            case _Stroke(points, colour, thickness, dashed):
                pen = f"draw={rgb(colour)},line width={thickness}pt" + ",dashed" * dashed
                return rf"\path[{pen}] plot coordinates {{{' '.join(map(at, points))}}};"
            case _Bar(lower_left, upper_right, colour):
                return rf"\path[fill={rgb(colour)}] {at(lower_left)} rectangle {at(upper_right)};"
            case _Label(point, text, anchor, angle):
                side = "base east" if anchor == "end" else "base"
                return rf"\node[anchor={side},rotate={angle}] at {at(point)} {{{escaped(text)}}};"

    options = r"x=1pt,y=1pt,inner sep=0,line join=round,font=\scriptsize\sffamily"
    frame = rf"\useasboundingbox (0,0) rectangle {at((panel.width, _HEIGHT))};"
    return "\n".join([rf"\begin{{tikzpicture}}[{options}]", frame, *map(command, _shapes(panel)), r"\end{tikzpicture}"])
