"""Save or Die! in the window."""
