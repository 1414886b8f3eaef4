"""The quick coach of Hol's der Geier beside the full one: `python -m benchmarks.geier_quick`.

Both judge every card of every choice that one seat has in rounds between bots. Every third round is
not a game's last, and so is judged by points alone. A round is one sample.
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.review_calibration import play_turn, seated
from seeno.arena.statistics import mean_interval
from seeno.rules import View, new_game
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import Advice, is_fault

TABLE = ("hard", "normal", "easy", "hard", "easy", "normal")


def choices(players: int, number: int, rng: Random) -> Iterator[View]:
    rules = {"rounds": 1 if number % 3 else 2}
    state = new_game("geier", [f"P{seat}" for seat in range(players)], rules)
    state, bots = state.deal(state.shuffle(rng)), seated(TABLE[:players], rng.getrandbits(32))
    for _ in range(state.turns_per_round - 1):
        yield state.view(number % players)
        state, _ = play_turn(state, bots)


def compare(quick: Advice, full: Advice) -> Iterator[Counter[str]]:
    """For each card. The gaps are to the coach's own mix, as a verdict's are."""
    for ours, theirs in zip(quick.options, full.options, strict=True):
        said, is_so = is_fault(ours.verdict), is_fault(theirs.verdict)
        gap = (quick.value - ours.value) - (full.value - theirs.value)
        found = {
            "cards": 1,
            "gap": gap**2,
            "takes": (ours.takes - theirs.takes) ** 2,
            "agree": said == is_so,
            "faulted": said,
            "also faulted": said and is_so,
            "faulted in the mix": said and theirs.weight > 0,
            "misses": theirs.verdict == "miss",
            "misses faulted": theirs.verdict == "miss" and said,
        }
        if ours.win is not None and theirs.win is not None:
            win = (_win(quick) - ours.win) - (_win(full) - theirs.win)
            found |= {"cards for the win": 1, "win": win**2}
        yield Counter(found)


def _win(advice: Advice) -> float:
    return sum(option.weight * (option.win or 0) for option in advice.options)


def measure(players: int, rounds: int, seed: int) -> str:
    rng, samples, seconds = Random(f"{seed}/{players}"), [], []
    for number in range(rounds):
        views = list(choices(players, number, rng))
        start = time.process_time()
        quick = [advise(view, quick=True) for view in views]
        seconds.append(time.process_time() - start)
        cards = (
            card for pair in zip(quick, map(advise, views), strict=True) for card in compare(*pair)
        )
        samples.append(sum(cards, Counter()))
    total = sum(samples, Counter())

    def ratio(part: str, whole: str) -> tuple[float, float]:
        mean = total[part] / total[whole]
        misses = mean_interval(sample[part] - mean * sample[whole] for sample in samples)
        return mean, misses.margin * rounds / total[whole]

    def error(part: str, whole: str = "cards") -> str:
        mean, margin = ratio(part, whole)
        low, high = math.sqrt(max(mean - margin, 0)), math.sqrt(mean + margin)
        return f"{math.sqrt(mean):.3f} ({low:.3f} to {high:.3f})"

    def share(part: str, whole: str) -> str:
        return "{:.1%} ± {:.1%}".format(*ratio(part, whole))

    return (
        f"{players} players, root mean square: gap {error('gap')}, "
        f"gap in the win {error('win', 'cards for the win')}, chance of taking {error('takes')}\n"
        f"  fault or not alike {share('agree', 'cards')}; of the quick faults, the full coach "
        f"faults {share('also faulted', 'faulted')} and plays "
        f"{share('faulted in the mix', 'faulted')}; of its misses, the quick one faults "
        f"{share('misses faulted', 'misses')}\n"
        f"  CPU seconds a round: mean {sum(seconds) / rounds:.2f}, most {max(seconds):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5, 6])
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    print(engine("geier", quick=True), engine("geier"))
    for players in args.players:
        print(measure(players, args.rounds, args.seed), flush=True)


if __name__ == "__main__":
    main()
