"""Where a sheet can be read in two ways, the reading that blames least is taken."""

import json

import pytest

from tests.checking.problems import abcd, check, five_points, mistakes, problem, verdicts


def test_a_slip_in_work_on_an_open_scale_is_the_only_error():
    report = check(five_points(), "merge A B at 8 // merge AB C at 54 // merge ABC D at 190")
    assert [line.verdict for line in report.lines] == ["right", "right", "wrong"]
    assert (report.first_error.expected, report.convention) == (183, None)


def test_a_slip_before_the_lines_that_show_the_update_rule():
    assert verdicts(abcd(), "d(A, 2) = 60.5 // move B to 2 // d(C, 1) = 17 // d(C, 2) = 4") == "wrrr"


def test_two_scales_on_one_sheet_are_no_convention():
    assert verdicts(five_points(), "merge A B at 8 // merge AB C at 54 // merge ABC D at 366") == "wwr"


def test_a_value_that_is_exact_on_an_open_scale_is_not_coarse():
    table = "item,x1,x2\nA,-3,3\nB,5,-3\nC,4,2\nD,3,1\nE,-2,2"
    report = check(problem("hierarchical", table, method="weighted"), "d²(CD, AE) = 38")
    assert report.lines[0].verdict == "right"
    assert report.convention


def test_rounding_is_not_taken_for_another_method():
    # Complete linkage gives 11 too.
    assert verdicts(five_points(scale="distance"), "merge A B at 4 // d(AB, C) = 11") == "rc"


@pytest.mark.parametrize("height", [5, 25])
def test_a_wrong_plain_d_is_followed_as_a_square_or_as_a_distance(height):
    assert verdicts(five_points(scale="squared"), f"d(A, B) = 5 // merge A B at {height}") == "wf"


def test_a_slip_goes_on_as_written_beside_values_that_go_on_unrounded():
    # β is dropped for 340/3, and then (3·3136/3 + 2·361 − 113.33)/4 = 936.1675.
    work = "merge A B at 16 // d(AB, C) = 113.33 // d(AB, E) = 1045.33 // merge AB C // d(ABC, E) = 936.1675"
    assert verdicts(five_points(scale="squared"), work) == "rwrrf"


def test_a_wrong_first_distance_to_a_centre_is_followed_as_a_root():
    assert verdicts(abcd(), "d(A, 1) = 8.5 // d(A, 2) = 7.81 // move A to 2") == "wrf"


def test_a_miscopied_distance_moves_no_item_on_a_sheet_that_writes_its_moves():
    right = check(abcd(), "d(A, 1) = 10 // d(A, 2) = 61 // move B to 2")
    miscopied = check(abcd(), "d(A, 1) = 70 // d(A, 2) = 61 // move B to 2")
    assert miscopied.score.whole == right.score.whole
    assert miscopied.lines[2].verdict == "right"


def test_a_centre_between_two_passes_over_one_item():
    table = "item,x1,x2\nA,-3,-3\nB,-1,1\nC,-1,2\nD,5,-2\nE,3,2\nF,-1,4"
    exercise = problem("kmeans", table, k=3, update="hartigan")
    assert verdicts(exercise, "d²(D, 3) = 689/16 // centre 2 = (4, 0) // d²(D, 1) = 65") == "rrr"


def test_a_move_that_was_left_out_may_hold_the_slip():
    report = check(abcd(update="macqueen"), "d(B, 1) = 10 // d(B, 2) = 9 // d(C, 1) = 17")
    assert report.first_error.finding.left_out


def test_a_mistake_made_from_a_centre_that_was_carried_but_not_written():
    table = "item,x1,x2\nA,5,2\nB,-3,1\nC,5,-1\nD,2,1\nE,-2,-2\nF,-1,3\nG,2,-2"
    # (−3 − 0.33)² + (1 + 0.33)², where the centre is (−1/3, −1/3).
    assert mistakes(problem("kmeans", table, k=2, update="lloyd"), "d²(B, 2) = 12.86") == ["sign-lost"]


def test_manhattan_is_not_named_where_it_is_the_right_distance():
    assert mistakes(five_points(scale="root"), "d(A, B) = 16") == ["square-for-distance", "other-scale"]


def test_the_square_of_a_root_is_expected_without_noise():
    exercise = problem("hierarchical", "item,x,y\nA,0,0\nB,5,2\nC,9,9", scale="distance")
    assert json.loads(check(exercise, "d²(A, B) = 31").render("json"))["first_error"]["expected"] == 29
