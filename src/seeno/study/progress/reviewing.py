"""What is kept of a review: a few sums and the mistakes, so that many games add up quickly."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from seeno.records.replay import Replay
from seeno.rules import GameId, View
from seeno.rules.nimmt import cheapest_row
from seeno.study.advice import engine
from seeno.study.advice.figures import Advice, is_fault, tidy
from seeno.study.progress.mistakes import kinds_of
from seeno.study.progress.predictability import open_pick
from seeno.study.progress.shapes import KeptReview, Mistake
from seeno.study.puzzles.clarity import is_clear_mistake
from seeno.study.puzzles.codes import code_of
from seeno.study.review.decisions import Decision, decisions_of, with_hands

# Of one game's mistakes, only the costliest come back as puzzles.
_MOST_PUZZLES = 5


def decisions_to_judge(game: Replay, seat: int) -> list[Decision]:
    """Those of its review. A game that was kept by its totals has none."""
    return list(decisions_of(with_hands(game), seat))


def kept_review(
    game: GameId, decisions: Sequence[Decision], advice: Sequence[Advice], *, quick: bool
) -> KeptReview:
    losses, blind, picks, faults, left_out = [], [], [], [], 0
    for place, (decision, advised) in enumerate(zip(decisions, advice, strict=True)):
        if not decision.shows_skill(advised):
            left_out += advised.matters and len(advised.options) > 1
            continue
        view, played = decision.view, advised.option(decision.played)
        losses.append(played.full_loss)
        blind.append(_blind_slip(view, advised))
        if advised.mixes and (pick := open_pick(view, advised, played.move)):
            picks.append(pick)
        if is_fault(played.verdict):
            faults.append(place)
    slips = list(map(sqrt, losses))
    return {
        "engine": engine(game, quick=quick),
        "quick": quick,
        "decisions": len(losses),
        "left_out": left_out,
        "loss": tidy(sum(losses)),
        "loss_squares": tidy(sum(loss**2 for loss in losses)),
        "slips": tidy(sum(slips)),
        "blind": tidy(sum(blind)),
        "blind_squares": tidy(sum(slip**2 for slip in blind)),
        "slips_by_blind": tidy(sum(own * other for own, other in zip(slips, blind, strict=True))),
        "mistakes": _mistakes(faults, decisions, advice),
        "picks": picks,
    }


def _blind_slip(view: View, advice: Advice) -> float:
    """``random`` plays any card, but takes the cheapest row."""
    if view["ask"] == "row":
        return sqrt(advice.option(cheapest_row(view["rows"])).full_loss)
    return fmean(sqrt(option.full_loss) for option in advice.options)


def _mistakes(
    places: Sequence[int], decisions: Sequence[Decision], advice: Sequence[Advice]
) -> list[Mistake]:
    """The costliest first."""
    mistakes: list[Mistake] = []
    for place in sorted(places, key=lambda place: -decisions[place].loss(advice[place])):
        decision, advised = decisions[place], advice[place]
        has_room = sum(bool(mistake["puzzle"]) for mistake in mistakes) < _MOST_PUZZLES
        is_puzzle = has_room and is_clear_mistake(advised, decision.played)
        mistakes.append(
            {
                "decision": place,
                "round": decision.step.round,
                "turn": decision.step.turn,
                "kinds": kinds_of(decision.view, advised, decision.played),
                "loss": tidy(decision.loss(advised)),
                "puzzle": code_of(decision.view) if is_puzzle else None,
            }
        )
    return mistakes
