"""A match's plan: who sits where in which game, and how the games are split into batches."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seeno.arena.entrants import Entrant
from seeno.bots.base import Effort
from seeno.kernels.support import WHOLE_GAMES
from seeno.rules import Json, View, make_rules
from seeno.text import Message

# A win, in units that up to ten winners can share without a remainder.
WHOLE_WIN = 2520
# What is counted for each bot in each deal.
GAMES, POINTS, WINS = range(3)

_COMPILED_DEALS = 8192
_MOST_DEALS = 250
_DEALS_WORTH_A_PROCESS = 10
_BATCHES_WANTED = 16
_SERIES_FOR_AN_INTERVAL = 10


class Sitting(NamedTuple):
    """A batch of work: some deals at one table, each in every rotation."""

    table: int
    bots: tuple[int, ...]
    deals: range


@dataclass(frozen=True, slots=True)
class Match:
    """Games are numbered by deal, then rotation, then table. The first `games` are played."""

    game: str
    rules: Json
    entrants: tuple[Entrant, ...]
    seats: int
    games: int
    seed: int
    series: int | None
    effort: Effort
    timeout: float
    keep_records: bool
    verbose: bool

    @property
    def tables(self) -> int:
        return math.comb(len(self.entrants), self.seats)

    @property
    def games_per_deal(self) -> int:
        return self.tables * self.seats

    @property
    def deals(self) -> int:
        return -(-self.games // self.games_per_deal)

    @property
    def compiled(self) -> bool:
        """Whether the kernels know the rules and every bot, so that no game leaves them."""
        all_random = all((bot.kind, bot.name) == ("level", "random") for bot in self.entrants)
        return all_random and make_rules(self.game, self.rules).are_within(WHOLE_GAMES)

    @property
    def deals_per_sample(self) -> int:
        """Bots that learn tie the games of a series together, so series are the better sample."""
        if self.series and not self.compiled:
            return self.series if self.deals >= self.series * _SERIES_FOR_AN_INTERVAL else 1
        return 1

    @property
    def deals_per_sitting(self) -> int:
        """Never a function of the workers: a bot's process lives this long, and may remember."""
        if self.compiled:
            return _COMPILED_DEALS
        if self.series:
            return self.series
        least = 1 if all(bot.kind == "level" for bot in self.entrants) else _DEALS_WORTH_A_PROCESS
        return max(least, min(-(-self.deals // _BATCHES_WANTED), _MOST_DEALS))

    @property
    def sitting_count(self) -> int:
        return -(-self.deals // self.deals_per_sitting) * self.tables

    def sittings(self) -> Iterator[Sitting]:
        for first in range(0, self.deals, self.deals_per_sitting):
            deals = range(first, min(first + self.deals_per_sitting, self.deals))
            tables = itertools.combinations(range(len(self.entrants)), self.seats)
            for table, bots in enumerate(tables):
                yield Sitting(table, bots, deals)

    def number(self, deal: int, rotation: int, table: int) -> int:
        return deal * self.games_per_deal + rotation * self.tables + table

    def seed_for(self, *purpose: object) -> int:
        return Random("/".join(map(str, (self.seed, *purpose)))).getrandbits(31)


def seated(bots: tuple[int, ...], rotation: int) -> tuple[int, ...]:
    """The bot in each seat.

    >>> seated((0, 1, 2), 1)
    (1, 2, 0)
    """
    return bots[rotation:] + bots[:rotation]


@dataclass(frozen=True, slots=True)
class Failure:
    """A bot that ended the match. `output` is the last that it wrote to standard error."""

    bot: int
    game: int
    cause: Message
    view: View
    output: str = ""

    @property
    def in_play(self) -> bool:
        return self.cause.key not in ("arena.cannot_start", "arena.cannot_load")


@dataclass(frozen=True, slots=True)
class Played:
    """Finished games. `counts` is by deal from `first_deal`; GAMES, POINTS or WINS; and bot."""

    first_deal: int
    counts: NDArray[np.int64]
    records: dict[int, Json] = field(default_factory=dict)
    failure: Failure | None = None
