"""Doom as a creature's only harm system."""
