"""A sheet as a record, checked by replay like any other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from seeno.errors import RecordError, SeenoError
from seeno.records.narration import round_name
from seeno.records.replay import PlacedError, Replay, replay
from seeno.records.sheets.attendance import empty_seats, place_starting_scores
from seeno.records.sheets.cells import Cell
from seeno.records.sheets.checking import is_difference, misjudged
from seeno.records.sheets.columns import settle_columns
from seeno.records.sheets.counting import count_rounds
from seeno.records.sheets.layout import Layout, find_layout
from seeno.records.sheets.opinions import read_notes
from seeno.records.sheets.options import (
    confirmed_lines,
    open_variants,
    with_needs,
    written_options,
)
from seeno.records.sheets.prizes import prize_cell, read_prizes, round_by_takers
from seeno.records.sheets.rounds import Line, SheetRound, Sorter, TotalsSorter
from seeno.records.sheets.understanding import SheetError, Understanding
from seeno.records.writing import FORMAT, version_for
from seeno.rules import GAMES, GameId, Json, Options, State, new_game
from seeno.rules.geier import GeierRules, settle_pot
from seeno.text import Message
from seeno.text.typed import quote

MOST_FINDINGS = 1000
# Each variant that is tried reads the whole sheet again.
_MOST_LINES_TRIED = 500
_MISSING = {"start": "sheet.no_start", "draft": "sheet.no_draft"}


def import_sheet(
    data: bytes, told: Understanding, rules: Mapping[str, Any], most_rounds: int
) -> tuple[Replay, tuple[Message, ...], Understanding]:
    """Once a header is found, any refusal is a ``SheetError``."""
    layout = find_layout(data, told.direction)
    try:
        settle_columns(layout, told)
        options = with_needs({**written_options(layout), **rules})
        if layout.by_totals:
            played = _by_totals(layout, options, most_rounds, told.can_answer)
        else:
            played = _by_turns_or_ask(layout, options, most_rounds)
    except RecordError as error:
        refusal = error if isinstance(error, SheetError) else SheetError.of(error.message)
        refusal.understood = layout.understood()
        raise refusal from None
    findings = layout.findings
    if len(findings) > MOST_FINDINGS:
        findings[MOST_FINDINGS:] = [Message("sheet.more", n=len(findings) - MOST_FINDINGS)]
    return played, tuple(findings), layout.understood()


def _by_totals(layout: Layout, options: Options, most_rounds: int, can_answer: bool) -> Replay:
    if len(layout.players) < 2:
        _new_game(layout, {})
    sheet = TotalsSorter(layout)
    if not sheet.rounds:
        raise layout.header[0].error(Message("sheet.no_turns"))
    if len(sheet.rounds) > most_rounds:
        raise RecordError("record.too_many_rounds", n=len(sheet.rounds), most=most_rounds)
    count = count_rounds(sheet, options, can_answer)
    state = _new_game(layout, options, empty_seats(count.rounds[0]))
    rounds = [
        _with_starts({"scores": scores}, starts, state)
        for scores, starts in zip(count.rounds, count.starts, strict=True)
    ]
    return _replay(sheet, state, options, rounds, most_rounds)


def _by_turns(layout: Layout, options: Options, most_rounds: int) -> Replay:
    # More people may take part than the table seats at once.
    marked = (_marked_absent(layout, line) for line in layout.lines)
    state = _new_game(layout, options, next(filter(None, marked), []))
    sheet = Sorter(layout, state.turns_per_round)
    if not sheet.rounds and not layout.has("rules"):
        raise layout.header[0].error(Message("sheet.no_turns"))
    rounds = [_round(layout, played, state) for played in sheet.rounds]
    place_starting_scores(sheet, [empty_seats(entry.get("scores", ())) for entry in rounds])
    for entry, played in zip(rounds, sheet.rounds, strict=True):
        starts = {seat: _score(cell, state) for seat, cell in played.starts.items()}
        _with_starts(entry, starts, state)
    return _replay(sheet, state, options, rounds, most_rounds)


def _marked_absent(layout: Layout, line: Line) -> list[int]:
    return [seat for seat, cell in enumerate(layout.cards(line)) if cell.says_absent]


def _with_starts(entry: Json, starts: Mapping[int, int], state: State) -> Json:
    if starts:
        entry["starting_scores"] = [starts.get(seat) for seat in state.seats]
    return entry


def _score(cell: Cell, state: State) -> int:
    """Bullheads are minus points, so people write them with either sign."""
    return abs(cell.required_number()) if state.fewest_wins else cell.required_number()


def _by_turns_or_ask(layout: Layout, options: Options, most_rounds: int) -> Replay:
    """A variant is never assumed. But where only a variant fits the sheet, that is said."""
    try:
        played = _by_turns(layout, options, most_rounds)
    except RecordError as error:
        fitting = _fitting_variants(layout, options, most_rounds, may_differ=True)
        if not (fitting and (cause := error.message.params.get("cause"))):
            raise
        fits = Message("sheet.fits_variant", cause=cause, variants=_in_words(fitting))
        asked = Message(error.message.key, **{**error.message.params, "cause": fits})
        raise SheetError.asking(asked, "rule", map(" ".join, fitting)) from None
    if any(map(is_difference, layout.findings)) and (
        fitting := _fitting_variants(layout, options, most_rounds, may_differ=False)
    ):
        layout.findings.insert(0, Message("sheet.agrees_with_variant", variants=_in_words(fitting)))
    return played


def _fitting_variants(
    layout: Layout, options: Options, most_rounds: int, *, may_differ: bool
) -> list[tuple[str, ...]]:
    """The fewest variants under which the sheet reads, and with the fewest differences."""
    if layout.game is None or len(layout.lines) > _MOST_LINES_TRIED:
        return []
    fits = {}
    for names in open_variants(GAMES[layout.game], options):
        trial = replace(layout, findings=[])
        try:
            _by_turns(trial, with_needs(options | dict.fromkeys(names, True)), most_rounds)
        except RecordError:
            continue
        differences = sum(map(is_difference, trial.findings))
        if may_differ or not differences:
            fits[names] = (differences, len(names))
    return [names for names, fit in fits.items() if fit == min(fits.values())]


def _in_words(fitting: list[tuple[str, ...]]) -> list[Message]:
    named = ([Message(f"options.{name}") for name in names] for names in fitting)
    return [Message("sheet.variant", names=names) for names in named]


def _replay(
    sheet: Sorter, state: State, options: Options, rounds: list[Json], most_rounds: int
) -> Replay:
    layout = sheet.layout
    if "end_score" not in state.rules.OPTIONS:
        options = {"rounds": min(max(len(rounds), 1), most_rounds), **options}
    record: Json = {
        "format": FORMAT,
        "version": version_for(rounds),
        "game": state.game,
        "rules": options,
        "confirmed": confirmed_lines(layout),
        "players": layout.players,
        "rounds": rounds,
    }
    for cell in layout.filled("best_prizes"):
        record["best_prizes"] = [Cell(part, 0, 0).number for part in cell.parts]
    try:
        played = replay(record, most_rounds=most_rounds)
    except PlacedError as error:
        raise _in_cell(error, sheet, state.game) from None
    layout.findings += misjudged(sheet, played)
    return played


def _new_game(layout: Layout, options: Options, absent: Sequence[int] = ()) -> State:
    try:
        return new_game(layout.game or next(iter(GAMES)), layout.players, options, absent)
    except SeenoError as error:
        if error.code != "player_count":
            raise RecordError(error.message.key, **error.message.params) from None
        names = [quote(name) for name in layout.players[:12]] or Message("game.nobody")
        cause = Message("sheet.players_found", cause=error.message, names=names)
        raise (layout.cards(layout.header) or layout.header)[-1].error(cause) from None


def _round(layout: Layout, played: SheetRound, state: State) -> Json:
    first = played.first
    if played.totals_only:
        for name, cell in zip(layout.players, layout.cards(first), strict=True):
            if cell.is_blank:
                raise cell.error(Message("sheet.no_score", name=name))
        scores = [None if cell.says_absent else _score(cell, state) for cell in layout.cards(first)]
        entry: Json = {"scores": scores}
        piles = [layout.get(first, "taken", seat) for seat in state.seats]
        if any(piles):
            entry["taken"] = [cell.numbers() if cell else [] for cell in piles]
        return entry
    cards = [cell for line in played.turns for cell in layout.cards(line)]
    is_by_takers = layout.has("taker") and cards and all(cell.is_void for cell in cards)
    if isinstance(state.rules, GeierRules) and is_by_takers:
        played.totals_only = True
        return round_by_takers(layout, played.turns, state.rules)
    for own in zip(*map(layout.cards, played.turns), strict=True):
        is_whole = len(own) == state.turns_per_round
        if own[0].says_absent or (is_whole and all(cell.is_void for cell in own)):
            raise own[0].error(Message("sheet.turns_need_everyone"))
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


def _in_cell(error: PlacedError, sheet: Sorter, game: GameId) -> RecordError:
    layout, played = sheet.layout, sheet.rounds[error.round]
    line = played.first if error.turn is None else played.turns[error.turn]
    if error.field == "prize":
        cell = prize_cell(layout, line)
    elif error.field == "starting_scores":
        cell = played.starts[error.seat or 0]
    else:
        cell = [*layout.all(line, error.field or ""), layout.cards(line)[error.seat or 0]][0]
    cause = error.cause
    if cause.key == "rules.game_over":
        cause = Message("sheet.after_the_end")
    elif cause.key == "rules.negative_bullheads" and layout.by_totals:
        cause = Message("sheet.goes_back", name=cause.params["name"])
    elif cause.key == "record.missing" and error.field in _MISSING:
        cause = Message(_MISSING[error.field])
    where: dict[str, Any] = {
        "cell": cell.name,
        "round": round_name(game, error.round),
    }
    if error.turn is None:
        return RecordError("sheet.in_round", cause=cause, **where)
    return RecordError("sheet.in_turn", turn=error.turn + 1, cause=cause, **where)
