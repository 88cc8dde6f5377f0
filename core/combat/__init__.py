"""Several creatures at one table: the turn order, attacks, saves and morale, and what an action is."""
