"""Every harm system. A new one is added to the union."""

from typing import get_args

from core.creature import Creature
from core.harm.classic import Classic
from core.harm.death_tokens.bearer import TokenBearer
from core.harm.delve.delver import Delver
from core.harm.doom import Doomed
from core.harm.hit_die.investigator import Investigator
from core.harm.save_or_die.saver import Saver

AnyCreature = TokenBearer | Saver | Investigator | Delver | Doomed | Classic

SYSTEMS: dict[str, type[Creature]] = {system.__struct_config__.tag: system for system in get_args(AnyCreature)}
