import datetime
import io
import zipfile

import pytest

from tests.reading.helpers import notes, numbers, ods, read, refusal, rows, xlsx

TABLE = [["name", "x", "y"], ["Łódź", 0.1, 3], ["甲", 0.1 + 0.2, "2,5"], ["C", 1e-7, -1234567.891]]
VALUES = rows("0.1 3; 0.3 2.5; 0.0000001 -1234567.891")


@pytest.mark.parametrize(
    "content", [xlsx(Data=TABLE), ods(TABLE), xlsx(Data=[[], ["Title"], *(["", *r] for r in TABLE)])]
)
def test_decimals_are_those_that_the_sheet_shows(content):
    data = read(content)
    assert (data.labels, numbers(data)) == (("Łódź", "甲", "C"), VALUES)


def test_choosing_a_sheet():
    def hidden(sheet):
        sheet.write_column(0, 0, [7, 8, 9])
        sheet.hide()

    content = xlsx(About=[["Read me"]], Old=hidden, Trees=TABLE, More=[[4], [6]])
    assert numbers(read(content)) == VALUES
    assert "“Trees”" in notes(read(content))
    assert numbers(read(content, sheet="more")) == numbers(read(content, sheet=4)) == rows("4; 6")
    assert "“Trees”?" in refusal(content, sheet="Tres")
    assert "workbooks" in refusal("1\n2", sheet="2")


def test_dates_and_whole_numbers_as_labels():
    days = xlsx(Data=[["day", "x"], [datetime.date(2024, 1, 5), 4], [datetime.date(2024, 1, 7), 6]])
    assert read(days).labels == ("2024-01-05", "2024-01-07")
    assert read(xlsx(Data=[["id", "x"], [7, 4], [9, 6]])).labels == ("7", "9")


def with_formula(result):
    def fill(sheet):
        sheet.write_column(0, 0, ["x", 4, 6])
        sheet.write_formula(3, 0, "=A2/A3", value=result)

    return xlsx(Data=fill)


def test_formulas():
    assert numbers(read(with_formula(2.5))) == rows("4; 6; 2.5")
    assert "row 4" in refusal(with_formula("#DIV/0!"))
    assert "#DIV/0!" in refusal(with_formula("#DIV/0!"))
    assert "not been calculated" in refusal(with_formula(0))


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_filled_in():
    def fill(sheet):
        sheet.write_column(0, 0, [4, 6])
        sheet.write(1_048_575, 16_383, 1)

    assert "stray" in refusal(xlsx(Data=fill))
    repeated = (
        '<table:table-row table:number-rows-repeated="1000000">'
        '<table:table-cell table:number-columns-repeated="1000" {}/></table:table-row>'
    )
    assert "stray" in refusal(ods(TABLE, repeated.format('office:value-type="float" office:value="1"')))
    assert numbers(read(ods(TABLE, repeated.format("")))) == VALUES


def test_the_size_limit_is_on_the_unpacked_workbook():
    content = io.BytesIO(xlsx(Data=TABLE))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(50_000_000))
    assert "50 MB" in refusal(content.getvalue())


@pytest.mark.parametrize("content", [xlsx(Data=TABLE)[:900], b"PK\x03\x04", b"\xd0\xcf\x11\xe0" + bytes(600)])
def test_broken_and_old_workbooks(content):
    assert ".xlsx" in refusal(content)


def test_text_pasted_into_one_column():
    data = read(xlsx(Data=[["name,x,y"], ["A,5,3"], ["B,1.5,1"]]))
    assert (data.labels, numbers(data)) == (("A", "B"), rows("5 3; 1.5 1"))


def test_a_cover_sheet_is_passed_over():
    assert read(xlsx(Cover=[["Week", 3], ["Group", 2]], Data=[["A", 1], ["B", 2], ["C", 4]])).labels == ("A", "B", "C")
