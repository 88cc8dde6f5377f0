"""Doom in the window."""
