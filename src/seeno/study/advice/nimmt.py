"""Advice in 6 nimmt!: the bots' analysis, with verdicts and reasons."""

from dataclasses import replace
from math import hypot

from seeno.bots.nimmt.findings import MODEL_ERROR, MoveAnalysis, NimmtAnalysis
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.quick_analysis import analyse_quickly, typical_error
from seeno.rules import View
from seeno.rules.events import PassedRow
from seeno.rules.nimmt import ROW_LIMIT, NimmtRules, cost, rows_in
from seeno.study.advice.figures import (
    LEAST_LOSS,
    NOISE,
    RARELY,
    Advice,
    JudgedMove,
    amount,
    fault,
    move_name,
    often,
)
from seeno.study.advice.shapes import Verdict
from seeno.text import Message

# A part of a gap that is smaller than this, in bullheads, gets no sentence of its own.
_WORTH_SAYING = 0.3
_CLEARLY_RISKIER = 0.1
_MOST_EQUALS_NAMED = 4


def advise(view: View) -> Advice:
    from seeno.bots.nimmt.analysis import analyse  # It loads NumPy and Numba.

    return _advice(view, analyse(view), "coach.assumes_nimmt")


def advise_quickly(view: View) -> Advice:
    advice = _advice(view, analyse_quickly(view), "coach.assumes_quick_nimmt")
    return replace(advice, quick_error=typical_error(Position.from_view(view)))


def _advice(view: View, found: NimmtAnalysis, network_assumes: str) -> Advice:
    best = found.best
    options = tuple(_judge(view, option, best) for option in found.options)
    assumes = Message(network_assumes if found.by_network else "coach.assumes_random")
    say = [Message("coach.would_play", move=move_name(found.ask, best.move)), *_risk(view, best)]
    if found.ask == "draft" and NimmtRules.from_json(view["rules"]).dealing.passes_hands:
        # What a pick gains in this round, the others gain with the same hand in theirs.
        why = (Message("coach.hands_go_round"),)
        level = (replace(option, loss=0.0, verdict="equal", why=why) for option in options)
        return Advice("nimmt", found.ask, tuple(level), best.value, why, assumes, matters=False)
    equals = [option for option in options if option.verdict == "equal"]
    if len(equals) > _MOST_EQUALS_NAMED:
        say.append(Message("coach.many_as_good", n=len(equals)))
    elif equals:
        moves = [move_name(found.ask, option.move) for option in equals]
        say.append(Message("coach.also_good", moves=moves))
    why_first = tuple(_why_first(view, found))
    return Advice("nimmt", found.ask, options, best.value, tuple(say), assumes, why_first)


def _why_first(view: View, found: NimmtAnalysis) -> list[Message]:
    """The best move has the best lead, but may look clearly worse in the table's last column."""
    best, move = found.best, move_name(found.ask, found.best.move)
    if view["ask"] == "card":
        if _takes(best) > min(map(_takes, found.options)) + _CLEARLY_RISKIER:
            return [Message("coach.first_despite_risk", move=move)]
    elif best.own > min(option.own for option in found.options) + _WORTH_SAYING:
        return [Message("coach.first_despite_own", move=move)]
    return []


def _judge(view: View, option: MoveAnalysis, best: MoveAnalysis) -> JudgedMove:
    # In the last turn the rules give the result, and no network is asked.
    cards_left = len(view["hand"]) - (view["ask"] == "card")
    is_last_turn = view["ask"] != "draft" and not cards_left
    error = option.error if is_last_turn else hypot(option.error, MODEL_ERROR)
    gap = best.value - option.value
    loss = gap if gap > max(NOISE * error, LEAST_LOSS) else 0.0
    verdict: Verdict = fault(loss) if loss else "best" if option is best else "equal"
    return JudgedMove(
        move=option.move,
        value=option.value,
        error=error,
        weight=option.weight,
        loss=loss,
        verdict=verdict if len(view["legal"]) > 1 else "forced",
        own=option.own,
        takes=_takes(option),
        why=tuple(_why_worse(view, option, best) if loss else _risk(view, option)),
    )


def _takes(option: MoveAnalysis) -> float:
    return min(option.sixth + option.too_low + option.no_row, 1.0)


def _risk(view: View, option: MoveAnalysis) -> list[Message]:
    """What the move takes in this very turn."""
    if view["ask"] == "draft":
        return []
    if view["ask"] == "row":
        price = Message("game.bullheads", n=cost(view["rows"][option.move]))
        return [Message("coach.row_costs", row=option.move + 1, cost=price)]
    card, chance = option.move, _takes(option)
    if chance < RARELY:
        return [Message("coach.safe_now", card=card)]
    causes = {
        "coach.lands_on_full": option.sixth,
        "coach.too_low": option.too_low,
        "coach.fits_nowhere": option.too_low + option.no_row,
    }
    fitting = (key for key, share in causes.items() if often(share) == often(chance))
    price = Message("game.bullheads", n=max(round(option.own_now / chance), 1))
    risk = Message(next(fitting, "coach.takes_row"), card=card, often=often(chance), cost=price)
    return [*_kept_out(view, card), risk]


def _kept_out(view: View, card: int) -> list[Message]:
    """The marker is easy to overlook, and the risk then makes no sense."""
    rows = rows_in(view)
    passed = [event.row for event in rows.place([card]).events if isinstance(event, PassedRow)]
    if rows.marker is None or rows.marker not in passed:
        return []
    return [Message("coach.kept_out", card=card, row=rows.marker + 1)]


def _why_worse(view: View, option: MoveAnalysis, best: MoveAnalysis) -> list[Message]:
    """The gap has three parts, and the largest is the reason."""
    ask = view["ask"] or ""
    now = option.own_now - best.own_now
    later = option.own - best.own - now
    others = best.value - option.value - now - later
    better = move_name(ask, best.move)
    if now >= max(later, others):
        return [*_risk(view, option), *_risk(view, best)]
    if others > later:
        return [
            *_fills_row(view, best),
            Message("coach.presses_others", better=better, amount=amount(others)),
        ]
    if ask != "card":
        key = "coach.row_later" if ask == "row" else "coach.draft_later"
        return [Message(key, better=better, amount=amount(later))]
    if now < -_WORTH_SAYING:
        paid = Message("coach.pay_now", card=best.move, now=amount(-now), later=amount(later))
        return [*_risk(view, best), paid]
    kept = Message("coach.keep_for_later", card=option.move, best=best.move, amount=amount(later))
    return [*_risk(view, best), kept]


def _fills_row(view: View, option: MoveAnalysis) -> list[Message]:
    if view["ask"] == "card":
        spot = rows_in(view).find_spot(option.move)
        if spot and len(view["rows"][spot.row]) == ROW_LIMIT - 1 and _takes(option) < 0.5:
            return [Message("coach.fills_row", card=option.move, row=spot.row + 1)]
    return _risk(view, option)
