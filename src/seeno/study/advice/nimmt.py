"""Advice in 6 nimmt!: the bots' analysis, with verdicts and reasons."""

from dataclasses import replace
from math import hypot

from seeno.bots.nimmt.findings import MoveAnalysis, NimmtAnalysis
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.quick_analysis import analyse_quickly, typical_error
from seeno.bots.nimmt.winning import WIN_WORTH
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
    percent,
    unsettled,
)
from seeno.study.advice.shapes import Verdict
from seeno.text import Message

# A part of a gap that is smaller than this, in bullheads, gets no sentence of its own.
_WORTH_SAYING = 0.3
_CLEARLY_RISKIER = 0.1
_MOST_EQUALS_NAMED = 4
# Differences in the chance of winning: one that excuses a worse lead, one that the coach itself
# gives up lead for, and one that is a fault.
_SLIGHT, _WORTH_A_GAMBLE, _CLEARLY_LESS = 0.01, 0.02, 0.1


def advise(view: View) -> Advice:
    from seeno.bots.nimmt.analysis import analyse  # It loads NumPy and Numba.

    return _advice(view, analyse(view), "coach.assumes_nimmt")


def advise_quickly(view: View) -> Advice:
    advice = _advice(view, analyse_quickly(view), "coach.assumes_quick_nimmt")
    return replace(advice, quick_error=typical_error(Position.from_view(view)))


def _advice(view: View, found: NimmtAnalysis, network_assumes: str) -> Advice:
    rules = NimmtRules.from_json(view["rules"]).for_players(len(view["players"]))
    for_the_win = _can_tell_the_win(view, rules)
    choice = _choice(found) if for_the_win else found.best
    options = tuple(_judge(view, found, option, choice, for_the_win) for option in found.options)
    if choice is not found.best:
        options = tuple(replace(one, weight=float(one.move == choice.move)) for one in options)
    assumes = Message(network_assumes if found.by_network else "coach.assumes_random")
    if found.ask == "draft" and rules.dealing.passes_hands:
        # What a pick gains in this round, the others gain with the same hand in theirs.
        why = (Message("coach.hands_go_round"),)
        level = (replace(one, loss=0.0, full_loss=0.0, verdict="equal", why=why) for one in options)
        return Advice("nimmt", found.ask, tuple(level), choice.value, why, assumes, matters=False)
    say = [Message("coach.would_play", move=move_name(found.ask, choice.move))]
    say += _risk(view, choice)
    equals = [option for option in options if option.verdict == "equal"]
    if len(equals) > _MOST_EQUALS_NAMED:
        say.append(Message("coach.many_as_good", n=len(equals)))
    elif equals:
        moves = [move_name(found.ask, option.move) for option in equals]
        say.append(Message("coach.also_good", moves=moves))
    why_first, win = tuple(_why_first(view, found, choice)), choice.win if for_the_win else None
    return Advice("nimmt", found.ask, options, choice.value, tuple(say), assumes, why_first, win)


def _can_tell_the_win(view: View, rules: NimmtRules) -> bool:
    """A typed position has no totals. While hands go round, a good one now is the others' later."""
    is_typed = view["ask"] != "draft" and not view.get("start")
    return not is_typed and (not rules.dealing.passes_hands or view["round"] + 1 == rules.rounds)


def _choice(found: NimmtAnalysis) -> MoveAnalysis:
    """The best lead, unless it is well given up for a clearly better chance of winning."""
    best = found.best
    gambles = (
        option
        for option in found.options
        if _win_gained(option, best) > _WORTH_A_GAMBLE + NOISE * option.win_error
    )
    return max((best, *gambles), key=lambda option: option.value + WIN_WORTH * option.win)


def _win_gained(option: MoveAnalysis, other: MoveAnalysis) -> float:
    return unsettled(option.win) - unsettled(other.win)


def _wins_more(key: str, view: View, option: MoveAnalysis, other: MoveAnalysis) -> Message:
    move, instead = (move_name(view["ask"] or "", one.move) for one in (option, other))
    return Message(
        key, move=move, other=instead, win=percent(option.win), other_win=percent(other.win)
    )


def _why_first(view: View, found: NimmtAnalysis, choice: MoveAnalysis) -> list[Message]:
    """The coach's move may show less of a lead, or look clearly worse in the last column."""
    best, move = found.best, move_name(found.ask, found.best.move)
    if choice is not best:
        return [_wins_more("coach.gamble", view, choice, best)]
    if view["ask"] == "card":
        if _takes(best) > min(map(_takes, found.options)) + _CLEARLY_RISKIER:
            return [Message("coach.first_despite_risk", move=move)]
    elif best.own > min(option.own for option in found.options) + _WORTH_SAYING:
        return [Message("coach.first_despite_own", move=move)]
    return []


def _judge(
    view: View, found: NimmtAnalysis, option: MoveAnalysis, choice: MoveAnalysis, for_the_win: bool
) -> JudgedMove:
    # In the last turn the rules give the result, and no network is asked.
    cards_left = len(view["hand"]) - (view["ask"] == "card")
    is_last_turn = view["ask"] != "draft" and not cards_left
    error = option.error if is_last_turn else hypot(option.error, option.model_error)
    win_noise = NOISE * hypot(option.win_error, choice.win_error)
    risks_win = for_the_win and _win_gained(choice, option) > _CLEARLY_LESS + win_noise
    is_gamble = for_the_win and _win_gained(option, choice) > _SLIGHT
    full_loss = 0.0 if is_gamble else max(choice.value - option.value, 0.0)
    loss = full_loss if full_loss > max(NOISE * error, LEAST_LOSS) else 0.0
    verdict: Verdict = "for_points" if risks_win else "best" if option is choice else "equal"
    why = _why_worse(view, option, choice) if loss else _risk(view, option)
    if risks_win:
        why.append(_wins_more("coach.wins_more", view, choice, option))
    elif is_gamble and _is_plain_gamble(option, found.best, error):
        why.append(_wins_more("coach.gamble", view, option, found.best))
    return JudgedMove(
        move=option.move,
        value=option.value,
        error=error,
        weight=option.weight,
        loss=loss,
        full_loss=full_loss,
        verdict="forced" if len(view["legal"]) == 1 else fault(loss) if loss else verdict,
        own=option.own,
        takes=_takes(option),
        why=tuple(why),
        win=option.win if for_the_win else None,
        win_loss=choice.win - option.win if risks_win else 0.0,
    )


def _is_plain_gamble(option: MoveAnalysis, best: MoveAnalysis, error: float) -> bool:
    """Where both the lead and the chance of winning are within the noise, nothing is claimed."""
    gap, wins_more = best.value - option.value, _win_gained(option, best) > NOISE * option.win_error
    return gap > LEAST_LOSS and (wins_more or gap > NOISE * error)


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
