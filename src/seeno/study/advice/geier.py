"""Advice in Hol's der Geier: always a mix, since a player who can be predicted is beaten."""

from dataclasses import replace
from statistics import median

from seeno.bots.geier.analysis import CardAnalysis, GeierAnalysis, analyse
from seeno.bots.geier.quick_analysis import analyse_quickly, quick_error
from seeno.rules import View
from seeno.rules.geier import PRIZES, GeierRules, pot_goes_to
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
    tidy,
    unsettled,
)
from seeno.study.advice.shapes import CertainWin, Verdict
from seeno.text import Message, signed

# The least weight that counts as part of the mix. Only with two players are the zeros exact.
_IN_DUEL_MIX, _IN_CROWD_MIX = 0.005, 0.025
# Differences in a chance: one that is more than rounding, and one that a player would notice.
_SLIGHT, _CLEAR = 0.005, 0.15
_MOST_NAMED = 3


def advise(view: View) -> Advice:
    return _advice(view, analyse(view))


def advise_quickly(view: View) -> Advice:
    advice = _advice(view, analyse_quickly(view))
    return replace(advice, quick_error=quick_error(len(view["players"])))


def _advice(view: View, found: GeierAnalysis) -> Advice:
    is_duel = len(view["players"]) == 2
    least = _IN_DUEL_MIX if is_duel else _IN_CROWD_MIX
    mixed = sorted((c for c in found.cards if c.weight >= least), key=lambda card: -card.weight)
    total = sum(card.weight for card in mixed)
    mix = {card.card: card.weight / total for card in mixed}
    options = tuple(_judge(view, found, card, mixed[0], mix) for card in found.cards)
    say = [_certain(found)] if mixed[0].certain else []
    if len(mix) > 1:
        say.append(Message("coach.no_single_card", cards=list(mix)[:_MOST_NAMED]))
    elif mixed[0].certain or found.hopes_for_slip:
        say.append(Message("coach.would_play", move=move_name("card", mixed[0].card)))
    else:
        say.append(Message("coach.one_card", card=mixed[0].card))
    say.append(Message("coach.for_pot", pot=signed(sum(view["pot"]))))
    assumes = Message("coach.assumes_duel" if is_duel else "coach.assumes_crowd")
    why_first = tuple(_why_first(found, mixed))
    return Advice(
        "geier", "card", options, found.value, tuple(say), assumes, why_first, found.win, mixes=True
    )


def _certain(found: GeierAnalysis) -> Message:
    cards = [card.card for card in found.cards if card.certain]
    if len(cards) == len(found.cards):
        return Message("coach.already_won")
    return Message("coach.certain_win", cards=cards, n=len(cards))


def _why_first(found: GeierAnalysis, mixed: list[CardAnalysis]) -> list[Message]:
    """Nothing, unless a card outside the mix shows more points than the mix does."""
    first, other = mixed[0], max(found.cards, key=lambda card: card.value)
    gap = other.value - max(card.value for card in mixed)
    is_noise = gap <= max(NOISE * other.error, LEAST_LOSS)
    looks_equal = amount(tidy(other.value)) == amount(tidy(first.value))
    if other in mixed or looks_equal or (is_noise and len(mixed) > 1):
        return []
    cards = {"card": first.card, "other": other.card}
    win, other_win = (percent(card.win or 0) for card in (first, other))
    if first.certain and not other.certain:
        return [Message("coach.first_for_certain", **cards)]
    if win > other_win:
        return [Message("coach.first_for_win", win=win, other_win=other_win, **cards)]
    if is_noise:
        return [Message("coach.first_within_noise", other=other.card)]
    if found.hopes_for_slip:
        return [Message("coach.first_for_slip", **cards)]
    return [Message("coach.first_for_safety", other=other.card)]


def _win_gained(found: GeierAnalysis, card: CardAnalysis) -> float:
    """In the last round the win comes before the points, and may be worth giving some up for."""
    return 0.0 if card.win is None or found.win is None else card.win - found.win


def _certain_win(found: GeierAnalysis, card: CardAnalysis) -> CertainWin:
    """None also where every card wins, and only the points are left to play for."""
    certain = [other.certain for other in found.cards]
    if card.certain is None or all(certain) or not any(certain):
        return None
    return "keeps" if card.certain else "gives_up"


