"""A sheet of totals: which game it is, how its numbers are counted, and so each round's scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from seeno.errors import RecordError, SeenoError
from seeno.records.sheets.cells import key
from seeno.records.sheets.games import GAME_COLUMNS
from seeno.records.sheets.rounds import TotalsSorter
from seeno.records.sheets.understanding import Counting, SheetError
from seeno.rules import GAMES, GameId, Json, new_game
from seeno.rules.geier import PRIZES
from seeno.rules.nimmt import NimmtRules
from seeno.text import Message

Rows: TypeAlias = list[list[int]]

_COUNTINGS: tuple[Counting, ...] = ("rounds", "running", "countdown")
# Twice what a player takes in a usual round. A whole table that averages more is hard to believe.
_MANY_BULLHEADS = 25
# A round of 6 nimmt! may add up to the prizes by chance, but hardly this many.
_WHOLE_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Count:
    """One way to count the sheet, and the scores of each round that it gives."""

    counting: Counting
    rounds: Rows
    is_possible: bool

    def totals(self, rounds: int | None = None) -> list[int]:
        return [sum(scores) for scores in zip(*self.rounds[:rounds], strict=True)]

    @property
    def is_usual(self) -> bool:
        return all(sum(scores) <= _MANY_BULLHEADS * len(scores) for scores in self.rounds)


def count_rounds(sheet: TotalsSorter, options: Json, can_answer: bool) -> Rows:
    """Settle the layout's game and counting, or ask. ``options`` learn where a countdown ends."""
    layout = sheet.layout
    written = _written(sheet)
    # A script that names the game expects each round's points, and cannot answer a question.
    is_script = bool(layout.game) and not can_answer
    layout.game = layout.game or _guess_game(sheet, written, options)
    counts = _counts(sheet, layout.game, written, options)
    if not counts:
        raise RecordError("sheet.no_countdown")
    count, *others = counts if layout.counting else _likely(sheet, counts, layout.game)
    if others and not (is_script and count.counting == "rounds" and count.is_usual):
        raise _question(layout.players, [count, *others])
    layout.counting = count.counting
    if count.counting == "countdown":
        sheet.start = _start(sheet, options)
        options.setdefault("end_score", sheet.start)
    said = Message(f"sheet.counted_{count.counting}", start=sheet.start or 0)
    game = Message(f"game.{layout.game}")
    layout.findings.append(Message("sheet.by_totals", game=game, counted=said))
    if others:
        ways = _ways(layout.players, others)
        layout.findings.append(Message("sheet.counting_in_doubt", ways=ways))
    return count.rounds


def _written(sheet: TotalsSorter) -> Rows:
    layout = sheet.layout
    rows = [layout.cards(played.first) for played in sheet.rounds]
    for name, cells in zip(layout.players, zip(*rows, strict=True), strict=True):
        if missing := [cell for cell in cells if cell.is_void]:
            is_late = missing == list(cells[: len(missing)]) and len(missing) < len(cells)
            cause = "sheet.joined_late" if is_late else "sheet.no_score"
            raise missing[0].error(Message(cause, name=name, n=len(missing) + 1))
    return [[cell.required_number() for cell in row] for row in rows]


def _start(sheet: TotalsSorter, options: Json) -> int:
    end_score = options.get("end_score")
    return sheet.start or (end_score if isinstance(end_score, int) else NimmtRules().end_score)


def _counts(sheet: TotalsSorter, game: str, written: Rows, options: Json) -> list[Count]:
    told, ends_at_a_score = sheet.layout.counting, "end_score" in GAMES[game].OPTIONS
    counts = []
    for counting in (told,) if told else _COUNTINGS:
        rules = dict(options)
        # Bullheads are minus points, so people write them with either sign.
        rows = [list(map(abs, row)) for row in written] if GAMES[game].fewest_wins else written
        if counting == "countdown":
            if not ends_at_a_score:
                continue
            start = _start(sheet, options)
            rules.setdefault("end_score", start)
            rows = [[start - left for left in row] for row in written]
        if counting != "rounds":
            pairs = pairwise([[0] * len(rows[0]), *rows])
            rows = [[b - a for a, b in zip(*pair, strict=True)] for pair in pairs]
        if not ends_at_a_score:
            rules.setdefault("rounds", len(rows))
        counts.append(Count(counting, rows, _is_possible(game, sheet.layout.players, rules, rows)))
    return counts


