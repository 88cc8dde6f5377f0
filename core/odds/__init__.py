"""Chances, worked out by running the same rules that are played."""
