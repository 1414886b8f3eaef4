"""The networks of `seeno.kernels.nimmt_search` in PyTorch, and their loss."""

import torch
from torch import Tensor, nn

from seeno.kernels.nimmt_search.features import FEATURES
from seeno.kernels.nimmt_search.lanes import WIDTH, Matrix
from seeno.kernels.nimmt_search.large_features import CARD_FEATURES, TABLE_FEATURES
from seeno.kernels.nimmt_search.small_network import POOLING
from training.nimmt.selfplay import Batch

# Outputs are some bullheads large, where activations are near 1.
HEAD_SCALE = 4.0
MARGIN_WEIGHT, OWN_WEIGHT = 1.0, 0.1


class Model(nn.Module):
    """`forward` gives each card's merit and each decision's outlook. Layers are in the order in
    which the kernel names them."""

    def __init__(self) -> None:
        super().__init__()
        self.outlook = nn.Parameter(torch.zeros(2, WIDTH))
        self.merit = nn.Parameter(torch.zeros(1, WIDTH))

    def layers(self) -> list[nn.Linear]:
        return [layer for layer in self.children() if isinstance(layer, nn.Linear)]

    def weights(self) -> Tensor:
        """The matrix that the kernels read."""
        rows = [row for layer in self.layers() for row in self._rows(layer)]
        return torch.cat([*rows, HEAD_SCALE * self.outlook, HEAD_SCALE * self.merit]).detach()

    def _rows(self, layer: nn.Linear) -> list[Tensor]:
        raise NotImplementedError


class SmallModel(Model):
    def __init__(self) -> None:
        super().__init__()
        self.card = nn.Linear(FEATURES, WIDTH, bias=False)
        self.table = nn.Linear(FEATURES, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH, bias=False)
        self.hand = nn.Linear(WIDTH, WIDTH)
        self.value = nn.Linear(WIDTH, WIDTH)

    def forward(self, tables: Tensor, cards: Tensor, decisions: Tensor) -> tuple[Tensor, Tensor]:
        first = _each_card(
            self.card, cards[:, :FEATURES], self.table(tables[:, :FEATURES]), decisions
        )
        second = _each_card(self.second, first, self.hand(_pool(first, decisions)), decisions)
        outlooks = self.value(_pool(second, decisions)).relu() @ (HEAD_SCALE * self.outlook.T)
        return second @ (HEAD_SCALE * self.merit[0]), outlooks

    def _rows(self, layer: nn.Linear) -> list[Tensor]:
        return [layer.weight.T] if layer.bias is None else [layer.weight.T, layer.bias[None]]


class LargeModel(Model):
    def __init__(self) -> None:
        super().__init__()
        self.table_hidden = nn.Linear(WIDTH, WIDTH)
        self.table_to_first = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.card_to_first = nn.Linear(CARD_FEATURES, 2 * WIDTH, bias=False)
        self.hand_to_second = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.card_to_second = nn.Linear(2 * WIDTH, 2 * WIDTH, bias=False)
        self.hand_to_third = nn.Linear(2 * WIDTH, WIDTH)
        self.card_to_third = nn.Linear(2 * WIDTH, WIDTH, bias=False)
        self.hand_to_value = nn.Linear(2 * WIDTH, WIDTH)

    @classmethod
    @torch.no_grad()
    def of(cls, net: Matrix) -> "LargeModel":
        """The reverse of `weights`."""
        model, rest = cls(), torch.from_numpy(net)
        for layer in model.layers():
            sizes = [len(rows) for rows in model._rows(layer)]
            *blocks, biases, rest = rest.split([*sizes, len(rest) - sum(sizes)])
            layer.weight[:] = torch.cat(blocks, 1).T[:, : layer.in_features]
            if layer.bias is not None:
                layer.bias[:] = biases.flatten()
        model.outlook[:], model.merit[:] = (rest / HEAD_SCALE).split([2, 1])
        return model

    def forward(self, tables: Tensor, cards: Tensor, decisions: Tensor) -> tuple[Tensor, Tensor]:
        tables = nn.functional.pad(tables, (0, WIDTH - TABLE_FEATURES))
        pool = torch.cat([tables, self.table_hidden(tables).relu()], 1)
        first = _each_card(self.card_to_first, cards, self.table_to_first(pool), decisions)
        pool = _pool(first, decisions)
        second = _each_card(self.card_to_second, first, self.hand_to_second(pool), decisions)
        pool = _pool(second, decisions)
        third = _each_card(self.card_to_third, second, self.hand_to_third(pool), decisions)
        merits = third @ (HEAD_SCALE * self.merit[0])
        rest = self.hand_to_value(pool).relu() @ (HEAD_SCALE * self.outlook.T)
        best = _best(merits, decisions)
        return merits, rest + torch.stack([best, -best], 1)

    def _rows(self, layer: nn.Linear) -> list[Tensor]:
        weights = nn.functional.pad(layer.weight, (0, -layer.in_features % WIDTH))
        biases = torch.zeros(layer.out_features) if layer.bias is None else layer.bias
        return [*(outputs.T for outputs in weights.split(WIDTH)), biases.view(-1, WIDTH)]


def _each_card(layer: nn.Linear, inputs: Tensor, shared: Tensor, decisions: Tensor) -> Tensor:
    return shared.index_select(0, decisions).addmm_(inputs, layer.weight.T).relu_()


def _pool(values: Tensor, decisions: Tensor) -> Tensor:
    return _sums(values, decisions) * POOLING


def _best(merits: Tensor, decisions: Tensor) -> Tensor:
    best = merits.new_zeros(int(decisions[-1]) + 1)
    return best.scatter_reduce(0, decisions, merits, "amax", include_self=False)


def _sums(values: Tensor, decisions: Tensor) -> Tensor:
    sums = values.new_zeros(int(decisions[-1]) + 1, *values.shape[1:])
    return sums.index_add_(0, decisions, values)


def loss(model: Model, batch: Batch) -> tuple[Tensor, list[float]]:
    """What to minimise, and its parts for the log."""
    tables, outlooks, cards, margins, attention, decisions = map(torch.from_numpy, batch)
    merits, predicted = model(tables, cards, decisions)
    # Only differences within a hand matter, and what its cards share is mostly luck.
    miss = merits - margins
    miss = (
        miss
        - (_sums(attention * miss.detach(), decisions) / _sums(attention, decisions))[decisions]
    )
    merit_loss = (attention * miss.square()).sum() / len(tables)
    margin_loss, own_loss = (predicted - outlooks).square().mean(0)
    total = merit_loss + MARGIN_WEIGHT * margin_loss + OWN_WEIGHT * own_loss
    return total, [part.item() for part in (merit_loss, margin_loss, own_loss)]
