"""A sheet as a record, checked by replay like any other."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from seeno.errors import IllegalMoveError, RecordError, SeenoError
from seeno.records.narration import round_name
from seeno.records.replay import PlacedError, Replay, replay
from seeno.records.sheets.cells import Cell
from seeno.records.sheets.checking import misjudged
from seeno.records.sheets.layout import Layout, find_layout
from seeno.records.sheets.opinions import read_notes
from seeno.records.sheets.rounds import Line, SheetRound, Sorter
from seeno.records.writing import FORMAT, VERSION
from seeno.rules import GAMES, Json, State, new_game
from seeno.rules.geier import CHECKLIST, GeierRules, check_prizes, settle_pot
from seeno.rules.names import parse_options
from seeno.rules.options import checked
from seeno.text import Message
from seeno.text.typed import fold, quote

MOST_FINDINGS = 1000


def import_sheet(
    data: bytes, game: str | None, rules: Mapping[str, Any], most_rounds: int
) -> tuple[Replay, tuple[Message, ...]]:
    layout = find_layout(data, game)
    options = {**_options(layout), **rules}
    state = _new_game(layout, options)
    sheet = Sorter(layout, state.turns_per_round)
    if not sheet.rounds and not layout.has("rules"):
        raise layout.header[0].error(Message("sheet.no_turns"))
    if layout.game == "geier":
        options.setdefault("rounds", min(max(len(sheet.rounds), 1), most_rounds))
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": layout.game,
        "rules": options,
        "confirmed": _confirmed(layout),
        "players": layout.players,
        "rounds": [_round(layout, played, state) for played in sheet.rounds],
    }
    try:
        played = replay(record, most_rounds=most_rounds)
    except PlacedError as error:
        raise _in_cell(error, layout, sheet.rounds[error.round]) from None
    findings = [*layout.findings, *misjudged(sheet, played)]
    if len(findings) > MOST_FINDINGS:
        findings[MOST_FINDINGS:] = [Message("sheet.more", n=len(findings) - MOST_FINDINGS)]
    return played, tuple(findings)


def _column(layout: Layout, kind: str) -> list[Cell]:
    return [cell for line in layout.lines if (cell := layout.get(line, kind)) and not cell.is_void]


def _words(cell: Cell) -> list[str]:
    text = " ".join(fold(cell.text).split()).replace(" =", "=").replace("= ", "=")
    return re.findall(r"[^\s,;、]+", text)


def _options(layout: Layout) -> Json:
    options: Json = {"draft": True, "deck": "tactics"} if _column(layout, "draft") else {}
    for cell in _column(layout, "rules"):
        try:
            options.update(checked(GAMES[layout.game].OPTIONS, parse_options(_words(cell))))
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
        return new_game(layout.game, layout.players, options)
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
    turns: list[Json] = [{"cards": _by_seat(layout, line)} for line in played.turns]
    for line, turn in zip(played.turns, turns, strict=True):
        turn["take"] = [row - 1 for cell in layout.all(line, "take") for row in cell.numbers()]
        turn["notes"] = read_notes(layout, line)
    entry = {"turns": turns}
    if isinstance(state.rules, GeierRules):
        prizes = _prizes(layout, played.turns, [turn["cards"] for turn in turns], state.rules)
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


def _prizes(
    layout: Layout, lines: Sequence[Line], cards: Sequence[list[int]], rules: GeierRules
) -> list[int]:
    """A lone "pot" column may hold each new card or the pot's sum. The deck tells which."""
    cells = [_prize_cell(layout, line) for line in lines]
    for cell in cells:
        if cell.is_blank:
            raise cell.error(Message("sheet.no_prize"))
    written = [cell.required_number() for cell in cells]
    if layout.has("prize") or rules.no_taker != "carry":
        return written
    new_cards, carried = [], 0
    for total, numbers in zip(written, cards, strict=True):
        new_cards.append(total - carried)
        carried = total if settle_pot([total], numbers, rules).taker is None else 0
    if new_cards == written or not _are_prizes(new_cards):
        return written
    cell = next(c for c, a, b in zip(cells, written, new_cards, strict=True) if a != b)
    as_cards = _are_prizes(written)
    layout.findings.append(
        cell.about(Message("sheet.pot_as_card" if as_cards else "sheet.pot_as_sum"))
    )
    return written if as_cards else new_cards


def _prize_cell(layout: Layout, line: Line) -> Cell:
    return (layout.all(line, "prize") or layout.all(line, "pot"))[0]


def _are_prizes(cards: Sequence[int]) -> bool:
    try:
        check_prizes(cards)
    except IllegalMoveError:
        return False
    return True


def _in_cell(error: PlacedError, layout: Layout, played: SheetRound) -> RecordError:
    line = played.first if error.turn is None else played.turns[error.turn]
    if error.field == "prize":
        cell = _prize_cell(layout, line)
    else:
        cell = [*layout.all(line, error.field or ""), layout.cards(line)[error.seat or 0]][0]
    cause = error.cause
    if cause.key == "rules.game_over":
        cause = Message("sheet.after_the_end")
    elif cause == Message("record.missing", field="start"):
        cause = Message("sheet.no_start")
    where: dict[str, Any] = {"cell": cell.name, "round": round_name(layout.game, error.round)}
    if error.turn is None:
        return RecordError("sheet.in_round", cause=cause, **where)
    return RecordError("sheet.in_turn", turn=error.turn + 1, cause=cause, **where)
