"""The bestiary that ships with Compline."""

from collections import Counter

import pytest

import resources
from core.base.validation import exactly, plain
from core.base.words import fold
from core.campaign.actions.registry import read_action
from core.campaign.state import State
from core.dice.sources import RandomDice
from core.prep.monster import Monster
from core.rules.hit_dice import HitDice
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.tables import DAMAGE_TYPES
from core.rules.weapons import routines
from core.storage.history.step import take_step
from core.systems.registry import HARM_SYSTEMS
from tests.playing import SHEETS, Game

MONSTERS = exactly(resources.load("bestiary")["monster"], tuple[Monster, ...])
BY_NAME = {monster.name: monster for monster in MONSTERS}
each_monster = pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)

KINDS = {"beast", "construct", "dragon", "fey", "fiend", "giant", "hag", "horror", "ooze", "person", "spirit", "undead"}
WEAPONS = {"edged", "piercing", "blunt"}
# Fifths by which released XP stands off the scale. Venom was counted twice, as a special and as a rider; the others
# had one special that is now two abilities, the part that is played and the part that is not.
OFF_THE_SCALE = {"Adder": 1, "Tatzelwurm": 1, "Bucca": -1, "Ghost": -1, "Werewolf": -1}
# One for each harm system, and named for it.
PARTY = list(SHEETS)


def abilities_played(monster: Monster) -> int:
    return (
        len(monster.powers)
        + len({attack.rider for attack in monster.attacks if attack.rider})
        + len(routines(monster.attacks)[1:])
        + any(attack.bonus for attack in routines(monster.attacks)[0])
        + bool(monster.harmed_only_by or WEAPONS & {*monster.immune, *monster.resists})
        + bool(monster.regenerates)
        + (monster.surprises > 2)
    )


class Table:
    """A monster and a friend of its kind, against a party. With `doomed`, the party is always hit and never saves."""

    def __init__(self, monster: Monster, seed: int = 0, doomed: bool = False) -> None:
        luck = {f"save_{save}": 99 for save in ("death", "wands", "paralysis", "breath", "spells")} | {"ac": -20}
        party = [sheet | {"name": harm, "side": "party"} | (luck if doomed else {}) for harm, sheet in SHEETS.items()]
        foe = plain(monster.creature().but(hp=20, max_hp=30))
        self.state: State = Game(*party, foe | {"name": "Foe"}, foe | {"name": "Friend"}).state
        self.dice = RandomDice(seed)
        self.do("start_fight")

    def do(self, action: str, **keys: object) -> str:
        play = Play(self.state.book, self.dice)
        self.state, step = take_step(self.state, read_action({"action": action, **keys}), play)
        return step.text

    def wind_down(self) -> None:
        """Let what was laid on the party run for a round, and see that no grip outlasts the fight."""
        for _ in self.state.creatures:
            self.do("next_turn")
        self.do("end_fight")
        assert not any(held.grip for one in self.state.creatures if not one.dead for held in one.conditions)


def test_the_file_loads_with_folklore_dungeon_and_hit_die_creatures() -> None:
    parts = Counter(next((tag for tag in ("dungeon", "hit die") if tag in one.tags), "folklore") for one in MONSTERS)
    assert parts == {"folklore": 62, "dungeon": 40, "hit die": 7}


def test_names_are_unique() -> None:
    assert len({fold(monster.name) for monster in MONSTERS}) == len(MONSTERS)


@each_monster
def test_the_attack_bonus_follows_hit_dice(monster: Monster) -> None:
    assert monster.attack_bonus == HitDice.read(monster.hd).attack_bonus


@each_monster
def test_damage_types_exist(monster: Monster) -> None:
    assert monster.attacks
    assert {attack.type for attack in monster.attacks} <= set(DAMAGE_TYPES)


@each_monster
def test_every_special_and_power_is_explained_in_the_notes(monster: Monster) -> None:
    headed = [*monster.special, *(power.name for power in monster.powers if power.kind != "spell")]
    assert [name for name in headed if f". {name}: " not in monster.notes] == []
    assert [power.name for power in monster.powers if power.name not in monster.notes] == []
    assert len(set(headed)) == len(headed)


