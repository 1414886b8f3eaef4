"""Three to six players: a policy and a value network, by self-play.

Every card of every seat is tried against the picks that the others really made, so each turn
teaches the policy about the whole hand. A bonus for entropy keeps the mix from cycling.
"""

from pathlib import Path

import numpy as np

from seeno.bots.geier.compiled.expected_play import as_expected
from seeno.bots.geier.compiled.lookahead import TO_WIN, draw, outcomes, policy_mixes
from seeno.bots.geier.compiled.network import GeierNetwork
from seeno.kernels.geier_search.position import CARDS, MEASURES, Floats
from training.geier.games import features_of, picks_at, settle_each, turn_up_prizes, varied_games
from training.geier.learner import Learner, batches, train

GAMES = {3: 128, 4: 160, 5: 64, 6: 48}
STRAY = 0.08
# The entropy bonus, in wins, at the start and at the end.
WARM, COOL = 0.012, 0.007
NO_CARD = -1e4


def self_play(
    value: GeierNetwork, policy: GeierNetwork, players: int, rng: np.random.Generator
) -> list[tuple[Floats, ...]]:
    """For each turn: features before the prize, their worth, features after it, card values."""
    positions = varied_games(GAMES[players], players, rng)
    seats = np.tile(np.arange(players, dtype=np.int32), len(positions))
    turns: list[tuple[Floats, ...]] = []
    for size in range(CARDS, 1, -1):
        before = features_of(positions.repeat(players, axis=0), seats)
        turn_up_prizes(positions, rng)
        each = positions.repeat(players, axis=0)
        mixes = as_expected(positions, policy_mixes(policy, positions, players))
        picks = picks_at(positions, draw(mixes, rng))
        table = outcomes(value, each, seats, picks.repeat(players, axis=0))
        targets = (mixes.reshape(-1, 1, size).astype(np.float32) @ table)[:, 0]
        cards = np.full((len(each), CARDS), NO_CARD, np.float32)
        cards[:, size - 1 :: -1] = table @ TO_WIN - (targets @ TO_WIN)[:, None]
        turns.append((before, targets, features_of(each, seats), cards))
        settle_each(positions, picks_at(positions, draw((1 - STRAY) * mixes + STRAY / size, rng)))
    return turns


def fit_policy(
    policy: Learner, features: Floats, cards: Floats, bonus: float, rng: np.random.Generator
) -> float:
    """One pass. Returns the mean entropy of the mixes."""
    entropies = []
    for inputs, values in batches(rng, features, cards):
        missing = values == NO_CARD
        logs = policy.model(inputs).masked_fill(missing, -30.0).log_softmax(dim=1)
        mixes = logs.exp()
        entropy = -(mixes * logs).sum(dim=1).mean()
        gain = (mixes * values.masked_fill(missing, 0.0)).sum(dim=1).mean()
        policy.step(-gain / bonus - entropy)
        entropies.append(entropy.item())
    return float(np.mean(entropies))


def train_crowd(folder: Path, lessons: int, seed: int) -> dict[str, GeierNetwork]:
    value = Learner(96, 48, MEASURES, rate=2e-3)
    policy = Learner(128, 96, CARDS, rate=1.5e-3)

    def lesson(progress: float, rng: np.random.Generator) -> str:
        networks = value.network(), policy.network()
        turns = [turn for players in GAMES for turn in self_play(*networks, players, rng)]
        before, targets, after, cards = map(np.concatenate, zip(*turns, strict=True))
        error = value.fit_values(before, targets, rng, passes=1)
        entropy = fit_policy(policy, after, cards, WARM * (COOL / WARM) ** progress, rng)
        return f"win error {error:.4f}, entropy {entropy:.2f}"

    train(folder / "crowd.pt", {"value": value, "policy": policy}, lessons, seed, lesson)
    return {"crowd_value": value.network(), "crowd_policy": policy.network()}
