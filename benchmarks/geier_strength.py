"""The strength of the Hol's der Geier levels: `python -m benchmarks.geier_strength [MATCH …]`.

Equal totals share the win. In a series the bots live through all its games, and a series is one
sample; on the ladder every game has new bots, and is a sample.
"""

import argparse
import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from benchmarks.geier_opponents import (
    ASCENDING,
    SENSIBLE,
    Learner,
    SafeMix,
    Shifter,
    Table,
    Turncoat,
    shuffled_table,
)
from benchmarks.outsider import Outsider
from seeno.arena.statistics import mean_interval
from seeno.bots import Bot, LevelBot, choose_effort, tell_game_over
from seeno.bots.base import Effort
from seeno.rules import View, new_game
from seeno.rules.geier import NUMBERS

SEEDED = choose_effort(0, None, None)
# By the number of players. The steps between duellists are the smallest.
LADDER_GAMES = {2: 2000, 3: 400, 4: 600, 5: 400, 6: 400}

Maker = Callable[[Random], Bot]


@dataclass(frozen=True)
class Match:
    level: str
    opponent: Maker
    players: int = 2
    games: int = 0
    """How many single games to play in place of the series."""


def seated(name: str, seed: int, effort: Effort = SEEDED) -> Bot:
    """As in the arena, where every level runs on the kernels."""
    return LevelBot(name, seed, replace(effort, in_bulk=True))


def level(name: str) -> Maker:
    return lambda rng: seated(name, rng.getrandbits(32))


def shifter(rng: Random) -> Bot:
    return Shifter(rng, SENSIBLE, range(len(NUMBERS)))


def rough_shifter(rng: Random) -> Bot:
    return Shifter(rng, SENSIBLE, range(-3, 4), wraps=False, noise=1.5, searched=7)


MATCHES = {
    "random": Match("expert", level("random")),
    "easy": Match("expert", level("easy")),
    "sensible-table": Match("expert", lambda rng: Table(rng, SENSIBLE)),
    "ascending-table": Match("expert", lambda rng: Table(rng, ASCENDING)),
    "shuffled-tables": Match("expert", lambda rng: Table(rng, shuffled_table(rng))),
    "learner": Match("expert", lambda rng: Learner()),
    "quick-learner": Match("expert", lambda rng: Learner(kept=0.7)),
    "turncoat": Match("expert", lambda rng: Turncoat(spell=2)),
    "shifter": Match("expert", shifter),
    "rough-shifter": Match("expert", rough_shifter),
    "unknown-shifter": Match("expert", shifter, games=1000),
    "safe-mix": Match("expert", SafeMix),
    "noisy-tables": Match("expert", lambda rng: Table(rng, SENSIBLE, noise=2), players=4),
    **{
        f"{upper}-{players}": Match(upper, level(lower), players, LADDER_GAMES[players])
        for players in LADDER_GAMES
        for upper, lower in (("normal", "easy"), ("hard", "normal"), ("expert", "hard"))
    },
}


class Timed:
    """A bot whose seconds for each move are added to `spent`."""

    def __init__(self, bot: Bot, clock: Callable[[], float], spent: list[float]) -> None:
        self._bot, self._clock, self._spent = bot, clock, spent

    def move(self, view: View) -> int:
        start = self._clock()
        card = self._bot.move(view)
        self._spent.append(self._clock() - start)
        return card

    def game_over(self, view: View) -> None:
        tell_game_over(self._bot, view)


def shares(bots: Sequence[Bot], games: int, rng: Random) -> Iterator[float]:
    """The first bot's share of each game."""
    for _ in range(games):
        state = new_game(
            "geier", [f"P{seat}" for seat in range(len(bots))], {"final_tie": "shared"}
        )
        state = state.deal(state.shuffle(rng))
        while state.outcome is None:
            state, _ = state.play({i: bot.move(state.view(i)) for i, bot in enumerate(bots)})
        for seat, bot in enumerate(bots):
            tell_game_over(bot, state.view(seat))
        yield (0 in state.outcome.winners) / len(state.outcome.winners)


def measure(name: str, match: Match, args: argparse.Namespace) -> str:
    rng = Random(f"{args.seed}/{name}")
    effort = choose_effort(None, args.think_ms, None if args.think_ms else args.work)
    timing, clock = ("wall", time.perf_counter) if args.think_ms else ("CPU", time.process_time)
    warm = [seated(match.level, seat, effort) for seat in range(match.players)]
    sum(shares(warm, 1, rng))
    samples, games = (
        (args.ladder_games or match.games, 1) if match.games else (args.series, args.games)
    )
    results, spent = [], list[float]()
    for _ in range(samples):
        seed = rng.getrandbits(32)
        bot = (LevelBot if args.plain else seated)(match.level, seed, effort)
        bots = [Timed(bot, clock, spent), *(match.opponent(rng) for _ in range(match.players - 1))]
        results.append(sum(shares(bots, games, rng)) / games)
    share, worst = mean_interval(results), "" if match.games else f", worst {min(results):.1%}"
    spent.sort()
    return (
        f"{name:16} {share.mean:6.1%} ± {share.margin:.1%} of {samples} x {games} games{worst}; "
        f"{timing} ms a move: mean {1000 * sum(spent) / len(spent):.2f}, "
        f"99.9% under {1000 * spent[int(0.999 * len(spent))]:.1f}, most {1000 * spent[-1]:.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--outsider", metavar="COMMAND", help="play a series against this program")
    parser.add_argument("--series", type=int, default=4)
    parser.add_argument("--games", type=int, default=300, help="in a series")
    parser.add_argument("--ladder-games", type=int)
    parser.add_argument("--work", type=int, default=20)
    parser.add_argument("--think-ms", type=float, help="think by the clock, in place of --work")
    parser.add_argument("--plain", action="store_true", help="play as at a table, with no kernels")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    if unknown := set(args.matches) - set(MATCHES):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    for name in args.matches or ([] if args.outsider else MATCHES):
        print(measure(name, MATCHES[name], args), flush=True)
    if args.outsider:
        with contextlib.ExitStack() as closing:
            match = Match("expert", lambda rng: Outsider(args.outsider, rng, closing))
            print(measure("outsider", match, args))


if __name__ == "__main__":
    main()
