"""The strength of the 6 nimmt! levels: `python -m benchmarks.nimmt_strength LEVEL RIVAL`.

One bot sits at a table of rivals. Each deal is played with it in every seat, and is one sample.
"""

import argparse
import contextlib
import json
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from benchmarks.nimmt_monte_carlo import FlatMonteCarlo
from benchmarks.outsider import Outsider
from seeno.arena.statistics import mean_interval
from seeno.bots import LEVELS, SEEDED_WORK, Bot, make_bot
from seeno.rules import State, View, new_game

NAMES = (*LEVELS, "monte-carlo")
DEALS_A_REPORT = 100


@dataclass
class Timed:
    """A bot whose CPU time is kept for each move that is a real choice."""

    bot: Bot
    milliseconds: list[float] = field(default_factory=list)

    def move(self, view: View) -> int:
        started = time.thread_time()
        move = self.bot.move(view)
        if len(view["legal"]) > 1:
            self.milliseconds.append(1000 * (time.thread_time() - started))
        return move


@dataclass
class Consistent:
    """A bot that answers the same view alike. One deal's seatings then share their luck until
    the measured bot plays otherwise, which narrows the interval and saves the rivals' thinking."""

    bot: Bot
    answers: dict[str, int] = field(default_factory=dict)

    def move(self, view: View) -> int:
        key = json.dumps(view)
        if key not in self.answers:
            self.answers[key] = self.bot.move(view)
        return self.answers[key]


def play(bots: Sequence[Bot], rules: Mapping[str, Any], dealer: Random) -> State:
    state = new_game("nimmt", [str(seat) for seat in range(len(bots))], rules)
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(dealer))
        state, _ = state.play({seat: bots[seat].move(state.view(seat)) for seat in state.actors})
    return state


def measure(
    hero: Bot, rival: Bot, players: int, rules: Mapping[str, Any], games: int, seed: int
) -> str:
    """One rival plays every other seat: no 6 nimmt! bot remembers anything between moves."""
    play([hero, *[rival] * (players - 1)], rules, Random("to compile the kernels"))
    timed, deals = Timed(hero), []
    for deal in range(-(-games // players)):
        seatings, others = [], Consistent(rival)
        for seat in range(players):
            bots = [timed if other == seat else others for other in range(players)]
            state = play(bots, rules, Random(f"{seed}/{deal}"))
            assert state.outcome is not None
            own, winners = state.scores[seat], state.outcome.winners
            lead = (sum(state.scores) - own) / (players - 1) - own
            rounds = len(state.rounds)
            seatings.append((lead / rounds, own / rounds, 100 * (seat in winners) / len(winners)))
        deals.append(np.mean(seatings, axis=0))
        if len(deals) % DEALS_A_REPORT == 0:
            print("so far:", _summary(deals, players, timed), file=sys.stderr, flush=True)
    return _summary(deals, players, timed)


def _summary(deals: Sequence[Any], players: int, timed: Timed) -> str:
    leads, owns, wins = map(mean_interval, np.transpose(deals))
    return (
        f"{len(deals) * players} games, lead {leads.mean:.2f} ± {leads.margin:.2f} a round, "
        f"takes {owns.mean:.2f} ± {owns.margin:.2f}, wins {wins.mean:.1f} ± {wins.margin:.1f}%, "
        f"CPU ms a move: mean {np.mean(timed.milliseconds):.1f}, "
        f"99th percentile {np.percentile(timed.milliseconds, 99):.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.nimmt_strength", description=__doc__
    )
    parser.add_argument("level", choices=NAMES)
    parser.add_argument("rival", help=f"{', '.join(NAMES)}, or cmd:COMMAND for another program")
    parser.add_argument("--players", type=int, nargs="+", default=[4])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument(
        "--rules", type=json.loads, default={"rounds": 1}, help="{} is a game to 66"
    )
    parser.add_argument("--work", type=int, default=SEEDED_WORK)
    parser.add_argument("--seed", type=int, default=66)
    given = parser.parse_args()

    def make(name: str, seed: int, closing: contextlib.ExitStack) -> Bot:
        if name.startswith("cmd:"):
            return Outsider(name, Random(seed), closing)
        if name == "monte-carlo":
            return FlatMonteCarlo(seed)
        return make_bot(name, seed=seed, work=given.work)

    for players in given.players:
        with contextlib.ExitStack() as closing:
            hero = make(given.level, given.seed, closing)
            rival = make(given.rival, given.seed + 1, closing)
            found = measure(hero, rival, players, given.rules, given.games, given.seed)
        print(f"{given.level} against {players - 1} {given.rival}: {found}", flush=True)


if __name__ == "__main__":
    main()
