from itertools import product

import pytest

from core.analysis.forecast.choices import table_forecast
from core.analysis.forecast.gaps import gaps_in
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import LOST
from core.analysis.forecast.verdict import warned
from core.base.refusal import Refusal, at
from core.base.validation import plain
from core.campaign.actions.kits import callings, has_classes, new_character
from core.campaign.commands.reading import read_command
from core.campaign.tactics import SENSIBLE
from core.combat.turns import presumed_attacker
from core.prep.bestiary import shipped
from core.rules.spellbook import beyond_slots, prepared_at, slots
from core.rules.weapons import swung_together
from core.systems.registry import HARM_SYSTEMS
from tests.playing import GOBLIN, HOUSE_RULES, Game, numbered

GAMES = [name for name, system in HARM_SYSTEMS.items() if system.PITCH]


@pytest.mark.parametrize("name", [*GAMES, ""])
def test_a_ready_party_is_armed_and_has_a_believable_fight_with_three_bandits(name):
    game = Game(game=name)
    game.do("add_party")
    game.do("add_creature", creature=plain(shipped()["bandit"].creature()) | {"hp": 4, "max_hp": 4}, count=3)
    setup = FightSetup.at_the_table(game.state)
    tally = list(filter(None, table_forecast(setup, SENSIBLE).but(fights=2000).answers()))[-1]
    assert [one.harm for one in setup.party] == ([name] * 5 if name else GAMES)
    assert (tally.ends[LOST] < 100, warned(gaps_in(setup, game.state.all_classes))) == (True, "")


@pytest.mark.parametrize("harm", HARM_SYSTEMS)
def test_every_calling_comes_armed_at_every_level_with_its_slots_filled(harm):
    state = HOUSE_RULES["cairn"].within(Game().state)
    for calling, level in product(callings(state, harm), (0, 1, 5, 14)):
        one = new_character(state, harm, "Hild", calling, level, {}).settled(state.book)
        known = state.class_named(calling) if has_classes(harm) else None
        assert (bool(one.attacks), swung_together(one), beyond_slots(one.powers, known, level)) == (True, [], "")
        assert prepared_at(one.powers, known and known.spells, 1) == sum(slots(known and known.spells, level)[:1])


def test_a_character_is_rolled_with_the_tables_dice():
    game = Game(game="save_or_die")
    game.do("roll_character", level=2, dice=[4, 1, 16, 9, 9, 13, 13, 9, 7])
    hild = game["Hild"]
    assert (hild.calling, hild.harm, hild.abilities.score("str"), hild.max_hp, hild.ac) == (
        "Fighter 2",
        "save_or_die",
        16,
        9,
        16,
    )


def test_a_character_is_typed_in_a_line():
    state = Game(rules={"combat": {"descending_ac": True}}).state
    one = read_command(
        "new Old Hob dwarf 3, hp 14, ac 2, str 16, war pick 1d8+1, bow 1d6, back", state, []
    ).action.creature
    assert (one.name, one.calling, one.hp, one.ac, one.rank, one.ability_bonus("str")) == (
        "Old Hob",
        "Dwarf 3",
        14,
        17,
        "back",
        2,
    )
    assert [(attack.name, attack.missile) for attack in one.attacks] == [("war pick", False), ("bow", True)]


@pytest.mark.parametrize(
    "line", ["new Hob", "new Hob plumber", "new Hob dwarf, tall", "new Hob dwarf, hp 1d8", "roll Hob plumber"]
)
def test_a_word_that_is_not_understood_is_refused(line):
    assert read_command(line, Game().state, []).action is None


def test_letters_stay_with_their_foes_and_several_hits_are_one_step():
    game = Game({"name": "Brann", "hp": 5, "attacks": [{"type": "blunt", "made": "silver"}]}, *numbered(GOBLIN, 5))
    game.do("move", "Goblin 5", to="Goblin 1")
    reading = read_command("a5 br e2, f1", game.state, [])
    assert reading.said == "Damage: 5 to Goblin 1, 2 to Goblin 4 from Brann, 1 to Goblin 5"
    assert [(one.type, one.made) for one in reading.action.blows] == [
        ("edged", None),
        ("blunt", "silver"),
        ("edged", None),
    ]
    game.do(**plain(reading.action))
    assert [game[f"Goblin {n}"].hp for n in range(1, 6)] == [0, 5, 5, 3, 4]
    assert read_command("e -1", game.state, []).action.target == game["Goblin 4"].id
    assert read_command("b -1", game.state, []).choices
    assert [read_command(line, game.state, []).action for line in ("a5 z3", "a5 fire", "e2 nobody f1")] == [None] * 3


@pytest.mark.parametrize(
    ("initiative", "events", "credited"),
    [
        ("party_first", [], None),
        ("party_first", ["next_turn"], "Odo"),
        ("hand", [], "Brann"),
        ("hand", ["damage"], None),
    ],
)
def test_damage_is_credited_only_where_it_is_sure_who_dealt_it(initiative, events, credited):
    game = Game(
        {"name": "Brann", "hp": 5}, {"name": "Odo", "hp": 5}, GOBLIN, rules={"combat": {"initiative": initiative}}
    )
    game.do("start_fight")
    for action in events:
        game.do(action, **({"target": "Goblin", "by": "Brann", "amount": 1} if action == "damage" else {}))
    attacker = presumed_attacker(game.state, game["Goblin"])
    assert (attacker and attacker.name) == credited


@pytest.mark.parametrize(
    ("sheet", "key"),
    [({"harm": "classic"}, "hp or max_hp"), ({"harm": "hit_die"}, "hit_die"), ({"harm": "delve", "hp": 3}, "essence")],
)
def test_a_key_is_named_in_a_files_refusal_and_never_at_the_table(sheet, key):
    with pytest.raises(Refusal) as at_the_table:
        Game().do("add_creature", creature=sheet | {"name": "Hob"})
    with pytest.raises(Refusal, match=f"The key is {key}"), at("event 1"):
        Game().do("add_creature", creature=sheet | {"name": "Hob"})
    assert key not in str(at_the_table.value)


@pytest.mark.parametrize(
    ("game", "line", "said"),
    [
        ("delve", "new Bob wizard, ac 17", "AC 17"),
        ("doom", "new Bob knight, hp 4", "there are no hit points in Doom"),
        ("death_tokens", "new Bob thief, hp -4", "at least 1 hit point"),
        ("", "new Bob knight", "Add Bob: Knight 1"),
        ("death_tokens", "roll Hal", "Roll up Hal: any class"),
        ("death_tokens", "roll half", "Roll up a character: Halfling"),
        ("death_tokens", "roll Sir Aldous", "Roll up Sir Aldous: any class"),
        ("death_tokens", "roll bruiser", "there is no class “bruiser”"),
        ("", "a1 d3", "There is no d"),
        ("", "a5 z3", "no foe has the letter z"),
        ("", "a5 fire", "“fire” has no hit after it"),
    ],
)
def test_what_is_typed_is_used_or_refused_in_its_own_terms(game, line, said):
    state = Game(*numbered(GOBLIN, 2), **({"game": game} if game else {})).state
    assert said in read_command(line, state, []).said
