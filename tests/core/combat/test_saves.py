import pytest

from core.base.refusal import Refusal
from core.combat.saves import save_number
from core.odds.survival import survival
from core.odds.threat import Swing, Threat
from core.rules.blow import Attack, Rider
from core.rules.condition import Condition
from core.rules.hit_dice import HitDice
from core.rules.riders import read_rider, rider_text
from core.systems.registry import survival_case
from tests.playing import BRANN, GHOUL, GOBLIN, SHEETS, Game


@pytest.mark.parametrize(("level", "death", "breath"), [(1, 12, 15), (3, 12, 15), (4, 10, 13), (7, 8, 10), (30, 4, 5)])
def test_a_monster_saves_as_a_fighter_of_its_hit_dice_unless_it_says_otherwise(level, death, breath):
    foe = Game(GOBLIN | {"level": level, "save_wands": 3})["Goblin"]
    assert [save_number(foe, against) for against in ("death", "breath", "wands")] == [death, breath, 3]


@pytest.mark.parametrize(("face", "said"), [(13, "Brann saves against death, 12"), (12, "fails to save")])
def test_a_save_must_reach_its_number_with_bonus_and_pain(face, said):
    game = Game(BRANN | {"tokens": {"pain": 2}})
    assert said in game.do("save", dice=[face], targets=["Brann"], against="death", bonus=1).text


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
@pytest.mark.parametrize(("save", "dead"), [(2, True), (19, False)])
def test_poison_kills_on_a_failed_save_under_every_harm_system(sheet, save, dead):
    game = Game(sheet, GOBLIN | {"name": "Adder", "attacks": [{"damage": 0, "rider": {}}]})
    peril = [] if game["c1"].TAKES_DAMAGE else [[6, 6], [1]]
    game.do("attack", "c1", [20, *peril, save], by="Adder")
    assert game["c1"].dead == dead


def test_a_rider_needs_a_hit_and_then_lasts_as_long_as_is_rolled():
    game = Game(BRANN, GHOUL)
    game.do("attack", "Brann", [2], by="Ghoul")
    game.do("attack", "Brann", [15, 1, 13, 3], by="Ghoul")
    assert game["Brann"].conditions == (Condition("numb", rounds=3),)


@pytest.mark.parametrize(("needed", "fails"), [(12, 0.55), (1, 0), (-3, 0), (25, 1)])
def test_exact_odds_count_poison(needed, fails):
    game = Game(GOBLIN | {"save_death": needed})
    odds = survival(
        survival_case({game["Goblin"]: 1}, game.state.book, Threat((Swing(Attack(damage=1, rider=Rider()), 0.5),)), 2)
    )
    assert (odds.trials, odds.dead) == (0, pytest.approx([fails / 2, 1 - (1 - fails / 2) ** 2]))


def test_exact_odds_count_paralysis_and_the_sure_hit_that_follows():
    game, claw = Game(GOBLIN | {"hp": 2}), Attack(damage=1, rider=read_rider("paralysis 3"))
    odds = survival(survival_case({game["Goblin"]: 1}, game.state.book, Threat((Swing(claw, 1.0, bonus=-1),)), 2))
    assert (odds.down[0], odds.dead[1]) == pytest.approx((0.5 * 0.65, 0.5 * (0.65 + 0.35 * 0.5)))


@pytest.mark.parametrize(
    ("typed", "rider"),
    [
        ("Poison", Rider()),
        ("spells: die", Rider("spells")),
        ("paralysis 2d4 rounds", Rider("paralysis", Condition("paralysis", disabling=True), "2d4")),
        ("Spells : cursed  3 days", Rider("spells", Condition("cursed"), 3, in_days=True)),
        ("poison: sick 1 day", Rider("death", Condition("sick"), 1, in_days=True)),
        ("pinned to the ground", Rider("death", Condition("pinned to the ground"))),
        ("stunned! 2", Rider("death", Condition("stunned", disabling=True), 2)),
    ],
)
def test_a_rider_is_read_as_typed_and_written_so_that_it_reads_back(typed, rider):
    assert read_rider(typed) == read_rider(rider_text(rider)) == rider


def test_a_rider_from_a_file_keeps_its_length_and_force_when_written():
    assert rider_text(Rider("wands", Condition("held", days=2, disabling=True))) == "wands: held! 2 days"


@pytest.mark.parametrize("typed", ["", "3", "spells:", "luck: cursed", "sleep 2d"])
def test_what_is_not_a_rider_is_refused(typed):
    with pytest.raises(Refusal):
        read_rider(typed)


def test_a_monsters_attack_bonus_follows_the_table_and_a_plus_counts_as_the_next_hit_die():
    table = [0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 14, 14]
    assert [HitDice.read(str(count)).attack_bonus for count in range(1, 26)] == table
    assert [HitDice.read(f"{count}+1").attack_bonus for count in range(1, 25)] == table[1:]
    assert [HitDice.read(typed).attack_bonus for typed in ("1/2", "1-1", "2-1")] == [0, 0, 1]


def test_a_monster_has_a_d8_for_each_hit_die_and_at_least_one_hit_point():
    assert [HitDice.read(typed).hit_points for typed in ("½", "3 + 1**", "1−1")] == ["1d4", "3d8+1", "1d8-1"]
    game = Game()
    game.do("add_creature", dice=[1, 8], creature=GOBLIN, count=2, roll_hp="1d8-1")
    assert [one.max_hp for one in game.state.creatures] == [1, 7]
    with pytest.raises(Refusal, match="not a number of Hit Dice"):
        HitDice.read("0")


def test_descending_ac_changes_only_what_is_said():
    game = Game(BRANN | {"ac": 14}, GOBLIN | {"attack_bonus": 2}, rules={"combat": {"descending_ac": True}})
    assert "Good for AC 6, against AC 5: a miss" in game.do("attack", "Brann", [11], by="Goblin").text
    assert (game.state.rules.combat.to_hit(2), game["Brann"].ac) == ("THAC0 17", 14)
