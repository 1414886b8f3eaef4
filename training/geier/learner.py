"""Fitting a network with PyTorch, and the loop that saves and resumes."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
import torch
from torch import nn

from seeno.bots.geier.compiled.network import GeierNetwork
from seeno.bots.geier.judge import POINTS_UNIT
from seeno.kernels.geier_search.features import FEATURES
from seeno.kernels.geier_search.position import POINTS, WIN, Floats

BATCH = 512
SAVE_EVERY = 20
POINTS_WEIGHT = 0.3


class Learner:
    def __init__(self, *widths: int, rate: float) -> None:
        self._linear = [nn.Linear(*pair) for pair in itertools.pairwise((FEATURES, *widths))]
        with torch.no_grad():
            self._linear[-1].weight *= 0.1
        hidden = [part for layer in self._linear[:-1] for part in (layer, nn.ReLU())]
        self.model = nn.Sequential(*hidden, self._linear[-1])
        self.optimiser = torch.optim.Adam(self.model.parameters(), betas=(0.9, 0.99), fused=True)
        self._rate = rate

    def network(self) -> GeierNetwork:
        """A copy that the bots' own code can run."""
        return GeierNetwork(
            tuple(
                (layer.weight.detach().numpy().T.copy(), layer.bias.detach().numpy().copy())
                for layer in self._linear
            )
        )

    def start_from(self, network: GeierNetwork) -> None:
        for layer, (weights, biases) in zip(self._linear, network.layers, strict=True):
            layer.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(biases)})

    def anneal(self, progress: float) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = self._rate * (0.01 + 0.495 * (1 + math.cos(math.pi * progress)))

    def step(self, loss: torch.Tensor) -> None:
        self.optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self.optimiser.step()

    def fit_values(
        self, features: Floats, targets: Floats, rng: np.random.Generator, passes: int
    ) -> float:
        """Learn each measure. Returns the root mean square error of the win in the first pass."""
        errors = []
        for _ in range(passes):
            for inputs, wanted in batches(rng, features, targets):
                outputs = self.model(inputs)
                win = nn.functional.binary_cross_entropy_with_logits(
                    outputs[:, WIN], wanted[:, WIN]
                )
                points = (outputs[:, POINTS:] - wanted[:, POINTS:] / POINTS_UNIT).square().mean()
                self.step(win + POINTS_WEIGHT * points)
                errors.append((outputs[:, WIN].detach().sigmoid() - wanted[:, WIN]).square().mean())
        return math.sqrt(torch.stack(errors[: len(errors) // passes]).mean())


def batches(rng: np.random.Generator, *arrays: Floats) -> Iterator[list[torch.Tensor]]:
    order = rng.permutation(len(arrays[0]))
    for rows in np.array_split(order, max(len(order) // BATCH, 1)):
        yield [torch.from_numpy(array[rows]) for array in arrays]


def train(
    checkpoint: Path,
    learners: Mapping[str, Learner],
    lessons: int,
    seed: int,
    lesson: Callable[[float, np.random.Generator], str],
) -> None:
    """Run `lesson(progress, rng)` so many times, going on from the checkpoint if there is one."""
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        done = saved["done"]
        for name, learner in learners.items():
            learner.model.load_state_dict(saved[name]["model"])
            learner.optimiser.load_state_dict(saved[name]["optimiser"])
    for number in range(done + 1, lessons + 1):
        for learner in learners.values():
            learner.anneal(number / lessons)
        # Each lesson has its own stream, so a resumed run repeats an unbroken one.
        report = lesson(number / lessons, np.random.default_rng([seed, number]))
        if number % SAVE_EVERY == 0 or number == lessons:
            state = {
                name: {"model": one.model.state_dict(), "optimiser": one.optimiser.state_dict()}
                for name, one in learners.items()
            }
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save({"done": number, **state}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            spent = time.process_time()
            print(f"{checkpoint.stem} {number}/{lessons} ({spent:.0f} s): {report}", flush=True)
