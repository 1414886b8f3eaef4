"""Whether the analysis of Hol's der Geier comes true: `python -m benchmarks.geier_calibration`.

First, predictions beside results in games that go as it assumes. Then the error in the gap between
two cards, found by playing each out many times: the analysis reports it as `NETWORK_ERROR`.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from seeno.arena.statistics import mean_interval
from seeno.bots.geier.analysis import GeierAnalysis, analyse
from seeno.bots.geier.compiled.expected_play import as_expected
from seeno.bots.geier.compiled.judge import row_of
from seeno.bots.geier.compiled.lookahead import (
    TO_WIN,
    draw,
    fair_duel_outcomes,
    hand_size,
    policy_mixes,
)
from seeno.bots.geier.compiled.network import shipped
from seeno.bots.geier.position import position_of
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import MARGIN, SCORE, Doubles, Ints
from seeno.rules import State, new_game
from training.geier.games import picks_at, settle_each, turn_up_prizes

BANDS = {"points": (3, 7, 11, 16), "win": (0.1, 0.3, 0.6, 0.9)}
TURNS = 15


def safe_game(
    players: int, rng: Random, turns: int
) -> tuple[list[tuple[State, GeierAnalysis]], State]:
    """So many turns, each with its analysis for seat 0, and the state after them."""
    state = new_game("geier", [f"P{seat}" for seat in range(players)], {"final_tie": "shared"})
    state, seen = state.deal(state.shuffle(rng)), []
    for _ in range(turns):
        analysis = analyse(state.view(0))
        seen.append((state, analysis))
        cards = [rng.choices(list(mix), list(mix.values()))[0] for mix in analysis.mixes]
        state, _ = state.play(dict(enumerate(cards)))
    return seen, state


def calibration(players: int, games: int, rng: Random) -> Iterator[str]:
    """Every decision counts, but those of one game share its luck, so a game is one sample."""
    pairs = np.empty((len(BANDS), 2, games, TURNS))
    for game in range(games):
        seen, end = safe_game(players, rng, TURNS)
        assert end.outcome is not None
        share = (0 in end.outcome.winners) / len(end.outcome.winners)
        for turn, (state, analysis) in enumerate(seen):
            played = analysis.cards[state.hand(0).index(end.rounds[0].turns[turn].cards[0])]
            pairs[0, :, game, turn] = played.points, end.scores[0] - state.scores[0]
            pairs[1, :, game, turn] = played.win, share
    for (measure, edges), (predicted, realised) in zip(BANDS.items(), pairs, strict=True):
        bands = np.digitize(predicted, edges)
        for inside in (bands == band for band in np.unique(bands)):
            misses = (realised - predicted - (realised - predicted)[inside].mean()) * inside
            margin = mean_interval(misses.sum(axis=1)).margin * games / inside.sum()
            yield (
                f"{players} players, {measure}: predicted {predicted[inside].mean():.3f}, "
                f"realised {realised[inside].mean():.3f} ± {margin:.3f}, {inside.sum()} decisions"
            )


def played_out(position: Ints, first: Doubles, place: int, times: int, seed: int) -> Doubles:
    """Seat 0's margin to come in each of many games that begin with this card against `first`.

    The networks play on without search. Two players' luck in the draw of cards, which the network
    can price and which averages zero, is taken out.
    """
    rng, rows, players = np.random.default_rng(seed), np.arange(times), len(first)
    positions, luck = np.tile(position, (times, 1)), np.zeros(times)
    for turn in range(size := hand_size(positions)):
        if turn:
            turn_up_prizes(positions, rng)
        if players == 2 and turn < size - 1:
            table = fair_duel_outcomes(shipped("duel_value"), positions, 0)
            mixes = equilibria((table @ TO_WIN).astype(np.float64))
        else:
            guess = policy_mixes(shipped("crowd_policy"), positions, players)
            table, mixes = None, as_expected(positions, guess)
        if turn == 0:
            mixes[:] = first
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
    times, squares = 100 if players == 2 else 1500, []
    for _ in range(positions):
        state, analysis = safe_game(players, rng, rng.randint(1, TURNS - 2))[0][-1]
        cards, mixes = analysis.cards, np.array([list(mix.values()) for mix in analysis.mixes])
        (usual,) = rng.choices(range(len(cards)), [card.weight for card in cards])
        other = rng.choice([place for place in range(len(cards)) if place != usual])
        position, seed = row_of(position_of(state.view(0))), rng.getrandbits(32)
        first, second = (played_out(position, mixes, p, times, seed) for p in (usual, other))
        misses = first - second - (cards[usual].value - cards[other].value)
        squares.append(misses.mean() ** 2 - misses.var(ddof=1) / times)
    error, low, high = np.sqrt(np.maximum(mean_interval(squares), 0))
    return f"{players} players, error of a gap: {error:.2f} points ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=400)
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
