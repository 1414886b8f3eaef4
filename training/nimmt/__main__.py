"""Train a 6 nimmt! network by self-play. Run it again to resume after an interruption."""

import argparse
from pathlib import Path

import numpy as np
import torch

from seeno.bots.nimmt.weights import SHARP_FILE, SMALL_FILE, load_networks
from training.nimmt.leagues import LEAGUES
from training.nimmt.learner import RUNS, train
from training.nimmt.model import LargeModel, SmallModel

STEPS = {"sharp": 48_000, "small": 20_000}


def train_sharp(steps: int, seed: int, runs: Path, out: Path | None) -> None:
    nets = load_networks()
    rivals = {"skilled": nets.skilled, "simple": nets.simple}
    sharp = train(LargeModel(), LEAGUES["sharp"], rivals, steps, seed, runs / "sharp.pt")
    np.save(out or SHARP_FILE, sharp)


def train_small(steps: int, seed: int, runs: Path, out: Path | None) -> None:
    """New weights move `normal` and `hard` on the ladder, and the sharp network has met the old."""
    simple = train(SmallModel(), LEAGUES["simple"], {}, steps // 10, seed, runs / "simple.pt")
    rivals = {"simple": simple}
    skilled = train(SmallModel(), LEAGUES["skilled"], rivals, steps, seed, runs / "skilled.pt")
    np.save(out or SMALL_FILE, np.stack([skilled, simple]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.nimmt", description=__doc__)
    parser.add_argument("networks", choices=STEPS, nargs="?", default="sharp")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=RUNS)
    parser.add_argument("--out", type=Path, help="in place of the shipped weights")
    given = parser.parse_args()
    torch.manual_seed(given.seed)
    run = train_sharp if given.networks == "sharp" else train_small
    run(given.steps or STEPS[given.networks], given.seed, given.checkpoints, given.out)


if __name__ == "__main__":
    main()