def _judge(
    view: View, found: GeierAnalysis, card: CardAnalysis, usual: CardAnalysis, mix: dict[int, float]
) -> JudgedMove:
    gap, weight = found.value - card.value, mix.get(card.card, 0.0)
    win_gained, certain_win = _win_gained(found, card), _certain_win(found, card)
    # A duel's mix is an equilibrium, so its cards differ in points only for the sake of the win.
    is_in_duel_mix = weight > 0 and len(view["players"]) == 2
    is_for_the_win = is_in_duel_mix or win_gained > _SLIGHT or certain_win == "keeps"
    full_loss = 0.0 if is_for_the_win else max(gap, 0.0)
    loss = 0.0 if weight or full_loss <= max(NOISE * card.error, LEAST_LOSS) else full_loss
    is_clearly_less = win_gained < -_CLEAR - NOISE * found.win_error
    risks_win = certain_win == "gives_up" or (not weight and is_clearly_less)
    verdict: Verdict
    why = [_lets_go(view, card) or _takes(view, card)]
    if len(found.cards) == 1:
        verdict = "forced"
    elif certain_win == "gives_up":
        given_up = Message("coach.gives_up_win", card=card.card)
        verdict, why = "miss", [_certain(found), given_up, _takes(view, card)]
    elif weight:
        verdict = "mix" if len(mix) > 1 else "best"
        if weight < 1:
            why.append(Message("coach.in_mix", card=card.card, share=round(100 * weight)))
    elif loss:
        verdict, why = fault(loss), _why_worse(view, found, card, usual)
    elif risks_win:
        verdict, why = "for_points", [_takes(view, card)]
    else:
        verdict = "equal"
    if certain_win == "keeps":
        why = [_certain(found), _takes(view, card)]
    elif weight and found.hopes_for_slip:
        why[0] = Message("coach.hopes_for_slip", card=card.card)
    if risks_win and not certain_win:
        chances = {"often": often(card.win or 0), "usually": often(found.win or 0)}
        why.append(Message("coach.win_chance", card=card.card, **chances))
    return JudgedMove(
        move=card.card,
        value=card.value,
        error=card.error,
        weight=weight,
        loss=loss,
        full_loss=full_loss,
        verdict=verdict,
        own=card.points,
        takes=card.takes if card.taking_is_settled else unsettled(card.takes),
        why=tuple(why),
        win=card.win,
        win_loss=-win_gained if risks_win else 0.0,
        certain_win=certain_win,
    )


def _lets_go(view: View, card: CardAnalysis) -> Message | None:
    """This is praise, so it is never the reason for a fault."""
    pot = sum(view["pot"])
    is_cheap = card.card <= median(view["hand"]) and len(view["hand"]) > 1
    if is_cheap and pot >= 0 and card.takes < RARELY:
        return Message("coach.lets_go", card=card.card, pot=signed(pot))
    return None


def _takes(view: View, card: CardAnalysis) -> Message:
    pot = sum(view["pot"])
    if card.taking_is_settled:
        if round(card.takes):
            key = "coach.must_take" if pot < 0 else "coach.sure_to_take"
        else:
            key = "coach.escapes" if pot < 0 else "coach.cannot_take"
        return Message(key, card=card.card, pot=signed(pot))
    if card.takes < RARELY:
        key = "coach.avoids_minus" if pot < 0 else "coach.misses_pot"
        return Message(key, card=card.card, pot=signed(pot))
    key = "coach.takes_minus" if pot < 0 else "coach.takes_pot"
    return Message(key, card=card.card, pot=signed(pot), often=often(card.takes))


def _why_worse(
    view: View, found: GeierAnalysis, card: CardAnalysis, usual: CardAnalysis
) -> list[Message]:
    pot = sum(view["pot"])
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    bigger = [prize for prize in reversed(PRIZES) if prize not in shown and prize > abs(pot)]
    theirs = max(max(mix) for seat, mix in enumerate(found.mixes) if seat != view["seat"])
    sure = [other.card for other in found.cards if other.card > theirs]
    if sure == [card.card] and bigger:
        return [Message("coach.only_sure_card", card=card.card, prize=signed(bigger[0]))]
    takes_less = usual.takes - card.takes
    if (pot > 0 and takes_less > _CLEAR) or (pot < 0 and -takes_less > _CLEAR):
        both = [_takes(view, card), _takes(view, usual)]
        if pot > 0 and card.left_out > 2 * _CLEAR:
            return [Message("coach.left_out", card=card.card, often=often(card.left_out)), *both]
        return both
    if card.card > usual.card:
        to_highest = pot_goes_to(pot, GeierRules.from_json(view["rules"])) == "highest"
        if pot > 0 and card.takes < 2 * _CLEAR:
            spent = Message("coach.spent_for_little", card=card.card, usual=usual.card)
            return [_takes(view, card), spent]
        if bigger:
            key = "coach.too_much" if to_highest else "coach.too_much_to_dodge"
            prizes = [signed(prize) for prize in bigger[:2]]
            return [Message(key, card=card.card, pot=signed(pot), prizes=prizes, usual=usual.card)]
    better = Message("coach.better_hand", amount=amount(found.value - card.value))
    return [_takes(view, card), better]
