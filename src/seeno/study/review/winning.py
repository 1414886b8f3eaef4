"""The chance of winning through a game."""

import math
from collections.abc import Sequence

from seeno.rules import State
from seeno.rules.geier import GeierState
from seeno.study.advice.figures import Advice, percent, tidy
from seeno.study.review.decisions import Decision
from seeno.study.review.shapes import Ending
from seeno.text import Message

# The logistic scale of the difference between two players' points in one round of Hol's der Geier.
# `python -m benchmarks.review_calibration` checks it.
_GEIER_SCALE = 7.0
_STEPS = 6


def win_chance(decision: Decision, advice: Advice) -> float | None:
    """With the coach's play from this decision on. It rests only on what the player knew."""
    state = decision.step.before
    if advice.win is None and isinstance(state, GeierState):
        return before_the_last_round(state, decision.seat, advice.value)
    return advice.win


def before_the_last_round(state: GeierState, seat: int, lead: float) -> float:
    """Hol's der Geier is then played for points, and `lead` is to come in this round."""
    rounds = state.rules.rounds - state.round - 1 + len(state.hand(seat)) / state.turns_per_round
    own, scale = state.scores[seat] + lead, _GEIER_SCALE * math.sqrt(rounds)
    others = (score for other, score in enumerate(state.scores) if other != seat)
    return 1 / (1 + sum(math.exp(min((score - own) / scale, 30)) for score in others))


def win_share(state: State, seat: int) -> float | None:
    """None unless the game is over and somebody won it."""
    winners = state.outcome.winners if state.outcome else ()
    return tidy((seat in winners) / len(winners)) if winners else None


def ending_after(last: Decision, state: State) -> Ending | None:
    """How the game ended for the player, if it did so in the round of their `last` decision."""
    if state.outcome is None or last.step.round != state.round:
        return None
    winners = state.outcome.winners
    if last.seat in winners:
        return "shared" if len(winners) > 1 else "won"
    return "lost" if winners else "no_winner"


def on_winning(chances: Sequence[float | None], ending: Ending | None) -> list[Message]:
    """Even steps, with the highest and the lowest point. Nothing, unless each has its chance."""
    known = [percent(chance) for chance in chances if chance is not None]
    if len(known) < max(len(chances), 2):
        return []
    places = {round(step * (len(known) - 1) / _STEPS) for step in range(_STEPS + 1)}
    places |= {known.index(max(known)), known.index(min(known))}
    course = " → ".join(f"{known[place]}%" for place in sorted(places))
    told = [Message("review.win_course", course=course)]
    return [*told, Message(f"review.ending_{ending}")] if ending else told
