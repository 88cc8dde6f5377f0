import pytest

from core.base.words import percent


@pytest.mark.parametrize(
    ("chance", "exact", "estimated"),
    [(0, "0%", "<1%"), (1e-9, "<1%", "<1%"), (0.554, "55%", "55%"), (0.999, ">99%", ">99%"), (1, "100%", ">99%")],
)
def test_only_the_impossible_is_nought_and_only_the_certain_a_hundred(chance, exact, estimated):
    assert (percent(chance), percent(chance, exact=False)) == (exact, estimated)
