"""A sheet as a record, checked by replay like any other."""

import re
from collections.abc import Mapping
from typing import Any

from seeno.errors import RecordError, SeenoError
from seeno.records.narration import round_name
from seeno.records.replay import PlacedError, Replay, replay
from seeno.records.sheets.cells import Cell
from seeno.records.sheets.checking import misjudged
from seeno.records.sheets.columns import settle_columns
from seeno.records.sheets.counting import count_rounds
from seeno.records.sheets.layout import Layout, find_layout
from seeno.records.sheets.opinions import read_notes
from seeno.records.sheets.prizes import prize_cell, read_prizes, round_by_takers
from seeno.records.sheets.rounds import Line, SheetRound, Sorter, TotalsSorter
from seeno.records.sheets.understanding import SheetError, Understanding
from seeno.records.writing import FORMAT, VERSION
from seeno.rules import GAMES, Json, State, new_game
from seeno.rules.geier import CHECKLIST, GeierRules, settle_pot
from seeno.rules.names import parse_options
from seeno.text import Message
from seeno.text.typed import fold, quote

MOST_FINDINGS = 1000


def import_sheet(
    data: bytes, told: Understanding, rules: Mapping[str, Any], most_rounds: int
) -> tuple[Replay, tuple[Message, ...], Understanding]:
    """Once a header is found, any refusal is a ``SheetError``."""
    layout = find_layout(data, told.direction)
    try:
        settle_columns(layout, told)
        played = _play(layout, {**_options(layout), **rules}, most_rounds)
    except RecordError as error:
        refusal = error if isinstance(error, SheetError) else SheetError.of(error.message)
        refusal.understood = layout.understood()
        raise refusal from None
    findings = layout.findings
    if len(findings) > MOST_FINDINGS:
        findings[MOST_FINDINGS:] = [Message("sheet.more", n=len(findings) - MOST_FINDINGS)]
    return played, tuple(findings), layout.understood()


def _play(layout: Layout, options: Json, most_rounds: int) -> Replay:
    sheet, rounds = (
        _by_totals(layout, options, most_rounds) if layout.by_totals else _by_turns(layout, options)
    )
    if layout.game == "geier":
        options.setdefault("rounds", min(max(len(rounds), 1), most_rounds))
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": layout.game,
        "rules": options,
        "confirmed": _confirmed(layout),
        "players": layout.players,
        "rounds": rounds,
    }
    for cell in _column(layout, "best_prizes"):
        record["best_prizes"] = [Cell(part, 0, 0).number for part in cell.parts]
    try:
        played = replay(record, most_rounds=most_rounds)
    except PlacedError as error:
        raise _in_cell(error, layout, sheet.rounds[error.round]) from None
    layout.findings += misjudged(sheet, played)
    return played


def _by_totals(layout: Layout, options: Json, most_rounds: int) -> tuple[Sorter, list[Json]]:
    if len(layout.players) < 2:
        _new_game(layout, {})
    sheet = TotalsSorter(layout)
    if not sheet.rounds:
        raise layout.header[0].error(Message("sheet.no_turns"))
    if len(sheet.rounds) > most_rounds:
        raise RecordError("record.too_many_rounds", n=len(sheet.rounds), most=most_rounds)
    rounds = count_rounds(sheet, options)
    _new_game(layout, options)
    return sheet, [{"scores": scores} for scores in rounds]


def _by_turns(layout: Layout, options: Json) -> tuple[Sorter, list[Json]]:
    state = _new_game(layout, options)
    sheet = Sorter(layout, state.turns_per_round)
    if not sheet.rounds and not layout.has("rules"):
        raise layout.header[0].error(Message("sheet.no_turns"))
    return sheet, [_round(layout, played, state) for played in sheet.rounds]


def _column(layout: Layout, kind: str) -> list[Cell]:
    return [cell for line in layout.lines if (cell := layout.get(line, kind)) and not cell.is_void]


def _words(cell: Cell) -> list[str]:
    text = " ".join(fold(cell.text).split()).replace(" =", "=").replace("= ", "=")
    return re.findall(r"[^\s,;、]+", text)


