"""Whether the coach's figures come true: `python -m benchmarks.review_calibration GAME LEVEL…`.

With `--positions`, a sample is one position from a round between bots. The coach values it; then
the round is played out twice on the same deal, after a card drawn at random and after the coach's.
With `--games` it is one decision of a whole game, and with `--rounds` the review of a round.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from seeno.arena.statistics import mean_interval
from seeno.bots import LEVELS, Bot, LevelBot
from seeno.bots.base import Effort
from seeno.records.replay import Replay, replay
from seeno.records.writing import write_record
from seeno.rules import GAMES, Json, State, View, new_game
from seeno.rules.events import Events, TookPot, TookRow
from seeno.study.advice import advise, engine
from seeno.study.review.luck import lead
from seeno.study.review.report import Review
from seeno.study.review.winning import win_chance, win_share

IN_BULK = Effort(1, by_clock=False, in_bulk=True)
INFINITY = float("inf")
CHANCES = (0, 0.1, 0.35, 0.65, 0.9, INFINITY)
WHOLE_GAMES: dict[str, Json] = {"nimmt": {}, "geier": {"rounds": 3}}
BANDS = {
    "chance of taking": CHANCES,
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


def by_band(name: str, edges: Sequence[float], pairs: Sequence[Pair]) -> Iterator[str]:
    for low, high in pairwise(edges):
        if band := [pair for pair in pairs if low <= pair.predicted < high]:
            realised = mean_interval(pair.realised for pair in band)
            yield (
                f"{name}, {low} to {high}: predicted {fmean(p.predicted for p in band):.3f}, "
                f"realised {realised}, {len(band)} positions"
            )


def calibration(
    game: str, levels: Sequence[str], positions: int, rng: Random, quick: bool
) -> Iterator[str]:
    samples = [sample(game, levels, rng, quick) for _ in range(positions)]
    for (name, edges), pairs in zip(BANDS.items(), zip(*samples, strict=True), strict=True):
        yield from by_band(name, edges, pairs)


def played(game: str, levels: Sequence[str], rules: Json, rng: Random) -> Replay:
    state = new_game(game, [f"P{seat}" for seat in range(len(levels))], rules)
    bots = seated(levels, rng.getrandbits(32))
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        state, _ = play_turn(state, bots)
    return replay(write_record(state))


def winning(game: str, levels: Sequence[str], rng: Random, quick: bool) -> Pair:
    """The chance of winning at one decision of a whole game, and how that game ended."""
    whole = played(game, levels, WHOLE_GAMES[game], rng)
    decision = rng.choice(Review.of(whole, 0).decisions)
    chance = win_chance(decision, advise(decision.view, quick=quick))
    return Pair(chance or 0.0, win_share(whole.state, 0) or 0.0)


def split(game: str, levels: Sequence[str], rounds: int, rng: Random, quick: bool) -> str:
    """Whole reviews. If the split is fair, the deal and chance average zero whoever plays."""
    parts: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        review = Review.of(played(game, levels, {"rounds": 1}, rng), 0)
        report = review.report([advise(one.view, quick=quick) for one in review.decisions])
        assert report["split"]
        for name, part in {**report["split"]["total"], "luck": report["totals"]["luck"]}.items():
            if isinstance(part, float):
                parts[name].append(part)
    means = {name: mean_interval(values) for name, values in parts.items()}
    told = ", ".join(f"{name} {m.mean:.2f} ± {m.margin:.2f}" for name, m in means.items())
    return f"{' '.join(levels)}, {rounds} rounds: {told}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument(
        "table", nargs="+", choices=[*LEVELS, "coach"], help="the reviewed seat first"
    )
    parser.add_argument("--positions", type=int, default=0, help="for the figures of a move")
    parser.add_argument("--games", type=int, default=0, help="for the chance of winning")
    parser.add_argument("--rounds", type=int, default=0, help="for the split of a result")
    parser.add_argument(
        "--every-level", action="store_true", help="split against each level in the other seats"
    )
    parser.add_argument("--seed", type=int, default=7007)
    parser.add_argument("--quick", action="store_true", help="the quick coach")
    args = parser.parse_args()
    if not (args.positions or args.games or args.rounds):
        parser.error("give --positions, --games or --rounds")
    game, quick, rng = args.game, args.quick, Random(args.seed)
    print(engine(game, quick=quick), *args.table)
    if args.positions:
        print(*calibration(game, args.table, args.positions, rng, quick), sep="\n")
    if args.games:
        pairs = [winning(game, args.table, rng, quick) for _ in range(args.games)]
        print(*by_band("chance of winning", CHANCES, pairs), sep="\n")
    if args.rounds:
        own, *others = args.table
        for rivals in [[level] * len(others) for level in LEVELS] if args.every_level else [others]:
            print(split(game, [own, *rivals], args.rounds, rng, quick), flush=True)


if __name__ == "__main__":
    main()
