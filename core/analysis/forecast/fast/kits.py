"""A creature's attacks and powers, as numbered rules that the loop can ask."""

from collections.abc import Hashable

from core.analysis.forecast.fast.built import Facts, Kit, Knack, Routine, Weapon
from core.analysis.forecast.fast.learner import Learner, Rule
from core.campaign.actions.policy import is_eligible, is_playable, is_wanted, mends
from core.combat.attack import roll_damage, strike
from core.combat.powers import NO_WARNING, amount_of, as_used, touch, turned, why_passed_over
from core.rules.blow import UNGUARDED, Attack
from core.rules.creature import Creature
from core.rules.hits import why_harmless
from core.rules.power import Power
from core.rules.turning import turning_needs
from core.rules.weapons import routines, wielded


class Kits:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._sheets: list[Creature] = []
        self._numbers: dict[Hashable, int] = {}
        self._kits: dict[tuple[int, int], Kit] = {}

    def number(self, sheet: Creature) -> int:
        """Like creatures share one, unless a grip would have to know whose it is."""
        conditions = (
            *(one.rider.condition for one in sheet.attacks if one.rider),
            *(one.condition for one in sheet.powers),
        )
        grips = any(one and one.grip for one in conditions)
        key = (sheet.attacks, tuple(one.but(used=0) for one in sheet.powers), sheet.HAS_HP, sheet.id * grips)
        if key not in self._numbers:
            self._numbers[key] = len(self._sheets)
            self._sheets.append(sheet)
        return self._numbers[key]

    def kit(self, sheet: int, facts: Facts) -> Kit:
        if (sheet, facts.edge) not in self._kits:
            held = self._sheets[sheet]
            user = self._learner.states[facts.number].but(id=held.id, attacks=held.attacks, powers=held.powers)
            self._kits[sheet, facts.edge] = kit = Kit()
            for attacks in reversed(routines(user.attacks)):
                routine = Routine([self._weapon(one, user) for one in attacks])
                if attacks[0].missile:
                    routine.other, kit.missile = kit.missile, routine
                else:
                    routine.other, kit.melee = kit.melee, routine
            if len(user.attacks) == 1 and kit.melee:
                kit.simple, kit.weapon = True, kit.melee.first
            kit.powers = [self._knack(place, power, user) for place, power in enumerate(user.powers)]
        return self._kits[sheet, facts.edge]

    def _bonus(self, attack: Attack, user: Creature) -> int:
        """Less what its wounds add, which changes too often to be part of a kit."""
        return wielded(attack, user, self._learner.book).bonus - user.modifier(self._learner.book)

    def _weapon(self, attack: Attack, user: Creature) -> Weapon:
        weapon, rule, made = Weapon(), self._learner.rule, wielded(attack, user, self._learner.book)
        blow = Attack(type=made.type, peril=made.peril, rider=made.rider, made=made.made)
        weapon.bonus, weapon.missile = self._bonus(attack, user), attack.missile
        weapon.damage = rule(("damage", made.damage), lambda body, _, play: roll_damage(made, "foes", body, play))
        weapon.blow = rule(blow, lambda body, amount, play: strike(blow, amount, body, play))
        weapon.can_harm = rule(("harms", blow), lambda body, *_: not why_harmless(body, blow.type, blow.made))
        return weapon

    def _knack(self, place: int, held: Power, user: Creature) -> Knack:
        knack, learner, level = Knack(), self._learner, user.level
        power, book = as_used(held, user).but(uses=None, used=0), learner.book

        def rule(name: str, asked: Rule) -> int:
            return learner.rule((name, power, level), asked)

        knack.place, knack.worth, knack.chance = place, max(1, power.worth), power.chance
        knack.playable, knack.mends, knack.self_only = is_playable(power, user), mends(power), power.aimed_at == "self"
        knack.harmful, knack.words_only, knack.breathes = power.harmful, power.words_only, power.breathes
        knack.turns_undead, knack.darts = power.turns_undead, held.scales == "darts"
        knack.slow = power.kind == "spell" and book.rules.combat.slow_spells
        knack.rolls_to_hit, knack.missile = bool(power.attack_roll), power.attack_roll == "missile"
        knack.bonus = self._bonus(Attack(missile=knack.missile), user)
        knack.catches, knack.hit_dice = learner.amount(power.catches), learner.amount(power.hit_dice)
        knack.amount = 0 if power.breathes else learner.amount(amount_of(power, user))
        knack.is_wanted = rule("wanted", lambda body, *_: is_wanted(power, level, body, book))
        knack.is_eligible = rule("eligible", lambda body, *_: is_eligible(power, level, body))
        knack.can_touch = rule("can touch", lambda body, *_: not why_passed_over(power, body, level))
        guard, alone = NO_WARNING if knack.slow else UNGUARDED, power.against(1)
        knack.touch = rule("touch", lambda body, amount, play: touch(power, amount, body, play, guard))
        knack.touch_alone = learner.rule(
            ("touch", alone, level), lambda body, amount, play: touch(alone, amount, body, play, guard)
        )
        knack.turning_needs = learner.rule(("needs", level), lambda body, *_: turning_needs(level, body) or 0)
        knack.turned = learner.rule(("turned", level), lambda body, _, play: turned(level, body, play))
        return knack
