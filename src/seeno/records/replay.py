"""A record, checked by playing it again through the rules."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NotRequired

from typing_extensions import TypedDict

from seeno.errors import RecordError, SeenoError
from seeno.records import fields
from seeno.records.files import Source, decode, parse_json, read_bytes
from seeno.records.narration import round_name
from seeno.records.writing import (
    FIRST_VERSION,
    FORMAT,
    VERSION,
    GameRecord,
    starting_scores,
    write_record,
)
from seeno.rules import Json, State, checked_lines, new_game
from seeno.rules.events import Events
from seeno.rules.geier import GeierState, check_prizes
from seeno.rules.nimmt import NimmtState
from seeno.rules.ruleset import MOST_ROUNDS, POINTS_PER_ROUND
from seeno.rules.shapes import Note
from seeno.text import Message


class RoundScores(TypedDict):
    """A seat that was empty has None."""

    scores: list[int | None]
    starting_scores: NotRequired[list[int | None]]


class Summary(TypedDict):
    """What ``seeno replay --json`` answers."""

    finished: bool
    scores: list[int]
    winners: list[int]
    rounds: list[RoundScores]
    unconfirmed: list[str]
    by_tie_rule: NotRequired[dict[str, list[int]]]
    by_hand: NotRequired[list[list[int | None]]]
    undecided: NotRequired[list[int]]
    absent: NotRequired[list[int]]


@dataclass(frozen=True, slots=True)
class Step:
    """One decision: the cards of a turn, a row choice or a draft pick. ``moves`` is by seat."""

    round: int
    turn: int
    before: State
    moves: Mapping[int, int]
    events: Events


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """One reveal and all that followed. ``after`` comes before any new deal."""

    round: int
    turn: int
    before: State
    events: Events
    after: State


@dataclass(frozen=True, slots=True)
class Replay:
    """A game that can have happened. ``notes`` are by (round, turn).

    ``covered`` has the step and seat of each move that a bot made for a person, and ``hinted`` of
    each that followed a hint.
    """

    state: State
    steps: tuple[Step, ...]
    turns: tuple[PlayedTurn, ...]
    notes: Mapping[tuple[int, int], tuple[Note, ...]]
    confirmed: tuple[str, ...]
    covered: frozenset[tuple[int, int]]
    hinted: frozenset[tuple[int, int]] = frozenset()

    @property
    def unconfirmed(self) -> tuple[str, ...]:
        """The rules that decided something and were never checked against the players' box."""
        return tuple(rule for rule in self.state.rests_on() if rule not in self.confirmed)

    def record(self) -> GameRecord:
        """The record again, with every option spelled out."""
        return write_record(
            self.state,
            hands_of=self.state.seats,
            notes=self.notes,
            confirmed=self.confirmed,
            covered=self.covered,
            hinted=self.hinted,
        )

    def round_scores(self) -> list[RoundScores]:
        rounds: list[RoundScores] = []
        for index in range(len(self.state.rounds)):
            rounds.append({"scores": self.state.scores_in(index)})
            if starts := starting_scores(self.state, index):
                rounds[-1]["starting_scores"] = starts
        return rounds

    def summary(self) -> Summary:
        outcome = self.state.outcome
        summary: Summary = {
            "finished": self.state.finished,
            "scores": list(self.state.scores),
            "winners": list(outcome.winners) if outcome else [],
            "rounds": self.round_scores(),
            "unconfirmed": list(self.unconfirmed),
        }
        if outcome and outcome.by_tie_rule:
            summary["by_tie_rule"] = {rule: list(o.winners) for rule, o in outcome.by_tie_rule}
        if outcome and outcome.why == "prize_unknown":
            summary["undecided"] = list(outcome.tied)
        if by_hand := self.state.scores_by_hand:
            summary["by_hand"] = by_hand
        if self.state.absent:
            summary["absent"] = sorted(self.state.absent)
        return summary


class PlacedError(RecordError):
    """A fault inside a round. Its place is kept, so that a sheet can name the cell."""

    cause: Message
    round: int
    turn: int | None
    seat: int | None
    field: str | None


def read_record(source: Source, *, most_rounds: int = MOST_ROUNDS) -> Replay:
    """Read and check a record, from its bytes or its path."""
    return replay(parse_json(decode(read_bytes(source))), most_rounds=most_rounds)


