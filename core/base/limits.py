"""Limits that several parts share. Each is well above real use."""

MOST_IN_A_GROUP = 200
MOST_IN_A_FIGHT = 500
MOST_FIGHTS = 1_000_000
