"""Means with 95% intervals, from independent samples.

A sample is one deal over all its seatings. The games of one deal share their luck, so treating
each as a sample of its own would give intervals of the wrong width.
"""

import functools
import math
import statistics
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
_NEARLY_NORMAL = 500


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(self.mean, max(self.low, least), min(self.high, most))

    def __str__(self) -> str:
        return f"{self.mean:.3f} ± {self.margin:.3f}"


def mean_interval(samples: Iterable[float]) -> Estimate:
    """The mean of independent samples. For a paired difference, pass the differences.

    >>> print(mean_interval([1, 2, 3, 4]))
    2.500 ± 2.054
    """
    values = np.fromiter(samples, float)
    variance = values.var(ddof=1) / len(values) if len(values) > 1 else math.inf
    return _estimate(float(values.mean()), float(variance), len(values), CONFIDENCE)


@functools.cache
def student_t(freedom: int, confidence: float = CONFIDENCE) -> float:
    """How many standard errors reach to each end of an interval.

    >>> round(student_t(9), 3)
    2.262
    """
    if freedom > _NEARLY_NORMAL:
        z = statistics.NormalDist().inv_cdf((1 + confidence) / 2)
        return z + (z**3 + z) / (4 * freedom)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _covered(angle, freedom) < confidence else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _covered(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) * tan(angle), which is a finite sum of cosines."""
    odd = freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return 2 / math.pi * (angle + total) if odd else total


def _estimate(mean: float, variance: float, samples: int, confidence: float) -> Estimate:
    margin = student_t(samples - 1, confidence) * math.sqrt(variance) if samples > 1 else math.inf
    return Estimate(mean, mean - margin, mean + margin)


class Ratio(NamedTuple):
    """One column's total over another's, such as a bot's points over its games."""

    total: int
    over: int
    unit: int = 1


class Moments:
    """Sums and products of whole-number samples, in constant memory.

    The arithmetic is exact, so no figure depends on the order in which the samples arrive.
    """

    def __init__(self, columns: int) -> None:
        self.samples = 0
        self.sums: NDArray[Any] = np.zeros(columns, object)
        self._products: NDArray[Any] = np.zeros((columns, columns), object)

    def add(self, samples: NDArray[np.int64]) -> None:
        """Add a sample for each row."""
        largest = int(np.abs(samples).max(initial=0))
        if largest**2 * len(samples) < 2**53:  # Floats are exact this far, and much faster.
            floats = samples.astype(float)
            products = np.einsum("si,sj->ij", floats, floats).astype(np.int64)
        else:
            products = samples.astype(object).T @ samples.astype(object)
        self.samples += len(samples)
        self.sums += samples.sum(axis=0).astype(object)
        self._products += products.astype(object)

    def mean(self, ratio: Ratio) -> Estimate:
        variance = self._variance(self._slopes(ratio))
        return _estimate(float(self._value(ratio)), variance, self.samples, CONFIDENCE)

    def share(self, ratio: Ratio) -> Estimate:
        """A mean between 0 and 1. Wilson's interval does not shrink to nothing near either end."""
        share = float(self._value(ratio))
        if self.samples < 2:
            return Estimate(share, 0.0, 1.0)
        variance = self._variance(self._slopes(ratio))
        trials = share * (1 - share) / variance if variance else self.samples
        weight = student_t(self.samples - 1) ** 2 / trials
        centre = (share + weight / 2) / (1 + weight)
        margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        low, high = min(share, centre - margin), max(share, centre + margin)
        return Estimate(share, low, high).within(0.0, 1.0)

    def gap(self, first: Ratio, second: Ratio, among: int = 1) -> Estimate:
        """`first` less `second`, paired by sample; wide enough for `among` gaps to hold at once."""
        slopes = self._slopes(first) + [(i, -slope) for i, slope in self._slopes(second)]
        gap = float(self._value(first) - self._value(second))
        return _estimate(gap, self._variance(slopes), self.samples, 1 - (1 - CONFIDENCE) / among)

    def _value(self, ratio: Ratio) -> Fraction:
        return Fraction(self.sums[ratio.total], self.sums[ratio.over] * ratio.unit)

    def _slopes(self, ratio: Ratio) -> list[tuple[int, Fraction]]:
        """How the ratio moves with each column. This allows for samples of unequal size."""
        count = self.sums[ratio.over]
        return [
            (ratio.total, Fraction(1, count * ratio.unit)),
            (ratio.over, -self._value(ratio) / count),
        ]

    def _variance(self, slopes: list[tuple[int, Fraction]]) -> float:
        if self.samples < 2:
            return math.inf
        squares = sum(a * b * self._products[i, j] for i, a in slopes for j, b in slopes)
        return float(squares * self.samples / (self.samples - 1))
