"""The command bar's words for Save or Die!"""

from core.combat.verb import on_one
from core.systems.save_or_die.actions import BeginRecuperation

SAVE_OR_DIE_VERBS = (on_one("recuperate", "Two weeks on the bench", BeginRecuperation, "{} takes to bed"),)
