"""An encounter as a session file."""

from pathlib import Path

from core.base.refusal import Refusal, at
from core.base.validation import canonical
from core.campaign.encounter import Encounter, grouped
from core.campaign.state import State
from core.storage.session_file.read import SessionFile, read_session
from core.storage.session_file.replay import replay
from core.storage.session_file.write import block, opening_blocks


def written(encounter: Encounter, state: State) -> bytes:
    """With the party as it stands and the campaign's rules, so that the file can be forecast by itself."""
    party = tuple(one for one in state.creatures if one.side == "party" and one.present)
    ids = {one.id for one in party}
    party = tuple(one if one.employer in ids else one.but(employer=None) for one in party)
    table = State(
        encounter.name,
        state.year,
        abreast=encounter.abreast,
        rules=state.rules,
        tables=state.tables,
        house_rules=state.house_rules,
        creatures=party,
    )
    top = {"notes": encounter.notes or None, "surprise": None if encounter.surprise == "nobody" else encounter.surprise}
    foes = (
        block(
            "[[creature]]",
            {"name": group.creature.name, "count": None if group.count == 1 else group.count, "roll_hp": group.roll_hp}
            | canonical(group.creature),
        )
        for group in encounter.groups
    )
    return "\n".join([*opening_blocks(table, top), *foes]).encode()


def encounter_in(file: SessionFile, name: str) -> Encounter:
    """The groups as they are written; or if anything has been played, the foes who are left."""
    groups = tuple(group.but(creature=group.creature.but(id="")) for group in file.groups)
    if file.events:
        left = replay(file).state.creatures
        groups = grouped(one for one in left if one.side == "foes" and not one.dead and (one.present or one.arrives))
    return Encounter((file.opening.title or name)[:120], file.notes, file.surprise, groups, file.opening.width)


def read_encounter(path: Path) -> Encounter:
    with at(str(path)):
        encounter = encounter_in(read_session(path), path.stem)
        if not encounter.groups:
            raise Refusal('there are no foes in it. A foe is a [[creature]] with side = "foes".')
        return encounter
