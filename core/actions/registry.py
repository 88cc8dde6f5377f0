"""Every action that a file or the window may ask for."""

from typing import cast

from core.actions.action import Action
from core.actions.company import CompanyAction
from core.actions.doom import DoomAction
from core.actions.downtime import DowntimeAction
from core.actions.encounter import EncounterAction
from core.actions.fight import FightAction
from core.actions.house import HouseAction
from core.actions.many import ManyAction
from core.actions.morale import MoraleAction
from core.actions.order import OrderAction
from core.actions.roster import RosterAction
from core.actions.supplies import SupplyAction
from core.actions.wounds import WoundAction
from core.checked import checked
from core.harm.death_tokens.actions import DeathTokenAction
from core.harm.delve.actions import DelveAction
from core.harm.save_or_die.actions import SaveOrDieAction

AnyAction = (
    WoundAction
    | FightAction
    | RosterAction
    | DoomAction
    | SupplyAction
    | HouseAction
    | EncounterAction
    | OrderAction
    | MoraleAction
    | ManyAction
    | CompanyAction
    | DowntimeAction
    | DeathTokenAction
    | SaveOrDieAction
    | DelveAction
)


def read_action(keys: object) -> Action:
    return checked(keys, cast(type[Action], AnyAction))
