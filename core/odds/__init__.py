"""Exact chances for one creature or one supply, found by running the rules down every branch of the dice."""
