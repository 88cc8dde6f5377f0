"""How the two sides behave when nobody is choosing for them."""

from typing import Annotated

from msgspec import Meta

from core.base.record import Record
from core.dice.notation import Notation, check_amount


class Tactics(Record, frozen=True):
    foes_focus: bool = False
    party_focus: bool = False
    finish_fallen: bool = False
    stay_down: bool = False
    morale: bool = True
    retreat: bool = False
    # For one healer, on top of what the sheets give. 0 for no First Aid.
    aid_skill: Annotated[int, Meta(ge=0, le=6)] = 0
    cures: Annotated[int, Meta(ge=0, le=99)] = 0
    cure: Notation = "1d6+1"
    # An id. Without one it is a cleric, or else the last of the party.
    healer: str = ""
    # Nobody stays down if that would leave fewer than half of the living party standing.
    hold_the_line: bool = False
    # A way out of a blow that would fell its target, such as a Heroic Save, is taken.
    heroics: bool = False

    def __post_init__(self) -> None:
        check_amount(self.cure, "a cure")


# What the window assumes until it is told otherwise.
SENSIBLE = Tactics(party_focus=True, stay_down=True, hold_the_line=True, heroics=True)
