"""Every harm system. A new one is added to the union."""

from typing import get_args

from core.creature import Creature
from core.harm.classic import Classic
from core.harm.death_tokens.bearer import TokenBearer
from core.harm.doom import Doomed

AnyCreature = TokenBearer | Doomed | Classic

SYSTEMS: dict[str, type[Creature]] = {system.__struct_config__.tag: system for system in get_args(AnyCreature)}
