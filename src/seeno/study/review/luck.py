"""What came of the decisions: a lead is the coach's forecast, less the losses, plus luck."""

from collections.abc import Sequence

from seeno.records.replay import Replay
from seeno.rules import State
from seeno.study.advice.figures import Advice, tidy
from seeno.study.review.decisions import Decision
from seeno.study.review.shapes import LeadParts


def outcomes(
    game: Replay, decisions: Sequence[Decision], advice: Sequence[Advice]
) -> list[LeadParts | None]:
    """From each decision to the player's next, or to the end of its round.

    Over a finished round, ``lead`` sums to the sum of ``expected - loss + luck``.
    The last decision of an unfinished round has none: how it left things is not yet known.
    """
    found: list[LeadParts | None] = []
    for place, (decision, now) in enumerate(zip(decisions, advice, strict=True)):
        state, seat, round = decision.step.before, decision.seat, decision.step.round
        if place + 1 < len(decisions) and decisions[place + 1].step.round == round:
            scores = decisions[place + 1].step.before.rounds[round].scores
            still_to_come = advice[place + 1].value
        elif game.state.rounds[round].over:
            scores, still_to_come = game.state.rounds[round].scores, 0.0
        else:
            found.append(None)
            continue
        gained = lead(state, scores, seat) - lead(state, state.rounds[round].scores, seat)
        loss = decision.loss(now)
        is_first = place == 0 or decisions[place - 1].step.round != round
        luck = gained + still_to_come - (now.value - loss)
        found.append(_parts(now.value if is_first else 0.0, loss, luck, gained))
    return found


def totals_of(results: Sequence[LeadParts | None]) -> LeadParts:
    known = [parts for parts in results if parts]
    return _parts(
        sum(parts["expected"] for parts in known),
        sum(parts["loss"] for parts in known),
        sum(parts["luck"] for parts in known),
        sum(parts["lead"] for parts in known),
    )


def _parts(expected: float, loss: float, luck: float, lead: float) -> LeadParts:
    return {"expected": tidy(expected), "loss": tidy(loss), "luck": tidy(luck), "lead": tidy(lead)}


def lead(state: State, scores: Sequence[int], seat: int) -> float:
    """How much better the seat's score is than the mean of the others'."""
    ahead = scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)
    return -ahead if state.fewest_wins else ahead
