"""A game as a sheet: the facts first, then guesses and notes, then the rules."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from seeno.errors import SeenoError
from seeno.records.replay import PlayedTurn, Replay
from seeno.records.sheets import delimited
from seeno.records.sheets.cells import Cell, key, storable
from seeno.records.sheets.checking import facts
from seeno.records.sheets.games import GAME_COLUMNS
from seeno.records.sheets.headers import Column, classify, means, player_name
from seeno.records.sheets.opinions import NO_GUESS
from seeno.records.sheets.quoting import guarded, is_converted
from seeno.rules.state import Round
from seeno.text import Language, Message
from seeno.text.typed import fold, quote

Format: TypeAlias = Literal["csv", "xlsx"]
Place: TypeAlias = tuple[str, int | None]
Line: TypeAlias = dict[Place, str | int]

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def parse_format(typed: str) -> Format:
    name = fold(typed).lower()
    if name not in MEDIA_TYPES:
        raise SeenoError("sheet.bad_format", value=quote(typed))
    return "csv" if name == "csv" else "xlsx"


def export_sheet(game: Replay, format: Format, language: Language) -> bytes:
    rows = _Sheet(game, language).rows(format)
    if format == "csv":
        return delimited.write(rows)
    from seeno.records.sheets import workbook

    return workbook.write(Message(f"game.{game.state.game}").render(language), rows)


def _spaced(numbers: Iterable[int]) -> str | int:
    """One number stays a number. In a list, a real minus sign keeps Excel from computing it."""
    listed = list(numbers)
    return listed[0] if len(listed) == 1 else " ".join(map(str, listed)).replace("-", "−")


def _by_seat(cards: Iterable[int | None]) -> str:
    return " ".join(NO_GUESS if card is None else str(card) for card in cards)


class _Sheet:
    def __init__(self, game: Replay, language: Language) -> None:
        self.game = game
        self.state = game.state
        self.columns = GAME_COLUMNS[game.state.game]
        self.language = language
        self.labels = self._labels([storable(name) for name in game.state.players])

    def rows(self, format: Format) -> list[list[str | int]]:
        lines = list(self._lines())
        options = self.state.rules.to_json().items()
        settings = (f"{name}={json.dumps(value)}".replace('"', "") for name, value in options)
        lines[0]["rules", None] = " ".join(settings)
        if self.game.confirmed:
            lines[0]["confirmed", None] = " ".join(self.game.confirmed)
        if best := self.game.record().get("best_prizes"):
            lines[0]["best_prizes", None] = _by_seat(best)
        texts = [cell for line in lines for cell in line.values() if isinstance(cell, str)]
        if format == "csv" and any(map(is_converted, texts)):
            lines[0]["quoted", None] = self._say("sheet.word_yes")
        seats = self.state.seats
        places: list[Place] = [
            *((kind, None) for kind in self.columns.before),
            *(("player", seat) for seat in seats),
            *((kind, None) for kind in self.columns.after),
        ]
        used = {place for line in lines for place in line}
        extras: list[Place] = [
            ("draft", None),
            *((kind, seat) for kind in ("hand", "taken") for seat in seats),
            *((kind, seat) for seat in seats for kind in ("guess", "note", "shared")),
            ("rules", None),
            ("confirmed", None),
            ("best_prizes", None),
            ("quoted", None),
        ]
        places += [place for place in extras if place in used]
        header: list[str | int] = [self._title(place) for place in places]
        return [header, *([line.get(place, "") for place in places] for line in lines)]

    def _say(self, name: str, /, **params: str | int) -> str:
        return Message(name, **params).render(self.language)

    def _labels(self, names: Sequence[str]) -> list[str]:
        """Each name, behind "Player N:" where Excel or an import would take it for more."""
        keys = [key(name) for name in names]
        return [
            name
            if column == Column("player")
            and name[0].isalpha()
            and player_name(name) == name
            and keys.count(key(name)) == 1
            and guarded(name) == name
            and not (Cell(name, 0, 0).is_void or Cell(name, 0, 0).number is not None)
            and not (means(name, "total") or means(name, "nobody"))
            else self._say("sheet.player", n=number, name=name)
            for number, (name, column) in enumerate(zip(names, classify(names), strict=True), 1)
        ]

    def _title(self, place: Place) -> str:
        kind, seat = place
        if seat is not None and kind == "player":
            return self.labels[seat]
        title = self._say(f"sheet.column_{self.columns.titles.get(kind, kind)}")
        return title if seat is None else self._say("sheet.of", what=title, who=self.labels[seat])

    def _lines(self) -> Iterator[Line]:
        turns = iter(self.game.turns)
        several = len(self.state.rounds) > 1
        for number, played in enumerate(self.state.rounds, 1):
            lines = [self._turn(next(turns), played) for _ in played.turns] or [{}]
            lines[0].update(self._deal(played) if played.played else self._kept(number - 1))
            if starts := self.state.starting_scores_in(number - 1):
                by_seat: Line = {("player", seat): score for seat, score in starts.items()}
                lines.insert(0, {("turn", None): self._say("sheet.word_starting"), **by_seat})
            if several and played.turns:
                lines.append(self._totals("sheet.word_round_total", played.scores))
            yield from ({("round", None): number, **line} for line in lines)
        yield self._totals("sheet.word_total", self.state.scores)

    def _totals(self, label: str, scores: Sequence[int | None]) -> Line:
        by_seat: Line = {
            ("player", seat): self._say("sheet.word_absent") if score is None else score
            for seat, score in enumerate(scores)
        }
        return {("turn", None): self._say(label), **by_seat}

    def _kept(self, round: int) -> Line:
        line = self._totals("sheet.word_totals_only", self.state.scores_in(round))
        if piles := self.state.rounds[round].taken:
            for seat in self.state.playing_in(round):
                pile = piles[seat]
                line["taken", seat] = _spaced(pile) if pile else self._say("sheet.word_none")
        return line

    def _deal(self, played: Round) -> Line:
        line: Line = {("start", None): _spaced(played.start or ())}
        if played.draft is not None:
            return {**line, ("draft", None): _spaced(played.draft)}
        hands = enumerate(played.hands or ())
        return {**line, **{("hand", seat): _spaced(hand) for seat, hand in hands if hand}}

    def _turn(self, turn: PlayedTurn, played: Round) -> Line:
        moves, result = played.turns[turn.turn], facts(turn)
        comma = self._say("game.comma")
        line: Line = {
            ("turn", None): turn.turn + 1,
            ("take", None): _spaced(row + 1 for row in moves.take),
            ("left_out", None): comma.join(self.labels[seat] for seat in result.left_out),
            ("taker", None): comma.join(self.labels[seat] for seat in result.takers),
            ("points", None): _spaced(result.points),
            **{("player", seat): card for seat, card in enumerate(moves.cards)},
        }
        if moves.prize is not None and result.pot is not None:
            line["prize", None], line["pot", None] = moves.prize, result.pot
            line["taker", None] = line["taker", None] or self._say("sheet.word_nobody")
        for note in self.game.notes.get((turn.round, turn.turn), ()):
            seat = note["seat"]
            if "guess" in note:
                line["guess", seat] = _by_seat(note["guess"])
            if text := storable(note.get("text", "")):
                earlier = line.get(("note", seat))
                line["note", seat] = f"{earlier}\n{text}" if earlier else text
            if note.get("shared"):
                line["shared", seat] = self._say("sheet.word_yes")
        return line
