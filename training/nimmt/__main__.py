"""Train the 6 nimmt! networks by self-play. Run it again to resume after an interruption."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from seeno.bots.nimmt.weights import WEIGHTS_FILE
from seeno.kernels.nimmt_search.lanes import Matrix, matrix
from seeno.kernels.nimmt_search.network import WEIGHT_ROWS
from seeno.kernels.rng import seeded
from training.nimmt.model import Model, loss
from training.nimmt.selfplay import SelfPlay

HANDS_A_STEP = 200
SIMPLE_STEPS, STEPS = 2_000, 20_000
CHECKPOINT_STEPS = 500
WARM_UP_STEPS = 50
MATRIX_RATE, OTHER_RATE = 0.01, 0.003
WEIGHT_DECAY = 0.02


def train(steps: int, seed: int, checkpoint: Path, simple: Matrix | None = None) -> Matrix:
    """The simple network or, given that, the skilled one."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    model = Model()
    matrices = [layer.weight for layer in model.layers()]
    others = [p for p in model.parameters() if all(p is not m for m in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY),
        torch.optim.Adam(others, betas=(0.9, 0.99)),
    ]
    parts = [model, *optimisers]
    done = 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    games, net, losses = SelfPlay(HANDS_A_STEP), matrix(WEIGHT_ROWS), []
    for step in range(done, steps):
        pace = min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        net[:] = model.weights().numpy()
        model.zero_grad()
        total, logged = loss(model, games.batch(net, simple, seeded(seed, step)))
        total.backward()
        for optimiser, rate in zip(optimisers, (MATRIX_RATE, OTHER_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        losses.append(logged)
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            draft = checkpoint.with_suffix(".new")
            torch.save([step + 1, *(part.state_dict() for part in parts)], draft)
            draft.replace(checkpoint)
            means = np.mean(losses, axis=0).round(3)
            print(f"step {step + 1}, {time.process_time():.0f} s, losses {means}", flush=True)
            losses = []
    net[:] = model.weights().numpy()
    return net


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.nimmt", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--simple-steps", type=int, default=SIMPLE_STEPS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=Path("training/runs/nimmt"))
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    simple = train(given.simple_steps, given.seed, given.checkpoints / "simple.pt")
    skilled = train(given.steps, given.seed, given.checkpoints / "skilled.pt", simple)
    np.save(given.out, np.stack([skilled, simple]))


if __name__ == "__main__":
    main()
