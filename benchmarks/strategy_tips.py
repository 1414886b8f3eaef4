"""What each strategy tip is worth: a plain player with it and without it, on the same deals.

    python -m benchmarks.strategy_tips geier --write

The tips were tuned on other deals. `--write` rewrites the figures that the lessons show.
"""

import argparse
import json
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.strategy_players import (
    Company,
    Learner,
    Tip,
    always_matching,
    big_for_big,
    choices,
    lead_per_round,
    play,
)
from seeno.arena.statistics import mean_interval
from seeno.rules import GAMES, Json, View
from seeno.rules.nimmt import cost, rows_in
from seeno.study.advice import advise, engine
from seeno.study.puzzles.clarity import is_clear_mistake
from seeno.study.strategy import geier_tips as geier
from seeno.study.strategy import nimmt_tips as nimmt
from seeno.study.strategy.worth import FIGURES_FILE, TipSetting


def shortest_row(view: View) -> list[int]:
    """The card whose row has the most room, however far from its end."""
    aims = [aim for aim in nimmt.aimed(view) if aim.room]
    return [aim.card for aim in aims if aim.room == max(other.room for other in aims)]


def every_cheap_row(view: View) -> list[int]:
    """Any card that is too low, whenever a row has at most two bullheads."""
    if view["ask"] != "card" or min(map(cost, view["rows"])) > 2:
        return []
    return [card for card in view["hand"] if not rows_in(view).find_spot(card)]


def lowest_for_small(view: View) -> list[int]:
    """One of the two lowest cards for a pot of +1 to +3."""
    return view["hand"][:2] if 0 < sum(view["pot"]) <= 3 else []


def top_or_bottom(view: View) -> list[int]:
    """The highest or the lowest card for a big pot."""
    return [view["hand"][0], view["hand"][-1]] if sum(view["pot"]) >= geier.BIG_POT else []


class Trial(NamedTuple):
    """Tips that are measured at one table. With ``together``, also on top of each other."""

    company: Company
    deals: int
    plain: Tip
    tips: tuple[Tip, ...]
    also_tried: tuple[Tip, ...] = ()
    together: bool = False

    def following(self, tip: Tip) -> Learner:
        """Mixing takes the place of the plain habit, which would otherwise undo it."""
        return (tip,) if tip is geier.mix else (tip, self.plain)


# In the order of their say, for a player who follows them all.
NIMMT = (
    nimmt.row_that_hurts,
    nimmt.keep_for_end,
    nimmt.fifth_card,
    nimmt.count_gap,
    nimmt.safe_row,
    nimmt.cheap_row,
)
GEIER = (geier.sure_card, geier.carried_pot, geier.let_it_go, geier.minus_pot, geier.card_worth)
MIXED = ("easy", "easy", "normal")
TRIALS: Mapping[str, Mapping[TipSetting, Trial]] = {
    "nimmt": {
        "four": Trial(
            Company("nimmt", MIXED),
            6000,
            nimmt.takes_least,
            NIMMT,
            (shortest_row, every_cheap_row),
            together=True,
        ),
        "two": Trial(Company("nimmt", ("normal",)), 2000, nimmt.takes_least, NIMMT),
        "eight": Trial(Company("nimmt", ("easy",) * 7), 3000, nimmt.takes_least, NIMMT),
        "strong": Trial(Company("nimmt", ("hard",) * 3), 1000, nimmt.takes_least, NIMMT),
    },
    "geier": {
        "four": Trial(
            Company("geier", MIXED),
            2500,
            big_for_big,
            GEIER,
            (lowest_for_small, top_or_bottom),
            together=True,
        ),
        "two": Trial(Company("geier", ("normal",)), 1500, big_for_big, GEIER),
        "six": Trial(Company("geier", ("easy",) * 5), 1500, big_for_big, GEIER),
        "strong": Trial(Company("geier", ("hard",) * 3), 300, big_for_big, GEIER),
        "reader": Trial(Company("geier", ("hard",), 3), 200, always_matching, (geier.mix,)),
        "no_reader": Trial(Company("geier", ("normal",), 3), 200, always_matching, (geier.mix,)),
    },
}


