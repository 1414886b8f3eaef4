"""Plays as the app BG Stats keeps them. ``docs/bg-stats.md`` describes the format."""

from seeno.records.bgstats.plays import Play, PlayScore, PlaysRead
from seeno.records.bgstats.reading import MOST_BYTES, read_plays
from seeno.records.bgstats.writing import write_plays

__all__ = ["MOST_BYTES", "Play", "PlayScore", "PlaysRead", "read_plays", "write_plays"]
