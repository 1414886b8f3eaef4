"""A player's mistakes over all their games, sorted into habits."""

from collections.abc import Sequence
from heapq import nlargest

from seeno.rules import GameId
from seeno.study.advice.figures import tidy
from seeno.study.progress.mistakes import KINDS, MistakeKind
from seeno.study.progress.shapes import CostlyHabit, KeptResult, Mistake, Predictability

_POSITIONS = 3
# An example comes from this many of the latest mistakes, so that the player may remember it.
_LATEST = 30


def costly_habits(
    game: GameId, results: Sequence[KeptResult], read: Predictability | None
) -> list[CostlyHabit]:
    """The costliest first. It gets every mistake that it fits, so that none is counted twice."""
    left = [
        (result, mistake)
        for result in results
        if result["review"]
        for mistake in result["review"]["mistakes"]
        if mistake["kinds"]
    ]
    habits = []
    while left:
        costs: dict[MistakeKind, float] = {}
        for _, mistake in left:
            for kind in mistake["kinds"]:
                costs[kind] = costs.get(kind, 0) + mistake["loss"]
        kind = max((kind for kind in KINDS[game] if kind in costs), key=costs.__getitem__)
        habits.append(_habit(kind, [pair for pair in left if kind in pair[1]["kinds"]]))
        left = [pair for pair in left if kind not in pair[1]["kinds"]]
    if read and read["given_away"] and read["cost"]:
        count = round(read["given_away"] * read["picks"])
        loss = tidy(count * read["cost"])
        habits.append({"kind": "predictable", "count": count, "loss": loss, "positions": []})
    return sorted(habits, key=lambda habit: -habit["loss"])


def _habit(kind: MistakeKind, found: Sequence[tuple[KeptResult, Mistake]]) -> CostlyHabit:
    examples = nlargest(_POSITIONS, found[-_LATEST:], key=lambda pair: pair[1]["loss"])
    return {
        "kind": kind,
        "count": len(found),
        "loss": tidy(sum(mistake["loss"] for _, mistake in found)),
        "positions": [
            {
                "game": result["id"],
                "at": result["at"],
                "decision": mistake["decision"],
                "round": mistake["round"],
                "turn": mistake["turn"],
                "loss": mistake["loss"],
            }
            for result, mistake in examples
        ],
    }
