"""The forecast of the table as it stands, and the choices that can be weighed against it."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from core.analysis.forecast.fast.run import TABLE_FIGHTS
from core.analysis.forecast.questions import Forecast, Weighing
from core.analysis.forecast.setup import FightSetup, FirstMove
from core.campaign.actions.policy import Policy, is_playable, mends
from core.campaign.actions.powers import UsePower
from core.campaign.actions.registry import AnyAction
from core.campaign.power_preview import likely_targets, usual_targets
from core.campaign.state import State
from core.campaign.tactics import Tactics
from core.combat.action import Action, OnCreature
from core.rules.creature import Creature
from core.rules.play import Rehearsal
from core.rules.power import Power
from core.systems.registry import AnyCreature, care_of


def table_forecast(setup: FightSetup, tactics: Tactics) -> Forecast:
    """Every figure at the table is asked for through this, so that they all agree."""
    return Forecast(setup, tactics if setup.contested else tactics.but(finish_fallen=False), TABLE_FIGHTS)


def is_at_stake(setup: FightSetup) -> bool:
    """Whether anybody in the party could die, with nothing more done to them than is already on the table."""
    return any(not one.dead and (setup.contested or one.danger()) for one in setup.party)


class Dilemma(NamedTuple):
    taken: FightSetup
    otherwise: FightSetup
    # The other way, in words. Nothing, if that is simply how things stand.
    instead: str = ""

    def weighing(self, tactics: Tactics) -> Weighing:
        def forecast(setup: FightSetup) -> Forecast:
            # With no fight to stay out of, refusing to stay down has to outlast it.
            upright = setup.fight_on and not setup.contested
            return table_forecast(setup, tactics.but(stay_down=False) if upright else tactics)

        return Weighing(forecast(self.taken), forecast(self.otherwise))


def dilemma_of(move: FirstMove, state: State) -> Dilemma:
    """The tactics may make the same choice a moment later, so the other way has to forbid it."""
    now, action = FightSetup.at_the_table(state), move.action
    taken = now.but(first=move)
    doer = next((one for one in state.several(list(action.spends(state))) if one.side == "party"), None)
    if isinstance(action, OnCreature) and action.STANCE and (target := state.creature(action.target)).side == "party":
        if target.status != "up":
            return Dilemma(taken.but(fight_on=(target.id,)), now)
        if care_of(target).lying_low(Rehearsal.without_dice(state.book)) == target:
            return Dilemma(taken, now)
        return Dilemma(taken, now.but(fight_on=(target.id,)), "fighting on" if now.contested else "on their feet")
    if not now.contested or move.decided:
        return Dilemma(taken, now)
    if doer and isinstance(action, UsePower) and not mends(power := doer.power(action.power)):
        return (
            Dilemma(taken, _keeping(now, doer, power), "without it")
            if is_playable(power, doer)
            else Dilemma(taken, now)
        )
    if doer and _is_usual_care(action, doer, state):
        return Dilemma(taken, now.but(care_waits=(doer.id,)), "if all healing waits")
    return Dilemma(taken, now)


def _is_usual_care(action: Action, healer: Creature, state: State) -> bool:
    """Whether it is the cure or the First Aid that the forecast would have this healer give anyway."""
    usual = Policy(Tactics(), Rehearsal.without_dice(state.book)).care(state, healer)
    if isinstance(usual, UsePower) and isinstance(action, UsePower):
        return (usual.power, state.several(usual.targets)) == (action.power, state.several(action.targets))
    return (
        isinstance(usual, OnCreature)
        and type(action) is type(usual)
        and usual.target == state.creature(action.target).id
    )


def _keeping(setup: FightSetup, user: Creature, power: Power) -> FightSetup:
    without = user.but(powers=tuple(one for one in user.powers if one is not power))
    return setup.but(party=tuple(cast(AnyCreature, without) if one.id == user.id else one for one in setup.party))


def alternatives(state: State, tactics: Tactics) -> dict[str, FightSetup]:
    """What the party might do that the forecast does not assume, each in words."""
    now = FightSetup.at_the_table(state)
    if not now.contested or not now.living:
        return {}
    found = {"Run now, if nothing gives chase": now.but(fleeing=True)}
    for one in sorted(now.party, key=lambda one: one is not state.active):
        if one.status == "up":
            found |= _open_to(one, now, state, tactics)
    return found


def _open_to(one: Creature, now: FightSetup, state: State, tactics: Tactics) -> Iterator[tuple[str, FightSetup]]:
    care, powers = care_of(one), [power for power in one.powers if power.left != 0 and not power.words_only]
    if care.lying_low(Rehearsal.without_dice(state.book)) != one:
        yield f"{one.name} stays down at once", now.but(first=FirstMove(cast(AnyAction, care.change_of_stance())))
        if tactics.stay_down:
            yield f"{one.name} fights on, whatever it costs", now.but(fight_on=(one.id,))
    its_turn = one is state.active and state.fight and one.id not in state.fight.spent and not one.casting
    for power in powers:
        targets = usual_targets(state, one, power) or likely_targets(state, one, power)
        if its_turn and targets and (power.harmful or is_playable(power, one) or power.condition or power.temp_hp):
            use = UsePower(targets=tuple(target.id for target in targets), by=one.id, power=power.name)
            yield f"{one.name} uses {power.name} now, on {state.named(targets)}", now.but(first=FirstMove(use))
        if is_playable(power, one) and not mends(power):
            yield f"{one.name} does not use {power.name}", _keeping(now, one, power)
    wanted = any(care_of(ally).wants_help(state.book) for ally in now.party if not ally.dead)
    if one.first_aid or wanted or any(map(mends, powers)):
        yield f"{one.name} leaves all healing until afterwards", now.but(care_waits=(one.id,))


def priced_for(use: UsePower, state: State) -> tuple[UsePower | None, Creature | None]:
    """The power if it has a price, and the one whose risk it is priced in, if it is for one of the party alone."""
    targets = state.several(use.targets)
    if not targets or state.creature(use.by).power(use.power).words_only:
        return None, None
    return use, targets[0] if len(targets) == 1 and targets[0].side == "party" else None
