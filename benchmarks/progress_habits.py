"""Whether a planted habit is found: `python -m benchmarks.progress_habits`.

A model player is `hard`, except where its one habit names a move. It plays three `normal` bots.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import count, islice

from benchmarks.review_levels import EFFORT
from seeno import Game
from seeno.bots import LevelBot
from seeno.records.replay import replay
from seeno.rules import GameId, Json, View
from seeno.rules.nimmt import cost, rows_in
from seeno.study.advice import advise
from seeno.study.progress.mistakes import KINDS, MistakeKind
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import KeptResult
from seeno.study.progress.summary import game_progress

SERIES: dict[GameId, int] = {"nimmt": 5, "geier": 20}


def _cards(view: View) -> list[int]:
    return sorted(view["legal"]) if view["ask"] == "card" else []


def _onto_full_row(view: View) -> list[int]:
    rows = rows_in(view)
    return [c for c in _cards(view) if (spot := rows.find_spot(c)) and rows.is_full(spot.row)][:1]


def _too_low(view: View) -> list[int]:
    return [card for card in _cards(view) if not rows_in(view).find_spot(card)][-1:]


def _dearest_row(view: View) -> list[int]:
    by_price = sorted(range(len(view["rows"])), key=lambda row: cost(view["rows"][row]))
    return by_price[-1:] if view["ask"] == "row" else []


def _on_pot(fits: Callable[[int], bool], place: int) -> Callable[[View], list[int]]:
    return lambda view: [_cards(view)[place]] if fits(sum(view["pot"])) else []


def _like_the_coach(view: View) -> list[int]:
    return [advise(view, quick=True).favourite.move]


# Each names its move, or none where it does not apply.
HABITS: dict[MistakeKind, Callable[[View], list[int]]] = {
    "highest_first": lambda view: _cards(view)[-1:],
    "lowest_first": lambda view: _cards(view)[:1],
    "full_row": _onto_full_row,
    "too_low": _too_low,
    "dear_row": _dearest_row,
    "overpays": _on_pot(lambda pot: 0 < pot <= 4, -1),
    "underbids": _on_pot(lambda pot: pot >= 7, 0),
    "minus_too_low": _on_pot(lambda pot: pot < 0, 0),
    "minus_too_high": _on_pot(lambda pot: pot < 0, -1),
    "predictable": _like_the_coach,
}


def game_of(kind: MistakeKind) -> GameId:
    return next(game for game, kinds in KINDS.items() if kind in kinds)


def planted_games(
    kind: MistakeKind, first_seed: int, rules: Json, *, quick: bool
) -> Iterator[KeptResult]:
    name = game_of(kind)
    for seed in count(first_seed):
        game = Game(name, ["Model", "B", "C", "D"], rules, seed=seed)
        bots = [LevelBot(level, seed, EFFORT) for level in ("hard", *["normal"] * 3)]
        while not game.finished:
            for seat in game.waiting:
                view = game.view(seat)
                planted = [] if seat else HABITS[kind](view)
                game.move(seat, planted[0] if planted else bots[seat].move(view))
        played = replay(game.record())
        decisions = decisions_to_judge(played, 0)
        advice = [advise(decision.view, quick=quick) for decision in decisions]
        review = kept_review(name, decisions, advice, quick=quick)
        yield {**result_of(played.state, played.record(), 0, "file", seed), "review": review}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=3)
    parser.add_argument("--seed", type=int, default=40_000)
    parser.add_argument("--quick", action="store_true", help="the pocket edition's coach")
    args = parser.parse_args()
    for kind in HABITS:
        name, told = game_of(kind), []
        games = planted_games(kind, args.seed, {}, quick=args.quick)
        for _ in range(args.series):
            progress = game_progress(name, list(islice(games, SERIES[name])), dated=False)
            found = [habit["kind"] for habit in progress["mistakes"]]
            told.append(f"{found.index(kind) + 1 if kind in found else 'not found'} ({found[0]})")
        print(f"{kind}: its place, and the first, in each series:", ", ".join(told), flush=True)


if __name__ == "__main__":
    main()
