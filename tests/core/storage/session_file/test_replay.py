import pytest

from core.base.refusal import Refusal
from core.storage.session_file.read import parse_session
from core.storage.session_file.replay import replay

OPENING = 'format = 1\n[[creature]]\nid = "c1"\nname = "Brann"\nhp = 20\n'
DAMAGE = '[[event]]\naction = "damage"\ntarget = "Brann"\n'
MISRECORDED = DAMAGE + 'amount = 3\ndice = []\nchanges = [{ at = "creature/c1/hp", from = 20, to = 15 }]\n'


def played(events, **options):
    return replay(parse_session(OPENING + events), **options)


@pytest.mark.parametrize(
    ("amount", "dice", "hp"),
    [
        ("2d6+1", "[7]", 12),
        ("2d6+1", "[[3, 4]]", 12),
        ("1d6+1d4", "[9]", 11),
        ("1d6+1d4", "[[5, 4]]", 11),
        ("1d6+1d4", "[5, 4]", 11),
        ("1d6-1d4", "[5, 2]", 17),
        ("1d6-1d4", "[[1, 4]]", 20),
        ("1d2x10", "[1]", 10),
    ],
)
def test_an_entry_is_the_total_before_modifiers_or_the_faces(amount, dice, hp):
    assert played(f'{DAMAGE}amount = "{amount}"\ndice = {dice}').state.creature("Brann").hp == hp


@pytest.mark.parametrize(
    ("dice", "cause"), [("[]", "too few"), ("[7, 7]", "too many"), ("[13]", "13"), ("[[1, 7]]", "cannot show 7")]
)
def test_dice_that_do_not_fit_name_the_event(dice, cause):
    with pytest.raises(Refusal, match=rf"event 2 \(damage Brann\).*{cause}"):
        played(f'{DAMAGE}amount = 1\n{DAMAGE}amount = "2d6"\ndice = {dice}')


def test_with_no_dice_key_the_app_rolls_by_its_seed():
    left = [played(DAMAGE + 'amount = "1d12"', seed=seed).state.creature("Brann").hp for seed in [*range(8), 0]]
    assert left[0] == left[-1]
    assert len(set(left)) > 2


def test_recorded_changes_stand_whatever_the_rules_say():
    assert played(MISRECORDED).state.creature("Brann").hp == 15


def test_recomputing_plays_the_rules_and_lists_a_difference_once():
    again = played(MISRECORDED + '[[event]]\naction = "note"\nnote = "Later"\nchanges = []', recompute=True)
    assert again.state.creature("Brann").hp == 17
    assert again.differences == ("event 1 (damage Brann): creature/c1/hp is recorded as 15; the rules give 17",)


def test_an_action_that_the_rules_do_not_know_stands_as_recorded():
    events = MISRECORDED.replace('"damage"', '"smite"')
    assert played(events).state.creature("Brann").hp == 15
    again = played(events, recompute=True)
    assert again.state.creature("Brann").hp == 15
    assert "the rules cannot play it" in again.differences[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('at = "creature/c9/hp", to = 1', "creature/c9/hp"),
        ('at = "creature/c1/hp/more", to = 1', "does not fit"),
        ('at = "creature/c1/hp", to = -1', "0 or more"),
        ('at = "creature/c1/hp", to = 21', "above the maximum"),
        ('at = "creature/c1/luck", to = 1', "luck"),
    ],
)
def test_a_recorded_change_that_does_not_fit_is_refused(change, cause):
    with pytest.raises(Refusal, match=f"event 1.*{cause}"):
        played(f"{DAMAGE}changes = [{{ {change} }}]")
