"""Playing a session file's events, by their recorded changes or by the rules."""

import json
from pathlib import Path

from core.base.record import Record
from core.base.refusal import Refusal, at
from core.base.validation import plain
from core.campaign.actions.campaign import Note
from core.campaign.actions.registry import read_action
from core.campaign.state import State
from core.dice.sources import GivenDice, RandomDice
from core.rules.play import Play
from core.storage.history.campaign import Campaign
from core.storage.history.changes import applied, between
from core.storage.history.step import Step, concerned, fight_named, now, session_of, take_step
from core.storage.session_file.read import Event, SessionFile, read_session


class Replay(Record, frozen=True):
    opening: State
    steps: tuple[Step, ...]
    state: State
    # Where the rules, played afresh, part from what the file records.
    differences: tuple[str, ...] = ()


def replay_file(path: Path, recompute: bool = False, seed: int | None = None) -> Replay:
    with at(str(path)):
        return replay(read_session(path), recompute, seed)


def import_file(source: Path, path: Path) -> Campaign:
    played = replay_file(source)
    return Campaign.create(path, played.opening, played.steps, played.state)


def replay(file: SessionFile, recompute: bool = False, seed: int | None = None) -> Replay:
    state, steps, differences, app_dice = file.opening, [], [], RandomDice(seed)
    on_record = state
    if file.notes:
        steps.append(take_step(state, Note(file.notes), Play(state.book, app_dice))[1])
    for event in file.events:
        with at(str(event)):
            if event.recorded.changes is None:
                state, step = _by_rules(state, event, app_dice)
                on_record = applied(on_record, step.changes) if recompute else state
            elif recompute:
                on_record, step = _as_recorded(on_record, event)
                state, step, found = _recomputed(state, on_record, step, event, app_dice)
                differences += [f"{event}: {difference}" for difference in found]
            else:
                state, step = _as_recorded(state, event)
        steps.append(step)
    return Replay(file.opening, tuple(steps), state, tuple(differences))


def _by_rules(state: State, event: Event, app_dice: RandomDice) -> tuple[State, Step]:
    action, recorded = read_action(event.action), event.recorded

    def with_dice(dice: GivenDice) -> tuple[State, Step]:
        taken = take_step(state, action, Play(state.book, dice))
        dice.finish()
        return taken

    if recorded.dice is None:
        after, step = take_step(state, action, Play(state.book, app_dice))
    else:
        try:
            after, step = with_dice(GivenDice(recorded.dice))
        except Refusal as refusal:
            try:
                after, step = with_dice(GivenDice(recorded.dice, by_term=True))
            except Refusal:
                raise refusal from None
    # A sentence typed beside an event that has yet to be played is the GM's own, and is kept.
    own_words = f"{recorded.text} " if recorded.text and recorded.changes is None else ""
    return after, step.but(
        time=recorded.time or step.time,
        round=step.round if recorded.round is None else recorded.round,
        text=own_words + step.text,
    )


def _as_recorded(state: State, event: Event) -> tuple[State, Step]:
    recorded = event.recorded
    if not isinstance(event.action.get("action"), str):
        raise Refusal("“action” is missing.")
    after = applied(state, recorded.changes or ())
    after.check()
    # Measured afresh, so that undo stays true even if the file's opening was edited by hand.
    changes = between(state, after, any(one.offset is not None for one in recorded.changes or ()))
    return after, Step(
        action=plain(event.action),
        time=recorded.time or now(),
        round=recorded.round or 0,
        date=state.book.date,
        session=session_of(after, changes),
        who=concerned(state, event.action, changes),
        fight=fight_named(state, after),
        label=recorded.label or event.action["action"],
        text=recorded.text or "",
        dice=recorded.dice or (),
        changes=changes,
    )


def _recomputed(
    state: State, on_record: State, recorded: Step, event: Event, app_dice: RandomDice
) -> tuple[State, Step, list[str]]:
    try:
        after, step = _by_rules(state, event, app_dice)
    except Refusal as refusal:
        return on_record, recorded, [f"the rules cannot play it, so the record stands from here: {refusal}"]
    # A difference is listed where it arises or changes, not again at every later event.
    touched = [f"{change.at}/" for change in (*step.changes, *recorded.changes)]
    return (
        after,
        step,
        [
            f"{change.at} is recorded as {_shown(change.before)}; the rules give {_shown(change.after)}"
            for change in between(on_record, after, in_parts=False)
            if not change.at.startswith(
                ("fight/acted", "fight/spent", "fight/lettered")
            )  # format 1 did not record them
            and any(path.startswith(f"{change.at}/") or f"{change.at}/".startswith(path) for path in touched)
        ],
    )


def _shown(value: object) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False)
