"""A position at a real table, as the view of the player who asks. That player is seat 0."""

from collections.abc import Mapping, Sequence
from typing import Any

from seeno.errors import SeenoError
from seeno.rules import View, make_rules, new_game
from seeno.rules.geier import PRIZES
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT, NimmtRules, check_cards
from seeno.rules.state import State
from seeno.text import Message, signed


def nimmt_position(
    players: int,
    rows: Sequence[Sequence[int]],
    hand: Sequence[int],
    *,
    seen: Sequence[int] = (),
    revealed: Sequence[int] = (),
    marker: int | None = None,
    rules: Mapping[str, Any] | None = None,
) -> View:
    """``seen`` are cards already taken. With ``revealed``, one's own first, a row is asked for."""
    state = _table("nimmt", players, rules)
    assert isinstance(state.rules, NimmtRules)
    deck, laid = state.rules.cards(players), [card for row in rows for card in row]
    table = state.rules.rows(rows, marker)
    table.check()
    check_cards(revealed, deck)
    # The lower cards of the turn may already lie in the rows, or be taken.
    waiting = [card for card in revealed if card >= revealed[0]]
    check_cards([*laid, *hand, *seen, *waiting], deck)
    if len(hand) + bool(revealed) not in range(1, HAND_SIZE + 1):
        raise SeenoError("coach.hand_size", n=len(hand) + bool(revealed), most=HAND_SIZE)
    if revealed:
        if len(revealed) != players:
            raise SeenoError("rules.one_each", n=len(revealed), players=players)
        lower = [card for card in revealed if card < revealed[0]]
        is_next = not lower or max(lower) in laid
        if not is_next or table.find_spot(revealed[0]):
            raise SeenoError("coach.no_row_to_choose", card=revealed[0])
    view: View = {
        **state.view(0),
        "ask": "row" if revealed else "card",
        "legal": list(range(ROW_COUNT)) if revealed else sorted(hand),
        "hand": sorted(hand),
        "rows": [list(row) for row in rows],
        "revealed": list(revealed) or None,
        # Who played them, and when, is not known: they only tell which cards are gone.
        "turns": [{"cards": sorted(seen)}] if seen else [],
    }
    if table.has_marker:
        view["marker"] = marker
    return view


def geier_position(
    players: int,
    prize: int,
    turns: Sequence[Sequence[int]] = (),
    *,
    pot: Sequence[int] = (),
    rules: Mapping[str, Any] | None = None,
) -> View:
    """Each earlier turn is its prize and then everyone's number, one's own first.

    ``pot`` is what lies on the table, if that is known. The turns must lead to it.
    """
    if len(turns) >= len(PRIZES):
        raise SeenoError("coach.round_is_over", turns=len(PRIZES))
    state = _table("geier", players, rules)
    for number, turn in enumerate(turns, 1):
        if len(turn) != players + 1:
            raise SeenoError("coach.turn_shape", turn=number, players=players)
    state = state.deal({"prizes": [*(turn[0] for turn in turns), prize]})
    for number, (_, *cards) in enumerate(turns, 1):
        try:
            state, _ = state.play(dict(enumerate(cards)))
        except SeenoError as error:
            turn_name = Message("game.turn", n=number)
            raise SeenoError("coach.in_turn", turn=turn_name, cause=error.message) from None
    view = state.view(0)
    if pot and sorted(pot) != sorted(view["pot"]):
        if not turns and prize in pot:
            raise SeenoError("coach.carry_first")
        found, given = ([signed(card) for card in cards] for cards in (view["pot"], pot))
        raise SeenoError("coach.other_pot", found=found, given=given)
    return view


def _table(game: str, players: int, rules: Mapping[str, Any] | None) -> State:
    make_rules(game, rules).check_player_count(players)
    return new_game(game, [chr(ord("A") + seat) for seat in range(players)], rules)
