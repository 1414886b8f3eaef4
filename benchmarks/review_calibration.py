"""Whether the coach's figures come true: `python -m benchmarks.review_calibration GAME LEVEL…`.

Each sample is one position from a round between bots. The coach values it; then the round is
played out twice on the same deal, once after a card drawn at random and once after the coach's.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from seeno.arena.statistics import mean_interval
from seeno.bots import LEVELS, Bot, LevelBot
from seeno.bots.base import Effort
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.rules import GAMES, State, View, new_game
from seeno.rules.events import Events, TookPot, TookRow
from seeno.study.advice import advise, engine
from seeno.study.review.luck import lead
from seeno.study.review.report import Review

IN_BULK = Effort(1, by_clock=False, in_bulk=True)
INFINITY = float("inf")
BANDS = {
    "chance of taking": (0, 0.1, 0.35, 0.65, 0.9, INFINITY),
    "lead": (-INFINITY, -4, -1, 1, 4, INFINITY),
    "gap to the coach's card": (-INFINITY, 0.7, 2, 4, INFINITY),
}


class Pair(NamedTuple):
    predicted: float
    realised: float


class Coach:
    """The opponent whom a review assumes in a duel: it draws from the coach's own mix."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def move(self, view: View) -> int:
        options = advise(view).options
        return self._rng.choices(options, [option.weight for option in options])[0].move


def dealt(game: str, players: int, rng: Random) -> State:
    state = new_game(game, [f"P{seat}" for seat in range(players)], {"rounds": 1})
    return state.deal(state.shuffle(rng))


def seated(levels: Sequence[str], seed: int) -> list[Bot]:
    return [
        Coach(seed + seat) if level == "coach" else LevelBot(level, seed, IN_BULK)
        for seat, level in enumerate(levels)
    ]


def play_turn(state: State, bots: Sequence[Bot], card: int | None = None) -> tuple[State, Events]:
    """A turn with its row choices. Seat 0 plays `card`, if one is given."""
    moves = {seat: bots[seat].move(state.view(seat)) for seat in state.actors}
    state, events = state.play(moves if card is None else {**moves, 0: card})
    while state.ask == "row":
        (seat,) = state.actors
        state, more = state.play({seat: bots[seat].move(state.view(seat))})
        events += more
    return state, events


def play_out(start: State, bots: Sequence[Bot], card: int | None = None) -> tuple[State, bool]:
    """The round's end, and whether seat 0 took anything in the first turn."""
    state, events = play_turn(start, bots, card)
    while not state.finished:
        state, _ = play_turn(state, bots)
    return state, any(isinstance(e, TookRow | TookPot) and e.seat == 0 for e in events)


def sample(game: str, levels: Sequence[str], rng: Random, quick: bool) -> tuple[Pair, ...]:
    """A pair for each of `BANDS`."""
    state = dealt(game, len(levels), rng)
    bots = seated(levels, rng.getrandbits(32))
    for _ in range(rng.randrange(state.turns_per_round - 1)):
        state, _ = play_turn(state, bots)
    options, seed = advise(state.view(0), quick=quick).options, rng.getrandbits(32)
    tried = rng.choice(options)
    (coachs,) = rng.choices(options, [option.weight for option in options])
    (end, took), (better, _) = (
        play_out(state, seated(levels, seed), o.move) for o in (tried, coachs)
    )
    before, after, otherwise = (lead(state, s.scores, 0) for s in (state, end, better))
    return (
        Pair(tried.takes, took),
        Pair(tried.value, after - before),
        Pair(coachs.value - tried.value, otherwise - after),
    )


def calibration(
    game: str, levels: Sequence[str], positions: int, rng: Random, quick: bool
) -> Iterator[str]:
    samples = [sample(game, levels, rng, quick) for _ in range(positions)]
    for (name, edges), pairs in zip(BANDS.items(), zip(*samples, strict=True), strict=True):
        for low, high in pairwise(edges):
            if band := [pair for pair in pairs if low <= pair.predicted < high]:
                realised = mean_interval(pair.realised for pair in band)
                yield (
                    f"{name}, {low} to {high}: predicted {fmean(p.predicted for p in band):.3f}, "
                    f"realised {realised.mean:.3f} ± {realised.margin:.3f}, {len(band)} positions"
                )


def split(game: str, levels: Sequence[str], rounds: int, rng: Random, quick: bool) -> str:
    """Whole reviews. If the split is fair, luck averages zero however well seat 0 plays."""
    totals = []
    for _ in range(rounds):
        end, _ = play_out(dealt(game, len(levels), rng), seated(levels, rng.getrandbits(32)))
        review = Review.of(replay(write_record(end)), 0)
        advice = [advise(decision.view, quick=quick) for decision in review.decisions]
        totals.append(review.report(advice)["totals"])
    means = {part: mean_interval(total[part] for total in totals) for part in totals[0]}
    parts = ", ".join(f"{part} {m.mean:.1f} ± {m.margin:.1f}" for part, m in means.items())
    return f"{levels[0]} in the seat, {rounds} rounds: {parts}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument(
        "table", nargs="+", choices=[*LEVELS, "coach"], help="the reviewed seat first"
    )
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=7007)
    parser.add_argument("--quick", action="store_true", help="the quick coach")
    args = parser.parse_args()
    rng = Random(args.seed)
    print(engine(args.game, quick=args.quick), *args.table)
    if args.positions:
        print(*calibration(args.game, args.table, args.positions, rng, args.quick), sep="\n")
    for level in ("random", args.table[0]) if args.rounds else ():
        print(split(args.game, [level, *args.table[1:]], args.rounds, rng, args.quick), flush=True)


if __name__ == "__main__":
    main()