def replay(record: object, *, most_rounds: int = MOST_ROUNDS) -> Replay:
    """Check a record that is already parsed. Any fault is a ``RecordError``."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError("record.not_a_record", format=FORMAT)
    version = fields.integer(fields.required(record, "version"), "version")
    if not FIRST_VERSION <= version <= VERSION:
        key = "record.newer_version" if version > VERSION else "record.bad_version"
        raise RecordError(key, version=version, known=VERSION)
    players = fields.names(fields.required(record, "players"))
    options = fields.mapping(fields.optional(record, "rules", {}), "rules")
    lines = fields.sequence(fields.optional(record, "confirmed", []), "confirmed")
    has_lineups = version > FIRST_VERSION
    absent = _absent_at_first(record, len(players)) if has_lineups else []
    try:
        state = new_game(fields.required(record, "game"), players, options, absent)
        confirmed = checked_lines(lines, "record.bad_confirmed")
    except SeenoError as error:
        raise RecordError(error.message.key, **error.message.params) from None
    rounds = fields.sequence(fields.required(record, "rounds"), "rounds")
    end_score = state.rules.to_json().get("end_score", 0)
    if state.rules.rounds is None and end_score <= most_rounds * POINTS_PER_ROUND:
        most_rounds = MOST_ROUNDS  # Such a game takes as many rounds as it takes.
    if len(rounds) > most_rounds:
        raise RecordError("record.too_many_rounds", n=len(rounds), most=most_rounds)
    player = _Player(_with_named_prizes(state, record), has_lineups)
    for index, entry in enumerate(rounds):
        player.play_round(index, entry)
    return Replay(
        player.state,
        tuple(player.steps),
        tuple(player.turns),
        MappingProxyType(player.notes),
        confirmed,
        _moves_under("covered", record, player.steps, len(players)),
        _moves_under("hinted", record, player.steps, len(players)),
    )


def _absent_at_first(record: Json, players: int) -> list[int]:
    """Whatever else is wrong with the first round is found when it is played."""
    match record.get("rounds"):
        case [{"scores": list(scores)}, *_] if len(scores) == players:
            return [seat for seat, score in enumerate(scores) if score is None]
    return []


def _with_named_prizes(state: State, record: Json) -> State:
    if record.get("best_prizes") is None or not isinstance(state, GeierState):
        return state
    named = fields.integers_or_nulls(record["best_prizes"], "best_prizes", len(state.players))
    try:
        return state.with_named_prizes(named)
    except SeenoError as error:
        raise RecordError(error.message.key, **error.message.params) from None


def _moves_under(
    key: str, record: Json, steps: Sequence[Step], players: int
) -> frozenset[tuple[int, int]]:
    """A record may be cut short, so steps that it lacks are passed over."""
    by_seat = fields.by_seat(fields.optional(record, key, [[]] * players), key, players)
    named = {
        (step, seat) for seat, listed in enumerate(by_seat) for step in fields.integers(listed, key)
    }
    return frozenset(named & {(step.before.step, seat) for step in steps for seat in step.moves})


class _Player:
    """Plays a record's rounds in order, and keeps what happened."""

    def __init__(self, state: State, has_lineups: bool) -> None:
        self.state = state
        self.has_lineups = has_lineups
        self.count = len(state.players)
        self.round = 0
        self.steps: list[Step] = []
        self.turns: list[PlayedTurn] = []
        self.notes: dict[tuple[int, int], tuple[Note, ...]] = {}

    def play_round(self, index: int, value: object) -> None:
        self.round = index
        with self._at():
            entry = fields.mapping(value, "rounds")
            if entry.get("scores") is not None and not (entry.get("turns") or entry.get("start")):
                self._tally(entry)
                return
            turns = fields.sequence(fields.required(entry, "turns"), "turns")
            self._seat(entry, [])
        if isinstance(self.state, NimmtState):
            self._deal_cards(self.state, entry, bool(turns))
        else:
            self._deal_prizes(turns)
        for number, turn in enumerate(turns):
            with self._at(number):
                self._play_turn(number, fields.mapping(turn, "turns"))
        if entry.get("scores") is not None:
            with self._at():
                self._check_scores(entry["scores"])

    def _tally(self, entry: Json) -> None:
        scores = fields.integers_or_nulls(entry["scores"], "scores", self.count)
        absent = [seat for seat, score in enumerate(scores) if score is None]
        if absent and not self.has_lineups:
            name = self.state.players[absent[0]]
            raise RecordError("record.null_needs_version", name=name, version=VERSION)
        self._seat(entry, absent)
        taken = entry.get("taken")
        if taken is not None:
            piles = fields.by_seat(taken, "taken", self.count)
            taken = [
                None if seat in absent and not pile else fields.integers(pile, "taken")
                for seat, pile in enumerate(piles)
            ]
        self.state, _ = self.state.tally(scores, taken)

    def _seat(self, entry: Json, absent: Sequence[int]) -> None:
        """The first version has no starting scores, and passes over a key of that name."""
        if not self.has_lineups:
            return
        self.state = self.state.with_lineup(absent)
        given = fields.optional(entry, "starting_scores", [None] * self.count)
        for seat, score in enumerate(
            fields.integers_or_nulls(given, "starting_scores", self.count)
        ):
            if score is not None:
                with self._at(seat=seat, field="starting_scores"):
                    self.state = self.state.with_lineup(absent, {seat: score})

    def _check_scores(self, value: object) -> None:
        given = fields.integers(fields.by_seat(value, "scores", self.count), "scores")
        counted = self.state.rounds[-1].scores
        for name, score, points in zip(self.state.players, given, counted, strict=True):
            if score != points:
                raise RecordError("rules.pile_sum", name=name, score=score, points=points)

    def _deal_prizes(self, turns: Sequence[object]) -> None:
        prizes: list[int] = []
        for number, turn in enumerate(turns[: self.state.turns_per_round]):
            with self._at(number, field="prize"):
                prize = fields.required(fields.mapping(turn, "turns"), "prize")
                prizes.append(fields.integer(prize, "prize"))
                check_prizes(prizes)
        with self._at():
            self.state = self.state.deal({"prizes": prizes})

    def _deal_cards(self, state: NimmtState, entry: Json, has_turns: bool) -> None:
        is_settled = state.next_deal is not None
        deal: Json = {}
        with self._at(field="start"):
            if entry.get("start") is not None or not is_settled:
                deal["start"] = fields.integers(fields.required(entry, "start"), "start")
            if entry.get("hands") is not None:
                deal["hands"] = [
                    None if hand is None else fields.integers(hand, "hands")
                    for hand in fields.by_seat(entry["hands"], "hands", self.count)
                ]
            self.state = self.state.deal(deal)
            if is_settled and not state.next_is_drafted:
                self._check_deal(deal, "record.passed_start", "record.passed_hand")
        with self._at(field="draft"):
            if state.next_is_drafted:
                self._draft(fields.integers(fields.required(entry, "draft"), "draft"))
                if self.state.ask != "draft":
                    self._check_deal(deal, "record.draft_start", "record.draft_hand")
                elif has_turns:
                    raise RecordError("record.draft_short", name=self._actor())
            elif entry.get("draft"):
                raise RecordError(
                    "record.draft_once" if state.open_hands else "record.draft_not_on"
                )

    def _draft(self, cards: Sequence[int]) -> None:
        for number, card in enumerate(cards):
            if self.state.ask != "draft":
                raise RecordError("record.draft_long", n=len(cards), most=number)
            self._step(0, {self.state.actors[0]: card})

    def _check_deal(self, deal: Json, wrong_start: str, wrong_hand: str) -> None:
        """What the record says of a deal that the rules have settled must agree with it."""
        left = list(self.state.rounds[-1].start or ())
        if deal.get("start", left) != left:
            raise RecordError(wrong_start, cards=" ".join(map(str, left)))
        for seat, hand in enumerate(deal.get("hands", ())):
            if hand is not None and tuple(sorted(hand)) != self.state.hand(seat):
                raise RecordError(wrong_hand, name=self.state.players[seat])

    def _play_turn(self, number: int, turn: Json) -> None:
        before = self.state
        if before.finished:
            raise RecordError("rules.game_over")
        if before.needs_deal:
            raise RecordError("record.round_over", turns=before.turns_per_round)
        cards = fields.by_seat(fields.required(turn, "cards"), "cards", self.count)
        if self.has_lineups and None in cards:
            raise RecordError("rules.turns_need_everyone")
        for seat, card in enumerate(cards):
            with self._at(number, seat=seat):
                before.check(seat, card)
        events = self._step(number, dict(enumerate(cards)))
        with self._at(number, field="take"):
            take = fields.integers(fields.optional(turn, "take", []), "take")
            while self.state.ask == "row":
                seat = self.state.actors[0]
                with self._at(number, seat=seat, field="take"):
                    if not take:
                        name = self._actor()
                        raise RecordError("record.missing_take", name=name, card=cards[seat])
                    events += self._step(number, {seat: take.pop(0)})
            if take:
                raise RecordError("rules.needless_take", n=len(take))
        self.turns.append(PlayedTurn(self.round, number, before, events, self.state))
        if notes := fields.sequence(fields.optional(turn, "notes", []), "notes"):
            self.notes[self.round, number] = tuple(fields.note(n, self.count) for n in notes)

    def _actor(self) -> str:
        return self.state.players[self.state.actors[0]]

    def _step(self, turn: int, moves: dict[int, int]) -> Events:
        before = self.state
        self.state, events = before.play(moves)
        self.steps.append(Step(self.round, turn, before, MappingProxyType(moves), events))
        return events

    @contextmanager
    def _at(
        self, turn: int | None = None, *, seat: int | None = None, field: str | None = None
    ) -> Iterator[None]:
        """Give any fault inside its place. The cause itself names the player."""
        try:
            yield
        except PlacedError:
            raise
        except SeenoError as error:
            where: dict[str, Any] = {"round": round_name(self.state.game, self.round)}
            if turn is not None:
                where["turn"] = turn + 1
            key = "record.in_round" if turn is None else "record.in_turn"
            placed = PlacedError(key, cause=error.message, **where)
            placed.cause, placed.round, placed.turn = error.message, self.round, turn
            placed.seat, placed.field = seat, field
            raise placed from None
