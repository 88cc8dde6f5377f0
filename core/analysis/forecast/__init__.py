"""Whole fights, simulated by the thousand."""
