"""The axis on which the leaderboard draws its intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Self

from seeno.arena.statistics import Estimate

_MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Scale:
    ticks: tuple[float, ...]

    @classmethod
    def over(cls, sound: Sequence[Estimate], faulty: Sequence[Estimate]) -> Self:
        """Forfeits could squeeze everyone else into a corner, so they stretch it only so far.

        >>> sound = [Estimate(11, 10.2, 11.8), Estimate(13, 12.2, 13.8)]
        >>> Scale.over(sound, [Estimate(15, 14.1, 15.9), Estimate(171, 171, 171)]).ticks
        (10, 12, 14, 16)
        """
        low, high = _ends(sound if len(sound) > 1 else [*sound, *faulty])
        span = high - low
        near = [one for one in faulty if low - span <= one.mean <= high + span]
        low, high = _ends([*sound, *near])
        if low == high:
            low, high = low - 1, high + 1
        least = (high - low) / _MOST_STEPS
        power = 10 ** floor(log10(least))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
        return cls(tuple(n * step for n in range(floor(low / step), ceil(high / step) + 1)))

    def at(self, value: float) -> float:
        """In percent of the axis. What lies beyond an end is put at that end."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(100 * min(max(share, 0), 1), 2)

    def beyond(self, value: float) -> str | None:
        if value < self.ticks[0]:
            return "below"
        return "above" if value > self.ticks[-1] else None


def _ends(estimates: Sequence[Estimate]) -> tuple[float, float]:
    return min(one.low for one in estimates), max(one.high for one in estimates)
