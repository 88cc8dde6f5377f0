"""The view of each harm system, by its name in files. Nothing else in the window names one."""

from gui.systems.death_tokens.view import DeathTokenView
from gui.systems.delve.view import DelveView
from gui.systems.doom.view import DoomView
from gui.systems.hit_die.view import HitDieView
from gui.systems.house.view import HouseView
from gui.systems.save_or_die.view import SaveOrDieView
from gui.systems.system_view import SystemView

SYSTEM_VIEWS: dict[str, SystemView] = {
    "death_tokens": DeathTokenView(),
    "save_or_die": SaveOrDieView(),
    "hit_die": HitDieView(),
    "delve": DelveView(),
    "doom": DoomView(),
    "classic": SystemView(),
    "house": HouseView(),
}
