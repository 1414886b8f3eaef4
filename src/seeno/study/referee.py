"""Rulings on a position that someone typed in. The rules decide; this checks and explains."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Generic, NotRequired, TypeVar

from typing_extensions import TypedDict

from seeno.errors import IllegalMoveError
from seeno.records.narration import (
    announce_outcome,
    narrate,
    one_by_one,
    summary,
    under_each_tie_rule,
)
from seeno.rules import Options, Outcome, State, checked_lines, make_rules, new_game
from seeno.rules import events as e
from seeno.rules.geier import (
    NUMBERS,
    PRIZES,
    GeierRules,
    GeierState,
    check_prizes,
    settle_game,
    settle_pot,
)
from seeno.rules.nimmt import NimmtRules, check_cards, with_a_marker
from seeno.rules.shapes import ShownRow
from seeno.text import Message, signed


class PotFacts(TypedDict):
    pot_sum: int
    taker: int | None
    left_out: list[int]


class RowFacts(TypedDict):
    """``chooser`` is the seat that is yet to choose a row. ``marker`` is the marked row."""

    rows: list[list[int]]
    points: list[int]
    chooser: NotRequired[int]
    marker: NotRequired[int]


class TieFacts(TypedDict):
    """``undecided`` has the tied seats while a card that could decide is unknown."""

    winners: list[int]
    tied: list[int]
    by_tie_rule: dict[str, list[int]]
    undecided: NotRequired[list[int]]


Facts = TypeVar("Facts", bound=Mapping[str, object], covariant=True)


@dataclass(frozen=True, slots=True)
class NamesAndRules:
    """Who is at the table and how they play. A player without a name goes by a letter."""

    names: Sequence[str] = ()
    options: Options = field(default_factory=dict)
    confirmed: Collection[str] = ()

    def seat(self, game: str, count: int) -> State:
        checked_lines(self.confirmed, "referee.unknown_check")
        if len(self.names) > count:
            raise IllegalMoveError("referee.too_many_names", n=len(self.names), players=count)
        names = [*self.names, *[""] * (count - len(self.names))]
        letters = ascii_uppercase
        players = [name or letters[seat % len(letters)] for seat, name in enumerate(names)]
        return new_game(game, players, self.options)

    def in_doubt(self, rules: Sequence[str]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule not in self.confirmed)


@dataclass(frozen=True, slots=True)
class RulingStep:
    title: Message
    lines: Sequence[Message]


@dataclass(frozen=True, slots=True)
class Ruling(Generic[Facts]):
    """``facts`` is the answer for programs; ``verdict`` and ``steps`` tell it to people."""

    players: tuple[str, ...]
    facts: Facts
    verdict: Sequence[Message]
    steps: Sequence[RulingStep]
    unconfirmed: tuple[str, ...] = ()
    events: e.Events = ()
    rows_after: Sequence[ShownRow] = ()

    def answer(self) -> dict[str, object]:
        return {**self.facts, "unconfirmed": list(self.unconfirmed)}


def judge_geier(
    pot: Sequence[int], cards: Sequence[int], given: NamesAndRules, last_turn: bool = False
) -> Ruling[PotFacts]:
    """Who takes the pot, always in the same four steps.

    >>> judge_geier([2, -5], [4, 8, 11, 15], NamesAndRules()).answer()
    {'pot_sum': -3, 'taker': 0, 'left_out': [], 'unconfirmed': ['carry_over']}
    """
    table = given.seat("geier", len(cards))
    assert isinstance(table.rules, GeierRules)
    if not pot:
        raise IllegalMoveError("referee.empty_pot")
    check_prizes(pot)
    if len(pot) > 1 and table.rules.no_taker == "discard":
        raise IllegalMoveError("referee.pot_without_carry")
    for name, card in zip(table.players, cards, strict=True):
        if card not in NUMBERS:
            raise IllegalMoveError("rules.bad_card", name=name, card=card, highest=NUMBERS[-1])
    # A pot of every prize card can only lie there on the last turn.
    settling = settle_pot(pot, cards, table.rules, last_turn or len(pot) == len(PRIZES))
    reading, *left_out, verdict = narrate(settling.events, table.players, "geier")
    adding = Message("referee.pot_sum", cards=list(map(signed, pot)), total=signed(sum(pot)))
    rest = [
        Message("game.play", name=table.players[seat], card=card)
        for seat, card in enumerate(cards)
        if seat not in settling.left_out
    ]
    best, moves = _ending(settling.events[-1], table.players, rest)
    steps = [
        RulingStep(Message("referee.step_pot"), [adding, reading] if len(pot) > 1 else [reading]),
        RulingStep(Message("referee.step_left_out"), left_out or [Message("referee.no_equals")]),
        RulingStep(Message("referee.step_rest"), best),
        RulingStep(Message("referee.step_moves"), [moves, Message("referee.numbers_spent")]),
    ]
    facts: PotFacts = {
        "pot_sum": settling.pot_sum,
        "taker": settling.taker,
        "left_out": list(settling.left_out),
    }
    doubts = given.in_doubt(settling.rests_on)
    return Ruling(table.players, facts, [verdict], steps, doubts, settling.events)


def _ending(
    event: e.Event, players: Sequence[str], rest: list[Message]
) -> tuple[list[Message], Message]:
    """The third step's lines, and what moves in the fourth."""
    assert isinstance(event, e.TookPot | e.NoTaker)
    prizes, total = list(map(signed, event.pot)), signed(event.total)
    if isinstance(event, e.NoTaker):
        moves = Message(f"referee.moves_{event.fate}", cards=prizes)
        return [Message("referee.nobody_left")], moves
    name = players[event.seat]
    best = Message(f"referee.best_{event.why}", name=name, number=event.number)
    lines = (
        [best]
        if event.why == "alone"
        else [Message("referee.still_in", plays=one_by_one(rest)), best]
    )
    return lines, Message("referee.moves_taken", name=name, cards=prizes, total=total)