def home_of(tip: Tip) -> TipSetting:
    """The table that a tip is meant for. Among four players a pot is hardly ever carried."""
    return {geier.carried_pot: "two", geier.mix: "reader"}.get(tip, "four")


def measure(name: str, trial: Trial, seeds: range) -> Iterator[tuple[Tip, str, Json]]:
    """Each tip's gain, with the name of its setting."""
    plain = (trial.plain,)
    pairs = {(tip, name): (trial.following(tip), plain) for tip in trial.tips + trial.also_tried}
    for tip in trial.tips if trial.together else ():
        others = tuple(other for other in trial.tips if other is not tip)
        pairs[tip, "with_the_rest"] = ((*trial.tips, *plain), (*others, *plain))
    leads: dict[Learner, list[float]] = {one: [] for pair in pairs.values() for one in pair}
    for seed in seeds:
        for state, learners in play(trial.company, list(leads), seed):
            for learner in learners if state.finished else ():
                leads[learner].append(lead_per_round(state))
    for (tip, setting), (with_it, without) in pairs.items():
        gain = mean_interval(a - b for a, b in zip(leads[with_it], leads[without], strict=True))
        figures = {
            "opponents": list(trial.company.levels),
            "rounds": len(seeds) * trial.company.rounds,
            "gain": round(gain.mean, 2),
            "margin": round(gain.margin, 2),
            "lead_without": round(fmean(leads[without]), 2),
        }
        yield tip, setting, figures


def occasions(trial: Trial, tip: Tip, seed: int) -> list[View]:
    """The real decisions of one game in which the tip applies, for a player who follows it."""
    views = (state.view(0) for state, _ in play(trial.company, [trial.following(tip)], seed))
    return [view for view in views if len(view["legal"]) > 1 and tip(view)]


def ask_the_coach(trial: Trial, tip: Tip, first_seed: int, positions: int) -> Json:
    """How often the tip applies, and how often a move there is a clear mistake."""
    games: list[list[View]] = []
    for seed in count(first_seed):
        games.append(occasions(trial, tip, seed))
        if len(games) >= positions and sum(map(len, games)) >= positions:
            break
    views = [view for game in games for view in game]
    wrong: dict[Learner, list[float]] = {trial.following(tip): [], (trial.plain,): []}
    for view in Random(first_seed).sample(views, positions):
        advice = advise(view)
        for learner, shares in wrong.items():
            shares.append(fmean(is_clear_mistake(advice, move) for move in choices(view, learner)))
    with_it, without = (round(fmean(shares), 3) for shares in wrong.values())
    return {
        "engine": engine(trial.company.game),
        "times_a_round": round(len(views) / len(games) / trial.company.rounds, 2),
        "positions": positions,
        "wrong": with_it,
        "wrong_without": without,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seed", type=int, default=1_000_000)
    parser.add_argument("--positions", type=int, default=200, help="judged by the coach, by tip")
    parser.add_argument("--tables", nargs="+", help="only these, and keep the other figures")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    trials, file = TRIALS[args.game], Path(str(FIGURES_FILE))
    if not {*(args.tables or ())} <= trials.keys():
        parser.error(f"the tables are {', '.join(trials)}")
    measured: Json = json.loads(file.read_bytes())[args.game] if args.tables else {}
    for name in args.tables or trials:
        trial = trials[name]
        seeds = range(args.seed, args.seed + trial.deals)
        for tip, setting, figures in measure(name, trial, seeds):
            entry = measured.setdefault(tip.__name__, {"home": home_of(tip), "settings": {}})
            entry["settings"][setting] = figures
            print(f"{tip.__name__}, {setting}: {figures}", flush=True)
        for tip in (tip for tip in trial.tips if home_of(tip) == name):
            coach = ask_the_coach(trial, tip, args.seed, args.positions)
            measured[tip.__name__]["coach"] = coach
            print(f"{tip.__name__}: {coach}", flush=True)
    if args.write:
        table = {**json.loads(file.read_bytes()), args.game: measured}
        file.write_text(json.dumps(table, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
