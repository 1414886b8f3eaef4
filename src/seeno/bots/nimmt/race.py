"""Moves that are tried on the same deals, and how far each lies behind the best."""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.nimmt_search.lanes import Matrix

Figures = NDArray[np.float64]

# A few rounds can show no spread at all, so they count as if beside this much squared surprise.
_UNSEEN_SURPRISE = 200.0


def network_error(cards: int) -> float:
    """How far the network typically misjudges the gap between two cards of a hand this size.

    It is not told what the rivals' picks have given away about their hands, which counts most at
    the end of a round. `python -m benchmarks.nimmt_model_error` measures it.
    """
    return min(1.1 - 0.085 * cards, 0.85) if cards > 1 else 0.0


class PairedMeans:
    """Running sums of the worths and of their products keep the memory flat in a long search."""

    def __init__(self, moves: int) -> None:
        self.count = 0
        self._sums, self._products = np.zeros(moves), np.zeros((moves, moves))

    def add(self, worths: Matrix) -> None:
        """By [deal, move]."""
        exact = worths.astype(np.float64)
        self.count += len(exact)
        self._sums += exact.sum(axis=0)
        # Unlike `@`, this never wakes the threads of a linear algebra library.
        self._products += np.einsum("di,dj->ij", exact, exact)

    def keep(self, kept: NDArray[np.bool_]) -> None:
        self._sums, self._products = self._sums[kept], self._products[kept][:, kept]

    def gaps(self, move: int) -> tuple[Figures, Figures]:
        """Each move's mean less this one's, and the squares of their standard errors."""
        means = (self._sums - self._sums[move]) / self.count
        products = self._products
        squares = (products.diagonal() + products[move, move] - 2 * products[move]) / self.count
        return means, np.maximum(squares - means**2, 0) / self.count


class Race:
    """`shallow` has the worths after one turn, whose gaps are out by about `error`. `deeper` has
    what playing the round out adds to them."""

    def __init__(self, moves: list[int], error: float) -> None:
        self.moves, self._doubt = moves, error**2
        self.shallow, self.deeper = PairedMeans(len(moves)), PairedMeans(len(moves))
        self._leader = 0

    def standing(self) -> tuple[Figures, Figures, Figures]:
        """How far each move is behind the best; then the variance of that gap that more shallow
        deals would remove, and the one that only deeper ones would."""
        self._leader = int(self._gaps()[0].argmax())
        gaps, noise, doubt = self._gaps()
        return gaps.max() - gaps, noise, doubt

    def keep(self, kept: NDArray[np.bool_]) -> None:
        kept[self._leader] = True
        self._leader = int(kept[: self._leader].sum())
        self.moves = [move for move, stays in zip(self.moves, kept, strict=True) if stays]
        self.shallow.keep(kept)
        self.deeper.keep(kept)

    @property
    def best(self) -> int:
        return self.moves[self._leader]

    def _gaps(self) -> tuple[Figures, Figures, Figures]:
        gaps, noise = self.shallow.gaps(self._leader)
        if not self.deeper.count:
            return gaps, noise, np.full(len(gaps), self._doubt)
        added, deep_noise = self.deeper.gaps(self._leader)
        trusted = trust(self._doubt, deep_noise, self.deeper.count)
        return gaps + trusted * added, noise, (1 - trusted) * self._doubt


def trust(doubt: float, noise: Figures, rounds: int) -> Figures:
    """How far rounds that were played out may correct the network. They are free of its error, of
    variance `doubt`, but their mean has a `noise` of its own."""
    return doubt / (doubt + noise + _UNSEEN_SURPRISE / rounds**2)
