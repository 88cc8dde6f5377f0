"""A table to play at, and a GM who does things at random."""

import random
from collections import Counter
from itertools import combinations
from pathlib import Path

from core.actions.registry import read_action
from core.actions.roster import read_creature, with_group
from core.checked import checked
from core.dice.sources import GivenDice, RandomDice
from core.harm.death_tokens.addons import ADDONS
from core.history.step import take_step
from core.play import Play
from core.refusal import Refusal
from core.state import State
from core.tables import DAMAGE_TYPES

EXAMPLES = Path(__file__).parent / "examples"
BRANN = {"name": "Brann", "harm": "death_tokens", "hp": 10, "max_hp": 10, "hit_die": 8}
GOBLIN = {"name": "Goblin", "side": "foes", "hp": 5, "attacks": [{"name": "spear", "damage": "1d6"}]}
ALDOUS = {"name": "Aldous", "harm": "doom"}
AWKWARD = [
    "1984",
    "007",
    "+1",
    "true",
    'say "when" \\ back',
    "two\nlines\r\nand\ta tab",
    "''' \"\"\" # [[event]]",
    "a/b~0c.d",
    "Ælfgifu Þórsdóttir 龍 🎲",
    "nul\0 escape\x1b end\x1a",
    "line\u2028break \ufeff",
    "  padded  ",
]


def is_legal(addons):
    """The "needs" column of the rule."""
    has = set(addons).__contains__
    return (
        (has("pain") or not has("knockout"))
        and (has("death_spiral") or not (has("trauma") or has("so_much_blood")))
        and (has("knockout") or has("trauma") or has("so_much_blood") or not has("stay_down"))
    )


ADDON_SETS = [addons for size in range(len(ADDONS) + 1) for addons in combinations(ADDONS, size)]
LEGAL_ADDON_SETS = [addons for addons in ADDON_SETS if is_legal(addons)]


class Game:
    """Plays events written with a session file's keys. The dice given must be just those that the rules call for."""

    def __init__(self, *sheets, **keys):
        self.state = checked(keys, State)
        for sheet in sheets:
            self.state = with_group(self.state, read_creature(sheet), [sheet["name"]])

    def __getitem__(self, name):
        return self.state.creature(name)

    def do(self, action, target=None, dice=(), **keys):
        given = GivenDice(dice)
        keys |= {"action": action} | ({"target": target} if target else {})
        after, step = take_step(self.state, read_action(keys), Play(self.state.book, given))
        given.finish()
        self.state = after
        return step


def perform(campaign, action, **keys):
    return campaign.perform(read_action({"action": action, **keys}), Play(campaign.state.book, RandomDice(0)))


def some_events(state, rng):
    """Keys for every kind of action, whether or not it applies just now."""
    pick = rng.choice
    who, other = (pick(state.creatures).id if state.creatures else "nobody" for _ in range(2))
    supply = pick(state.supplies).id if state.supplies else "nothing"
    armed = [one.id for one in state.creatures if one.attacks] or [other]
    name, text = pick(AWKWARD), pick([*AWKWARD, ""])
    usage = {"name": name, "die": pick([0, 4, 8]), "rule": pick(list(state.all_usage_rules))}
    sheet = pick([BRANN, BRANN | {"born": 1170}, GOBLIN, ALDOUS]) | pick([{}, {"name": name}])
    edit = pick(
        [
            {"name": name},
            {"notes": text},
            {"hp": 1},
            {"dead": True},
            {"tokens": {}},
            {"abilities": {"str": pick([10, 15])}},
            {"attacks": [{"damage": "1d4-2"}]},
            {"attacks": [{"name": "attack", "damage": "1d4-2", "type": "edged"}]},
            {"harm": "classic", "max_hp": 7},
            {"side": "foes"},
        ]
    )
    events = {
        "damage": {"target": who, "amount": pick([3, 30, "2d6+1", "1d6-1d4"]), "type": pick(DAMAGE_TYPES)},
        "attack": {"target": who, "by": pick(armed)},
        "heal": {"target": who, "amount": "1d6"},
        "first_aid": {"target": who, "skill": 3},
        "condition": {"target": who, "condition": {"name": pick([name, "prone"]), "rounds": 2}},
        "end_condition": {"target": who, "name": "prone"},
        "tokens": {"target": who, "kind": pick(["pain", "bleed"]), "count": pick([-1, 2])},
        "peril": {"target": who, "pool": 3, "peril": pick([0, 1, 4])},
        "place": {"target": who, "fame": name, "doubt": "Limp"},
        "set_hour": {"target": who, "hour": pick([5, 8])},
        "add_creature": {"creature": sheet, "count": pick([1, 1, 2])} | pick([{}, {"roll_hp": "2d4"}]),
        "edit": {"target": who, "set": edit, "clear": pick([[], ["conditions"]])},
        "retire": {"target": who, "on": pick([True, False])},
        "add_usage": {"usage": usage | pick([{}, {"owner": who}])},
        "set_usage": {"target": supply, "usage": usage},
        "set_usage_rule": {"name": name, "rule": {"moves": [{"faces": [1, -1], "by": pick([-1, "empty"])}]}},
        "set_year": {"year": rng.randrange(1180, 1260)},
        "set_rules": {"rules": pick([{"doom": {"steps": "add"}}, {"death_tokens": {"addons": list(ADDONS)}}])},
        "set_table": {"name": pick([name, "fire"]), "rows": pick([[], [{"upto": 9, "text": text, "pain": "1d2"}]])},
        "edit_session": {"number": 1, "title": text, "notes": name},
        "end_session": {"notes": text},
        "note": {"note": text},
        "set_threat": {"threat": pick([{}, {"source": "custom", "attack": {"damage": "2d6"}}])},
        "next_turn": {},
        "end_fight": {},
    }
    events |= {action: {"title": text} for action in ("start_fight", "name_fight", "set_title", "start_session")}
    events |= {action: {"target": supply} for action in ("use", "restock", "remove_usage")}
    for action in ("raise", "end_turn", "stay_down", "get_up", "rage", "remove_creature"):
        events[action] = {"target": who}
    return events


def play_at_random(campaign, seed, steps):
    """Yields after each step. The least played action that the rules allow goes next, so that rare ones come up."""
    rng, dice, played = random.Random(seed), RandomDice(seed), Counter()
    for _ in range(steps):
        events = some_events(campaign.state, rng)
        for name in sorted(events, key=lambda name: played[name] + rng.random()):
            action = read_action({"action": name, **events[name]})
            try:
                step = campaign.perform(action, Play(campaign.state.book, dice))
            except Refusal:
                continue
            played[name] += 1
            yield step
            break


def spread(weighted):
    """The chance of each outcome, with like outcomes added together."""
    chances = {}
    for outcome, chance in weighted:
        chances[outcome] = chances.get(outcome, 0.0) + chance
    return chances
