"""Train one network by self-play, with checkpoints."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from seeno.bots.nimmt.weights import for_kernels
from seeno.kernels.nimmt_search.lanes import Matrix
from seeno.kernels.nimmt_search.styles import Networks
from training.nimmt.leagues import League
from training.nimmt.model import Model, loss
from training.nimmt.muon import Muon
from training.nimmt.selfplay import Batch, SelfPlay

RUNS = Path("training/runs/nimmt")
HANDS_A_STEP = 200
# Playing costs more than learning, so each batch is learnt from twice.
BATCHES, PASSES = 50, 2
STEPS_A_STAGE = BATCHES * PASSES
CHECKPOINT_STAGES = 5
WARM_UP_STEPS = 50
MATRIX_RATE, OTHER_RATE = 0.007, 0.002


def train(
    model: Model,
    league: League,
    rivals: dict[str, Matrix],
    steps: int,
    seed: int,
    checkpoint: Path,
    rate: float = 1.0,
) -> Matrix:
    """The weights. The learner itself plays for any of the `Networks` that `rivals` leaves out.

    One thread plays the next stage's rounds while this one learns from the last stage's.
    """
    torch.set_num_threads(1)
    matrices = [layer.weight for layer in model.layers()]
    others = [p for p in model.parameters() if all(p is not m for m in matrices)]
    muon, adam = Muon(matrices), torch.optim.Adam(others, betas=(0.9, 0.99))
    parts, games = [model, muon, adam], SelfPlay(league, HANDS_A_STEP)
    step, playing = 0, model.weights()
    if checkpoint.exists():
        step, playing, *states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    def play(weights: torch.Tensor, first: int) -> list[Batch]:
        net = for_kernels(weights.numpy())
        nets = Networks(*(rivals.get(name, net) for name in Networks._fields))
        wanted = range(first, min(first + BATCHES, steps))
        return [games.batch(net, nets, seed, number) for number in wanted]

    losses = []
    with ThreadPoolExecutor(1) as player:
        coming = player.submit(play, playing, step)
        while step < steps:
            batches, playing = coming.result(), model.weights()
            coming = player.submit(play, playing, step + STEPS_A_STAGE)
            for batch in (batches * PASSES)[: steps - step]:
                pace = rate * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
                model.zero_grad()
                total, logged = loss(model, batch)
                total.backward()
                muon.step(MATRIX_RATE * pace)
                adam.param_groups[0]["lr"] = OTHER_RATE * pace
                adam.step()
                losses.append(logged)
                step += 1
            if step % (CHECKPOINT_STAGES * STEPS_A_STAGE) == 0 or step == steps:
                _save(checkpoint, [step, playing, *(part.state_dict() for part in parts)])
                means = np.mean(losses, axis=0).round(3)
                print(f"step {step}, {time.process_time():.0f} s, losses {means}", flush=True)
                losses = []
    return for_kernels(model.weights().numpy())


def _save(checkpoint: Path, state: list[object]) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    draft = checkpoint.with_suffix(".new")
    torch.save(state, draft)
    draft.replace(checkpoint)
