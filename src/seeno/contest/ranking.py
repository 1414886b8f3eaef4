"""Each entry's means, with 95% intervals, and the places that follow from them.

A sample is a run of deals. The games of a deal share their luck, and over a run the seating evens
out who met whom, which single deals would count as chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from seeno.arena.statistics import Estimate, Moments, Ratio
from seeno.clubs.standings import share_beaten
from seeno.contest.result import ContestGame, Measure

MOST_SAMPLES = 50
_FULL_POINTS = 100
# What is counted for each entry in each sample.
_GAMES, _SCORE, _POINTS, _FAULTS = range(4)


@dataclass(frozen=True, slots=True)
class EntryFigures:
    """The fields of a `EntryStanding` that come from the games."""

    place: int
    likely_places: tuple[int, int]
    games: int
    faults: int
    score: Estimate
    points: Estimate
    clean_score: float | None


@dataclass(frozen=True, slots=True)
class Scoring:
    """`possible` are the lowest and the highest score that the rules allow."""

    seats: int
    possible: tuple[int, int]
    fewest_wins: bool

    @property
    def forfeit(self) -> int:
        """No way of playing on is worse, so a fault never pays."""
        return max(self.possible) if self.fewest_wins else min(self.possible)


def rank(games: Sequence[ContestGame], scoring: Scoring, by: Measure) -> dict[int, EntryFigures]:
    """By entry, for those that played."""
    entries = sorted({entry for game in games for entry in game.entries if entry is not None})
    counts = _samples(games, entries, scoring)
    unit = _point_unit(scoring.seats)
    column, sign = (_POINTS, 1) if by == "points" else (_SCORE, -1 if scoring.fewest_wins else 1)
    totals = counts.sum(axis=0)
    merits = sign * totals[:, column] / totals[:, _GAMES]
    better, worse = _real_gaps(counts[:, :, _GAMES], sign * counts[:, :, column])
    figures = {}
    for index, entry in enumerate(entries):
        own = Moments(counts.shape[2])
        own.add(counts[counts[:, index, _GAMES] > 0, index])
        played, total, _, faults = map(int, totals[index])
        share = own.share(Ratio(_POINTS, _GAMES, unit))
        clean_total = total - faults * scoring.forfeit
        figures[entry] = EntryFigures(
            place=1 + int((merits > merits[index]).sum()),
            likely_places=(1 + better[index], len(entries) - worse[index]),
            games=played,
            faults=faults,
            score=own.mean(Ratio(_SCORE, _GAMES)).within(*map(float, scoring.possible)),
            points=Estimate(*(_FULL_POINTS * each for each in share)),
            clean_score=clean_total / (played - faults) if faults < played else None,
        )
    return figures


def _point_unit(seats: int) -> int:
    return 2 * (seats - 1)


@cache
def _points(places: tuple[int, ...]) -> list[int]:
    return [int(share_beaten(place, places) * _point_unit(len(places))) for place in places]


def _samples(
    games: Sequence[ContestGame], entries: Sequence[int], scoring: Scoring
) -> NDArray[np.int64]:
    """By sample, entry and what is counted. The others are placed against the stand-in."""
    deals = games[-1].deal + 1
    samples = min(deals, MOST_SAMPLES)
    sums = {entry: [[0, 0, 0, 0] for _ in range(samples)] for entry in entries}
    for game in games:
        sample = game.deal * samples // deals
        seats = zip(game.entries, game.scores, _points(game.places), game.faults, strict=True)
        for entry, score, points, fault in seats:
            if entry is not None:
                own = sums[entry][sample]
                own[_GAMES] += 1
                own[_SCORE] += scoring.forfeit if fault else score
                own[_POINTS] += 0 if fault else points
                own[_FAULTS] += bool(fault)
    return np.array(list(sums.values()), np.int64).transpose(1, 0, 2)


def _real_gaps(games: NDArray[np.int64], merits: NDArray[np.int64]) -> tuple[list[int], list[int]]:
    """How many are clearly better than each entry, and how many clearly worse.

    The gaps of one entry are widened to hold together, so that its range of places has 95%.
    """
    count = games.shape[1]
    moments = Moments(2 * count)
    moments.add(np.hstack([merits, games]))
    varies = [index for index in range(count) if np.count_nonzero(games[:, index]) > 1]
    better, worse = [0] * count, [0] * count
    for first in varies:
        for second in varies[varies.index(first) + 1 :]:
            ratios = Ratio(first, count + first), Ratio(second, count + second)
            gap = moments.gap(*ratios, among=count - 1)
            if gap.low > 0 or gap.high < 0:
                winner, loser = (first, second) if gap.mean > 0 else (second, first)
                worse[winner] += 1
                better[loser] += 1
    return better, worse
