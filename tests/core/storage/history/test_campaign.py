import sqlite3
from contextlib import closing

import pytest

from core.base.refusal import Refusal
from core.campaign.actions.wounds import Damage
from core.campaign.state import State
from core.dice.sources import RandomDice, RollNeeded, TableDice
from core.rules.play import Play
from core.storage.history.campaign import Campaign
from tests.playing import perform, play_at_random


def hit(campaign, amount):
    perform(campaign, "damage", target="Brann", amount=amount)


def hp(campaign):
    return campaign.state.creature("Brann").hp


def standings(campaign):
    return [campaign.store.line(line).standing for line in range(1, campaign.store.count() + 1)]


def tamper(campaign, statement):
    with closing(sqlite3.connect(campaign.store.path)) as db, db:
        db.execute(statement)


def test_every_step_is_undone_and_redone_exactly_after_reopening(campaign):
    states = [campaign.state] + [campaign.state for _ in play_at_random(campaign, seed=7, steps=200)]
    with closing(Campaign(campaign.store.path)) as reopened:
        for state in reversed(states[1:]):
            assert reopened.state == state
            reopened.undo()
    with closing(Campaign(campaign.store.path)) as reopened:
        assert reopened.state == states[0]
        for state in states[1:]:
            reopened.redo()
            assert reopened.state == state


def test_there_is_nothing_to_undo_or_redo_at_first(campaign):
    with pytest.raises(Refusal, match="nothing to undo"):
        campaign.undo()
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


def test_acting_after_an_undo_sets_steps_aside_and_they_can_be_brought_back(campaign):
    for amount in (1, 2, 3):
        hit(campaign, amount)
    campaign.undo()
    campaign.undo()
    hit(campaign, 7)
    assert (hp(campaign), standings(campaign)) == (2, ["done", "aside", "aside", "done"])
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()
    campaign.go_to(3)
    assert (hp(campaign), standings(campaign)) == (4, ["done", "done", "done", "aside"])
    campaign.go_to(0)
    assert (hp(campaign), standings(campaign)) == (10, ["undone", "undone", "undone", "aside"])
    campaign.go_to(4)
    assert (hp(campaign), standings(campaign)) == (2, ["done", "aside", "aside", "done"])


def test_going_to_any_step_of_a_branching_history_gives_the_table_as_it_stood(campaign):
    states = [campaign.state]
    for seed, start in enumerate([0, 4, 12, 2, 20]):
        campaign.go_to(start)
        states += [campaign.state for _ in play_at_random(campaign, seed, steps=8)]
    for line in (number * 17 % len(states) for number in range(len(states))):
        campaign.go_to(line)
        assert campaign.state == states[line]


def test_a_refused_or_abandoned_action_changes_nothing(campaign):
    before = campaign.store.path.read_bytes(), campaign.state
    with pytest.raises(Refusal, match="not dead"):
        perform(campaign, "raise", target="Brann")
    with pytest.raises(RollNeeded):
        campaign.perform(Damage("Brann", 12), Play(campaign.state.book, TableDice("everyone", RandomDice(0))))
    assert (campaign.store.path.read_bytes(), campaign.state) == before


def test_a_second_writer_is_refused_and_loses_nobodys_work(campaign):
    with closing(Campaign(campaign.store.path)) as second:
        hit(campaign, 1)
        with pytest.raises(Refusal, match="another window"):
            hit(second, 5)
        with pytest.raises(Refusal, match="another window"):
            second.undo()
    hit(campaign, 1)
    with closing(Campaign(campaign.store.path)) as reopened:
        assert (hp(reopened), standings(reopened)) == (8, ["done", "done"])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer Compline"),
        ("PRAGMA application_id = 0", "not a Compline campaign"),
        ("UPDATE campaign SET state = '{'", "damaged"),
        ("DELETE FROM campaign", "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_refused_and_left_alone(campaign, statement, message):
    tamper(campaign, statement)
    before = campaign.store.path.read_bytes()
    with pytest.raises(Refusal, match=message):
        Campaign(campaign.store.path)
    assert campaign.store.path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"format = 1\n" * 50], ids=["empty", "text"])
def test_another_kind_of_file_is_not_a_campaign(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(Refusal, match="not a Compline campaign"):
        Campaign(tmp_path / "notes")
    assert (tmp_path / "notes").read_bytes() == content


def test_creating_never_overwrites(campaign, tmp_path):
    before = campaign.store.path.read_bytes()
    with pytest.raises(Refusal, match="already exists"):
        Campaign.create(campaign.store.path, State())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_setting_is_kept_apart_from_history(campaign):
    campaign.store.set_setting("real_dice", "party")
    with closing(Campaign(campaign.store.path)) as reopened:
        assert reopened.store.setting("real_dice", str, "nobody") == "party"
        assert reopened.store.setting("real_dice", int, 3) == 3
        assert reopened.last() is None


def history(campaign, creature_id, count=9):
    return [line.step.label for line in campaign.store.history_of(creature_id, count)]


def test_a_creatures_history_is_the_steps_in_force_that_concern_it(campaign):
    perform(campaign, "damage", target="Brann", amount=1, by="Goblin")
    perform(campaign, "add_usage", usage={"name": "Torch", "die": 20, "owner": "Brann"})
    perform(campaign, "use", target="Torch")
    perform(campaign, "edit", target="Brann", set={"name": "Old Brann"})
    perform(campaign, "damage", target="Old Brann", amount=2)
    campaign.undo()
    assert history(campaign, "c1") == ["Edit Brann", "Use Torch", "Goblin hits Brann for 1"]
    assert history(campaign, "c1", count=1) == ["Edit Brann"]
    assert (history(campaign, "c2"), history(campaign, "c3")) == ([], ["Goblin hits Brann for 1"])
