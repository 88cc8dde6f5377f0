"""Delve in the window."""
