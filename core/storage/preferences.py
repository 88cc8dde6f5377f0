"""How this GM likes the window, on this machine."""

from contextlib import suppress
from typing import Literal, get_args

import msgspec

from core.base.files import write_whole
from core.base.refusal import Refusal
from core.storage.recent import home

TextSize = Literal[90, 100, 110, 120, 130]
TEXT_SIZES: tuple[TextSize, ...] = get_args(TextSize)


# Not a Record: a key from a later version should be passed over, not refused.
class Preferences(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    text_size: TextSize = 100
    window: bytes = b""
    player_screen: bytes = b""
    # How many monitors there were when it was last closed.
    monitors: int = 0
    columns: tuple[int, ...] = ()
    commands: tuple[str, ...] = ()

    @staticmethod
    def load() -> "Preferences":
        try:
            return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=Preferences)
        except (OSError, msgspec.MsgspecError):
            return Preferences()

    def keep(self) -> None:
        # Failing to must not stop play.
        with suppress(OSError, Refusal, UnicodeError):
            home().mkdir(parents=True, exist_ok=True)
            write_whole(home() / "preferences.json", msgspec.json.encode(self))
