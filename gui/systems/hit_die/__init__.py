"""The Hit Die in the window."""
