"""The bestiary that ships with Compline."""

import pytest

import resources
from core.base.validation import exactly
from core.base.words import fold
from core.prep.monster import Monster
from core.rules.hit_dice import HitDice
from core.rules.rulebook import Rulebook
from core.rules.tables import DAMAGE_TYPES

MONSTERS = exactly(resources.load("bestiary")["monster"], tuple[Monster, ...])
each_monster = pytest.mark.parametrize("monster", MONSTERS, ids=lambda monster: monster.name)


def test_the_file_loads_with_folklore_and_hit_die_creatures() -> None:
    hit_die = sum("hit die" in monster.tags for monster in MONSTERS)
    assert (len(MONSTERS) - hit_die, hit_die) == (62, 7)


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
def test_every_special_is_explained_in_the_notes(monster: Monster) -> None:
    assert [name for name in monster.special if f". {name}: " not in monster.notes] == []


@each_monster
def test_paralysis_and_sleep_disable(monster: Monster) -> None:
    conditions = [attack.rider.condition for attack in monster.attacks if attack.rider and attack.rider.condition]
    assert all(condition.disabling for condition in conditions if condition.name in ("paralysed", "asleep"))


@each_monster
def test_xp_follows_the_scale_at_the_top_of_the_file(monster: Monster) -> None:
    dice = HitDice.read(monster.hd)
    base = 5 * dice.count * (dice.count + 1) or 5
    fifths = (dice.plus > 0) + len(monster.special) + sum(attack.rider is not None for attack in monster.attacks)
    assert monster.xp == base + fifths * base // 5


@each_monster
def test_it_makes_a_foe_that_can_fight(monster: Monster) -> None:
    foe = monster.creature().settled(Rulebook())
    assert (foe.name, foe.side, foe.status) == (monster.name, "foes", "up")