def judge_nimmt(
    rows: Sequence[Sequence[int]],
    cards: Sequence[int],
    take: Sequence[int],
    given: NamesAndRules,
    marker: int | None = None,
) -> Ruling[RowFacts]:
    """Where each card goes, as far as the rows chosen in ``take`` carry the turn.

    A single card is placed as if it were the next to go down, at a table of any size.

    >>> judge_nimmt([[12, 14], [37], [43], [58]], [3, 44], [1], NamesAndRules()).facts
    {'rows': [[12, 14], [3], [43, 44], [58]], 'points': [1, 0]}
    """
    if marker is not None:
        given = replace(given, options=with_a_marker(given.options))
    alone = len(cards) == 1
    seats = make_rules("nimmt", given.options).seats[-1] if alone else len(cards)
    table = given.seat("nimmt", seats)
    assert isinstance(table.rules, NimmtRules)
    before = table.rules.rows(rows, marker)
    before.check()
    check_cards([*(card for row in rows for card in row), *cards], table.deck)
    placing = before.place(cards, take)
    events, players = placing.events, table.players[: len(cards)]
    told = list(zip(events, narrate(events, players, table.game), strict=True))
    steps = _step_for_each_card(told, players)
    verdict = summary(events, players, table.game)
    if alone:
        verdict = [sentence for event, sentence in told if isinstance(event, e.Placed)] or verdict
        steps.append(RulingStep(Message("referee.step_others"), [Message("referee.lower_first")]))
    facts: RowFacts = {"rows": [list(row) for row in placing.rows], "points": list(placing.points)}
    if placing.chooser is None:
        verdict += [sentence for event, sentence in told if isinstance(event, e.MarkerMoved)][-1:]
    else:
        facts["chooser"] = placing.chooser
    if placing.rows.marker is not None:
        facts["marker"] = placing.rows.marker
    return Ruling(players, facts, verdict, steps, rows_after=placing.rows.to_json())


