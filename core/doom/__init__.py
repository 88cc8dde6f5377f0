"""Doom, Doubt and Peril: the track that any character may carry."""
