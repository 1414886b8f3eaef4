"""Moved to ``options``."""

from seeno.cli.options import read_numbers, read_rows

__all__ = ["read_numbers", "read_rows"]
