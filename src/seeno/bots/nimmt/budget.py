"""The time or work that is left for one move, in microseconds."""

from time import perf_counter

from seeno.bots.base import Effort

# What is held back from the clock for the last batch to overrun, and for the answer.
_CLOCK_SHARE = 0.9


class SearchBudget:
    """Fixed work is counted in nominal microseconds, so it is the same on every machine."""

    def __init__(self, effort: Effort) -> None:
        self._by_clock = effort.by_clock
        self._started = perf_counter()
        self._charged = 0.0
        self._total = effort.amount * 1000 * (_CLOCK_SHARE if effort.by_clock else 1)

    def charge(self, microseconds: float) -> None:
        self._charged += microseconds

    def left(self, share: float = 1.0) -> float:
        """The nominal microseconds that fit in this share, at this machine's pace so far."""
        spent = (perf_counter() - self._started) * 1e6 if self._by_clock else self._charged
        pace = self._charged / spent if spent > self._charged > 0 else 1.0
        return (share * self._total - spent) * pace
