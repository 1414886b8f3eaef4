"""A finished round's lead as the deal, the player's choices, the others' choices and chance.

The deal and chance are each what a shuffle brought, less what it could have brought, valued in one
and the same way. So they average zero whoever plays, and however far off that valuation is. The
others' choices are the rest, and so take up the engine's own error.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from seeno.records.replay import Replay
from seeno.rules.geier import GeierState
from seeno.rules.nimmt import NimmtState
from seeno.study.advice.figures import Advice, tidy
from seeno.study.review.decisions import Decision
from seeno.study.review.hands import luck_of_hands
from seeno.study.review.luck import lead
from seeno.study.review.prize_order import luck_of_prize
from seeno.study.review.shapes import ResultParts, ResultSplit, RoundParts

Advised: TypeAlias = tuple[Decision, Advice]


def split_result(game: Replay, decisions: Sequence[Advised]) -> ResultSplit | None:
    """None if no round was played to its end."""
    rounds: list[RoundParts] = [
        {"round": round, **_split_round(game, list(its_own))}
        for round, its_own in groupby(decisions, lambda advised: advised[0].step.round)
        if game.state.rounds[round].over
    ]
    if not rounds:
        return None
    total = _parts(
        _sum(parts["deal"] for parts in rounds),
        sum(parts["choices"] for parts in rounds),
        _sum(parts["chance"] for parts in rounds),
        sum(_lead_in(game, parts["round"], decisions[0][0].seat) for parts in rounds),
    )
    return {"rounds": rounds, "total": total}


def _split_round(game: Replay, decisions: Sequence[Advised]) -> ResultParts:
    first, advice = decisions[0]
    state, seat = first.step.before, first.seat
    deal = chance = None
    if isinstance(state, NimmtState):
        deal, chance = luck_of_hands(state, seat, quick=advice.quick) or (None, None)
    else:
        states = (decision.step.before for decision, _ in decisions)
        turns = (turn for turn in states if isinstance(turn, GeierState))
        chance = sum(luck_of_prize(turn, seat, quick=advice.quick) for turn in turns)
    choices = -sum(_given_up(*advised) for advised in decisions)
    return _parts(deal, choices, chance, _lead_in(game, state.round, seat))


def _lead_in(game: Replay, round: int, seat: int) -> float:
    return lead(game.state, game.state.rounds[round].scores, seat)


def _given_up(decision: Decision, advice: Advice) -> float:
    """The price of a gamble counts here, though it is no loss: the player chose to pay it."""
    if not decision.is_real(advice):
        return 0.0
    best = advice.value if advice.mixes else max(option.value for option in advice.options)
    return max(best - advice.option(decision.played).value, 0.0)


def _sum(parts: Iterable[float | None]) -> float | None:
    known = [part for part in parts if part is not None]
    return sum(known) if known else None


def _parts(deal: float | None, choices: float, chance: float | None, lead: float) -> ResultParts:
    """To a tenth, as they are shown, so that they are seen to add up."""
    deal, chance = (None if part is None else _tenths(part) for part in (deal, chance))
    return {
        "deal": deal,
        "choices": _tenths(choices),
        "others": tidy(_tenths(lead) - (deal or 0) - _tenths(choices) - (chance or 0)),
        "chance": chance,
        "lead": _tenths(lead),
    }


def _tenths(part: float) -> float:
    return tidy(round(part, 1))
