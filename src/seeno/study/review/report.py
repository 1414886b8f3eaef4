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
from seeno.study.review.shapes import JudgedDecision, LossPerDecision, Report, ResultSplit
from seeno.study.review.skill import loss_per_decision, on_skill
from seeno.study.review.split import split_result
from seeno.study.review.winning import ending_after, on_winning, win_chance, win_share
from seeno.text import Message

KEY_DECISIONS = 3
# From this cost of the others' choices on, in points, a habit that they could read is named.
_READ = 2.0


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

    def report(self, advice: Sequence[Advice] | None = None, *, with_split: bool = True) -> Report:
        """The split into choices and chance takes a quarter of a review's time."""
        game, seat, state = self.game, self.seat, self.game.state
        advice = advice or [advise(decision.view) for decision in self.decisions]
        decisions = list(map(_judged, self.decisions, advice))
        pairs = list(zip(self.decisions, advice, strict=True))
        losses = [d["full_loss"] for d in decisions if d["full_loss"] is not None]
        skill = loss_per_decision(losses, state, quick=advice[0].quick)
        covered = sum(decision.covered and advised.matters for decision, advised in pairs)
        results = outcomes(game, self.decisions, advice)
        split = split_result(game, pairs) if with_split else None
        hinted = sum(decision.hinted and decision.is_real(advised) for decision, advised in pairs)
        say = _on_play(decisions, skill, state.game, covered, hinted)
        ending = ending_after(self.decisions[-1], state)
        return {
            **basis_of(max(advice, key=lambda advised: advised.quick_error or 0)),
            "players": list(state.players),
            "seat": seat,
            "say": [*say, *_on_being_read(game, seat, split)] if advice[0].mixes else say,
            "missing": missing_rounds(game, seat),
            "key": worst_first(decisions)[: max(KEY_DECISIONS, _wins_given_up(decisions))],
            "decisions": decisions,
            "outcomes": results,
            "totals": totals_of(results),
            "loss_per_decision": skill,
            "split": split,
            "win_share": win_share(state, seat),
            "ending": ending,
            "winning": on_winning([decision["win"] for decision in decisions], ending),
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
    played, win = advice.option(decision.played), win_chance(decision, advice)
    return {
        **advice.figures(),
        "round": decision.step.round,
        "turn": decision.step.turn,
        "played": played.move,
        "loss": tidy(decision.loss(advice)),
        "full_loss": tidy(played.full_loss) if decision.shows_skill(advice) else None,
        "win": None if win is None else tidy(win),
        "win_loss": 0.0 if decision.covered else tidy(played.win_loss),
        "certain_win": None if decision.covered else played.certain_win,
        "verdict": "covered" if decision.covered else played.verdict,
        "coach": advice.favourite.move,
        "why": [Message("review.covered")] if decision.covered else list(played.why),
    }


def _on_play(
    decisions: Sequence[JudgedDecision],
    skill: LossPerDecision | None,
    game: str,
    covered: int,
    hinted: int,
) -> list[Message]:
    if skill is None and hinted:
        return [Message("review.all_hinted")]
    if skill is None:
        return [Message("review.play_none" if covered else "review.no_choices")]
    lines = on_skill(skill, game)
    if given_up := _wins_given_up(decisions):
        lines.insert(0, Message("coach.win_given_up", n=given_up))
    elif not any(is_fault(decision["verdict"]) for decision in decisions):
        lines.append(Message("review.play_flawless"))
    if covered:
        lines.append(Message("review.some_covered", n=covered))
    if hinted:
        lines.append(Message("review.some_hinted", n=hinted))
    return lines


def _on_being_read(game: Replay, seat: int, split: ResultSplit | None) -> list[Message]:
    """No single card of a mix is a fault, but a player who never mixes is read, and pays for it."""
    if split and split["total"]["others"] <= -_READ and (habit := telltale(game, seat)):
        return [Message("review.telltale"), habit]
    return []