def _is_possible(game: str, players: Sequence[str], rules: Json, rounds: Rows) -> bool:
    try:
        state = new_game(game, players, rules)
        for scores in rounds:
            state, _ = state.tally(scores)
    except SeenoError:
        return False
    return True


def _guess_game(sheet: TotalsSorter, written: Rows, options: Json) -> GameId:
    """A Geier round hands out all its prizes, unless its last pot goes to nobody."""
    title = key(sheet.layout.title[:1000])
    named = [game for game, columns in GAME_COLUMNS.items() if re.search(columns.named, title)]
    fitting = [rules.game for rules in GAMES.values() if options.keys() <= rules.OPTIONS.keys()]
    for games in (fitting, named):
        if len(games) == 1:
            return games[0]
    if sheet.start or sheet.layout.counting == "countdown":
        return "nimmt"
    geier = [count for count in _counts(sheet, "geier", written, options) if count.is_possible]
    whole = max(map(_whole_rounds, geier), default=0)
    has_both_signs = any(min(row) < 0 < max(row) for row in written)
    if 2 * whole > len(written) and (has_both_signs or whole >= _WHOLE_ROUNDS):
        return "geier"
    if not geier:
        # With a typing error in it, a sheet of Geier would still show its whole rounds.
        whole = sum(sum(row) == sum(PRIZES) for row in written)
        return "geier" if has_both_signs and 2 * whole >= len(written) else "nimmt"
    is_near = any(all(sum(PRIZES) - sum(s) in (0, *PRIZES) for s in c.rounds) for c in geier)
    if 3 * whole <= len(written) and not (has_both_signs or is_near):
        return "nimmt"
    raise SheetError.asking(Message("sheet.ask_game"), "game", GAMES)


def _whole_rounds(count: Count) -> int:
    return sum(sum(scores) == sum(PRIZES) for scores in count.rounds)


def _likely(sheet: TotalsSorter, counts: list[Count], game: GameId) -> list[Count]:
    """The ways that the evidence leaves. The plain way comes first, and stands in for none."""
    plain, has_prizes = counts[0], "prize" in GAME_COLUMNS[game].own
    if has_prizes:
        best = max((_whole_rounds(count) for count in counts if count.is_possible), default=0)
        counts = [count for count in counts if _whole_rounds(count) == best]
    possible = [count for count in counts if count.is_possible]
    # A single round is its own running total.
    possible = [count for count in possible if count is plain or count.rounds != plain.rounds]
    agreeing = [count for count in possible if _agrees(sheet, count)]
    if len(agreeing) == 1:
        return agreeing
    left = [c for c in agreeing or possible if c is plain or c.is_usual or has_prizes] or [plain]
    if sheet.start and (down := [count for count in left if count.counting == "countdown"]):
        return down
    return left[:1] if ("total", 0) in sheet.layout.places else left


def _agrees(sheet: TotalsSorter, count: Count) -> bool:
    """Whether the sheet has rows of totals, and all are right when counted so."""
    verdicts = []
    for totals in sheet.totals:
        said = [cell.number for cell in sheet.layout.cards(totals.line)]
        if None not in said and not totals.sign:
            right = count.totals(totals.rounds or None)
            own = [
                cell.number for cell in sheet.layout.cards(sheet.rounds[totals.rounds - 1].first)
            ]
            is_left = count.counting == "countdown" and said == own
            verdicts.append(is_left or [abs(n or 0) for n in said] == list(map(abs, right)))
    return bool(verdicts) and all(verdicts)


def _ways(players: Sequence[str], counts: Sequence[Count]) -> list[Message]:
    return [
        Message(
            "sheet.would_give",
            way=Message(f"sheet.counting_{count.counting}"),
            totals=[
                Message("sheet.has", name=name, score=score)
                for name, score in zip(players, count.totals(), strict=True)
            ],
        )
        for count in counts
    ]


def _question(players: Sequence[str], counts: Sequence[Count]) -> SheetError:
    answers: dict[str, list[int] | None] = {count.counting: count.totals() for count in counts}
    which = Message("sheet.which_counting", ways=_ways(players, counts))
    return SheetError.of(which, {"part": "counting", "answers": answers, "place": None})
