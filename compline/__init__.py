"""Compline's entry point. It offers scripts a command line, and as yet no Python names."""

__all__: list[str] = []
