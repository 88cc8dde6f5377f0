"""The second window, which is for the players."""
