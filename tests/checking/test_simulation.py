import pytest

from tests.checking.simulation import simulate


@pytest.mark.parametrize("algorithm", ["hierarchical", "kmeans", "fisher"])
def test_a_simulated_students_sheets(algorithm):
    counts, missed = simulate(algorithm, range(240))
    assert [miss for miss in missed if miss[1] != "mistakes named"] == []
    assert counts["mistakes named", "met"] >= 0.95 * counts["mistakes named", "all"] > 40
