"""A puzzle's position: what its player knows of one round, with that player in seat 0.

Of earlier rounds only the totals are kept, since a puzzle shows no more of them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from seeno.errors import SeenoError
from seeno.rules import GameId, Options, State, View, make_rules, new_game
from seeno.rules.events import Cards, Events
from seeno.rules.nimmt import ROW_COUNT, NimmtState, Rows, rows_in
from seeno.rules.state import Turn

Item = TypeVar("Item")
# A view does not say which rows were chosen earlier in an open turn. So many are searched for.
_MOST_EARLIER_CHOICES = 4


class PuzzlePosition(NamedTuple):
    """``totals`` are those before this round, and ``hands`` what the known seats still hold.

    ``now`` is the turn to decide: its prize, or the revealed cards that wait for a row.
    """

    game: GameId
    options: Options
    round: int
    totals: tuple[int, ...]
    start: Cards
    turns: tuple[Turn, ...]
    now: Turn
    hands: tuple[Cards, ...]


class Reached(NamedTuple):
    """A position's state, and what its last step did to the state ``before``."""

    state: State
    before: State
    events: Events


def position_in(view: View) -> PuzzlePosition | None:
    """None unless a card or a row is asked for, and the view's turns lead to its table."""
    if view["ask"] not in ("card", "row") or len(view["legal"]) < 2:
        return None
    with suppress(SeenoError):
        for position in _readings(view):
            with suppress(SeenoError):
                if _shows(reach(position).state, view):
                    return position
    return None


def reach(position: PuzzlePosition) -> Reached:
    """Play up to the position. The rules raise if it cannot come about."""
    names = [chr(ord("A") + seat) for seat in range(len(position.totals))]
    state = new_game(position.game, names, position.options)
    for past in range(count := position.round):
        shares = [total * (past + 1) // count - total * past // count for total in position.totals]
        state, _ = state.tally(shares)
    before = state = _dealt(state, position)
    events: Events = ()
    for turn in (*position.turns, position.now):
        if turn.cards:
            before = state
            state, events = state.play(dict(enumerate(turn.cards)))
        for row in turn.take:
            state, more = state.play(dict.fromkeys(state.actors[:1], row))
            events += more
    return Reached(state, before, events)


def _dealt(state: State, position: PuzzlePosition) -> State:
    turns = (*position.turns, position.now)
    if not isinstance(state, NimmtState):
        return state.deal({"prizes": [turn.prize for turn in turns]})
    hands = [
        [*held, *(turn.cards[seat] for turn in turns if turn.cards)]
        for seat, held in enumerate(position.hands)
    ]
    hidden = [None] * (len(state.players) - len(hands))
    state = state.deal({"start": position.start, "hands": [*hands, *hidden]})
    while state.ask == "draft":
        (seat,) = state.actors
        state, _ = state.play({seat: hands[seat].pop() if hands[seat] else 0})
    return state


def _readings(view: View) -> Iterator[PuzzlePosition]:
    """One for each way in which the open turn can have come so far."""
    players, game = len(view["players"]), view["game"]
    if any(len(turn["cards"]) != players for turn in view["turns"]):
        return
    options = make_rules(game, view["rules"]).changed()
    if game == "geier":
        # Its default depends on the edition.
        options["used_cards"] = view["rules"]["used_cards"]
        if view["round"] and options.get("final_tie") == "best_prize":
            return  # The earlier rounds' prizes would count, and a puzzle does not show them.
    turns = tuple(
        Turn(_own_first(view, turn["cards"]), tuple(turn.get("take", ())), turn.get("prize"))
        for turn in view["turns"]
    )
    known = _own_first(view, view["hands"]) if "hands" in view else (view["hand"],)
    hands = tuple(tuple(sorted(hand)) for hand in known) if game == "nimmt" else ()
    start, scores = tuple(view.get("start", ())), _own_first(view, view["scores"])
    now = Turn((), prize=view["pot"][-1] if game == "geier" else None)
    first = PuzzlePosition(game, options, view["round"], (0,) * players, start, turns, now, hands)
    for turn in _open_turns(view, first) if view["ask"] == "row" else [now]:
        made = reach(first._replace(now=turn)).state.scores
        totals = tuple(score - points for score, points in zip(scores, made, strict=True))
        yield first._replace(now=turn, totals=totals)


def _open_turns(view: View, position: PuzzlePosition) -> Iterator[Turn]:
    rows = type(rows_in(view)).start(position.start)
    for turn in position.turns:
        rows = rows.place(turn.cards, turn.take).rows
    return _choices_before_own(rows, Turn(_own_first(view, view.get("revealed") or ())))


def _choices_before_own(rows: Rows, turn: Turn) -> Iterator[Turn]:
    chooser = rows.place(turn.cards, turn.take).chooser
    if chooser == 0:
        yield turn
    elif chooser is not None and len(turn.take) < _MOST_EARLIER_CHOICES:
        for row in range(ROW_COUNT):
            yield from _choices_before_own(rows, replace(turn, take=(*turn.take, row)))


def _shows(state: State, view: View) -> bool:
    found = state.view(0)
    same = ("ask", "legal", "hand", "rows", "marker", "pot")
    return state.scores == _own_first(view, view["scores"]) and all(
        found.get(key) == view.get(key) for key in same
    )


def _own_first(view: View, by_seat: Sequence[Item]) -> tuple[Item, ...]:
    return (*by_seat[view["seat"] :], *by_seat[: view["seat"]])
