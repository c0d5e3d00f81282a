"""Each erratum of a worked example that a work file can express is found."""

import tomllib
from fractions import Fraction

import pytest

import tracer
from tests.checking.problems import check
from tracer.reading.examples import example_folders

SOURCES = {
    name: tomllib.loads((folder / "source.toml").read_text("utf-8")) for name, folder in example_folders().items()
}
ERRATA = [(name, erratum) for name, about in SOURCES.items() for erratum in about.get("errata", ()) if "at" in erratum]


def printed_work(printed):
    """The printed values as lines, each with its place in the source."""
    if "pair_distances" in printed:
        # The book adds up the table's entries. Had this mean been carried as 0.23, its 0.28 would be right.
        yield None, "d(3+6, 1) = (0.22 + 0.23)/2 = 0.225"
    for at, pair in enumerate(printed.get("pair_distances", ())):
        yield ["pair_distances", at], f"d({', '.join(map('+'.join, pair['between']))}) = {pair['value']}"
    for at, iteration in enumerate(printed.get("iterations", ())):
        for item, row in enumerate(iteration["distances"], 1):
            yield from ((None, f"d({item}, {cluster}) = {value}") for cluster, value in enumerate(row, 1))
        for cluster, center in enumerate(iteration["centers"]):
            yield ["iterations", at, "centers", cluster], f"centre {cluster + 1} = {tuple(center)}"


@pytest.mark.parametrize(("name", "erratum"), ERRATA)
def test_the_printed_work_is_wrong_at_its_errata_and_nowhere_else(name, erratum):
    places, lines = zip(*printed_work(SOURCES[name]["printed"]), strict=True)
    report = check(tracer.load_problem(name), "\n".join(lines))
    wrong = {line.line: line.expected for line in report.lines if line.verdict == "wrong"}
    assert set(wrong) == {places.index(other["at"][:-1]) + 1 for source, other in ERRATA if source == name}
    expected = wrong[places.index(erratum["at"][:-1]) + 1]
    assert (expected[erratum["at"][-1]] if isinstance(expected, tuple) else expected) == Fraction(erratum["recomputed"])


def test_a_table_that_its_coordinates_do_not_give():
    points = tracer.hierarchical([(0.35, 0.32), (0.45, 0.30)], labels=["3", "6"], method="single")
    assert check(points, "d(3, 6) = 0.11").first_error.expected == pytest.approx(0.102, abs=0.0005)
