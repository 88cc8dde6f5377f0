"""The face of each harm system, by its name in files."""

from gui.harm.death_tokens import DeathTokenFace
from gui.harm.doom import DoomFace
from gui.harm.face import Face

FACES: dict[str, Face] = {"death_tokens": DeathTokenFace(), "doom": DoomFace(), "classic": Face()}
