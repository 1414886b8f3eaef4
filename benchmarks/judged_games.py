"""Games of bots at mixed tables, with both coaches' advice on every seat's decisions.

Judging is slow, so a folder may keep each game for the next run with the same engines.
"""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.review_levels import COACHES, EFFORT, bot_game
from seeno.bots import LEVELS
from seeno.records.replay import replay
from seeno.records.writing import GameRecord
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import Advice
from seeno.study.review.report import Review


class JudgedSeat(NamedTuple):
    level: str
    record: GameRecord
    seat: int
    advice: dict[str, list[Advice]]

    @property
    def review(self) -> Review:
        return Review.of(replay(self.record), self.seat)


def judged_seats(
    name: str, players: int, seeds: Sequence[int], kept: Path | None
) -> Iterator[JudgedSeat]:
    engines = "-".join(engine(name, quick=quick) for quick in COACHES.values())
    for seed in seeds:
        file = kept and kept / engines / f"{players}-{seed}.pickle"
        if file and file.exists():
            yield from pickle.loads(file.read_bytes())
            continue
        seats = _judge(name, players, seed)
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(pickle.dumps(seats))
        yield from seats


def _judge(name: str, players: int, seed: int) -> list[JudgedSeat]:
    """The judged seats take the levels in turn, so each level gets as many of them."""
    rng, judged = Random(seed), min(players, len(LEVELS))
    levels = [LEVELS[(seed * judged + seat) % len(LEVELS)] for seat in range(judged)]
    if players == 2:
        levels, judged = [LEVELS[seed % len(LEVELS)], rng.choice(LEVELS)], 1
    levels += rng.choices(LEVELS, k=players - len(levels))
    game = bot_game(name, levels, seed, {}, EFFORT)
    seats = []
    for seat in range(judged):
        views = [decision.view for decision in Review.of(game, seat).decisions]
        advice = {
            coach: [advise(view, quick=quick) for view in views] for coach, quick in COACHES.items()
        }
        seats.append(JudgedSeat(levels[seat], game.record(), seat, advice))
    return seats
