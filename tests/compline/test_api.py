import json

import pytest

import compline as package
from tests.playing import EXAMPLES


def test_the_package_offers_just_what_the_manual_lists():
    manual = (EXAMPLES.parents[1] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert package.__all__ == [
        "Refusal",
        "Session",
        "doom_odds",
        "forecast",
        "load_session",
        "survival_odds",
        "usage_odds",
    ]
    assert [name for name in package.__all__ if f"`{name}" not in manual] == []


def test_each_function_gives_what_its_command_prints(compline):
    path = EXAMPLES / "skirmish.toml"
    session = package.load_session(str(path))

    def printed(*words):
        return json.loads(compline(*words, "--json").out)

    assert session.creatures == printed("replay", path)["creatures"]
    assert package.usage_odds("d8", rule="combo") == printed("odds", "usage", "d8", "--rule", "combo")
    assert package.doom_odds(4, 2, doubt=[2, 1]) == printed("odds", "doom", "--pool", 4, "--peril", 2, "--doubt", "2,1")
    odds = printed("odds", "survival", path, "--who", "Odile", "--damage", "1d8", "--hit", 0.5)
    assert package.survival_odds(session, "odile", "1d8", hit=0.5) == odds
    fights = printed("forecast", path, "--fights", 500, "--no-morale", "--cures", 2, "--healer", "Tam")
    assert package.forecast(session, fights=500, morale=False, cures=2, healer="Tam") == fights
    assert callable(package.forecast)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda session: package.load_session("nowhere.toml"), "nowhere.toml"),
        (lambda session: package.forecast(session, fights=10**7), "fights: should be 1000000 or less"),
        (lambda session: package.forecast(session, foes_focsu=True), "Did you mean “foes_focus”"),
        (lambda session: package.survival_odds(session, "Brann", "1d8", rounds=1001), "rounds: should be 1000 or less"),
        (lambda session: package.survival_odds(session, "Bran", "1d8"), "Did you mean “Brann”"),
        (lambda session: package.usage_odds(7), "the die"),
        (lambda session: package.doom_odds(21, 1), "from 1 to 20"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, cause):
    with pytest.raises(package.Refusal, match=cause):
        call(package.load_session(EXAMPLES / "skirmish.toml"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 50_000 + " = 1", "nested more than 32"),
        ("title = " + "[" * 40 + "]" * 40, "nested more than 32"),
        ("title = " + "[" * 50_000, "nested more than 32"),
        ('[[creature]]\nname = "Rat"\nhp = 1\ncount = 200\n' * 500, "at most 500 creatures"),
    ],
    ids=["dotted", "lists", "unclosed", "crowd"],
)
def test_a_file_past_a_limit_is_refused(compline, tmp_path, text, cause):
    (tmp_path / "big.toml").write_text(text)
    done = compline("replay", "big.toml")
    assert (done.code, cause in done.err) == (2, True)


def test_a_fault_of_complines_own_is_logged_and_shows_no_traceback(compline, monkeypatch, tmp_path):
    monkeypatch.setattr("compline.reports.usage_left", lambda *_: 1 / 0)
    done = compline("odds", "usage", "d8")
    assert (done.code, "Traceback" in done.err, "faults.log" in done.err) == (1, False, True)
    assert "ZeroDivisionError" in (tmp_path / "home" / "faults.log").read_text()
