"""Do a contest's intervals cover, and are they narrower than a round robin's?

`python -m benchmarks.contest_intervals`. Four bots play a pool of deals in every seating, so that
each entry's true mean over the pool is known. Contests then draw their deals from that pool, and
are seated and summed up by the product's own code, as are the arena's round robins.
"""

import argparse
from collections.abc import Callable
from functools import cache
from itertools import permutations, product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seeno import make_bot
from seeno.arena.entrants import enter
from seeno.arena.match import GAMES, POINTS, Match, Played, seated
from seeno.arena.statistics import Estimate
from seeno.arena.tally import Tally
from seeno.bots.base import Effort
from seeno.contest.plan import seat_games
from seeno.contest.ranking import Scoring, rank
from seeno.contest.result import ContestGame
from seeno.rules import View, make_rules, new_game

RULES = {"rounds": 1}
POOL_DEALS = 150
STYLES = ("easy", "random", "highest", "middle")


class Field(NamedTuple):
    """The first entry has a fault in the share `faults` of its games."""

    game: str
    entries: int
    seats: int
    games: int
    faults: float = 0.0


FIELDS = [
    Field("nimmt", 20, 4, 19_380),
    Field("nimmt", 20, 4, 840),
    Field("nimmt", 7, 4, 840),
    Field("nimmt", 5, 4, 840),
    Field("geier", 15, 2, 840),
    Field("geier", 4, 2, 840),
    Field("geier", 7, 3, 840),
    Field("nimmt", 20, 4, 840, faults=0.01),
    Field("nimmt", 20, 4, 19_380, faults=0.01),
]


def _player(style: str, seed: int) -> Callable[[View], int]:
    if style == "highest":
        return lambda view: view["legal"][-1]
    if style == "middle":
        return lambda view: view["legal"][len(view["legal"]) // 2]
    return make_bot(style, seed=seed).move


@cache
def pool(game: str, seats: int) -> NDArray[np.int64]:
    """Scores by each seat's style, then deal, then seat."""
    scores = np.zeros((*[len(STYLES)] * seats, POOL_DEALS, seats), np.int64)
    seeds = Random(0)
    for styles in product(range(len(STYLES)), repeat=seats):
        for deal in range(POOL_DEALS):
            players = [_player(STYLES[style], seeds.getrandbits(31)) for style in styles]
            state = new_game(game, [""] * seats, RULES)
            state = state.deal(state.shuffle(Random(deal)))
            while not state.finished:
                state, _ = state.play({s: players[s](state.view(s)) for s in state.actors})
            scores[styles][deal] = state.scores
    return scores


def _styles(bots: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(bot % len(STYLES) for bot in bots)


def _scoring(field: Field) -> Scoring:
    rules = make_rules(field.game, RULES)
    return Scoring(field.seats, rules.score_range(field.seats), rules.fewest_wins)


def true_means(field: Field) -> NDArray[np.float64]:
    by_seating = pool(field.game, field.seats).mean(axis=-2)
    sums, count = np.zeros(field.entries), 0
    for bots in permutations(range(field.entries), field.seats):
        sums[list(bots)] += by_seating[_styles(bots)]
        count += 1
    means = sums / (count * field.seats / field.entries)
    means[0] += field.faults * (_scoring(field).forfeit - means[0])
    return means


def contest(field: Field, rng: Random) -> tuple[list[Estimate], list[tuple[int, int]]]:
    scores, draws = pool(field.game, field.seats), rng.choices(range(POOL_DEALS), k=field.games)
    places, games = tuple(range(1, field.seats + 1)), []
    for game in seat_games(field.entries, field.seats, field.games, rng.getrandbits(31)):
        own = tuple(scores[_styles(game.bots)][draws[game.deal]].tolist())
        faults = tuple(
            "!" if not bot and rng.random() < field.faults else None for bot in game.bots
        )
        games.append(ContestGame(game.number, game.deal, game.bots, own, places, faults))
    figures = rank(games, _scoring(field), "score").values()
    return [one.score for one in figures], [one.likely_places for one in figures]


def round_robin(field: Field, rng: Random) -> list[Estimate] | None:
    rules, bots = make_rules(field.game, RULES).to_json(), enter(["easy"] * field.entries)
    effort = Effort(1, by_clock=False)
    match = Match(
        field.game, rules, bots, field.seats, field.games, 0, None, effort, 1, False, False
    )
    if field.games < match.games_per_deal or field.faults:
        return None
    scores, draws = pool(field.game, field.seats), rng.choices(range(POOL_DEALS), k=match.deals)
    counts = np.zeros((match.deals, 3, field.entries), np.int64)
    for sitting in match.sittings():
        for deal, rotation in product(sitting.deals, range(field.seats)):
            table = seated(sitting.bots, rotation)
            counts[deal, GAMES, list(table)] += 1
            counts[deal, POINTS, list(table)] += scores[_styles(table)][draws[deal]]
    tally = Tally(match)
    tally.add(Played(0, counts))
    return [Estimate(bot.mean, bot.low, bot.high) for bot in tally.result().bots]


def _told(runs: list[list[Estimate]], truth: NDArray[np.float64]) -> str:
    means, lows, highs = np.array(runs).transpose(2, 0, 1)
    covered = ((lows <= truth) & (truth <= highs)).mean()
    error = np.sqrt(((means - truth) ** 2).mean())
    return f"covers {covered:.1%}, width {(highs - lows).mean():.2f}, error {error:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contests", type=int, default=200, help="a quarter for the long ones")
    contests = parser.parse_args().contests
    for field in FIELDS:
        rng, truth = Random(str(field)), true_means(field)
        count = contests if field.games < 10_000 else contests // 4
        estimates, places = zip(*(contest(field, rng) for _ in range(count)), strict=True)
        print(field)
        if field.faults:
            print("  the faulty entry:", _told([run[:1] for run in estimates], truth[:1]))
            continue
        merits = np.round(-truth if _scoring(field).fewest_wins else truth, 9)
        best, worst = np.array(places).transpose(2, 0, 1)
        # Entries of one style are equal, so each place among them is a true one.
        first = np.array([1 + (merits > merit).sum() for merit in merits])
        last = np.array([(merits >= merit).sum() for merit in merits])
        print("  contest:", _told(list(estimates), truth))
        print(f"  likely places hold {((best <= first) & (last <= worst)).mean():.1%}")
        robins = [robin for _ in range(count) if (robin := round_robin(field, rng))]
        print("  round robin:", _told(robins, truth) if robins else "too few games for one deal")


if __name__ == "__main__":
    main()
