"""Between fights: ten-minute turns, rest, and the passing of days and years."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta

from core.base.record import Count, Name
from core.base.refusal import Refusal
from core.base.words import counted, listed
from core.campaign.actions.campaign import resettled
from core.campaign.state import State
from core.combat.action import Action
from core.rules.calendar import DAYS_A_YEAR, TURNS_A_DAY, WANDERING, Day, date_text
from core.rules.condition_rules import night_passes, time_passes
from core.rules.creature import Creature
from core.rules.play import Choice, Play, Rehearsal


def _check_peace(state: State) -> None:
    if state.fight:
        raise Refusal("a fight is under way. End it first.")


def _wearing_off(state: State, play: Play, elapse: Callable[[Creature, Play], Creature]) -> State:
    """Ends of turn are not run: the GM is told who needs them."""
    for creature in state.creatures:
        if not creature.dead:
            state = state.with_creature(elapse(creature, play))
    if at_risk := state.at_risk():
        play.tell(f"{at_risk}.", "hurt")
    return state


def _warn_of_deaths(state: State, play: Play, elapse: Callable[[Creature, Play], Creature]) -> None:
    quiet = Rehearsal.without_dice(state.book)
    if doomed := [one for one in state.on_side("party") if not one.dead and elapse(one, quiet).dead]:
        play.ask(
            Choice(
                "let_die", f"{state.named(doomed)} will not live that long, unless cured first.", "Let it happen", None
            )
        )


def _refreshed(creature: Creature, play: Play) -> Creature:
    if back := [one.name for one in creature.powers if one.renewed() != one]:
        play.tell(f"{creature.name} has {listed(back)} again.", "good")
    return creature.but(powers=tuple(one.renewed() for one in creature.powers), temp_hp=0)


def _date_moves(state: State, days: int, play: Play) -> State:
    years, day = divmod(state.day - 1 + days, DAYS_A_YEAR)
    if years and state.year is None:
        raise Refusal("the campaign has no year to count on from. Set one in the Rules lab first.")
    state = state.but(day=day + 1, year=None if state.year is None else state.year + years)
    play.tell(f"It is {date_text(state.day, state.year)}.")
    return state


def _days_pass(state: State, days: int, play: Play) -> State:
    for creature in state.creatures:
        if not creature.dead:
            state = state.with_creature(creature.days_pass(days, play))
    return resettled(state, play)


class PassTurn(Action, frozen=True, tag="pass_turn"):
    """Ten minutes. What falls due is offered, and waits to be rolled or skipped."""

    def apply(self, state: State, play: Play) -> State:
        _check_peace(state)
        turn, every = state.turn + 1, play.book.rules.downtime.wandering_every
        play.label = "Ten minutes pass"
        play.tell(f"Ten minutes pass: turn {turn}.")
        due = {
            supply.id: supply.name
            for supply in state.supplies_at_hand()
            if supply.die and supply.every and turn % supply.every == 0
        }
        if every and turn % every == 0:
            due[WANDERING] = WANDERING
        if due:
            play.tell(f"Time to roll for {listed(list(due.values()))}.")
        for one in (one for one in state.creatures if one.present and not one.dead):
            if (after := one.ten_minutes_pass(play)) is not one:
                state = state.with_creature(after)
        state = _wearing_off(state.but(turn=turn, due=(*state.due, *due)), play, partial(time_passes, turns=1))
        return _days_pass(_date_moves(state.but(turn=0), 1, play), 1, play) if turn >= TURNS_A_DAY else state


class RollWandering(Action, frozen=True, tag="wandering"):
    def apply(self, state: State, play: Play) -> State:
        chance = play.book.rules.downtime.wandering_chance
        play.label = "Roll for wandering monsters"
        face = play.roll("foes", f"Wandering monsters: d6, they come on {chance} or less", (6,))
        coming = face <= chance
        play.tell(
            f"Wandering monsters: {face}. {'Something is coming.' if coming else 'All is quiet.'}",
            "grave" if coming else "plain",
        )
        return state.no_longer_due(WANDERING)


class SkipDue(Action, frozen=True, tag="skip_due"):
    def apply(self, state: State, play: Play) -> State:
        if not state.due:
            raise Refusal("no roll is due.")
        play.headline("The rolls that were due are skipped")
        return state.but(due=())


class Rest(Action, frozen=True, tag="rest"):
    """The whole party present, or only `target`. It does not move the date."""

    target: Name | None = None

    def apply(self, state: State, play: Play) -> State:
        _check_peace(state)
        resting: list[Creature] = [state.creature(self.target)] if self.target else state.on_side("party")
        if all(creature.dead for creature in resting):
            raise Refusal("there is nobody living to rest.")
        play.headline(f"{resting[0].name} rests" if self.target else "The party rests")
        _warn_of_deaths(state, play, night_passes)
        for creature in resting:
            if not creature.dead:
                state = state.with_creature(_refreshed(creature, play).rested(play))
        for creature in () if self.target else state.creatures:
            if creature.benched and not creature.dead:
                state = state.with_creature(_refreshed(creature, play))
        return _wearing_off(state, play, night_passes)


class PassTime(Action, frozen=True, tag="pass_time"):
    days: Count = 0
    years: Annotated[int, Meta(ge=0, le=1000)] = 0

    def apply(self, state: State, play: Play) -> State:
        _check_peace(state)
        spans = [counted(count, unit) for count, unit in ((self.years, "year"), (self.days, "day")) if count]
        if not spans:
            raise Refusal("give the days or the years that pass.")
        play.headline(f"{listed(spans)} pass{'es' * (self.days + self.years == 1)}")
        days = self.days + self.years * DAYS_A_YEAR
        _warn_of_deaths(state, play, partial(time_passes, days=days))
        state = _date_moves(state.but(turn=0, due=()), days, play)
        for creature in state.creatures:
            if not creature.dead:
                state = state.with_creature(_refreshed(creature, play))
        return _days_pass(_wearing_off(state, play, partial(time_passes, days=days)), days, play)


class SetDay(Action, frozen=True, tag="set_day"):
    """Correct the calendar, with no time passing."""

    day: Day

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"The date is set to {date_text(self.day, state.year)}")
        return state.but(day=self.day)


DowntimeAction = PassTurn | RollWandering | SkipDue | Rest | PassTime | SetDay
