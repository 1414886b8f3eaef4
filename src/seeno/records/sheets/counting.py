"""A sheet of totals: which game it is, how its numbers are counted, and so each round's scores."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import sub

from seeno.errors import RecordError, SeenoError
from seeno.records.sheets.attendance import (
    Rows,
    assumptions,
    empty_seats,
    place_starting_scores,
    written_scores,
)
from seeno.records.sheets.cells import key
from seeno.records.sheets.games import GAME_COLUMNS
from seeno.records.sheets.rounds import TotalsSorter
from seeno.records.sheets.understanding import Counting, SheetError
from seeno.rules import GAMES, GameId, Json, new_game
from seeno.rules.geier import PRIZES
from seeno.rules.nimmt import NimmtRules
from seeno.text import Message

_COUNTINGS: tuple[Counting, ...] = ("rounds", "running", "countdown")
# Twice what a player takes in a usual round. A whole table that averages more is hard to believe.
_MANY_BULLHEADS = 25
# A round of 6 nimmt! may add up to the prizes by chance, but hardly this many.
_WHOLE_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Count:
    """One way to count the sheet, and what it gives for each round."""

    counting: Counting
    rounds: Rows
    starts: list[dict[int, int]]
    running: list[list[int]]
    is_possible: bool = False

    def totals(self, rounds: int | None = None) -> list[int]:
        return self.running[:rounds][-1]

    @property
    def is_usual(self) -> bool:
        return all(sum(scores) <= _MANY_BULLHEADS * len(scores) for scores in _played(self.rounds))


def count_rounds(sheet: TotalsSorter, options: Json, can_answer: bool) -> Count:
    """Settle the layout's game and counting, or ask. ``options`` learn where a countdown ends."""
    layout = sheet.layout
    written = written_scores(sheet)
    place_starting_scores(sheet, list(map(empty_seats, written)))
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
    layout.findings += assumptions(sheet, written)
    return count


def _played(rows: Rows) -> list[list[int]]:
    """Without the empty seats."""
    return [[score for score in row if score is not None] for row in rows]


def _start(sheet: TotalsSorter, options: Json) -> int:
    end_score = options.get("end_score")
    return sheet.start or (end_score if isinstance(end_score, int) else NimmtRules().end_score)


def _counts(sheet: TotalsSorter, game: str, written: Rows, options: Json) -> list[Count]:
    told, ends_at_a_score = sheet.layout.counting, "end_score" in GAMES[game].OPTIONS
    counts = []
    for counting in (told,) if told else _COUNTINGS:
        rules = dict(options)
        # Bullheads are minus points, so people write them with either sign.
        meant: Callable[[int], int] = abs if GAMES[game].fewest_wins else int
        if counting == "countdown":
            if not ends_at_a_score:
                continue
            start = _start(sheet, options)
            rules.setdefault("end_score", start)
            meant = partial(sub, start)
        if not ends_at_a_score:
            rules.setdefault("rounds", len(written))
        count = _count(sheet, counting, written, meant)
        is_possible = _is_possible(game, sheet.layout.players, rules, count)
        counts.append(replace(count, is_possible=is_possible))
    return counts


def _count(
    sheet: TotalsSorter, counting: Counting, written: Rows, meant: Callable[[int], int]
) -> Count:
    """``meant`` turns a number as it is written into bullheads or points."""
    count, totals = Count(counting, [], [], []), [0] * len(sheet.layout.players)
    for played, row in zip(sheet.rounds, written, strict=True):
        starts = {seat: meant(cell.required_number()) for seat, cell in played.starts.items()}
        before = [starts.get(seat, total) for seat, total in enumerate(totals)]
        scores = [
            None if number is None else meant(number) - (0 if counting == "rounds" else total)
            for number, total in zip(row, before, strict=True)
        ]
        totals = [total + (score or 0) for total, score in zip(before, scores, strict=True)]
        count.rounds.append(scores)
        count.starts.append(starts)
        count.running.append(totals)
    return count


def _is_possible(game: str, players: Sequence[str], rules: Json, count: Count) -> bool:
    try:
        state = new_game(game, players, rules, empty_seats(count.rounds[0]))
        for scores, starts in zip(count.rounds, count.starts, strict=True):
            state, _ = state.with_lineup(empty_seats(scores), starts).tally(scores)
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
    has_both_signs = any(min(row) < 0 < max(row) for row in _played(written) if row)
    if 2 * whole > len(written) and (has_both_signs or whole >= _WHOLE_ROUNDS):
        return "geier"
    if not geier:
        # With a typing error in it, a sheet of Geier would still show its whole rounds.
        whole = sum(sum(row) == sum(PRIZES) for row in _played(written))
        return "geier" if has_both_signs and 2 * whole >= len(written) else "nimmt"
    is_near = any(
        all(sum(PRIZES) - sum(s) in (0, *PRIZES) for s in _played(c.rounds)) for c in geier
    )
    if 3 * whole <= len(written) and not (has_both_signs or is_near):
        return "nimmt"
    raise SheetError.asking(Message("sheet.ask_game"), "game", GAMES)


def _whole_rounds(count: Count) -> int:
    return sum(sum(scores) == sum(PRIZES) for scores in _played(count.rounds))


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
            is_left = count.counting == "countdown" and all(
                last in (None, number) for number, last in zip(said, own, strict=True)
            )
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
