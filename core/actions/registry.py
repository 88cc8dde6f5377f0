"""Every action that a file or the window may ask for."""

from typing import cast

from core.actions.action import Action
from core.actions.doom import DoomAction
from core.actions.fight import FightAction
from core.actions.house import HouseAction
from core.actions.roster import RosterAction
from core.actions.supplies import SupplyAction
from core.actions.wounds import WoundAction
from core.checked import checked
from core.harm.death_tokens.actions import DeathTokenAction

AnyAction = WoundAction | FightAction | RosterAction | DoomAction | SupplyAction | HouseAction | DeathTokenAction


def read_action(keys: object) -> Action:
    return checked(keys, cast(type[Action], AnyAction))
