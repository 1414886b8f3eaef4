"""Train the shipped networks: `python -m training.geier`. Run it again to resume."""

import argparse
from pathlib import Path

import numpy as np
import torch

import seeno.bots.geier
from training.geier.crowd import train_crowd
from training.geier.duel import train_duel

PARTS = {"duel": (train_duel, 700), "crowd": (train_crowd, 450)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="train one part")
    parser.add_argument("--lessons", type=int, help="rounds of self-play and fitting, per part")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=Path("training/runs/geier"))
    parser.add_argument("--out", type=Path, default=Path(seeno.bots.geier.__file__).parent)
    args = parser.parse_args()
    torch.set_num_threads(1)
    args.out.mkdir(parents=True, exist_ok=True)
    for part in [args.only] if args.only else PARTS:
        train_part, lessons = PARTS[part]
        torch.manual_seed(args.seed)
        networks = train_part(args.checkpoints, args.lessons or lessons, args.seed)
        arrays = {k: v for name, one in networks.items() for k, v in one.to_arrays(name).items()}
        np.savez(args.out / f"{part}.npz", allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
