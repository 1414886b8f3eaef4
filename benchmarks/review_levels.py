"""What each bot level loses per real decision: `python -m benchmarks.review_levels GAME --write`.

Each level plays whole games among its equals, under the default rules, and both coaches judge every
seat. One seat's game is a sample. `--write` stores the means where a review's headline reads them.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from seeno import Game
from seeno.arena.statistics import mean_interval
from seeno.bots import LEVELS, LevelBot
from seeno.bots.base import Effort
from seeno.records.replay import Replay, replay
from seeno.rules import GAMES, Json
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import JudgedMove, is_fault
from seeno.study.review.report import Review
from seeno.study.review.skill import LEVELS_FILE

SIZES = {"nimmt": (2, 4, 10), "geier": (2, 3, 4, 6)}
COACHES = {"full": False, "quick": True}
EFFORT = Effort(20, by_clock=False, in_bulk=True)


def bot_game(name: str, levels: Sequence[str], seed: int, rules: Json, effort: Effort) -> Replay:
    game = Game(name, [f"P{seat}" for seat in range(len(levels))], rules, seed=seed)
    bots = [LevelBot(level, seed, effort) for level in levels]
    while not game.finished:
        for seat in game.waiting:
            game.move(seat, bots[seat].move(game.view(seat)))
    return replay(game.record())


def reviews(name: str, level: str, players: int, first_seed: int) -> Iterator[Review]:
    for seed in count(first_seed):
        game = bot_game(name, [level] * players, seed, {}, EFFORT)
        yield from (Review.of(game, seat) for seat in range(players))


def real_moves(review: Review, quick: bool) -> list[JudgedMove]:
    advised = ((decision, advise(decision.view, quick=quick)) for decision in review.decisions)
    return [advice.option(one.played) for one, advice in advised if one.is_real(advice)]


def measure(name: str, games: int, seed: int) -> Json:
    table: Json = {
        coach: {"engine": engine(name, quick=quick), "games": games, "players": {}}
        for coach, quick in COACHES.items()
    }
    for players in SIZES[name]:
        for level in LEVELS:
            seats = list(islice(reviews(name, level, players, seed), games))
            for coach, quick in COACHES.items():
                moves = [real_moves(review, quick) for review in seats]
                loss = mean_interval(fmean(move.full_loss for move in game) for game in moves)
                passed = mean_interval(
                    fmean(not is_fault(move.verdict) for move in game) for game in moves
                )
                table[coach]["players"].setdefault(players, {})[level] = round(loss.mean, 3)
                print(
                    f"{players} players, {level}, {coach} coach: loses {loss} a decision; "
                    f"{passed.mean:.0%} ± {passed.margin:.0%} pass as no fault",
                    flush=True,
                )
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=24, help="seats reviewed, by level and size")
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    measured = measure(args.game, args.games, args.seed)
    if args.write:
        file = Path(str(LEVELS_FILE))
        table = {**json.loads(file.read_bytes()), args.game: measured}
        file.write_text(json.dumps(table, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
