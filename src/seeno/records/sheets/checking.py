"""Where a sheet's own takers and totals differ from what the rules give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from seeno.records.narration import round_name, summary, unconfirmed_note
from seeno.records.replay import PlayedTurn, Replay
from seeno.records.sheets.cells import Cell, key
from seeno.records.sheets.headers import means
from seeno.records.sheets.layout import Layout
from seeno.records.sheets.rounds import Line, Sorter, Totals
from seeno.rules import State
from seeno.rules.events import LeftOut, PotRead, TookPot, TookRow
from seeno.rules.state import Round
from seeno.text import Message, Param, signed
from seeno.text.typed import quote

_BETWEEN_NAMES = (r"[,、，]", r"[,、，/／&＆・;+＋]|\band\b", r"[,、，/／&＆・;と\s]|\band\b")
_HONORIFIC = re.compile(r"(?<=.)(?:さん|くん|君|ちゃん|さま|様)$")


@dataclass(frozen=True, slots=True)
class TurnFacts:
    """What a turn came to, as a sheet's columns tell it. ``points`` go with ``takers``."""

    pot: int | None
    repeated: tuple[int, ...]
    left_out: tuple[int, ...]
    takers: tuple[int, ...]
    points: tuple[int, ...]


def facts(turn: PlayedTurn) -> TurnFacts:
    events = turn.events
    takings = [event for event in events if isinstance(event, TookPot | TookRow)]
    return TurnFacts(
        next((event.total for event in events if isinstance(event, PotRead)), None),
        tuple(sorted(event.number for event in events if isinstance(event, LeftOut))),
        tuple(sorted(s for event in events if isinstance(event, LeftOut) for s in event.seats)),
        tuple(event.seat for event in takings),
        tuple(e.total if isinstance(e, TookPot) else e.bullheads for e in takings),
    )


def is_difference(finding: Message) -> bool:
    """Whether the sheet says other than the rules do. Any other finding is only a remark."""
    cause = finding.params.get("cause")
    return isinstance(cause, Message) and cause.key.partition(".")[2].startswith("wrong_")


def misjudged(sheet: Sorter, game: Replay) -> list[Message]:
    layout = sheet.layout
    lines = [line for played in sheet.rounds if not played.totals_only for line in played.turns]
    pairs = list(zip(lines, game.turns, strict=True))
    # Where takers are written as a rule, and "nobody" never is, a blank means nobody.
    named = [layout.get(line, "taker") for line, turn in pairs if facts(turn).takers]
    written = [cell for line in lines if (cell := layout.get(line, "taker"))]
    blank_is_nobody = 2 * named.count(None) < len(named) and all(
        named_seats(layout, cell) != set() for cell in written
    )
    findings = [
        Message(
            "sheet.in_turn",
            cell=cell.name,
            round=round_name(game.state.game, turn.round),
            turn=turn.turn + 1,
            cause=cause,
        )
        for line, turn in pairs
        for cell, cause in _check_turn(layout, line, turn, blank_is_nobody)
    ]
    after = {(turn.round + 1, turn.turn + 1): turn.after for turn in game.turns}
    for totals in sheet.totals:
        findings += _check_totals(sheet, totals, after.get((totals.rounds, totals.turns)), game)
    if findings and game.unconfirmed:
        findings.append(unconfirmed_note(game.unconfirmed))
    return findings


def _check_turn(
    layout: Layout, line: Line, turn: PlayedTurn, blank_is_nobody: bool
) -> Iterator[tuple[Cell, Message]]:
    truth, state = facts(turn), turn.after
    pot = layout.get(line, "pot") if layout.has("prize") else None
    if pot and truth.pot is not None and sum(pot.any_numbers() or [truth.pot]) != truth.pot:
        yield pot, Message("sheet.wrong_pot", said=quote(pot.text), truth=signed(truth.pot))
    repeated = layout.get(line, "repeated")
    if repeated and (repeated.is_void or repeated.any_numbers()):
        written = sorted(set(repeated.any_numbers()) - {0})
        if written != list(truth.repeated):
            yield repeated, _wrong_repeated(written, truth.repeated)
    for kind, seats in (("left_out", truth.left_out), ("taker", truth.takers)):
        for cell in layout.all(line, kind):
            if cell.is_blank and not (kind == "taker" and blank_is_nobody):
                continue
            said = named_seats(layout, cell, seats)
            if said is None:
                yield cell, Message("sheet.unknown_name", value=quote(cell.text.strip()))
            elif said != set(seats):
                yield cell, _wrong_seats(kind, said, seats, turn)
    if (points := layout.get(line, "points")) and (numbers := points.any_numbers()):
        total = sum(map(abs, numbers)) if state.fewest_wins else sum(numbers)
        if total not in (sum(truth.points), truth.pot):
            shown = _shown(state, sum(truth.points))
            yield points, Message("sheet.wrong_points", said=_shown(state, total), truth=shown)
    for seat, name in enumerate(layout.players):
        gained = state.scores[seat] - turn.before.scores[seat]
        running = (state.scores[seat], state.rounds[-1].scores[seat])
        for kind, right in (("points", (gained, *running)), ("total", running)):
            if (own := layout.get(line, kind, seat)) and _score(state, own) not in (None, *right):
                yield own, _wrong_score(state, name, _score(state, own) or 0, right[0])


