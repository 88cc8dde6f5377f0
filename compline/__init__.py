"""Compline for scripts and notebooks. These names, and the keys of what they return, will keep working."""

from compline.api import Session, doom_odds, forecast, load_session, survival_odds, usage_odds
from core.base.refusal import Refusal

__all__ = ["Refusal", "Session", "doom_odds", "forecast", "load_session", "survival_odds", "usage_odds"]
