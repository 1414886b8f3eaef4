"""Advice in Hol's der Geier: always a mix, since a player who can be predicted is beaten."""

from statistics import median

from seeno.bots.geier.analysis import Analysis, CardAnalysis, analyse
from seeno.rules import View
from seeno.rules.geier import PRIZES, GeierRules, pot_goes_to
from seeno.study.advice.figures import (
    LEAST_LOSS,
    NOISE,
    RARELY,
    Advice,
    Option,
    Verdict,
    amount,
    fault,
    often,
)
from seeno.text import Message, signed

# The least weight that counts as part of the mix. Only with two players are the zeros exact.
_IN_DUEL_MIX, _IN_CROWD_MIX = 0.005, 0.025
# Differences in a chance: one that is more than rounding, and one that a player would notice.
_SLIGHT, _CLEAR = 0.005, 0.15
_MOST_NAMED = 3


def advise(view: View) -> Advice:
    is_duel = len(view["players"]) == 2
    found = analyse(view)
    least = _IN_DUEL_MIX if is_duel else _IN_CROWD_MIX
    mixed = sorted((c for c in found.cards if c.weight >= least), key=lambda card: -card.weight)
    total = sum(card.weight for card in mixed)
    mix = {card.card: card.weight / total for card in mixed}
    options = tuple(_judge(view, found, card, mixed[0], mix) for card in found.cards)
    if len(mix) == 1:
        say = Message("coach.one_card", card=mixed[0].card)
    else:
        say = Message("coach.no_single_card", cards=list(mix)[:_MOST_NAMED])
    assumes = Message("coach.assumes_duel" if is_duel else "coach.assumes_crowd")
    return Advice("geier", "card", options, found.value, (say,), assumes)


def _win_gained(found: Analysis, card: CardAnalysis) -> float:
    """In the last round the win comes before the points, and may be worth giving some up for."""
    return 0.0 if card.win is None or found.win is None else card.win - found.win


def _judge(
    view: View, found: Analysis, card: CardAnalysis, usual: CardAnalysis, mix: dict[int, float]
) -> Option:
    gap, weight = found.value - card.value, mix.get(card.card, 0.0)
    win_gained = _win_gained(found, card)
    is_excused = weight > 0 or win_gained > _SLIGHT or gap <= max(NOISE * card.error, LEAST_LOSS)
    loss = 0.0 if is_excused else gap
    verdict: Verdict
    why = [_lets_go(view, card) or _takes(view, card)]
    if len(found.cards) == 1:
        verdict = "forced"
    elif weight:
        verdict = "mix" if len(mix) > 1 else "best"
        why += [Message("coach.in_mix", card=card.card, share=round(100 * weight))] * (weight < 1)
    elif loss:
        verdict, why = fault(loss), _why_worse(view, found, card, usual, loss)
    else:
        verdict = "for_points" if win_gained < -_CLEAR else "equal"
    if not weight and win_gained < -_CLEAR:
        chances = {"often": often(card.win or 0), "usually": often(found.win or 0)}
        why.append(Message("coach.win_chance", card=card.card, **chances))
    return Option(
        move=card.card,
        value=card.value,
        error=card.error,
        weight=weight,
        loss=loss,
        verdict=verdict,
        own=card.points,
        takes=card.takes,
        why=tuple(why),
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
    if card.takes < RARELY:
        key = "coach.avoids_minus" if pot < 0 else "coach.misses_pot"
        return Message(key, card=card.card, pot=signed(pot))
    key = "coach.takes_minus" if pot < 0 else "coach.takes_pot"
    return Message(key, card=card.card, pot=signed(pot), often=often(card.takes))


def _why_worse(
    view: View, found: Analysis, card: CardAnalysis, usual: CardAnalysis, loss: float
) -> list[Message]:
    pot = sum(view["pot"])
    shown = {*view["pot"], *(turn["prize"] for turn in view["turns"])}
    bigger = [prize for prize in reversed(PRIZES) if prize not in shown and prize > abs(pot)]
    theirs = max(max(mix) for seat, mix in enumerate(found.mixes) if seat != view["seat"])
    sure = [other.card for other in found.cards if other.card > theirs]
    if sure == [card.card] and bigger:
        return [Message("coach.only_sure_card", card=card.card, prize=signed(bigger[0]))]
    fares_worse = (usual.takes - card.takes) * (1 if pot > 0 else -1 if pot else 0) > _CLEAR
    if fares_worse:
        shared = Message("coach.left_out", card=card.card, often=often(card.left_out))
        is_shared = card.left_out > 2 * _CLEAR and pot > 0
        return [*[shared] * is_shared, _takes(view, card), _takes(view, usual)]
    if card.card > usual.card:
        to_highest = pot_goes_to(pot, GeierRules.from_json(view["rules"])) == "highest"
        if pot > 0 and card.takes < 2 * _CLEAR:
            spent = Message("coach.spent_for_little", card=card.card, usual=usual.card)
            return [_takes(view, card), spent]
        if bigger:
            key = "coach.too_much" if to_highest else "coach.too_much_to_dodge"
            prizes = [signed(prize) for prize in bigger[:2]]
            return [Message(key, card=card.card, pot=signed(pot), prizes=prizes, usual=usual.card)]
    better = Message("coach.better_hand", usual=usual.card, amount=amount(loss))
    return [_takes(view, card), better]