@each_monster
def test_it_has_kinds_and_the_immunities_that_go_with_them(monster: Monster) -> None:
    assert monster.kinds
    assert set(monster.kinds) <= KINDS
    if {"undead", "spirit", "construct", "ooze"} & set(monster.kinds):
        assert {"poison", "asleep", "charmed", "held"} <= set(monster.immune)


def test_of_those_tagged_undead_only_the_church_grim_cannot_be_turned() -> None:
    assert [one.name for one in MONSTERS if ("undead" in one.tags) != ("undead" in one.kinds)] == ["Church grim"]


@each_monster
def test_paralysis_sleep_and_the_like_disable(monster: Monster) -> None:
    sources = [*monster.powers, *(attack.rider for attack in monster.attacks if attack.rider)]
    conditions = [source.condition for source in sources if source.condition]
    stilling = ("paralysed", "asleep", "charmed", "held", "petrified")
    assert all(condition.disabling for condition in conditions if condition.name in stilling)


@each_monster
def test_it_has_something_to_do_from_the_back_rank(monster: Monster) -> None:
    assert monster.rank == "front" or any(attack.missile for attack in monster.attacks)


@each_monster
def test_xp_follows_the_scale_at_the_top_of_the_file(monster: Monster) -> None:
    dice = HitDice.read(monster.hd)
    base = 5 * dice.count * (dice.count + 1) or 5
    fifths = (dice.plus > 0) + len(monster.special) + abilities_played(monster) + OFF_THE_SCALE.get(monster.name, 0)
    assert monster.xp == base + fifths * base // 5


@each_monster
def test_it_makes_a_foe_that_can_fight(monster: Monster) -> None:
    foe = monster.creature().settled(Rulebook())
    assert (foe.name, foe.side, foe.status) == (monster.name, "foes", "up")


def test_the_party_has_every_harm_system() -> None:
    assert {one.harm for one in Table(MONSTERS[0]).state.on_side("party")} == set(HARM_SYSTEMS)


@each_monster
def test_every_routine_lands_on_every_harm_system(monster: Monster) -> None:
    for routine in routines(monster.attacks):
        table = Table(monster, doomed=True)
        for name in PARTY:
            said = ""
            # A natural 1 still misses.
            while not any(words in said for words in ("a hit", "it hits")):
                said = table.do("attacks", by=["Foe"], targets=[name], weapon=routine[0].name)
            assert f"Foe attacks {name} ({routine[0].name})" in said
        table.wind_down()


@pytest.mark.parametrize("doomed", [True, False], ids=["failing saves", "with a chance"])
@pytest.mark.parametrize(
    ("monster", "place"),
    [pytest.param(one, at, id=f"{one.name}: {power.name}") for one in MONSTERS for at, power in enumerate(one.powers)],
)
def test_every_power_is_played_against_every_harm_system(monster: Monster, place: int, doomed: bool) -> None:
    power = monster.powers[place]
    assert not power.words_only
    aims = {"enemies": [PARTY, *([name] for name in PARTY)], "allies": [["Foe", "Friend"]], "self": [["Foe"]]}
    changed = False
    for seed, targets in enumerate(aims[power.aimed_at]):
        table = Table(monster, seed, doomed)
        before = [one.but(powers=()) for one in table.state.several(targets)]
        said = table.do("power", by="Foe", power=power.name, targets=targets)
        assert "passes over" not in said
        assert table.state.creature("Foe").powers[place].used == (power.uses is not None)
        changed |= before != [one.but(powers=()) for one in table.state.several(targets)]
        table.wind_down()
    assert changed or not doomed


@pytest.mark.parametrize(
    ("name", "blow", "lost"),
    [
        ("Wight", {}, 0),
        ("Wight", {"made": "silver"}, 6),
        ("Spectre", {"made": "silver"}, 0),
        ("Spectre", {"made": "magic"}, 6),
        ("Mummy", {"type": "fire"}, 6),
        ("Skeleton", {"type": "piercing"}, 3),
        ("Fext", {"type": "piercing"}, 0),
        ("Young red dragon", {"type": "fire", "made": "magic"}, 0),
    ],
)
def test_defences_do_what_the_notes_say(name: str, blow: dict[str, str], lost: int) -> None:
    table = Table(BY_NAME[name])
    table.do("damage", target="Foe", amount=6, anyway=False, **blow)
    assert table.state.creature("Foe").hp == 20 - lost
