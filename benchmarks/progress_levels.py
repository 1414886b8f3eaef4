"""The ladder that a player's level is told on: `python -m benchmarks.progress_levels GAME`.

Bots play at mixed tables, and both coaches judge them. With `--write`, each level's share of
`random`'s slips becomes the ladder. Otherwise the ladder is tried on other deals: how often so many
games put a level on its own step, and how often the interval covers that step.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.judged_games import judged_seats
from benchmarks.review_levels import COACHES
from seeno.bots import LEVELS
from seeno.rules import GAMES, GameId, Json
from seeno.study.advice import engine
from seeno.study.progress.ladder import SHARES_FILE, place_on_ladder
from seeno.study.progress.reviewing import kept_review
from seeno.study.progress.shapes import KeptReview, Reviewed

# The tables that make the ladder, by their size.
TABLES = {"nimmt": {2: 80, 4: 50, 10: 24}, "geier": {2: 600, 3: 100, 4: 150, 6: 50}}
LADDER_SEED, UNSEEN_SEED = 10_000, 20_000
SERIES = {"nimmt": (3, 5, 7, 10), "geier": (10, 20, 30, 40, 80)}
_DRAWS = 1000
# Where a coach cannot tell two levels apart, the ladder still rises.
_LEAST_STEP = 0.02


def reviews_by_level(
    game: GameId, players: int, seeds: Sequence[int], kept: Path | None
) -> dict[tuple[str, str], list[KeptReview]]:
    """By coach and level."""
    found = defaultdict(list)
    for seat in judged_seats(game, players, seeds, kept):
        decisions = seat.review.decisions
        for coach, quick in COACHES.items():
            review = kept_review(game, decisions, seat.advice[coach], quick=quick)
            found[coach, seat.level].append(review)
    return found


def measure_ladder(game: GameId, kept: Path | None) -> Json:
    table: Json = {
        coach: {"engine": engine(game, quick=quick), "players": {}}
        for coach, quick in COACHES.items()
    }
    for players, tables in TABLES[game].items():
        found = reviews_by_level(game, players, range(LADDER_SEED, LADDER_SEED + tables), kept)
        for coach in COACHES:
            shares = [1.0]  # That of `random`, by definition.
            for level in LEVELS[1:]:
                slips = sum(review["slips"] for review in found[coach, level])
                share = slips / sum(review["blind"] for review in found[coach, level])
                shares.append(round(min(share, shares[-1] - _LEAST_STEP), 3))
            table[coach]["players"][players] = dict(zip(LEVELS, shares, strict=True))
            print(players, coach, len(found[coach, "hard"]), "games a level:", shares)
    return table


def try_ladder(game: GameId, players: int, tables: int, kept: Path | None) -> None:
    """Series are drawn from the pool with replacement, so they vary as fresh ones would."""
    found = reviews_by_level(game, players, range(UNSEEN_SEED, UNSEEN_SEED + tables), kept)
    rng = Random(0)
    for coach in COACHES:
        for step, level in enumerate(LEVELS):
            pool, cells = [Reviewed(players, review) for review in found[coach, level]], []
            for length in SERIES[game]:
                # A game drawn twice would repeat its picks, which no player does.
                series = (_without_repeats(rng.choices(pool, k=length)) for _ in range(_DRAWS))
                places = [place_on_ladder(game, games) for games in series]
                own = fmean(bool(one and round(one["step"]) == step) for one in places)
                covers = fmean(one["low"] <= step <= one["high"] for one in places if one)
                cells.append(f"{length}: {own:.0%} (covers {covers:.0%})")
            print(f"{coach} coach, {level}, {len(pool)} games;", "; ".join(cells), flush=True)


def _without_repeats(games: Sequence[Reviewed]) -> list[Reviewed]:
    return [
        Reviewed(one.players, {**one.review, "picks": []}) if one in games[:place] else one
        for place, one in enumerate(games)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--tables", type=int, default=100, help="unseen games to try it on")
    parser.add_argument("--keep", type=Path, help="a folder for the judged games")
    args = parser.parse_args()
    if not args.write:
        return try_ladder(args.game, args.players, args.tables, args.keep)
    file = Path(str(SHARES_FILE))
    table = json.loads(file.read_bytes()) if file.exists() else {}
    table[args.game] = measure_ladder(args.game, args.keep)
    file.write_text(json.dumps(table, indent=2) + "\n", "utf-8")
    return None


if __name__ == "__main__":
    main()
