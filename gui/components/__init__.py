"""Pieces that views and harm systems share, and that know of the open campaign."""
