import pytest
from wcwidth import wcswidth

from tests.rendering.specimens import AWKWARD, document_of, entry, every_block, matrix, oversized, tree, with_label
from tracer.core.look import Look
from tracer.document.nodes import Cell, Figure, Paragraph, Table
from tracer.rendering.output import render


def text_of(*blocks, **look):
    return render(document_of(*blocks), "text", Look(**look)).content.decode()


@pytest.mark.parametrize("label", AWKWARD)
def test_labels_are_literal(label):
    assert text_of(with_label(label)).count(label) >= 7


def test_control_characters_do_not_reach_the_terminal():
    text = text_of(with_label("a\x1b[2J\r\x07\x9b\u202e\ud800b"))
    assert text.replace("\n", "").isprintable()


def test_no_line_is_too_long():
    text = text_of(*every_block(), *oversized(), Paragraph("距离矩阵，最短距离法。" * 30))
    assert max(map(wcswidth, text.splitlines())) <= 100
    assert text.count("距") == 60
    assert "\n，" not in text and "\n。" not in text


def test_a_split_table_keeps_each_entry_once_in_its_row():
    labels = "ABCDEFGHIJKLMNO"
    lines = text_of(matrix(labels)).splitlines()
    for i, label in enumerate(labels):
        for j in range(i):
            (line,) = (line for line in lines if str(float(entry(i, j))) in line)
            assert line.split()[0] == label


def test_columns_align_with_chinese_labels():
    table = Table("", (Cell("样品"), Cell("x")), ((Cell("北京市"), Cell(1)), (Cell("A"), Cell(22))))
    assert {wcswidth(line) for line in text_of(table).splitlines()[-4:]} == {14}


def test_marks_are_characters_and_are_explained_once():
    text = text_of(matrix("ABCD"), matrix("ABCD"))
    assert [text.count(part) for part in ("[1100.125]", "{1201.125}", "1302.125*")] == [2, 2, 2]
    assert text.count("[x] the entry chosen") == 1


def test_a_tree_is_drawn_to_scale_with_its_cut():
    a, fork, b, _, c = (line[4:] for line in text_of(Figure(tree(), "")).splitlines()[-8:-3])
    assert [line[0] for line in (a, b, c)] == ["A", "B", "C"]
    assert a.index("┐") == fork.index("├") == b.index("┘") == pytest.approx(2 + 20, abs=1)
    assert a.index("┊") == pytest.approx(2 + 40, abs=1)
    assert fork.index("┐") == c.index("┘") == 2 + 60
