"""A whole review. ``decisions`` holds no hindsight; all that happened later stands apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from seeno.errors import SeenoError
from seeno.records.replay import Replay
from seeno.study.advice import advise, basis_of
from seeno.study.advice.figures import Advice, is_fault, tidy
from seeno.study.review.decisions import Decision, decisions_of, missing_rounds, with_hands
from seeno.study.review.guesses import notes_for, reading
from seeno.study.review.habits import habits, telltale
from seeno.study.review.luck import outcomes, totals_of
from seeno.study.review.shapes import JudgedDecision, Report
from seeno.text import Message

KEY_DECISIONS = 3
# Luck within this much of nothing, in bullheads or points, is called even.
_EVEN_LUCK = 2.0
# Praise needs a share of good choices, and a mean loss that is no higher than this. The coach calls
# so many moves equal that random play gets half of them right, while it loses about 1 a move.
_PRAISE = (("flawless", 1.0, 0.0), ("strong", 0.8, 0.3), ("sound", 0.5, 0.6))


@dataclass(frozen=True, slots=True)
class Review:
    """One seat's decisions. The advice on them is the slow part, and may be got in pieces."""

    game: Replay
    seat: int
    decisions: tuple[Decision, ...]

    @classmethod
    def of(cls, game: Replay, seat: int) -> Self:
        """Raises, and says what is missing, if there is nothing to review."""
        game.state.check_seat(seat)
        game = with_hands(game)
        decisions = tuple(decisions_of(game, seat))
        if not decisions:
            *_, why = Message("review.no_turns"), *missing_rounds(game, seat)
            raise SeenoError(why.key, **why.params)
        return cls(game, seat, decisions)

    def report(self, advice: Sequence[Advice] | None = None) -> Report:
        game, seat, state = self.game, self.seat, self.game.state
        advice = advice or [advise(decision.view) for decision in self.decisions]
        decisions = list(map(_judged, self.decisions, advice))
        counted = [d for d, advised in zip(decisions, advice, strict=True) if advised.matters]
        results = outcomes(game, self.decisions, advice)
        totals = totals_of(results)
        return {
            **basis_of(max(advice, key=lambda advised: advised.quick_error or 0)),
            "players": list(state.players),
            "seat": seat,
            "say": [*_on_play(counted), *_on_luck(game, seat, totals["luck"], advice[0].mixes)],
            "missing": missing_rounds(game, seat),
            "key": worst_first(decisions)[: max(KEY_DECISIONS, _wins_given_up(decisions))],
            "decisions": decisions,
            "outcomes": results,
            "totals": totals,
            "notes": notes_for(game, seat),
            "reading": reading(game, seat),
            "habits": [
                {"seat": other, "say": habits(game, other)}
                for other in state.seats
                if other != seat
            ],
            "unconfirmed": list(game.unconfirmed),
        }


def worst_first(decisions: Sequence[JudgedDecision]) -> list[int]:
    """The places of the faults: certain wins given up, then chances of winning, then points."""

    def cost(place: int) -> tuple[bool, float, float]:
        decision = decisions[place]
        return decision["certain_win"] == "gives_up", decision["win_loss"], decision["loss"]

    faults = (place for place, decision in enumerate(decisions) if is_fault(decision["verdict"]))
    return sorted(faults, key=cost, reverse=True)


def _wins_given_up(decisions: Sequence[JudgedDecision]) -> int:
    return sum(decision["certain_win"] == "gives_up" for decision in decisions)


def _judged(decision: Decision, advice: Advice) -> JudgedDecision:
    played = advice.option(decision.played)
    return {
        **advice.figures(),
        "round": decision.step.round,
        "turn": decision.step.turn,
        "played": played.move,
        "loss": tidy(decision.loss(advice)),
        "win_loss": 0.0 if decision.covered else tidy(played.win_loss),
        "certain_win": None if decision.covered else played.certain_win,
        "verdict": "covered" if decision.covered else played.verdict,
        "coach": advice.favourite.move,
        "why": [Message("review.covered")] if decision.covered else list(played.why),
    }


def _on_play(decisions: Sequence[JudgedDecision]) -> list[Message]:
    choices = [d for d in decisions if d["verdict"] not in ("forced", "covered")]
    covered = sum(decision["verdict"] == "covered" for decision in decisions)
    if covered and not choices:
        return [Message("review.play_none")]
    good = sum(not is_fault(decision["verdict"]) for decision in choices)
    lines = [_headline(choices, good), Message("review.good_choices", good=good, n=len(choices))]
    if covered:
        lines.append(Message("review.some_covered", n=covered))
    return lines


def _headline(choices: Sequence[JudgedDecision], good: int) -> Message:
    if given_up := _wins_given_up(choices):
        return Message("coach.win_given_up", n=given_up)
    lost, n = sum(decision["loss"] for decision in choices), len(choices)
    earned = [tone for tone, share, most in _PRAISE if good >= share * n and lost <= most * n]
    if "strong" in earned and any(decision["win_loss"] for decision in choices):
        earned.remove("strong")
    return Message(f"review.play_{earned[0] if earned else 'learning'}")


def _on_luck(game: Replay, seat: int, luck: float, mixes: bool) -> list[Message]:
    name = game.state.game
    size = Message(f"review.amount_{name}", amount=round(abs(luck)))
    if luck > -_EVEN_LUCK:
        return [
            Message("review.luck_even" if luck < _EVEN_LUCK else "review.luck_kind", amount=size)
        ]
    lines = [Message(f"review.luck_unkind_{name}", amount=size)]
    # No single card of a mix is a fault, but a player who never mixes is read, and pays for it.
    if mixes and (habit := telltale(game, seat)):
        lines += [Message("review.telltale"), habit]
    return lines
