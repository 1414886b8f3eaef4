"""Train an agent with MaskablePPO, measure it, enter it in a contest, and play against it.

python examples/train.py nimmt runs
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch
import trained_bot
from gymnasium.spaces import Box
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper, VecNormalize
from torch import Tensor, nn

from seeno.envs.sb3 import make_vec_env

WIDTH = 64


class Described(VecEnvWrapper):
    """Shows the learner what the entry will see."""

    def __init__(self, games: VecEnv, game: str) -> None:
        shape = (games.action_space.n, trained_bot.FEATURES)
        super().__init__(games, Box(-np.inf, np.inf, shape))
        self.game = game

    def reset(self) -> np.ndarray:
        return trained_bot.describe(self.game, self.venv.reset(), self.action_masks())

    def step_wait(self) -> tuple:
        observations, *rest = self.venv.step_wait()
        return trained_bot.describe(self.game, observations, self.action_masks()), *rest


def network(outputs: int) -> nn.Module:
    hidden = nn.Linear(trained_bot.FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()
    return nn.Sequential(*hidden, nn.Linear(WIDTH, outputs))


class Scorer(nn.Module):
    """One network for every action, so that what it learns of one card holds for all."""

    latent_dim_pi, latent_dim_vf = 1, 8

    def __init__(self) -> None:
        super().__init__()
        self.actor, self.critic = network(self.latent_dim_pi), network(self.latent_dim_vf)

    def forward(self, flat: Tensor) -> tuple[Tensor, Tensor]:
        described = flat.unflatten(1, (-1, trained_bot.FEATURES))
        games, actions = described.any(2).nonzero(as_tuple=True)
        legal = described[games, actions]
        scores = torch.zeros(described.shape[:2])
        scores[games, actions] = self.actor(legal)[:, 0]
        values = torch.zeros(len(flat), self.latent_dim_vf).index_add(0, games, self.critic(legal))
        return scores, values / 10  # A sum over about ten cards.

    def forward_actor(self, flat: Tensor) -> Tensor:
        return self(flat)[0]

    def forward_critic(self, flat: Tensor) -> Tensor:
        return self(flat)[1]


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Scorer()

    def _get_action_dist_from_latent(self, scores: Tensor) -> object:
        """The scores are the logits: no layer lies between."""
        return self.action_dist.proba_distribution(scores)


def train(game: str, entry: Path, steps: int, seed: int) -> MaskablePPO:
    entry.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # On a busy machine, threads would wait for each other.
    games = make_vec_env(f"seeno/{game.title()}-v0", 256, opponents="easy", rounds=1)
    model = MaskablePPO(
        Policy,
        VecNormalize(Described(games, game), norm_obs=False),
        learning_rate=lambda left: 2e-3 * max(left, 0.02),
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.8,
        policy_kwargs={"ortho_init": False},
        stats_window_size=5000,
        seed=seed,
        device="cpu",
        verbose=1,
    )
    model.learn(steps, log_interval=20)
    actor = model.policy.mlp_extractor.actor
    np.savez(entry / f"{game}.npz", *(array.numpy() for array in actor.state_dict().values()))
    shutil.copy(trained_bot.__file__, entry / "bot.py")
    return model


def seeno(*words: object) -> None:
    print("\n$ seeno", *words, flush=True)
    if status := subprocess.call([sys.executable, "-m", "seeno", *map(str, words)]):
        sys.exit(status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["nimmt", "geier"])
    parser.add_argument("folder", type=Path, help="where to write the entry and the results")
    parser.add_argument("--steps", type=int, default=2_000_000, help="decisions to learn from")
    parser.add_argument("--games", type=int, default=1000, help="in the arena, and in the contest")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game, entry = given.game, given.folder / "entries" / "ppo"
    train(game, entry, given.steps, given.seed)

    size = f"--games={given.games}", f"--seed={given.seed + 1000}"
    seeno("arena", game, f"{entry / 'bot.py'}:play", "easy", "easy", "easy", *size)
    rivals = (f"--landmark={level}" for level in ("easy", "normal", "hard"))
    results = f"--out={given.folder / game}"
    seeno("contest", game, entry.parent, *rivals, *size, results, "--restart")
    seeno("play", game, "--bot", entry, "--bot=easy", "--players=4")


if __name__ == "__main__":
    main()
