import pytest

from tracer.core.errors import InputError
from tracer.core.labels import LabelIndex


@pytest.mark.parametrize("group", ["A,B", "A+B", "AB", "(AB)", "a b", "{A, B}", "Ａ，Ｂ", ["A", "B"]])
def test_a_group_can_be_typed_in_many_ways(group):
    assert LabelIndex("ABC").items(group) == (0, 1)


def test_a_whole_label_wins_over_its_parts():
    index = LabelIndex(["New York", "New", "York", "1", "2", "12"])
    assert (index.items("New York, 1"), index.items("12")) == ((0, 3), (5,))


def test_an_ambiguous_run_of_labels_is_refused():
    with pytest.raises(InputError, match="several ways"):
        LabelIndex(["1", "2", "3", "12", "23"]).items("123")


def test_an_unknown_label_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean “birch”"):
        LabelIndex(["ash", "birch"]).items("ash,brich")
