from xml.etree import ElementTree

import pytest
from sympy import Rational, sqrt

from question_bank import authoring as q
from question_bank.display.pictures import picture


def drawn(figure):
    return ElementTree.fromstring(picture(figure))


def place(text):
    return tuple(map(float, text.removeprefix("translate(").rstrip(")").split(",")))


def grid(svg):
    """The values of the ticks by their places: of the first axis, and of the second."""
    axes = {"middle": {}, "end": {}}
    for group in svg.findall(".//{*}path[@stroke='#e4e4e4']/.."):
        label = group.find("{*}text")
        side = label.get("text-anchor")
        axes[side][place(group.get("transform"))[side == "end"]] = label.text.replace("−", "-")
    return axes.values()


@pytest.mark.parametrize("equal_scales", [True, False])
@pytest.mark.parametrize(
    "points",
    [[(-2, 1), (5, 3), (0, sqrt(2))], [(Rational(1, 100), 300), (0, -700)], [(3, 3)]],
)
def test_points_lie_where_the_axes_say(points, equal_scales):
    plot = q.Plot("", [q.Points(points, names=["P"] * len(points))], equal_scales=equal_scales)
    svg = drawn(plot)
    shown = [place(text.get("transform")) for text in svg.findall(".//{*}text[.='P']")]
    scales = []
    for axis, ticks in enumerate(grid(svg)):
        (first, low), *_, (last, high) = ticks.items()
        scales.append((last - first) / (float(high) - float(low)))
        expected = [first + (float(point[axis]) - float(low)) * scales[-1] for point in points]
        assert [pixel[axis] for pixel in shown] == pytest.approx(expected, abs=0.3)
    assert scales[0] > 0 > scales[1]
    assert (scales[0] == pytest.approx(-scales[1], rel=0.01)) == equal_scales


def test_every_kind_of_mark_has_its_legend_and_labels_stay_text():
    corners = [(0, 0), (1, 2), (2, 0)]
    line = q.Line(corners, "<w>", dashed=True, arrow=True)
    svg = drawn(q.Plot("", [q.Region(corners, "a & b"), line, q.Points(corners, "$x$")]))
    assert {"a & b", "<w>", "$x$"} <= set(svg.itertext())
    assert len(svg.findall(".//{*}polygon")) == 2
    assert len(svg.findall(".//{*}polyline[@stroke-dasharray][@marker-end]")) == 2


def test_a_weight_stands_on_its_own_edge():
    edges = {("a", "c"): "1", ("a", "d"): "2", ("b", "c"): "3", ("b", "d"): "4"}
    svg = drawn(q.Network("", [["a", "b"], ["c", "d"]], edges))
    groups = svg.findall(".//{*}g/{*}g/{*}g")
    at = {group.findtext("{*}text"): complex(*place(group.get("transform"))) for group in groups}

    def detour(edge, label):
        start, end = (at[node] for node in edge)
        return abs(at[label] - start) + abs(end - at[label]) - abs(end - start)

    for edge, label in edges.items():
        assert [other for other in edges if detour(other, label) < 1] == [edge]
