"""A creature under one of the campaign's own rules."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta, field, structs

from core.base.record import Count, Name, Record
from core.base.refusal import Refusal, unknown
from core.base.words import fold, keyword
from core.rules.abilities import ABILITIES, Abilities
from core.rules.blow import Blow, Healing
from core.rules.creature import Creature, TurnStep
from core.rules.play import Play, Rehearsal, Roller
from core.rules.rulebook import Rulebook
from core.systems.house.evaluation import Numbers, value_of
from core.systems.house.language import LARGEST_NUMBER
from core.systems.house.moment import Moment, cap_of, floor_of
from core.systems.house.rule import MOMENTS, Expression, HouseRule, Lines, RuleAction


class Tracks(dict[str, int]):
    """Never changed once made, so that a creature can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class RuleTerms(Record, frozen=True):
    """What a creature must know of its rule with no rulebook at hand. `settled` copies it from the rule."""

    title: str = ""
    down: Expression = 0
    failing: Expression = 0
    always_hit: bool = False
    tracks: tuple[str, ...] = ()


class HouseCreature(Creature, frozen=True, kw_only=True, tag="house"):
    TITLE: ClassVar[str] = "House rule"
    LEFT_FAILING: ClassVar[bool] = True
    hp: Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]

    rule: Name | None = None
    tracks: dict[str, Count] = field(default_factory=Tracks)
    armour: Count = 0
    terms: RuleTerms = RuleTerms()

    def __post_init__(self) -> None:
        if type(self.tracks) is not Tracks:
            structs.force_setattr(self, "tracks", Tracks(self.tracks))

    @property
    def rule_title(self) -> str:
        return self.terms.title or self.TITLE

    def rule_in(self, book: Rulebook) -> HouseRule:
        rule: HouseRule = book.house_rules[self.rule if self.rule in book.house_rules else self._rule_name(book)]
        return rule

    def _rule_name(self, book: Rulebook) -> str:
        """One that names none has the first."""
        if not book.house_rules:
            raise Refusal(f"{self.name} needs a house rule, and the campaign has none. Write one in the Rules lab.")
        names = sorted(book.house_rules)
        if not (found := [name for name in names if not self.rule or keyword(name) == keyword(self.rule)]):
            raise unknown("house rule", self.rule, names)
        return self.rule if self.rule in found else found[0]

    def numbers(self) -> Numbers:
        return Numbers(self, self.tracks)

    def _holds(self, expression: Expression) -> bool:
        return bool(expression and value_of(expression, Numbers(self, self.tracks)))

    def caps(self, book: Rulebook) -> dict[str, int]:
        numbers = self.numbers()
        return {name: cap_of(cap, numbers) for name, cap in sorted(self.rule_in(book).caps.items())}

    def settled(self, book: Rulebook) -> Self:
        """Under a changed rule, tracks of the same name carry over, and all is held to the new limits."""
        name, caps = self._rule_name(book), self.caps(book)
        rule, held = self.rule_in(book), {key.lower(): count for key, count in self.tracks.items()}
        if strays := sorted(held.keys() - caps.keys() - set(self.terms.tracks)):
            raise unknown(f"track of {rule.title or name} called", strays[0], caps)
        terms = RuleTerms((rule.title or name)[:120], rule.down, rule.failing, rule.always_hit, tuple(caps))
        tracks = Tracks({key: min(held.get(key, 0), cap) for key, cap in caps.items()})
        hp = max(self.hp, floor_of(rule, self.numbers()))
        return super().settled(book).but(rule=name, terms=terms, tracks=tracks, hp=hp)

    def disabled(self) -> bool:
        return self._holds(self.terms.down) or super().disabled()

    def helpless(self) -> bool:
        return self.dead or self.disabled()

    def is_always_hit(self) -> bool:
        return self.terms.always_hit or self.helpless()

    def is_failing(self) -> bool:
        return self._holds(self.terms.failing)

    def danger(self) -> str:
        return "dying" if self.is_failing() else super().danger()

    def modifier(self, book: Rulebook) -> int:
        penalty = self.rule_in(book).penalty
        return -max(-99, min(99, value_of(penalty, self.numbers()))) if penalty else 0

    def unharmed(self) -> Self:
        return super().unharmed().but(tracks=Tracks.fromkeys(self.tracks, 0))

    def raised(self, play: Play) -> Self:
        return super().raised(play).but(tracks=Tracks.fromkeys(self.tracks, 0))

    def _after(self, called: str, lines: Lines, play: Play, roller: Roller | None = None, **given: int) -> Self:
        """`given` are the moment's own names, and `hp` if that has just changed."""
        moment = Moment(self, self.tracks, self.rule_in(play.book), play, roller)
        moment.update(given)
        play.victim = self.id
        moment.run(called, lines)
        body, tracks = moment.body, Tracks({name: moment[name] for name in self.tracks})
        if moment["hp"] != body.hp or tracks != body.tracks:
            body = body.but(hp=moment["hp"], tracks=tracks)
        if moment.scores_set:
            body = body.but(abilities=Abilities(*(moment[name] for name in ABILITIES)))
        if moment.cause:
            return body.dies(moment.cause, play)
        if not isinstance(play, Rehearsal) and body is not self and body.disabled() != self.disabled():
            play.tell(
                f"{self.name} is {'down' if body.disabled() else 'back on their feet'}.",
                "hurt" if body.disabled() else "good",
            )
        return body

    def _at(self, moment: str, play: Play, **given: int) -> Self:
        lines = getattr(self.rule_in(play.book), moment)
        return self._after(MOMENTS[moment][0], lines, play, None, **given) if lines or "hp" in given else self

    def most_felt(self, book: Rulebook) -> int | None:
        rule = self.rule_in(book)
        return None if rule.minds_damage else max(1, self.hp - floor_of(rule, self.numbers()))

    def hit(self, blow: Blow, play: Play) -> Self:
        rule, numbers = self.rule_in(play.book), self.numbers()
        damage = blow.amount - (soak := value_of(rule.soak, numbers))
        if soak:
            play.tell(
                f"{min(soak, blow.amount)} is soaked, "
                + (f"leaving {damage}." if damage > 0 else "so it does nothing.")
            )
        if damage <= 0:
            return self
        hp = min(self.hp, max(self.hp - damage, floor_of(rule, numbers)))
        if hp < self.hp:
            play.tell(f"{self.name} loses {self.hp - hp} HP: {hp} of {self.max_hp} left.", "hurt")
        return self._at("hit", play, hp=hp, damage=damage, before=self.hp, excess=max(0, damage - max(0, self.hp)))

    def heal(self, healing: Healing, play: Play) -> Self:
        healed = super().heal(healing, play)
        return self.but(seared=healed.seared)._at("healed", play, hp=healed.hp, healing=healing.amount, before=self.hp)

    def turn_steps(self) -> tuple[TurnStep, ...]:
        return (HouseCreature._turn_ends,)

    def _turn_ends(self, play: Play) -> Self:
        return self._at("turn", play)

    def fight_ends(self, won: bool, play: Play) -> Self:
        return self._at("fight_end", play, won=int(won))

    def ten_minutes_pass(self, play: Play) -> Self:
        return self._at("ten_minutes", play)

    def rested(self, play: Play) -> Self:
        return self._at("rest", play) if self.rule_in(play.book).rest else super().rested(play)

    def open_actions(self, book: Rulebook, skill: int = 0) -> list[RuleAction]:
        """Those whose `when` holds."""
        numbers = self.numbers()
        numbers["skill"] = skill
        return [] if self.dead else [one for one in self.rule_in(book).actions if value_of(one.when, numbers)]

    def action_called(self, name: str, book: Rulebook) -> RuleAction:
        actions = {fold(one.name): one for one in self.rule_in(book).actions}
        if fold(name) not in actions:
            raise unknown(f"action of {self.rule_title} called", name, [one.name for one in actions.values()])
        return actions[fold(name)]

    def after_action(self, action: RuleAction, skill: int, play: Play, helper: Roller | None = None) -> Self:
        return self._after(action.name, action.do, play, helper, skill=skill)
