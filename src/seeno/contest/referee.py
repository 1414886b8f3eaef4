"""Plays a contest's games. A fault ends neither the game nor the sitting."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from seeno.arena.process import Process, Watch
from seeno.contest.contestant import Contestant
from seeno.contest.plan import ContestSitting, Plan, PlannedGame
from seeno.contest.result import ContestGame, Fault
from seeno.contest.store import pack
from seeno.records.writing import GameRecord, write_record
from seeno.rules import State, new_game

EXAMPLES_OF_A_CAUSE = 3
_REPORT_SECONDS = 0.2


class CalledOffError(Exception):
    """The contest is stopping, and has killed its entries. That is no fault of theirs."""


class GamesPlayed(NamedTuple):
    games: int


@dataclass(frozen=True, slots=True)
class PlayedSitting:
    """Each game with its packed record, and the first faults of each cause with their entries."""

    number: int
    games: list[tuple[ContestGame, bytes]]
    examples: list[tuple[int, Fault]]


def play_game(
    state: State, dealer: Random, seated: Sequence[Contestant], seeds: Random, watch: Watch
) -> tuple[State, GameRecord]:
    for contestant in seated:
        contestant.begin(seeds.getrandbits(31))
    while not state.finished and not watch.stopped:
        if state.needs_deal:
            state = state.deal(state.shuffle(dealer))
        state, _ = state.play({seat: seated[seat].move(state, seat) for seat in state.actors})
    for seat, contestant in enumerate(seated):
        if not watch.stopped:
            contestant.end(state, seat)
    if watch.stopped:
        raise CalledOffError
    covered = [(step, seat) for seat, one in enumerate(seated) for step in one.covered]
    return state, write_record(state, covered=covered)


def watch_over(contestants: Iterable[Contestant], stop_wanted: Callable[[], bool]) -> Watch:
    watched = list(contestants)

    def processes() -> list[Process]:
        return [process for one in watched if (process := one.process) is not None]

    return Watch(processes, stop_wanted)


def play_sitting(
    plan: Plan, sitting: ContestSitting, stop_wanted: Callable[[], bool]
) -> Generator[GamesPlayed | PlayedSitting, None, None]:
    """A sitting is handed in whole or not at all, because its entries may remember its games."""
    contestants = [Contestant(plan.settings.limits, entrant) for entrant in plan.entrants]
    watch = watch_over(contestants, stop_wanted)
    played = PlayedSitting(sitting.number, [], [])
    causes: Counter[tuple[int, str]] = Counter()
    reported, due = 0, time.monotonic() + _REPORT_SECONDS
    with watch.kept():
        for game in sitting.games:
            seated = [contestants[bot] for bot in game.bots]
            try:
                result, record = _play(plan, game, seated, watch)
            except CalledOffError:
                return
            played.games.append((result, pack(record)))
            for entry, contestant in zip(result.entries, seated, strict=True):
                if entry is not None and contestant.faults:
                    fault = contestant.faults[0]
                    causes[entry, fault.kind] += 1
                    if causes[entry, fault.kind] <= EXAMPLES_OF_A_CAUSE:
                        played.examples.append((entry, fault.in_game(record, game.number)))
            if time.monotonic() > due:
                yield GamesPlayed(len(played.games) - reported)
                reported, due = len(played.games), time.monotonic() + _REPORT_SECONDS
    yield GamesPlayed(len(played.games) - reported)
    yield played


def _play(
    plan: Plan, game: PlannedGame, seated: Sequence[Contestant], watch: Watch
) -> tuple[ContestGame, GameRecord]:
    names = [plan.entrants[bot].label for bot in game.bots]
    state = new_game(plan.settings.game, names, plan.settings.rules)
    dealer, seeds = Random(f"{plan.seed}/deal/{game.deal}"), Random(f"{plan.seed}/{game.number}")
    state, record = play_game(state, dealer, seated, seeds, watch)
    assert state.places is not None
    entries = tuple(plan.entries[bot] for bot in game.bots)
    faults = tuple(one.faults[0].cause.key if one.faults else None for one in seated)
    return ContestGame(game.number, game.deal, entries, state.scores, state.places, faults), record
