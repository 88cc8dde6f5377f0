"""The Table view, where the game is played."""
