import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracer.exercises.names import Pairing, students

AWKWARD = ["Łucja Żółć", "王芳", "a/../b", "=1+1", "Jan Nowak", "Jan Nowak", "JAN NOWAK", "CON", "...", "Jan Nowak (2)"]


def test_a_whole_name_in_another_order_beats_a_part_of_it():
    assert Pairing(["Anna", "Anna-Nowak"]).candidates("Nowak Anna") == ["Anna-Nowak"]


def test_plain_names_keep_their_letters():
    assert [s.stem for s in students(AWKWARD[:5])] == ["Łucja-Żółć", "王芳", "a-b", "1-1", "Jan-Nowak"]


@given(st.lists(st.one_of(st.sampled_from(AWKWARD), st.text(min_size=1, max_size=120)), max_size=12))
def test_any_names_give_safe_distinct_stems_that_pair_again(names):
    found = students(names)
    stems = [student.stem for student in found]
    assert (
        len({unicodedata.normalize("NFD", s).casefold() for s in stems}) == len({s.name for s in found}) == len(names)
    )
    for stem in stems:
        assert not re.search(r'[<>:"/\\|?*\s.\x00-\x1f]|^-|^(con|nul)$', stem, re.IGNORECASE)
        assert 0 < len(stem.encode()) < 230
        assert Pairing(stems).candidates(unicodedata.normalize("NFD", stem)) == [stem]


@pytest.mark.parametrize(
    ("name", "stems"),
    [
        ("lucja_zolc", ["Łucja-Żółć"]),
        ("Żółć Łucja", ["Łucja-Żółć"]),
        ("Anna Nowak_1234_assignsubmission_file_work", ["Anna-Nowak"]),
        ("Anna Nowak-Kowal (1)", ["Anna-Nowak-Kowal"]),
        ("smith Variant3", ["variant-03"]),
        ("variant-30", []),
        ("Anna", []),
        ("Anna Nowak variant-03", ["Anna-Nowak", "variant-03"]),
    ],
)
def test_names_pair_as_they_come_back(name, stems):
    assert Pairing(["Łucja-Żółć", "Anna-Nowak", "Anna-Nowak-Kowal", "variant-03"]).candidates(name) == stems
