"""How easily a rival could guess a player's cards in Hol's der Geier, from one game to the next.

Only picks where the coach itself mixes are counted: where one card is right, playing it gives
nothing away.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from seeno.rules import View
from seeno.rules.geier import PRIZES
from seeno.study.advice.figures import Advice, tidy
from seeno.study.progress.shapes import OpenPick, Predictability, Reviewed

# By the number of players, the lead that a pick loses when one rival can name it, as
# `python -m benchmarks.progress_predictable` measures it. In a crowd the others get in that
# rival's way. Five players lie between the measured four and six.
_COST = {2: 4.6, 3: 0.44, 4: 0.34, 5: 0.17, 6: 0.0}
FEWEST_PICKS = 30
# The first is learnt from the player's earlier games. It has the last word among equals.
RULES = ("same_for_pot", "by_rank", "favourite", "lowest", "highest")
_MIXES_BELOW = 0.5
# Several guesses are tried, so the best must be ahead by this many standard errors.
_NOISE = 2.3


def open_pick(view: View, advice: Advice, card: int) -> OpenPick | None:
    favourite, hand, pot = advice.favourite, sorted(view["hand"]), sum(view["pot"])
    if favourite.weight >= _MIXES_BELOW:
        return None
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    rank = sum(abs(prize) < abs(pot) for prize in PRIZES if prize not in shown)
    guesses = {
        "by_rank": hand[rank],
        "favourite": favourite.move,
        "lowest": hand[0],
        "highest": hand[-1],
    }
    rules = [rule for rule, guess in guesses.items() if guess == card]
    return {
        "pot": pot,
        "card": card,
        "hand": hand,
        "top": round(favourite.weight, 2),
        "rules": rules,
    }


def predictability(games: Sequence[Reviewed]) -> Predictability | None:
    """``games`` are in the order played."""
    picks = [pick for _, review in games for pick in review["picks"]]
    if len(picks) < FEWEST_PICKS:
        return None
    hits = Counter(rule for pick in picks for rule in pick["rules"])
    tallies = {rule: (hits[rule], len(picks)) for rule in RULES}
    tallies["same_for_pot"] = _same_for_pot(picks)
    rule = max(RULES, key=lambda rule: tallies[rule][0] / max(tallies[rule][1], FEWEST_PICKS))
    right, tries = tallies[rule]
    guessed, coach = right / max(tries, 1), fmean(pick["top"] for pick in picks)
    noise = _NOISE * sqrt(coach * (1 - coach) / max(tries, 1))
    return {
        "picks": len(picks),
        "guessed": tidy(guessed),
        "coach": tidy(coach),
        "rule": rule,
        "given_away": tidy(guessed - coach if guessed > coach + noise else 0),
        "cost": tidy(fmean(_COST.get(players, 0) for players, one in games for _ in one["picks"])),
    }


def _same_for_pot(picks: Sequence[OpenPick]) -> tuple[int, int]:
    """The hits and tries of "what they have most often played on this pot, or the nearest card"."""
    earlier: dict[int, Counter[int]] = {}
    hits = tries = 0
    for pick in picks:
        played = earlier.setdefault(pick["pot"], Counter())
        if played:
            usual = max(played, key=played.__getitem__)
            hits += pick["card"] == min(pick["hand"], key=lambda card: abs(card - usual))
            tries += 1
        played[pick["card"]] += 1
    return hits, tries
