"""Delve's one option."""

from core.record import Record


class DelveOptions(Record, frozen=True):
    vulnerable_threshold: bool = False
