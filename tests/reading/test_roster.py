import io

import pytest
import xlsxwriter

from tracer.core.errors import InputError
from tracer.reading.roster import read_roster
from tracer.reading.source import Source

NAMES = ["Łucja Żółć", "Jan Śliwiński"]


def names_in(content, name="class.csv"):
    return read_roster(Source(name, content), 5)[0]


@pytest.mark.parametrize(
    "content",
    [
        "Łucja Żółć\r\n\r\n  Jan   Śliwiński ",
        "Name\nŁucja Żółć\nJan Śliwiński\n".encode("utf-16"),
        "1. Łucja Żółć\n2. Jan Śliwiński",
        "1,Łucja,Żółć\n2,Jan,Śliwiński",
        '"First name","Last name","Email address"\nŁucja,Żółć,l@example.org\nJan,Śliwiński,j@example.org',
        "Grupa 3\nLp.;Imię;Nazwisko;Nr albumu\n1;Łucja;Żółć;123\n2;Jan;Śliwiński;456\n;;;".encode("cp1250"),
        "序号，学号，姓名\n1，7，Łucja Żółć\n2，8，Jan Śliwiński",
    ],
)
def test_class_lists_as_they_are_saved(content):
    assert names_in(content) == NAMES


def test_a_comma_or_a_quotation_mark_in_a_plain_list_is_part_of_the_name():
    assert names_in('Smith, John\n"Bo Li\n=1+1', "class.txt") == ["Smith, John", '"Bo Li', "=1+1"]
    assert names_in('"Smith, John"\n"Li, Bo"') == ["Smith, John", "Li, Bo"]


def test_a_workbook():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["ID", 7, 8])
        sheet.write_column(0, 1, ["Student", *NAMES])
    assert names_in(buffer.getvalue(), "class.xlsx") == NAMES


@pytest.mark.parametrize(
    ("content", "words"),
    [("\n", "no names"), ("a\n" * 6, "limit is 5"), ("x" * 200, "too long"), ("id,name\n1,A\n2,", "has no name")],
)
def test_refusals(content, words):
    with pytest.raises(InputError, match=words):
        names_in(content)
