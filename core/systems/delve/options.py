"""Delve's one option."""

from typing import ClassVar

from core.rules.rulebook import SystemOptions


class DelveOptions(SystemOptions, frozen=True):
    KEY: ClassVar[str] = "delve"

    vulnerable_threshold: bool = False
