"""What people copy from a walkthrough is read, and what the report says of it is to the point."""

import re

import pytest

import tracer
from tracer.core.languages import languages


def mistakes(report):
    return [mistake.name for mistake in report.first_error.mistakes]


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("name", ["abcd-kmeans", "seven-subjects", "ward-five-points", "six-samples-single"])
def test_the_walkthroughs_own_headings_are_right_work(name, lang):
    headings = re.findall(r"^(?:Step \d|Krok \d|第 \d+ 步).*", tracer.run(name).render(lang=lang), re.M)
    assert [line.verdict for line in tracer.check(name, "\n".join(headings)).lines] == ["right"] * len(headings)


@pytest.mark.parametrize("line", ["A 留在第 1 类", "B 移入第 2 类", "移动 B 到 2。", "A zostaje w skupieniu 1"])
def test_a_move_in_a_sentence(line):
    assert tracer.check("abcd-kmeans", line).correct


def test_work_on_a_scale_that_is_ruled_out_gets_that_cause_and_the_true_values():
    report = tracer.check("five-samples-ward", "heights 1 4 5.33 81.67")
    assert [str(line.expected) for line in report.lines] == ["1/2", "2", "8/3", "245/6"]
    assert mistakes(report) == ["ward-factor-two", "other-scale"]
    assert "Another error" not in report.render()


def test_rounded_coefficients_are_named():
    # 0.67·121 + 0.67·49 − 0.33·16
    assert mistakes(tracer.check("ward-five-points", "merge A B\nd(A+B, C) = 108.62")) == ["rounded-coefficients"]


def test_a_centre_that_was_not_divided_is_named():
    assert mistakes(tracer.check("abcd-kmeans", "centre 1 = (4, 4)")) == ["sum-for-mean"]


def test_a_quotient_is_not_printed_twice():
    assert "14/3 ≈ 4.6667" in (text := tracer.check("five-ordered-samples", "D(1,3) = 4.67").render())
    assert "14/3 = 14/3" not in text


def test_a_polish_sheet_has_a_polish_title_and_room_for_decimal_commas():
    text = tracer.sheet("abcd-kmeans", lang="pl").text
    assert "Four items" not in text
    assert "środek 1 = (___; ___)" in text
