import pytest

from core.analysis.forecast.reference import ReferenceFight
from core.analysis.forecast.story import story_of
from core.campaign.tactics import Tactics
from core.storage.session_file.replay import replay_file
from tests.core.analysis.forecast.skirmishes import ARMED, SURE, cases, setup
from tests.playing import AWKWARD, BRANN, GOBLIN, SHEETS


@pytest.mark.parametrize("initiative", ["side", "creature_each_round", "hand"])
@pytest.mark.parametrize("harm", SHEETS)
def test_a_fight_written_out_replays_to_the_same_end(harm, initiative, tmp_path):
    for field, tactics in cases(harm, initiative, 5):
        story, fought = story_of(field, tactics, 3, 2), ReferenceFight(field, tactics, 3, 2)
        (tmp_path / "fight.toml").write_text(story.session_file, encoding="utf-8")
        played = replay_file(tmp_path / "fight.toml").state
        assert played.creatures == fought.state.creatures
        assert list(story.dead) == [one.name for one in field.party if not one.dead and played.creature(one.id).dead]


def test_a_story_is_told_by_rounds_with_what_follows_the_fight():
    field = setup([BRANN | ARMED | SURE | {"hp": 0, "dies_in": 3}], {"creature": GOBLIN | {"attacks": []}})
    story = story_of(field, Tactics(), 1, 1)
    assert (str(story.rounds[0]), str(story.rounds[-1]), story.dead) == ("Round 1", "After the fight", ("Brann",))
    assert story.summary.endswith("Brann dies.")
    assert not any("turn ends" in result.text for one in story.rounds for result in one.results)


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_stays_text_in_the_file(name, tmp_path):
    field = setup([BRANN | ARMED | {"name": name}], {"creature": GOBLIN})
    (tmp_path / "fight.toml").write_bytes(story_of(field, Tactics(), 1, 1).session_file.encode())
    assert replay_file(tmp_path / "fight.toml").state.creatures[0].name == name.strip()
