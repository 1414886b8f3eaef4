"""What being predictable costs in Hol's der Geier: `python -m benchmarks.progress_predictable`.

A player with a fixed card for each pot plays a series against experts who remember it, and the
same deals against experts who meet it for the first time. The difference, over the picks that it
gives away, is the cost of one. Last, the ladder places it, and a player who always takes the
coach's favourite card, with and without that cost.
"""

import argparse
from collections.abc import Callable, Sequence
from statistics import fmean

from benchmarks.review_levels import EFFORT
from seeno import Game
from seeno.arena.statistics import mean_interval
from seeno.bots import LevelBot
from seeno.records.replay import Replay, replay
from seeno.rules import View
from seeno.study.advice import advise
from seeno.study.progress.ladder import Reviewed, place_on_ladder
from seeno.study.progress.predictability import predictability
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import KeptReview
from seeno.study.review.luck import lead

# By the prize, from −5 to 10.
_TABLE = dict(
    zip(
        (*range(-5, 0), *range(1, 11)),
        (11, 9, 7, 5, 3, 1, 2, 4, 6, 8, 10, 12, 13, 14, 15),
        strict=True,
    )
)
_LEARNING_GAMES, _REVIEWED_GAMES = 10, 20


def by_table(view: View) -> int:
    return _TABLE[view["pot"][-1]]


def favourite(view: View) -> int:
    return advise(view).favourite.move


def series(
    move: Callable[[View], int], players: int, seeds: range, *, remembered: bool
) -> list[Replay]:
    games: list[Replay] = []
    for seed in seeds:
        if not (games and remembered):
            rivals = [LevelBot("expert", seed, EFFORT) for _ in range(players)]
        game = Game("geier", [f"P{seat}" for seat in range(players)], seed=seed)
        while not game.finished:
            for seat in game.waiting:
                game.move(seat, (rivals[seat].move if seat else move)(game.view(seat)))
        for seat in range(1, players):
            rivals[seat].game_over(game.view(seat))
        games.append(replay(game.record()))
    return games


def reviews_of(games: Sequence[Replay]) -> list[KeptReview]:
    reviews = []
    for game in games[-_REVIEWED_GAMES:]:
        decisions = decisions_to_judge(game, 0)
        advice = [advise(decision.view) for decision in decisions]
        reviews.append(kept_review("geier", decisions, advice, quick=False))
    return reviews


def tell_place(name: str, players: int, reviews: Sequence[KeptReview]) -> float:
    """Answers with the picks given away in a game."""
    read = predictability([pick for review in reviews for pick in review["picks"]])
    assert read
    with_cost = place_on_ladder("geier", [Reviewed(players, review) for review in reviews])
    without = place_on_ladder("geier", [Reviewed(players, {**one, "picks": []}) for one in reviews])
    assert with_cost
    assert without
    print(
        f"  {name}: {read}; step {without['step']:.1f} by its cards, {with_cost['step']:.1f} in all"
    )
    return read["given_away"] * read["picks"] / len(reviews)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=30_000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + _LEARNING_GAMES + args.games)
    for players in args.players:
        known, new = (
            series(by_table, players, seeds, remembered=remembered)[_LEARNING_GAMES:]
            for remembered in (True, False)
        )
        leads = [[lead(one.state, one.state.scores, 0) for one in games] for games in (new, known)]
        cost = mean_interval(first - later for first, later in zip(*leads, strict=True))
        print(f"{players} players: lead {fmean(leads[0]):.1f} unknown; being known costs {cost}")
        given_away = tell_place("fixed table", players, reviews_of(known))
        each, margin = cost.mean / given_away, cost.margin / given_away
        print(f"  a pick given away costs {each:.2f} ± {margin:.2f}")
        games = series(favourite, players, seeds[:_REVIEWED_GAMES], remembered=True)
        tell_place("favourite card", players, reviews_of(games))


if __name__ == "__main__":
    main()
