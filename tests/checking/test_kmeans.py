import pytest

from tests.checking.problems import abcd, check, mistakes, on_a_line, problem, verdicts

FIXED = abcd(update="macqueen", scale="squared")
LLOYD = abcd(update="lloyd")
SEVEN = "item,x1,x2\n1,2,3\n2,4,2\n3,4,5\n4,6,6\n5,7,6\n6,8,8\n7,9,6"
SEEDED = problem("kmeans", SEVEN, start="4|7", update="lloyd")
MOVE = "d(B,1) = 10 // d(B,2) = 9 // move B to 2"
BATCH = f"{MOVE} // d(C,1) = 17 // d(C,2) = 4 // d(D,1) = 41 // d(D,2) = 4 // centre 1 = (5,3) // centre 2 = (-1,-1)"
SEQUENTIAL = f"{MOVE} // centre 1 = (5,3) // centre 2 = (-1,-1) // d(C,1) = 41 // d(C,2) = 5"


@pytest.mark.parametrize(
    ("problem", "work", "expected"),
    [
        (FIXED, SEQUENTIAL + " // pass 2 // d(A,1) = 0 // d(B,1) = 40 // clusters A | BCD // sse = 14", "r" * 11),
        (FIXED, "d²(A,(AB)) = 10 // A stays // d²(B,(CD)) = 9 // move B to (CD) // centre (BCD) = (-1,-1)", "rrrrr"),
        (FIXED, "d(B,1) = 10 // d(B,2) = 9 // centre 2 = (-1,-1)", "rrr"),
        (FIXED, "centre 1 = (2,2) // d(B,1) = 10 // centre 2 = (-1,-2) // d(B,2) = 9 // move B to 2", "rrrrr"),
        (FIXED, "d(A,1) = 0 // d(B,1) = 40 // d(C,1) = 41 // d(A,2) = 52 // d(B,2) = 4 // d(C,2) = 5", "r" * 6),
        (FIXED, "centre 1 = (5,3) // centre 2 = (-1,-1)", "rr"),
        (FIXED, "pass 1 // d(A,1) = 0", "w"),
        (FIXED, "pass 2 // d(A,1) = 10", "w"),
        (FIXED, "clusters B C D | A", "r"),
        (FIXED, "clusters A B | C D", "w"),
        (FIXED, "d(B,1) = 10 // d(B,2) = 19 // B stays // d(C,1) = 17 // d(C,2) = 4 // clusters AB | CD", "rwffff"),
        (FIXED, "d(B,1) = 10 // d(B,2) = 19 // d(C,1) = 17 // clusters AB | CD", "rwff"),
        (FIXED, "d(B,1) = 10 // d(B,2) = 19 // move B to 2 // d(C,1) = 41", "rwrr"),
        (FIXED, "centre 1 = (2,3) // d(A,1) = 9 // d(A,2) = 61 // d(B,1) = 13 // move B to 2", "wfrfr"),
        (FIXED, "move A to 2 // centre 1 = (-1,1) // centre 2 = (1,-1/3) // d(B,1) = 0", "wfff"),
        (FIXED, "d(A,1) = 3.16 // d(A,2) = 61 // d²(B,1) = 3.16", "rrw"),
        (FIXED, "move A to 2 // centre 2 = (1,-0.33) // d(B,2) = 5.77", "wff"),
        (abcd(scale="root"), "d(A,1) = sqrt(10) // d²(A,2) = 61 // d(B,1) = 10", "rrw"),
        (abcd(metric="manhattan"), "d(B,1) = 4 // d(B,2) = 3 // move B to 2 // d(C,1) = 41", "rrrw"),
        (abcd(update="hartigan"), "d(A,1) = 10 // d(A,2) = 61 // A stays // move B to 2", "rrrr"),
        (abcd(start="A|D"), "d(A,1) = 0 // d(B,1) = 40 // d(B,2) = 13 // move B to 2 // d(C,2) = 11.25", "r" * 5),
        (LLOYD, BATCH + " // d(A,1) = 0", "r" * 10),
        (LLOYD, "d(A,1) = 10 // d(B,1) = 10 // d(A,2) = 61 // d(B,2) = 9 // centre 2 = (-1,-1)", "r" * 5),
        (SEEDED, "centre 1 = (4.6,4.4) // centre 1 = (4,4) // centre 2 = (8,6.67) // centre 1 = (3.33,3.33)", "rrrr"),
        (SEEDED, "clusters 1-5 | 6 7 // centre 1 = (4.6,4.4) // clusters 1-4 | 5-7 // clusters 1-3 | 4-7", "rrrr"),
        (SEEDED, "pass 1 // clusters 1-4 | 5-7 // centre 1 = (4,4) // pass 2 // d(4,1) = 8", "wff"),
        (SEEDED, "move 5 to 2 // move 4 to 2", "rr"),
        (SEEDED, "centre 1 = (3.3,3.3)", "c"),
        (SEEDED, "pass 3 // centre 2 = (8,6.67) // d(1,2) = 49.47", "rr"),
    ],
)
def test_following_the_work(problem, work, expected):
    assert verdicts(problem, work) == expected


