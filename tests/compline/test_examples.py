import json

import pytest

from tests.playing import EXAMPLES

CASES = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))


def run(compline, case):
    return compline(*(EXAMPLES / word[1:] if word.startswith("@") else word for word in case["args"]), "--json")


def assert_holds(got, expected, key=""):
    """Further keys are fine, and the list of uses runs on."""
    if isinstance(expected, dict):
        for inner, value in expected.items():
            assert_holds(got[inner], value, inner)
    else:
        assert (got[: len(expected)] if key == "uses" else got) == pytest.approx(expected, abs=1e-6), key


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "expect" in case])
def test_a_worked_example_gives_its_figures(compline, name):
    done = run(compline, CASES[name])
    assert (done.code, done.err) == (0, "")
    assert_holds(json.loads(done.out), CASES[name]["expect"])


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "refuses" in case])
def test_a_bad_example_is_refused_by_name(compline, name):
    done = run(compline, CASES[name])
    assert (done.code, done.out) == (2, "")
    for word in CASES[name]["refuses"]:
        assert word in done.err
