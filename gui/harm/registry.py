"""The face of each harm system, by its name in files."""

from gui.harm.death_tokens import DeathTokenFace
from gui.harm.delve import DelveFace
from gui.harm.doom import DoomFace
from gui.harm.face import Face
from gui.harm.hit_die import HitDieFace
from gui.harm.save_or_die import SaveOrDieFace

FACES: dict[str, Face] = {
    "death_tokens": DeathTokenFace(),
    "save_or_die": SaveOrDieFace(),
    "hit_die": HitDieFace(),
    "delve": DelveFace(),
    "doom": DoomFace(),
    "classic": Face(),
}