def _options(layout: Layout) -> Json:
    options: Json = {"draft": True, "deck": "tactics"} if _column(layout, "draft") else {}
    for cell in _column(layout, "rules"):
        try:
            given = parse_options(_words(cell))
            options.update(GAMES[layout.game].checked(given) if layout.game else given)
        except SeenoError as error:
            raise cell.error(error.message) from None
    return options


def _confirmed(layout: Layout) -> list[str]:
    confirmed = []
    for cell in _column(layout, "confirmed"):
        for rule in _words(cell):
            if rule not in CHECKLIST:
                known = ", ".join(CHECKLIST)
                raise cell.error(Message("record.bad_confirmed", value=quote(rule), known=known))
            confirmed.append(rule)
    return confirmed


def _new_game(layout: Layout, options: Json) -> State:
    try:
        return new_game(layout.game or "nimmt", layout.players, options)
    except SeenoError as error:
        if error.code != "player_count":
            raise RecordError(error.message.key, **error.message.params) from None
        names = [quote(name) for name in layout.players[:12]] or Message("game.nobody")
        cause = Message("sheet.players_found", cause=error.message, names=names)
        raise (layout.cards(layout.header) or layout.header)[-1].error(cause) from None


def _round(layout: Layout, played: SheetRound, state: State) -> Json:
    first = played.first
    if played.totals_only:
        scores = _by_seat(layout, first)
        # Bullheads are minus points, so people write them with either sign.
        entry: Json = {"scores": list(map(abs, scores)) if state.fewest_wins else scores}
        piles = [layout.get(first, "taken", seat) for seat in state.seats]
        if any(piles):
            entry["taken"] = [cell.numbers() if cell else [] for cell in piles]
        return entry
    cards = [cell for line in played.turns for cell in layout.cards(line)]
    is_by_takers = layout.has("taker") and cards and all(cell.is_void for cell in cards)
    if isinstance(state.rules, GeierRules) and is_by_takers:
        played.totals_only = True
        return round_by_takers(layout, played.turns, state.rules)
    turns: list[Json] = [{"cards": _by_seat(layout, line)} for line in played.turns]
    for line, turn in zip(played.turns, turns, strict=True):
        turn["take"] = [row - 1 for cell in layout.all(line, "take") for row in cell.numbers()]
        turn["notes"] = read_notes(layout, line)
    entry = {"turns": turns}
    if isinstance(state.rules, GeierRules):
        taken = [settle_pot([1], turn["cards"], state.rules).taker is not None for turn in turns]
        prizes = read_prizes(layout, played.turns, taken, state.rules)
        for turn, prize in zip(turns, prizes, strict=True):
            turn["prize"] = prize
        return entry
    for kind in ("start", "draft"):
        entry[kind] = [card for cell in layout.all(first, kind) for card in cell.numbers()] or None
    hands = [layout.get(first, "hand", seat) for seat in state.seats]
    entry["hands"] = [cell.numbers() or None if cell else None for cell in hands]
    return entry


def _by_seat(layout: Layout, line: Line) -> list[int]:
    for name, cell in zip(layout.players, layout.cards(line), strict=True):
        if cell.is_blank:
            raise cell.error(Message("sheet.no_card", name=name))
    return [cell.required_number() for cell in layout.cards(line)]


def _in_cell(error: PlacedError, layout: Layout, played: SheetRound) -> RecordError:
    line = played.first if error.turn is None else played.turns[error.turn]
    if error.field == "prize":
        cell = prize_cell(layout, line)
    else:
        cell = [*layout.all(line, error.field or ""), layout.cards(line)[error.seat or 0]][0]
    cause = error.cause
    if cause.key == "rules.game_over":
        cause = Message("sheet.after_the_end")
    elif cause.key == "rules.negative_bullheads" and layout.by_totals:
        cause = Message("sheet.goes_back", name=cause.params["name"])
    elif cause == Message("record.missing", field="start"):
        cause = Message("sheet.no_start")
    where: dict[str, Any] = {
        "cell": cell.name,
        "round": round_name(layout.game or "nimmt", error.round),
    }
    if error.turn is None:
        return RecordError("sheet.in_round", cause=cause, **where)
    return RecordError("sheet.in_turn", turn=error.turn + 1, cause=cause, **where)
