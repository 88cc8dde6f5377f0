from core.campaign.player_view import player_view
from tests.playing import BRANN, GOBLIN, Game, numbered

TABLES = {"edged": [{"upto": 99, "text": "An ear flies off.", "lost": "ear"}]}
LURKER = GOBLIN | {"name": "Lurker", "hidden": True}


def started(*sheets):
    game = Game(*sheets, rules={"combat": {"initiative": "party_first"}}, tables=TABLES)
    game.do("start_fight")
    return game


def test_the_view_is_the_same_with_a_hidden_foe_as_without_until_it_is_revealed():
    alone, stalked = started(BRANN, GOBLIN), started(BRANN, GOBLIN, LURKER)
    for _ in range(2):
        assert player_view(stalked.state, ()) == player_view(alone.state, ())
        alone.do("next_turn")
        stalked.do("next_turn")
    stalked.do("hide", targets=["Lurker"], on=False)
    assert [turn.name for turn in player_view(stalked.state, ()).turns if turn.acting] == ["Lurker"]


def test_no_number_of_a_foe_reaches_the_view():
    weak = started(BRANN, *numbered(GOBLIN, 2))
    strong = started(BRANN, *numbered(GOBLIN | {"hp": 77, "ac": 18, "morale": 11, "notes": "x"}, 3)[1:])
    assert player_view(weak.state, ()) == player_view(strong.state, ())


def test_a_wound_is_read_out_but_not_who_dealt_it_nor_the_gms_notes():
    game = started(BRANN | {"hp": 1, "notes": "A doppelganger"}, LURKER | {"id": "unseen"})
    game.do("condition", "Brann", condition={"name": "chilled", "rounds": 2, "on": "Lurker"})
    step = game.do("damage", "Brann", [1], amount=3, by="Lurker")
    view = player_view(game.state, [step])
    assert (view.wound, view.party[0].lost()) == (("Brann", "An ear flies off."), ["ear"])
    assert not [secret for secret in ("Lurker", "unseen", "doppelganger") if secret in repr(view)]


def test_a_hidden_foes_wound_is_not_read_out():
    game = started(BRANN, BRANN | {"name": "Spy", "side": "foes", "hidden": True, "hp": 1})
    step = game.do("damage", "Spy", [1], amount=3)
    assert ("An ear" in step.text, player_view(game.state, [step]).wound) == (True, None)
