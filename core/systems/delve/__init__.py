"""Delve: Hits, Essence, Heroics and dying by stages."""
