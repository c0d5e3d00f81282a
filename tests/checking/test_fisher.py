import pytest

from tests.checking.problems import check, mistakes, on_a_line, series, verdicts

UNSORTED = series((8, 2, 12, 3, 7))


@pytest.mark.parametrize(
    ("problem", "work", "expected"),
    [
        (series(), "D(1,2) = 0.5 // L(4,2) = 1 cut 3 // L[p(5,3)] = 1 [5] // classes 1-2 | 3-4 | 5", "rrrr"),
        (series(), "D(3,4) = 0.25 // L(4,2) = 0.75 cut 3 // L(5,3) = 0.75 // classes 1,2 | 3,4 | 5", "wffr"),
        (series(), "D(1,2) = 1 // D(3,4) = 1 // L(5,3) = 2 cut 5", "wwf"),
        (series(), "D(3,4) = 50 // L(5,3) = 8.5 cut 4 // classes 1-2 | 3 | 4-5", "wff"),
        (series(), "L(5,3) = 1 cut 4 // classes 1-2 | 3 | 4-5", "wf"),
        (series(), "L(4,2) = 3 cut 3 // L(5,3) = 3 cut 5", "wf"),
        (series(), "L(5,3) cut 5 // L(5,1) = 65.2 // L(3,3) = 0 // D(2,2) = 0", "rrrr"),
        (series(), "D(1,5) = 65", "c"),
        (series(), "classes 1 | 2-4 | 5", "w"),
        (series(), "classes 1-2 | 3-5", "w"),
        (series(), "classes 1-2 | 3-5 // classes 1-2 | 3-4 | 5", "rr"),
        (series(), "classes 1-2 | 2-4 | 5", "w"),
        (series((1, 2, 3), k=2), "L(3,2) = 0.5 cut 3 // classes 1-2 | 3", "rr"),
        (series((1, 2, 3), k=2), "L(3,2) = 0.5 cut 2 // classes 1 | 2-3", "rr"),
        (series((0, 0, 1, 9, 9, 10), k=2), "L(6,2) = 1.34 cut 4", "r"),
        (series(diameter="absolute"), "D(1,3) = 5 // L(5,3) = 2 cut 5 // D(1,2) = 0.5", "rrw"),
        (UNSORTED.with_options(sort=True), "D(1,2) = 0.5 // classes 2,4 | 1,5 | 3 // classes 1-2 | 3-4 | 5", "rrr"),
        (
            on_a_line((2, 3, 7, 8, 12), algorithm="fisher", k=2),
            "D(A,B) = 0.5 // L(5,2) = 14.5 cut C // classes AB | C-E",
            "rrr",
        ),
        (on_a_line((2, 3, 7), (2, 3, 4), "fisher", k=2), "D(2,3) = 0.5 // D(3,4) = 8 // classes 2-3 | 4", "rrr"),
    ],
)
def test_following_the_work(problem, work, expected):
    assert verdicts(problem, work) == expected


@pytest.mark.parametrize(
    ("problem", "work", "name"),
    [
        (series(), "D(1,3) = 4.67", "variance"),
        (series(), "D(1,3) = 7", "variance"),
        (series(), "L(5,3) = 0.5", "variance"),
        (series(), "D(1,3) = 5", "range"),
        (series(), "L(4,2) = 14.5", "loss-index"),
        (series(), "L(5,3) = 1 cut 4", "cut-as-end"),
        (series(k=2), "classes 1-3 | 4-5", "cut-as-end"),
        (UNSORTED, "D(1,2) = 0.5", "sorted-values"),
        (UNSORTED, "classes 2,4 | 1,5 | 3", "sorted-values"),
        (series(), "D(1,3) = 26", "neighbouring-cell"),
    ],
)
def test_naming_the_mistake(problem, work, name):
    assert name in mistakes(problem, work)


def test_the_run_follows_a_tied_cut():
    assert check(series((1, 2, 3), k=2), "L(3,2) = 0.5 cut 3").run.result.clusters == (("1", "2"), ("3",))
