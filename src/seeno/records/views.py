"""A view that came from another program, checked before a bot relies on it."""

from typing import cast

from seeno.errors import RecordError
from seeno.records import fields
from seeno.rules import Json, State, View, new_game
from seeno.rules.geier import check_prizes
from seeno.rules.nimmt import ROW_COUNT, NimmtState, check_cards
from seeno.text.typed import quote

_ASKS = {"nimmt": (None, "card", "row", "draft"), "geier": (None, "card")}
_LARGEST_COUNT = 1_000_000


def read_view(value: object) -> View:
    """Check each key's shape and range. What only tells of the past may be left out."""
    given = {key: v for key, v in fields.mapping(value, "view").items() if v is not None}
    players = fields.names(fields.required(given, "players"))
    options = fields.mapping(given.get("rules", {}), "rules")
    state = new_game(fields.required(given, "game"), players, options)
    state.check_seat(fields.required(given, "seat"))
    # A seat's view before the deal holds every key with its empty value.
    view: Json = {**state.view(given["seat"]), **given}
    if view["ask"] not in _ASKS[state.game]:
        raise _impossible("ask", view["ask"])
    if view["ask"] is not None and not view["legal"]:
        raise RecordError("record.missing", field="legal")
    for field in ("step", "round"):
        _within([fields.integer(view[field], field)], field, range(_LARGEST_COUNT))
    scores = fields.by_seat(view["scores"], "scores", len(players))
    _within(scores, "scores", range(-_LARGEST_COUNT, _LARGEST_COUNT))
    if view["ask"] == "card":
        view["hand"] = view["hand"] or view["legal"]
    if view["last_round"] is not None:
        _check_turns(fields.mapping(view["last_round"], "last_round").get("turns", []), state)
    _check_turns(view["turns"], state)
    hand = _within(view["hand"], "hand", state.deck)
    check_cards(hand, state.deck)
    if len(hand) + len(view["turns"]) > state.turns_per_round:
        raise RecordError("record.hand_too_big", n=len(hand), turns=len(view["turns"]))
    _within(view["legal"], "legal", range(ROW_COUNT) if view["ask"] == "row" else state.deck)
    if view["ask"] == "card" and not set(view["legal"]) <= set(hand):
        raise _impossible("legal", min(set(view["legal"]) - set(hand)))
    if isinstance(state, NimmtState):
        _check_nimmt(view, state)
    else:
        _check_geier(view)
    return cast(View, view)


def _check_nimmt(view: Json, state: NimmtState) -> None:
    count = len(state.players)
    rows = [fields.integers(row, "rows") for row in fields.sequence(view["rows"], "rows")]
    if view["ask"] in ("card", "row"):
        marker = view.get("marker")
        state.rules.rows(rows, None if marker is None else fields.integer(marker, "marker")).check()
    check_cards([*view["hand"], *(card for row in rows for card in row)], state.deck)
    _within(view["start"], "start", state.deck)
    if view["ask"] == "row" or view["revealed"] is not None:
        revealed = fields.by_seat(fields.required(view, "revealed"), "revealed", count)
        check_cards(fields.integers(revealed, "revealed"), state.deck)
    if state.open_hands:
        _within(view["draft"], "draft", state.deck)
        for hand in fields.by_seat(view["hands"], "hands", count):
            _within(hand, "hands", state.deck)
    elif view["ask"] == "draft":
        raise RecordError("record.draft_not_on")


def _check_geier(view: Json) -> None:
    pot = fields.integers(view["pot"], "pot")
    if view["ask"] is not None and not pot:
        raise RecordError("record.missing", field="pot")
    check_prizes(pot)
    fields.integers(
        fields.by_seat(view["best_prizes"], "best_prizes", len(view["players"])), "best_prizes"
    )


def _check_turns(value: object, state: State) -> None:
    turns = [fields.mapping(turn, "turns") for turn in fields.sequence(value, "turns")]
    if len(turns) > state.turns_per_round:
        raise RecordError("record.round_over", turns=state.turns_per_round)
    for turn in turns:
        cards = fields.by_seat(fields.required(turn, "cards"), "cards", len(state.players))
        _within(cards, "cards", state.deck)
        _within(turn.get("take", []), "take", range(ROW_COUNT))
    if state.game == "geier":
        check_prizes(fields.integer(fields.required(turn, "prize"), "prize") for turn in turns)


def _within(value: object, field: str, span: range) -> list[int]:
    numbers = fields.integers(value, field)
    for number in numbers:
        if number not in span:
            raise _impossible(field, number)
    return numbers


def _impossible(field: str, value: object) -> RecordError:
    return RecordError("record.impossible", field=field, value=quote(value))
