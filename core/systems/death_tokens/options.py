"""The eight add-ons, and which of them need which."""

from typing import ClassVar, Literal, Self, get_args

from core.base.refusal import Refusal
from core.base.words import listed
from core.rules.rulebook import SystemOptions

Addon = Literal["hit_points", "first_aid", "death_spiral", "pain", "knockout", "trauma", "so_much_blood", "stay_down"]
ADDONS: tuple[Addon, ...] = get_args(Addon)

# Any one of those listed will do.
NEEDS: dict[Addon, tuple[Addon, ...]] = {
    "knockout": ("pain",),
    "trauma": ("death_spiral",),
    "so_much_blood": ("death_spiral",),
    "stay_down": ("knockout", "trauma", "so_much_blood"),
}


def addon_title(addon: Addon) -> str:
    return addon.replace("_", " ").title()


def _unmet(addons: set[Addon]) -> Addon | None:
    return next((addon for addon in NEEDS if addon in addons and addons.isdisjoint(NEEDS[addon])), None)


class DeathTokenOptions(SystemOptions, frozen=True):
    KEY: ClassVar[str] = "death_tokens"

    addons: tuple[Addon, ...] = ADDONS
    rescue: bool = False

    def __post_init__(self) -> None:
        if addon := _unmet(set(self.addons)):
            raise Refusal(f"the add-on {addon} needs {listed(NEEDS[addon], 'or')}.")

    def switched(self, addon: Addon, on: bool) -> Self:
        """Switching on brings what it needs; switching off takes what needed it."""
        addons = set(self.addons) | {addon} if on else set(self.addons) - {addon}
        while unmet := _unmet(addons):
            addons ^= {NEEDS[unmet][0] if on else unmet}
        return self.but(addons=tuple(one for one in ADDONS if one in addons))

    def require(self, addon: Addon) -> None:
        if addon not in self.addons:
            raise Refusal(f"the {addon_title(addon)} add-on ({addon}) is switched off in the house rules.")
