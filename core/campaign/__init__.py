"""A campaign's whole state, the actions that change it, and the command bar's language."""
