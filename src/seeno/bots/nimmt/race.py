"""Moves that are tried on the same deals, and how far each lies behind the best."""

import numpy as np
from numpy.typing import NDArray

from seeno.kernels.nimmt_search.lanes import Matrix

Figures = NDArray[np.float64]

# How far the network typically misjudges a gap in the way that a few more turns can show.
DOUBT = 0.3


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
    """`shallow` has the worths after one turn. `deeper` has what further turns add to them."""

    def __init__(self, moves: list[int]) -> None:
        self.moves = moves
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
            return gaps, noise, np.full(len(gaps), DOUBT**2)
        # Further turns are free of the network's error but noisy, so they count as they firm up.
        added, deep_noise = self.deeper.gaps(self._leader)
        trust = DOUBT**2 / (DOUBT**2 + deep_noise)
        return gaps + trust * added, noise, (1 - trust) * DOUBT**2
