"""Each command once, with its name, help and key. The menus are made from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from core.actions.downtime import PassTurn, Rest
from core.actions.fight import EndFight
from gui.forms.foes import FoesForm
from gui.forms.sheet import Sheet, hire_for
from gui.forms.short import SessionForm, SupplyForm, ThreatForm
from gui.table.downtime import PassTimeForm
from gui.workspace import VIEWS, Workspace

if TYPE_CHECKING:
    from gui.window import Window


@dataclass(frozen=True)
class Command:
    menu: str
    name: str
    help: str
    keys: tuple[str, ...] = ()
    # One or the other: the first leaves the open campaign, and the second needs one.
    on_window: Callable[["Window"], object] | None = None
    in_play: Callable[[Workspace], object] | None = None


def _edit_selected(space: Workspace) -> None:
    if space.desk.creature:
        Sheet(space.desk, space.desk.creature).open()


def _hire(space: Workspace) -> None:
    selected = space.desk.creature
    if selected and selected.side == "party":
        hire_for(space.desk, selected)
    else:
        space.desk.refused.emit("first select the character who is hiring.")


# fmt: off
COMMANDS = (
    Command("File", "Start a campaign…", "A new, empty campaign file", ("Ctrl+N",), lambda w: w.files.start()),
    Command("File", "Open a campaign…", "A campaign file that you have", ("Ctrl+O",), lambda w: w.files.browse()),
    Command("File", "Open the sample", "A party in mid-fight, to try things on", (), lambda w: w.files.sample()),
    Command("File", "Import a session file…", "A new campaign from a TOML log", (), lambda w: w.files.bring_in()),
    Command("File", "Export session log…", "The log as TOML", ("Ctrl+E",), in_play=lambda s: s.export(None)),
    Command("File", "Close campaign", "Back to the welcome page", ("Ctrl+W",), lambda w: w.close_campaign()),
    Command("File", "Quit", "Everything is already saved", ("Ctrl+Q",), lambda w: w.close()),
    Command("Edit", "Undo", "Take back the last step", ("Ctrl+Z",), in_play=lambda s: s.desk.undo()),
    Command("Edit", "Redo", "Put it back", ("Ctrl+Shift+Z", "Ctrl+Y"), in_play=lambda s: s.desk.redo()),
    Command("Edit", "New character…", "Add to the party", ("Ctrl+Shift+N",), in_play=lambda s: Sheet(s.desk).open()),
    Command("Edit", "New retainer…", "For the selected character", in_play=_hire),
    Command("Edit", "New supply…", "Add a usage die", in_play=lambda s: SupplyForm(s.desk).open()),
    Command("Edit", "Selected creature's sheet…", "Edit, retire or delete", ("F2",), in_play=_edit_selected),
    Command("Edit", "Threat…", "What the odds assume", in_play=lambda s: ThreatForm(s.desk).open()),
    Command("Play", "Add foes…", "One foe or a group", ("Ctrl+F",), in_play=lambda s: FoesForm(s.desk).open()),
    Command("Play", "Start fight, or next turn", "Roll initiative, or end the present turn",
            ("Ctrl+Return", "Ctrl+Enter"), in_play=Workspace.advance),
    Command("Play", "End fight", "The foes leave the table", in_play=lambda s: s.desk.perform(EndFight())),
    Command("Play", "Ten minutes pass", "An exploration turn", ("Ctrl+T",),
            in_play=lambda s: s.desk.perform(PassTurn())),
    Command("Play", "Rest", "The party rests", in_play=lambda s: s.desk.perform(Rest())),
    Command("Play", "Pass time…", "Days or years", in_play=lambda s: PassTimeForm(s.desk).open()),
    Command("Play", "Select next", "The next creature", ("Ctrl+Down",), in_play=lambda s: s.select_next(1)),
    Command("Play", "Select previous", "The one before", ("Ctrl+Up",), in_play=lambda s: s.select_next(-1)),
    Command("Play", "Abandon roll or form", "Nothing changes", ("Esc",), in_play=Workspace.escape),
    Command("Play", "Start or end a session…", "An evening's play", in_play=lambda s: SessionForm(s.desk).open()),
    *(
        Command("View", name, f"Show the {name} view", (f"Ctrl+{index + 1}",),
                in_play=partial(Workspace.show_view, index=index))
        for index, name in enumerate(VIEWS)
    ),
)
# fmt: on
