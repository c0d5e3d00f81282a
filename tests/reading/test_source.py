import io

import pytest

from tests.reading.helpers import read, refusal
from tracer.core.errors import InputError
from tracer.reading.source import Source, load_source


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        *((("Łódź", "甲厂", "é"), name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        (("Łódź", "Płock", "Śrem"), "cp1250"),
        (("Gdańsk", "Poznań", "Kraków"), "cp1250"),
        (("Genève", "Besançon", "Orléans"), "cp1252"),
        (("München", "Köln", "Gießen"), "cp1252"),
        (("北京", "上海", "天津"), "gbk"),
        (("甲", "乙", "丙"), "gbk"),
    ],
)
def test_encodings(labels, encoding):
    content = ("name;x\r\n" + "".join(f"{label};{len(label)}\r\n" for label in labels)).encode(encoding)
    assert read(content).labels == read(content, encoding=encoding).labels == labels


def test_a_letter_late_in_a_long_file_counts():
    text = "A,1\n" * 60_000 + "Łódź,2\n"
    assert Source("long.csv", text.encode()).text() == text


def test_wrong_encodings_and_binary_files():
    assert "--encoding" in refusal("Łódź,1\nB,2".encode("cp1250"), encoding="utf-8")
    assert "no encoding" in refusal(b"1\n2", encoding="klingon")
    assert "no encoding" in refusal(b"1\n2", encoding="hex")
    assert "not a text file" in refusal(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_paths(tmp_path, monkeypatch):
    path = tmp_path / "trees.csv"
    with pytest.raises(InputError, match=r"no file .*trees\.csv"):
        load_source(path)
    with pytest.raises(InputError, match="folder"):
        load_source(tmp_path)
    path.write_text("A,4\nB,6")
    assert (read(path).source, read(path).paths) == ("trees.csv", (path,))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"4\r\n6")))
    assert load_source("-").text() == "4\n6"


def test_a_file_past_the_limit(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as stream:
        stream.truncate(50_000_001)
    assert "50 MB" in refusal(path)


@pytest.mark.parametrize(("algorithm", "most"), [("hierarchical", 5_000), ("fisher", 5_000), ("kmeans", 100_000)])
def test_the_limit_on_items(algorithm, most):
    assert len(read("x\n" + "7\n" * most, algorithm)) == most
    for data in ("7\n" * (most + 1), "7\n" * (3 * most), "7 " * (most + 1), [7] * (most + 1), range(10**12)):
        assert str(most) in refusal(data, algorithm)


def test_the_limit_on_cells():
    assert "limit" in refusal("7," * 1_000_000)
    assert "limit" in refusal("7,8\n" * 4_000 + "," * 90_000 + "9")