def _step_for_each_card(
    told: Sequence[tuple[e.Event, Message]], players: Sequence[str]
) -> list[RulingStep]:
    by_card: dict[tuple[int, int], list[Message]] = {}
    lines: list[Message] = []
    for event, sentence in told:
        if isinstance(event, e.Placed | e.PassedRow | e.MustChoose | e.TookRow):
            lines = by_card.setdefault((event.seat, event.card), [])
        if isinstance(event, e.TookRow) and event.why == "chosen":
            lines.pop()  # The sentence of the take says again that the card fits nowhere.
        lines.append(sentence)
        if isinstance(event, e.TookRow):
            lines.append(Message("referee.row_moves", cards=event.cards, card=event.card))
    return [
        RulingStep(Message("referee.step_card", name=players[seat], card=card), lines)
        for (seat, card), lines in by_card.items()
    ]


def judge_tie(
    game: str, totals: Sequence[int], best_prizes: Sequence[int | None] | None, given: NamesAndRules
) -> Ruling[TieFacts]:
    """Who wins with these final totals.

    ``best_prizes`` has each highest plus card: 0 for none, None if unknown.

    >>> judge_tie("geier", [10, 10, 8], [7, 9, 8], NamesAndRules()).facts["by_tie_rule"]
    {'exclude': [2], 'best_prize': [1], 'shared': [0, 1]}
    """
    table = given.seat(game, len(totals))
    if isinstance(table, GeierState):
        return _geier_tie(table, totals, best_prizes, given)
    if best_prizes is not None:
        raise IllegalMoveError("referee.no_prizes_here")
    for name, total in zip(table.players, totals, strict=True):
        if total < 0:
            raise IllegalMoveError("rules.negative_bullheads", name=name, score=total)
    outcome = replace(table, scores=tuple(totals), finished=True).outcome
    assert outcome is not None
    headline, *reasons = announce_outcome(outcome, table.players, totals, None, False)
    if outcome.tied:
        reasons.append(Message("referee.nimmt_shares"))
    steps = [RulingStep(Message("referee.step_totals"), reasons)]
    return Ruling(table.players, _tie_facts(outcome), [headline], steps)


def _geier_tie(
    table: GeierState,
    totals: Sequence[int],
    best_prizes: Sequence[int | None] | None,
    given: NamesAndRules,
) -> Ruling[TieFacts]:
    rules = table.rules
    if rules.rounds == 1:
        table.tally(totals)  # Refuses totals that one set of prize cards cannot give.
    if best_prizes is not None:
        replace(table, scores=tuple(totals)).with_named_prizes(best_prizes).check_named_prizes()
    outcome = settle_game(totals, best_prizes, rules.final_tie, rules.rounds)
    applied = ["final_tie"] if outcome.tied and "final_tie" in rules.unconfirmed() else []
    doubts = given.in_doubt(applied)
    headline, *reasons = announce_outcome(outcome, table.players, totals, rules.final_tie, False)
    if doubts:
        headline, reasons = Message("game.tie_at_top"), reasons[:1]
    verdict = [headline]
    if outcome.why == "prize_unknown":
        unknown = [seat for seat in outcome.tied if not best_prizes or best_prizes[seat] is None]
        verdict.append(Message("referee.ask_best", names=[table.players[s] for s in unknown]))
    steps = [RulingStep(Message("referee.step_totals"), reasons)]
    if outcome.tied:
        others = under_each_tie_rule(outcome, table.players, rules.final_tie)
        steps.append(RulingStep(Message("referee.step_tie_rules"), others))
    return Ruling(table.players, _tie_facts(outcome), verdict, steps, doubts)


def _tie_facts(outcome: Outcome) -> TieFacts:
    facts: TieFacts = {
        "winners": list(outcome.winners),
        "tied": list(outcome.tied),
        "by_tie_rule": {rule: list(other.winners) for rule, other in outcome.by_tie_rule},
    }
    if outcome.why == "prize_unknown":
        facts["undecided"] = list(outcome.tied)
    return facts
