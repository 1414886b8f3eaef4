"""The chance of winning through a game."""

import math
from collections.abc import Sequence

from seeno.rules import State
from seeno.rules.geier import GeierState
from seeno.study.advice.figures import Advice, percent, tidy
from seeno.study.review.decisions import Decision
from seeno.text import Message

# The logistic scale of the difference between two players' points in one round of Hol's der Geier.
# `python -m benchmarks.review_calibration` checks it.
_GEIER_SCALE = 7.0
_MOST_TOLD = 8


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


def on_winning(chances: Sequence[float | None]) -> list[Message]:
    """Evenly from the first decision to the last. Nothing, unless each has its chance."""
    known = [chance for chance in chances if chance is not None]
    if len(known) < max(len(chances), 2):
        return []
    steps = min(len(known), _MOST_TOLD) - 1
    told = (known[round(step * (len(known) - 1) / steps)] for step in range(steps + 1))
    course = " → ".join(f"{percent(chance)}%" for chance in told)
    return [Message("review.win_course", course=course)]
