"""An entry's faults, sorted by cause, with all that is needed to repeat each example."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from seeno.contest.result import ContestResult, EntryStanding, Fault
from seeno.contest.site.positions import position
from seeno.rules import Json
from seeno.text import Message, catalogue


class FaultExample(NamedTuple):
    fault: Fault
    output: list[str]
    view: str | None
    position: Json | None


class Cause(NamedTuple):
    title: Message
    games: int
    examples: list[FaultExample]


def fault_counts(result: ContestResult) -> list[Counter[str]]:
    """By entry, and then by the cause's key."""
    counts = [Counter[str]() for _ in result.standings]
    for game in result.games:
        for entry, cause in zip(game.entries, game.faults, strict=True):
            if cause is not None and entry is not None:
                counts[entry][cause] += 1
    return counts


def causes(standing: EntryStanding, counts: Mapping[str, int]) -> list[Cause]:
    """The most frequent first."""
    found = []
    for key in sorted(counts, key=lambda key: (-counts[key], key)):
        faults = [fault for fault in standing.examples if fault.cause.key == key]
        found.append(Cause(_title(key), counts[key], list(map(example, faults))))
    return found


def _title(cause: str) -> Message:
    name = cause.rpartition(".")[2]
    is_known = f"cause_{name}" in catalogue("en", "contest_site")
    return Message(f"contest_site.cause_{name}" if is_known else "contest_site.cause_other")


def example(fault: Fault) -> FaultExample:
    output = fault.output.replace("\r\n", "\n").expandtabs(4).rstrip()
    lines = output.split("\n") if output else []
    view, record = fault.view, fault.record
    if view is None:
        return FaultExample(fault, lines, None, None)
    drawn = position(record, view["step"], view["seat"]) if record else None
    return FaultExample(fault, lines, json.dumps(view, separators=(",", ":")), drawn)
