"""The harm systems. Each is a kind of Creature, listed in the registry."""