@pytest.mark.parametrize("work", ["B stays // clusters AB | C", "move B to 2 // clusters A | BC", "clusters A | BC"])
def test_either_way_at_a_tie(work):
    tied = on_a_line([0, 4, 6], algorithm="kmeans", start="A,B|C", update="macqueen")
    assert set(verdicts(tied, work)) == {"r"}


def test_an_empty_cluster_takes_the_farthest_item():
    emptied = on_a_line([0, 1, 9], algorithm="kmeans", centers="1|50", update="lloyd")
    assert verdicts(emptied, "move A to 1 // move C to 2 // centre 2 = 9 // clusters AB | C") == "rrrr"
    assert verdicts(emptied, "move A to 2 // centre 2 = 0") == "wf"


@pytest.mark.parametrize(
    ("problem", "work", "name"),
    [
        (FIXED, f"{MOVE} // d(C,1) = 17", "stale-center"),
        (FIXED, f"{MOVE} // centre 1 = (5,3) // d(C,2) = 4", "one-center-updated"),
        (FIXED, f"{MOVE} // centre 2 = (-1,-2)", "stale-center"),
        (FIXED, BATCH, "batch-update"),
        (FIXED, "d(A,2) = 41", "sign-lost"),
        (FIXED, "d(A,2) = 11", "manhattan"),
        (FIXED, f"{MOVE} // centre 2 = (-1,-1.25)", "old-center-as-member"),
        (FIXED, f"{MOVE} // centre 2 = (-1,-0.5)", "old-center-as-member"),
        (FIXED, "d(A,2) = 16", "swapped-digits"),
        (SEEDED, "clusters 1-5 | 6-7", "stopped-early"),
    ],
)
def test_naming_the_mistake(problem, work, name):
    assert name in mistakes(problem, work)


def test_what_is_expected():
    assert check(FIXED, f"{MOVE} // centre 2 = (0,0)").to_dict()["first_error"]["expected"] == ["-1", "-1"]
    assert check(FIXED, "d(B,1) = 10 // B stays").to_dict()["first_error"]["expected"] == 2
    assert check(FIXED, "clusters AB | CD").to_dict()["first_error"]["expected"] == [["A"], ["B", "C", "D"]]


@pytest.mark.parametrize(
    ("problem", "work", "correct", "convention"),
    [
        (abcd(), SEQUENTIAL, True, None),
        (abcd(), BATCH, True, {"update": "lloyd"}),
        (FIXED, BATCH, False, {"update": "lloyd"}),
        (LLOYD, SEQUENTIAL, False, {"update": "macqueen"}),
        (LLOYD, f"{MOVE} // d(C,1) = 41 // d(C,2) = 5", False, {"update": "macqueen"}),
        (abcd(), "d(B,1) = 3.16 // d(B,2) = 3", True, {"scale": "root"}),
        (FIXED, "d(B,1) = 3.16 // d(B,2) = 3", True, None),
        (abcd(), "d(B,2) = 3 // move B to 2 // d(C,2) = 2", True, {"scale": "root", "update": "lloyd"}),
        (abcd(scale="root"), SEQUENTIAL, False, {"scale": "squared"}),
        (abcd(), f"{MOVE} // d(C,1) = 41 // d(C,2) = 4", False, None),
    ],
)
def test_conventions(problem, work, correct, convention):
    report = check(problem, work)
    assert (report.correct, report.convention) == (correct, convention)