def _wrong_repeated(said: Sequence[int], truth: Sequence[int]) -> Message:
    none = Message("sheet.word_none")
    return Message("sheet.wrong_repeated", said=said or none, truth=truth or none)


def _wrong_seats(kind: str, said: set[int], seats: Sequence[int], turn: PlayedTurn) -> Message:
    players = turn.after.players

    def names(some: Sequence[int]) -> Param:
        return [players[seat] for seat in some] or Message("game.nobody")

    if kind == "left_out":
        return Message("sheet.wrong_left_out", said=names(sorted(said)), truth=names(seats))
    why = summary(turn.events, players, turn.after.game)[0]
    return Message("sheet.wrong_taker", said=names(sorted(said)), truth=names(seats), why=why)


def _check_totals(
    sheet: Sorter, totals: Totals, after: State | None, game: Replay
) -> Iterator[Message]:
    """A row may total its round or the game so far. Above every turn, it totals the whole game."""
    layout, state = sheet.layout, game.state
    sign = 0 if state.fewest_wins else totals.sign
    so_far = state.rounds[: totals.rounds or None] if after is None else after.rounds
    rounds = [_sums(played, sign) for played in so_far]
    running = tuple(sum(scores[seat] for scores in rounds) for seat in state.seats)
    if so_far and not sign:
        running = (after or state).totals_after(len(so_far) - 1)  # With any starting scores.
    readings = [running] if layout.by_totals else [running, *rounds[-1:]]
    if sheet.start:
        readings.append(tuple(abs(sheet.start - score) for score in running))
    cells = [
        layout.get(totals.line, "total", seat) or layout.get(totals.line, "points", seat) or cell
        for seat, cell in enumerate(layout.cards(totals.line))
    ]
    said = [_score(state, cell) for cell in cells]
    if sign < 0:  # The row's label is its minus sign.
        said = [score and -abs(score) for score in said]
    truth = max(readings, key=lambda scores: sum(map(int.__eq__, scores, [n or 0 for n in said])))
    for name, cell, score, right in zip(state.players, cells, said, truth, strict=True):
        if score is None and not cell.is_void and not means(cell.text, "total"):
            yield cell.about(Message("sheet.not_a_number", value=quote(cell.text.strip())))
        elif score not in (None, right):
            yield cell.about(_wrong_score(state, name, score or 0, right))


def _sums(played: Round, sign: int) -> tuple[int, ...]:
    """A round's scores, or with a ``sign`` the sums of the prizes that have it."""
    if not sign:
        return played.scores
    piles = played.taken or [(score,) for score in played.scores]
    return tuple(sum(prize for prize in pile if prize * sign > 0) for pile in piles)


def _wrong_score(state: State, name: str, score: int, right: int) -> Message:
    said = _shown(state, score)
    return Message("sheet.wrong_score", name=name, said=said, truth=_shown(state, right))


def _score(state: State, cell: Cell) -> int | None:
    """Bullheads are minus points, so people write them with either sign."""
    number = cell.number
    return abs(number) if number is not None and state.fewest_wins else number


def _shown(state: State, score: int) -> str:
    return str(score) if state.fewest_wins else signed(score)


def named_seats(layout: Layout, cell: Cell, expected: Sequence[int] = ()) -> set[int] | None:
    """The seats that a cell names, or None if it names someone unknown."""
    labels = [title.text for title in layout.cards(layout.header)]
    if expected and key(cell.text) == "".join(key(labels[seat]) for seat in expected) != "":
        return set(expected)
    if (seat := _seat(labels, layout.players, cell.text, exactly=True)) is not None:
        return {seat}
    if cell.is_void or cell.number == 0 or means(cell.text, "nobody"):
        return set()
    if key(cell.text) in ("all", "everyone", "全員"):
        return set(range(len(labels)))
    for separators in _BETWEEN_NAMES:
        parts = [part for part in re.split(separators, cell.text) if part.strip()]
        seats = [_seat(labels, layout.players, part, exactly=False) for part in parts[:20]]
        if None not in seats:
            return {seat for seat in seats if seat is not None}
    return None


def _seat(labels: Sequence[str], names: Sequence[str], text: str, *, exactly: bool) -> int | None:
    """By name, or else by the start of a name or a seat's number."""
    typed = key(text)
    tests = [
        [label.strip() == text.strip() for label in labels],
        [typed in (key(label), key(name)) for label, name in zip(labels, names, strict=True)],
    ]
    if typed and not exactly:
        tests.append([key(name).startswith(_HONORIFIC.sub("", typed)) for name in names])
        tests.append([typed == str(seat + 1) for seat in range(len(names))])
    return next((test.index(True) for test in tests if test.count(True) == 1), None)
