"""The quick 6 nimmt! coach beside the full one: `python -m benchmarks.nimmt_quick_coach [RULES…]`.

Both judge every decision of one seat in rounds between bots. A round is one sample. A draft's
picks are counted apart: their many close cards would hide the error in the rest.
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from seeno.arena.statistics import mean_interval
from seeno.bots import make_bot
from seeno.rules import Json, View, new_game
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice, is_fault

RULES: dict[str, Json] = {
    "standard": {},
    "draft": {"deck": "tactics", "draft": True},
    "both_ends": {"both_ends": True},
    "even_odd": {"even_odd": True},
    "draft+both_ends": {"deck": "tactics", "draft": True, "both_ends": True},
    "draft+even_odd": {"deck": "tactics", "draft": True, "even_odd": True},
}
LEVELS = ("normal", "hard", "easy")


def views_of_a_round(players: int, rules: Json, rng: Random) -> Iterator[View]:
    bots = [make_bot(LEVELS[seat % 3], seed=rng.getrandbits(32)) for seat in range(players)]
    state = new_game("nimmt", [str(seat) for seat in range(players)], {**rules, "rounds": 1})
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        if 0 in state.actors and len(state.legal(0)) > 1:
            yield state.view(0)
        state, _ = state.play({seat: bots[seat].move(state.view(seat)) for seat in state.actors})


def compare(quick: Advice, full: Advice) -> Counter[str]:
    """Sums over the moves other than the quick coach's own, each with its gap to that one."""
    best, sums = quick.favourite, Counter[str]()
    for mine, theirs in zip(quick.options, full.options, strict=True):
        if mine is not best:
            gap = full.option(best.move).value - theirs.value
            faults = is_fault(mine.verdict), is_fault(theirs.verdict)
            sums.update(
                moves=1,
                gap=(best.value - mine.value - gap) ** 2,
                takes=(mine.takes - theirs.takes) ** 2,
                agreed=faults[0] == faults[1],
                quick_faults=faults[0],
                full_faults=faults[1],
                both_fault=all(faults),
                no_worse=faults[0] and gap <= 0,
            )
    return sums


def summary(rounds: Sequence[Counter[str]]) -> str:
    squares = mean_interval(sums["gap"] / sums["moves"] for sums in rounds)
    error, low, high = (math.sqrt(max(square, 0)) for square in squares)
    agreed = mean_interval(100 * sums["agreed"] / sums["moves"] for sums in rounds)
    total = sum(rounds, Counter[str]())
    return (
        f"gap off by {error:.2f} ({low:.2f} to {high:.2f}), "
        f"chance of taking by {100 * math.sqrt(total['takes'] / total['moves']):.0f} in 100, "
        f"agree on fault or not {agreed.mean:.0f} ± {agreed.margin:.0f}%; "
        f"of {total['moves']} moves the full coach faults {total['full_faults']}, "
        f"the quick one {total['quick_faults']}, "
        f"both {total['both_fault']}; {total['no_worse']} faulted moves are no worse"
    )


def measure(players: int, rules: Json, rounds: int, seed: int) -> Iterator[str]:
    rng, seconds = Random(seed), []
    samples, stated = defaultdict[str, list[Counter[str]]](list), dict[str, float]()
    for _ in range(rounds):
        views = list(views_of_a_round(players, rules, rng))
        started = time.process_time()
        quick = [advise(view, quick=True) for view in views]
        seconds.append(time.process_time() - started)
        sums = defaultdict[str, Counter[str]](Counter)
        for advice, view in zip(quick, views, strict=True):
            part = "picks" if advice.ask == "draft" else "play"
            sums[part].update(compare(advice, advise(view)))
            stated[part] = max(stated.get(part, 0.0), advice.quick_error or 0.0)
        for part, found in sums.items():
            samples[part].append(found)
    for part, sampled in samples.items():
        yield f"{part}: states {stated[part]:.1f}, {summary(sampled)}"
    yield f"CPU seconds a round: mean {fmean(seconds):.2f}, most {max(seconds):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=RULES, help=", ".join(RULES))
    parser.add_argument("--players", type=int, nargs="+", default=[4])
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1313)
    given = parser.parse_args()
    for name in given.rules:
        for players in given.players:
            lines = measure(players, RULES[name], given.rounds, given.seed)
            print(f"{name}, {players} players", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
