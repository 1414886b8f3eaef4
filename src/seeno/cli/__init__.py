"""The ``seeno`` command: a thin front, which imports nothing heavy until a command needs it."""

from seeno.cli.app import main

__all__ = ["main"]
