"""Whether the analysis of Hol's der Geier comes true: `python -m benchmarks.geier_calibration`.

First, predictions beside results in games between safe players. Then the error in the gap between
two cards, found by playing each out many times: the analysis reports it as `NETWORK_ERROR`.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from seeno.arena.statistics import mean_interval
from seeno.bots.geier.analysis import Analysis, analyse
from seeno.bots.geier.lookahead import TO_WIN, draw, fair_duel_outcomes, hand_size, policy_mixes
from seeno.bots.geier.network import shipped
from seeno.bots.geier.views import position_of
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import MARGIN, SCORE, Doubles, Ints
from seeno.rules import State, new_game
from training.geier.games import picks_at, settle_each, turn_up_prizes

BANDS = {"points": (-np.inf, 2, 6, 10, 14, np.inf), "win": (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)}
TURNS = 15
QUICK_WORK = 5


def safe_game(players: int, rng: Random) -> tuple[list[tuple[State, Analysis]], State]:
    """Each position with its analysis for seat 0, and the end."""
    state = new_game("geier", [f"P{seat}" for seat in range(players)], {"final_tie": "shared"})
    state, seen = state.deal(state.shuffle(rng)), []
    while not state.finished:
        # Only the mixes are needed to go on, and a crowd's do not depend on the work.
        analysis = analyse(state.view(0), QUICK_WORK if players == 2 else 0)
        seen.append((state, analysis))
        cards = [rng.choices(list(mix), list(mix.values()))[0] for mix in analysis.mixes]
        state, _ = state.play(dict(enumerate(cards)))
    return seen, state


def calibration(players: int, games: int, rng: Random) -> Iterator[str]:
    """One decision from each game, so that the samples are independent."""
    pairs: dict[str, list[tuple[float, float]]] = {"points": [], "win": []}
    for _ in range(games):
        seen, end = safe_game(players, rng)
        state = rng.choice(seen)[0]
        analysis = analyse(state.view(0))
        assert end.outcome is not None
        assert analysis.win is not None
        pairs["points"].append((analysis.points, end.scores[0] - state.scores[0]))
        pairs["win"].append((analysis.win, (0 in end.outcome.winners) / len(end.outcome.winners)))
    for measure, edges in BANDS.items():
        predicted, realised = np.array(pairs[measure]).T
        bands = np.digitize(predicted, edges)
        for inside in (bands == band for band in np.unique(bands)):
            yield (
                f"{players} players, {measure}: predicted {predicted[inside].mean():.3f}, "
                f"realised {mean_interval(realised[inside])} in {inside.sum()} games"
            )


def played_out(position: Ints, players: int, place: int, times: int, seed: int) -> Doubles:
    """Seat 0's margin to come in each of many safe games that begin with this card.

    Two players' luck in the draw of cards, which the network can price and which averages zero,
    is taken out.
    """
    rng, rows = np.random.default_rng(seed), np.arange(times)
    positions, luck = np.tile(position, (times, 1)), np.zeros(times)
    for turn in range(size := hand_size(positions)):
        if turn:
            turn_up_prizes(positions, rng)
        if players == 2 and turn < size - 1:
            table = fair_duel_outcomes(shipped("duel_value"), positions, 0)
            mixes = equilibria((table @ TO_WIN).astype(np.float64))
        else:
            table, mixes = None, policy_mixes(shipped("crowd_policy"), positions, players)
        if turn == 0:
            mixes[:, 0] = np.eye(size)[place]
        places = draw(mixes, rng)
        if table is not None:
            luck += table[rows, places[:, 0], places[:, 1], MARGIN]
            luck -= np.einsum("gab,ga,gb->g", table[..., MARGIN], mixes[:, 0], mixes[:, 1])
        settle_each(positions, picks_at(positions, places))
    points = (positions - position)[:, SCORE : SCORE + players]
    margins: Doubles = points[:, 0] - points[:, 1:].mean(axis=1) - luck
    return margins


def network_error(players: int, positions: int, rng: Random) -> str:
    """The root mean square miss in the gap between a card of the mix and any other."""
    times, squares = 150 if players == 2 else 1500, []
    for _ in range(positions):
        state = rng.choice(safe_game(players, rng)[0][: TURNS - 2])[0]
        cards = analyse(state.view(0)).cards
        (usual,) = rng.choices(range(len(cards)), [card.weight for card in cards])
        other = rng.choice([place for place in range(len(cards)) if place != usual])
        position, seed = position_of(state.view(0)), rng.getrandbits(32)
        first, second = (played_out(position, players, p, times, seed) for p in (usual, other))
        misses = first - second - (cards[usual].value - cards[other].value)
        squares.append(misses.mean() ** 2 - misses.var(ddof=1) / times)
    error, low, high = np.sqrt(np.maximum(mean_interval(squares), 0))
    return f"{players} players, error of a gap: {error:.2f} points ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    for players in args.players:
        rng = Random(f"{args.seed}/{players}")
        if args.games:
            print(*calibration(players, args.games, rng), sep="\n")
        if args.positions:
            print(network_error(players, args.positions, rng), flush=True)


if __name__ == "__main__":
    main()
