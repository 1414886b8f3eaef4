"""The network of `seeno.kernels.nimmt_search.network` in PyTorch, and its loss."""

import torch
from torch import Tensor, nn

from seeno.kernels.nimmt_search.features import FEATURES
from seeno.kernels.nimmt_search.lanes import WIDTH
from seeno.kernels.nimmt_search.network import POOLING
from training.nimmt.selfplay import Batch

# Outputs are some bullheads large, where activations are near 1.
HEAD_SCALE = 4.0
# Cards within about this many bullheads of the best get most of the network's attention.
FOCUS = 1.5
MARGIN_WEIGHT, OWN_WEIGHT = 1.0, 0.1


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.card = nn.Linear(FEATURES, WIDTH, bias=False)
        self.table = nn.Linear(FEATURES, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH, bias=False)
        self.hand = nn.Linear(WIDTH, WIDTH)
        self.value = nn.Linear(WIDTH, WIDTH)
        self.outlook = nn.Parameter(torch.zeros(2, WIDTH))
        self.merit = nn.Parameter(torch.zeros(1, WIDTH))

    def layers(self) -> list[nn.Linear]:
        return [self.card, self.table, self.second, self.hand, self.value]

    def forward(self, tables: Tensor, cards: Tensor, decisions: Tensor) -> tuple[Tensor, Tensor]:
        """Each card's merit and each decision's outlook."""

        def each_card(layer: nn.Linear, inputs: Tensor, shared: Tensor) -> tuple[Tensor, Tensor]:
            outputs = shared.index_select(0, decisions).addmm_(inputs, layer.weight.T).relu_()
            return outputs, _sums(outputs, decisions) * POOLING

        first, pool = each_card(self.card, cards, self.table(tables))
        second, pool = each_card(self.second, first, self.hand(pool))
        outlooks = self.value(pool).relu() @ (HEAD_SCALE * self.outlook.T)
        return second @ (HEAD_SCALE * self.merit[0]), outlooks

    def weights(self) -> Tensor:
        """The matrix that the kernels read."""
        rows = []
        for layer in self.layers():
            rows += [layer.weight.T] if layer.bias is None else [layer.weight.T, layer.bias[None]]
        return torch.cat([*rows, HEAD_SCALE * self.outlook, HEAD_SCALE * self.merit]).detach()


def _sums(values: Tensor, decisions: Tensor) -> Tensor:
    sums = values.new_zeros(int(decisions[-1]) + 1, *values.shape[1:])
    return sums.index_add_(0, decisions, values)


def loss(model: Model, batch: Batch) -> tuple[Tensor, list[float]]:
    """What to minimise, and its parts for the log."""
    tables, outlooks, cards, margins, decisions = map(torch.from_numpy, batch)
    merits, predicted = model(tables, cards, decisions)
    attention = (merits.detach() / FOCUS).clamp(-40, 40).exp()
    attention /= _sums(attention, decisions)[decisions]
    # Only differences within a hand matter, and what its cards share is mostly luck.
    miss = merits - margins
    miss = miss - _sums(attention * miss.detach(), decisions)[decisions]
    merit_loss = (attention * miss.square()).sum() / len(tables)
    margin_loss, own_loss = (predicted - outlooks).square().mean(0)
    total = merit_loss + MARGIN_WEIGHT * margin_loss + OWN_WEIGHT * own_loss
    return total, [part.item() for part in (merit_loss, margin_loss, own_loss)]
