"""Death Tokens in the window."""
