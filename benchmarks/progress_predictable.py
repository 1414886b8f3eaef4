"""What being predictable costs in Hol's der Geier: `python -m benchmarks.progress_predictable`.

`normal` bots play the same deals twice. The second time, one of them is told the first player's
card, and answers it by a plain rule. What that player loses, over the picks that a wholly
predictable one gives away, is the cost of one. The ladder then places two such players.
"""

import argparse
from collections.abc import Callable, Sequence

from benchmarks.review_levels import EFFORT
from seeno import Game
from seeno.arena.statistics import mean_interval
from seeno.bots import LevelBot
from seeno.records.replay import Replay, replay
from seeno.rules import View
from seeno.study.advice import advise
from seeno.study.progress.ladder import place_on_ladder
from seeno.study.progress.predictability import predictability
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import KeptReview, Reviewed
from seeno.study.review.luck import lead

# By the prize, from −5 to 10.
_TABLE = dict(
    zip(
        (*range(-5, 0), *range(1, 11)),
        (11, 9, 7, 5, 3, 1, 2, 4, 6, 8, 10, 12, 13, 14, 15),
        strict=True,
    )
)
_REVIEWED_GAMES = 20
# The rival who knows the card spends at most this much more than it meant to.
_STRETCH = 3


def by_table(view: View) -> int:
    return _TABLE[view["pot"][-1]]


def favourite(view: View) -> int:
    return advise(view).favourite.move


def answer(view: View, meant: int, known: int) -> int:
    """Just above the known card, if that is cheap. On a plus pot the others must be beaten too."""
    above = min((card for card in view["legal"] if card > known), default=meant)
    if meant > known and sum(view["pot"]) > 0 and len(view["players"]) > 2:
        return meant
    return above if above <= meant + _STRETCH else meant


def play(players: int, seed: int, own: Callable[[View], int] | None, *, told: bool) -> Replay:
    game = Game("geier", [f"P{seat}" for seat in range(players)], seed=seed)
    bots = [LevelBot("normal", seed, EFFORT) for _ in range(players)]
    while not game.finished:
        views = [game.view(seat) for seat in range(players)]
        cards = [bot.move(view) for bot, view in zip(bots, views, strict=True)]
        if own:
            cards[0] = own(views[0])
        if told:
            cards[1] = answer(views[1], cards[1], cards[0])
        for seat, card in enumerate(cards):
            game.move(seat, card)
    return replay(game.record())


def reviews_of(own: Callable[[View], int], players: int, seeds: Sequence[int]) -> list[KeptReview]:
    reviews = []
    for seed in seeds[:_REVIEWED_GAMES]:
        decisions = decisions_to_judge(play(players, seed, own, told=False), 0)
        advice = [advise(decision.view) for decision in decisions]
        reviews.append(kept_review("geier", decisions, advice, quick=False))
    return reviews


def tell_place(name: str, players: int, reviews: Sequence[KeptReview]) -> float:
    """Answers with the picks given away in a game."""
    read = predictability([Reviewed(players, review) for review in reviews])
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
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 6])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=30_000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.games)
    for players in args.players:
        pairs = (
            [play(players, seed, None, told=told).state for told in (False, True)] for seed in seeds
        )
        cost = mean_interval(lead(a, a.scores, 0) - lead(b, b.scores, 0) for a, b in pairs)
        print(f"{players} players: being known costs {cost} a game")
        tell_place("fixed table", players, reviews_of(by_table, players, seeds))
        given_away = tell_place("favourite card", players, reviews_of(favourite, players, seeds))
        each, margin = cost.mean / given_away, cost.margin / given_away
        print(f"  a pick given away costs {each:.2f} ± {margin:.2f}", flush=True)


if __name__ == "__main__":
    main()
