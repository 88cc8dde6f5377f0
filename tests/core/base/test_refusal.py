import pytest

from core.base.refusal import Refusal, at
from core.base.validation import checked
from core.rules.blow import Attack


def test_a_refusal_carries_its_places_apart_from_its_reason():
    with pytest.raises(Refusal) as caught, at("fight.toml"), at("fight.toml"), at("event 2"):
        checked({"peril": 99}, Attack)
    assert caught.value.places == ("fight.toml", "event 2", "peril")
    assert caught.value.reason == "should be 20 or less, not “99”."
    assert str(caught.value) == "fight.toml: event 2: peril: should be 20 or less, not “99”."
