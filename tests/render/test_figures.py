"""The figures' data against direct sums, and what their captions say of them."""

from math import comb, sqrt
from statistics import NormalDist
from xml.etree import ElementTree

import pytest

from boxproof.render.drawing import svg
from boxproof.render.plots import Axis, Panel, Series
from numeric import figures


def test_coverage():
    wald, wilson, exact = (panel.series[0].points for panel in figures.coverage_figure())
    n, z = figures.PATIENTS, NormalDist().inv_cdf(0.975)
    for points, variance in ((wald, lambda k, p: k / n * (1 - k / n)), (wilson, lambda k, p: p * (1 - p))):
        for p, covered in points:
            covering = (k for k in range(n + 1) if abs(k / n - p) <= z * sqrt(variance(k, p) / n))
            assert covered == pytest.approx(sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in covering))
    assert min(covered for _, covered in exact) >= 0.95
    assert sum(covered < 0.95 for _, covered in wald) > 0.9 * len(wald)


def test_the_red_bars_add_up_to_the_p_value():
    for panel, p_value in zip(figures.mcnemar_null_figure(), (2517 / 32768, 1 / 128), strict=True):
        totals = {series.colour: sum(height for _, height in series.points) for series in panel.series}
        assert totals == pytest.approx({"red": p_value, "blue": 1 - p_value})


def test_familywise_error():
    plain, corrected = (dict(series.points) for series in figures.familywise_error_figure()[0].series)
    assert plain == pytest.approx({m: 1 - 0.95**m for m in plain})
    assert plain[13] < 0.5 < plain[14]
    assert all(0.048 < chance < 0.05 + 1e-15 for chance in corrected.values())


def test_a_curve_that_leaves_the_panel_is_cut():
    axis = Axis("a < b", 0, 4, [])
    drawn = svg(Panel("&", axis, axis, [Series("line", [(0, 1), (1, -1), (3, -1), (4, 1)], "red")]))
    red = [element for element in ElementTree.fromstring(drawn) if element.get("stroke") == "rgb(196, 68, 40)"]
    assert [len(line.get("points").split()) for line in red] == [2, 2]
