"""Who takes a pot, and who wins the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from seeno.errors import IllegalMoveError
from seeno.rules.events import Event, Events, LeftOut, NoTaker, PotRead, TookPot
from seeno.rules.geier.options import PRIZES, GeierRules
from seeno.rules.state import Outcome
from seeno.text import signed


@dataclass(frozen=True, slots=True)
class Settling:
    """One turn's result, and the unconfirmed rules that it rests on."""

    pot_sum: int
    taker: int | None
    left_out: tuple[int, ...]
    events: Events
    rests_on: tuple[str, ...]


def pot_goes_to(total: int, rules: GeierRules) -> Literal["highest", "lowest"]:
    if total == 0:
        return rules.zero_pot
    return "highest" if total > 0 else "lowest"


def taker_of(cards: Sequence[int], goes_to: Literal["highest", "lowest"]) -> int | None:
    """The seat with the best number that nobody else played."""
    for number in sorted(cards, reverse=goes_to == "highest"):
        if cards.count(number) == 1:
            return cards.index(number)
    return None


def settle_pot(
    pot: Sequence[int], cards: Sequence[int], rules: GeierRules, last_turn: bool = False
) -> Settling:
    """Who takes ``pot`` when the seats play ``cards``.

    >>> settle_pot([7], [14, 14, 10, 10, 5], GeierRules()).taker
    4
    """
    pot, total = tuple(pot), sum(pot)
    goes_to = pot_goes_to(total, rules)
    seats_by_number: dict[int, tuple[int, ...]] = {}
    for seat, number in enumerate(cards):
        seats_by_number[number] = (*seats_by_number.get(number, ()), seat)
    best_first = sorted(seats_by_number.items(), reverse=goes_to == "highest")
    equals = [LeftOut(seats, number) for number, seats in best_first if len(seats) > 1]
    taker, still_in = taker_of(cards, goes_to), len(best_first) - len(equals)
    events: list[Event] = [PotRead(pot, total, goes_to), *equals]
    if taker is not None:
        why: Literal["highest", "lowest", "alone"] = goes_to if still_in > 1 else "alone"
        events.append(TookPot(taker, cards[taker], pot, total, why))
    elif rules.no_taker == "discard":
        events.append(NoTaker(pot, total, "discarded"))
    else:
        events.append(NoTaker(pot, total, "unclaimed" if last_turn else "carried"))
    applied = {
        "carry_over": len(pot) > 1 or not (still_in or last_turn),
        "zero_pot": total == 0 and bool(still_in),
        "last_turn": last_turn and not still_in,
    }
    return Settling(
        total,
        taker,
        tuple(sorted(seat for group in equals for seat in group.seats)),
        tuple(events),
        tuple(rule for rule in rules.unconfirmed() if applied.get(rule)),
    )


def settle_game(
    scores: Sequence[int],
    best_prizes: Sequence[int | None] | None,
    final_tie: str,
    rounds: int = 1,
) -> Outcome:
    """Who wins. ``best_prizes`` has each seat's highest plus card: 0 for none, None if unknown.

    Where an unknown card could decide, there are no winners and ``why`` is "prize_unknown".

    >>> settle_game([10, 10, 8], [7, 9, 8], "exclude").winners
    (2,)
    >>> settle_game([14, 14, 12], [10, None, None], "best_prize").winners
    (0,)
    """
    seats = range(len(scores))
    top = tuple(seat for seat in seats if scores[seat] == max(scores))
    if len(top) == 1:
        return Outcome(top, "most")
    unique = [seat for seat in seats if list(scores).count(scores[seat]) == 1]
    by_rule = {
        "exclude": Outcome(tuple(sorted(unique, key=scores.__getitem__)[-1:]), "exclude", top),
        "best_prize": _by_best_prize(top, best_prizes or [None] * len(scores), rounds),
        "shared": Outcome(top, "shared", top),
    }
    return replace(by_rule[final_tie], by_tie_rule=tuple(by_rule.items()))


def _by_best_prize(top: tuple[int, ...], best_prizes: Sequence[int | None], rounds: int) -> Outcome:
    best = max(best_prizes[seat] or 0 for seat in top)
    if any(best_prizes[seat] is None for seat in top):
        # Each round has one of each card, so a card that others hold in every round is gone.
        within_reach = [prize for prize in PRIZES if best_prizes.count(prize) < rounds]
        if max(within_reach) >= best:
            return Outcome((), "prize_unknown", top)
    return Outcome(tuple(seat for seat in top if best_prizes[seat] == best), "best_prize", top)


def check_prizes(prizes: Iterable[int]) -> None:
    """Raise unless all these prize cards can turn up in one round."""
    seen = set()
    for prize in prizes:
        if prize not in PRIZES:
            raise IllegalMoveError("rules.no_such_prize", prize=signed(prize))
        if prize in seen:
            raise IllegalMoveError("rules.prize_twice", prize=signed(prize))
        seen.add(prize)
