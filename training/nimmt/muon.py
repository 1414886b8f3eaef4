"""The Muon optimiser in 32 bits. PyTorch's own counts in 16, which is ten times slower on a
processor without instructions for that."""

import torch
from torch import Tensor, nn

MOMENTUM, WEIGHT_DECAY = 0.95, 0.02
# Five rounds of this polynomial bring a matrix's singular values near 1.
_A, _B, _C = 3.4445, -4.775, 2.0315


class Muon(nn.Module):
    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__()
        self._matrices = matrices
        self.trends = nn.ParameterList(map(torch.zeros_like, matrices))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, trend in zip(self._matrices, self.trends, strict=True):
            assert matrix.grad is not None
            trend.lerp_(matrix.grad, 1 - MOMENTUM)
            update = _orthogonal(matrix.grad.lerp(trend, MOMENTUM))
            scale = max(1, matrix.shape[0] / matrix.shape[1]) ** 0.5
            matrix.mul_(1 - rate * WEIGHT_DECAY).sub_(update, alpha=rate * scale)


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=_B, alpha=_C), matrix, beta=_A)
    return matrix
