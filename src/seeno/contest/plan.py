"""A contest's plan: who sits where in which game, and how the games are split into sittings.

A deal is played at every table, in as many rotations as there are seats. Each bot moves one seat on
in each rotation, so that it holds every hand of the deal once, and meets new rivals as it does.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import NamedTuple

from seeno.arena.entrants import Entrant
from seeno.contest.contestant import STAND_IN
from seeno.contest.settings import ContestSettings

_SITTINGS_WANTED = 16
_FEWEST_DEALS, _MOST_DEALS = 10, 250


class PlannedGame(NamedTuple):
    """`bots` are by seat."""

    number: int
    deal: int
    rotation: int
    bots: tuple[int, ...]


class ContestSitting(NamedTuple):
    """Some deals in one rotation. A bot's process lives this long, so it meets no deal twice."""

    number: int
    games: list[PlannedGame]


@dataclass(frozen=True, slots=True)
class Plan:
    """`entries` says which entry each of the `entrants` is, or None if it only fills a seat."""

    settings: ContestSettings
    entrants: tuple[Entrant, ...]
    entries: tuple[int | None, ...]
    games: int
    seed: int

    def sittings(self) -> list[ContestSitting]:
        """Never a function of the workers."""
        seats = self.settings.seats
        games = list(seat_games(len(self.entrants), seats, self.games, self.seed))
        deals = games[-1].deal + 1
        length = -(-deals * seats // _SITTINGS_WANTED)
        length = max(_FEWEST_DEALS, min(length, _MOST_DEALS))
        sittings: dict[int, list[PlannedGame]] = defaultdict(list)
        for game in games:
            sittings[game.deal // length * seats + game.rotation].append(game)
        return [ContestSitting(*each) for each in sittings.items()]


def make_plan(
    settings: ContestSettings, playing: Mapping[int, Entrant], games: int, seed: int
) -> Plan:
    """`playing` is by entry. Where they are too few for a table, the stand-in fills it."""
    empty = range(settings.seats - len(playing))
    fillers = [Entrant(STAND_IN, f"({STAND_IN} {number + 1})", "level") for number in empty]
    entries = (*playing, *(None for _ in fillers))
    return Plan(settings, (*playing.values(), *fillers), entries, games, seed)


def fewest_games(bots: int, seats: int) -> int:
    """In which every bot plays a whole deal."""
    return -(-bots // seats) * seats


def seat_games(bots: int, seats: int, games: int, seed: int) -> Iterator[PlannedGame]:
    """All play equally often, to within a deal, and each pair meets about equally often."""
    rng = Random(f"{seed}/seating")
    met, rested_with = _Pairs(bots), _Pairs(bots)
    rests = [0] * bots
    number = deal = 0
    while number < games:
        tables = min(bots // seats, -(-(games - number) // seats))
        playing = rng.sample(range(bots), bots)
        resting: list[int] = []
        while len(playing) > tables * seats:
            bot = min(playing, key=lambda bot: (rests[bot], rested_with.known(bot, resting)))
            playing.remove(bot)
            resting.append(bot)
            rests[bot] += 1
        rested_with.add(resting)
        rng.shuffle(playing)
        # Those of one group hold the same hand, each at another table.
        groups = [playing[seat::seats] for seat in range(seats)]
        for rotation in range(seats):
            for table in _tables(groups[rotation:] + groups[:rotation], met, rng):
                if number < games:
                    yield PlannedGame(number, deal, rotation, table)
                    number += 1
        deal += 1


class _Pairs:
    """How often each two have been together."""

    def __init__(self, bots: int) -> None:
        self._counts = [[0] * bots for _ in range(bots)]

    def known(self, bot: int, others: Sequence[int]) -> int:
        return sum(map(self._counts[bot].__getitem__, others))

    def add(self, together: Sequence[int]) -> None:
        for one, other in permutations(together, 2):
            self._counts[one][other] += 1


def _tables(groups: list[list[int]], met: _Pairs, rng: Random) -> Iterator[tuple[int, ...]]:
    """Each takes from every group the bot that has met the rest of the table least."""
    waiting = [rng.sample(group, len(group)) for group in groups]
    while waiting[0]:
        table: list[int] = []
        for group in waiting:
            bot = min(group, key=lambda bot: met.known(bot, table))
            group.remove(bot)
            table.append(bot)
        met.add(table)
        yield tuple(table)
