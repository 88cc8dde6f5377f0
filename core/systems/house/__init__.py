"""The GM's own death rule, written as data in a small language."""
