"""Rulings on a position that someone typed in. The rules decide; this checks and explains."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from seeno.errors import IllegalMoveError, RulesError
from seeno.records.narration import (
    announce_outcome,
    narrate,
    one_by_one,
    summary,
    under_each_tie_rule,
)
from seeno.rules import Json, Outcome, State, make_rules, new_game
from seeno.rules import events as e
from seeno.rules.geier import (
    CHECKLIST,
    NUMBERS,
    PRIZES,
    GeierRules,
    GeierState,
    check_prizes,
    settle_game,
    settle_pot,
)
from seeno.rules.nimmt import NimmtRules, check_cards
from seeno.text import Message, signed
from seeno.text.typed import quote


def check_confirmed(confirmed: Collection[str]) -> None:
    """Raise unless each is a line of the "my box" checklist."""
    for rule in confirmed:
        if rule not in CHECKLIST:
            raise RulesError("referee.unknown_check", rule=quote(rule), known=", ".join(CHECKLIST))


@dataclass(frozen=True, slots=True)
class Company:
    """Who is at the table and how they play. A player without a name goes by a letter."""

    names: Sequence[str] = ()
    options: Json = field(default_factory=dict)
    confirmed: Collection[str] = ()

    def seat(self, game: str, count: int) -> State:
        check_confirmed(self.confirmed)
        if len(self.names) > count:
            raise IllegalMoveError("referee.too_many_names", n=len(self.names), players=count)
        given = [*self.names, *[""] * (count - len(self.names))]
        letters = ascii_uppercase
        players = [name or letters[seat % len(letters)] for seat, name in enumerate(given)]
        return new_game(game, players, self.options)

    def in_doubt(self, rules: Sequence[str]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule not in self.confirmed)


@dataclass(frozen=True, slots=True)
class Step:
    title: Message
    lines: Sequence[Message]


@dataclass(frozen=True, slots=True)
class Ruling:
    """``facts`` is the answer for programs; ``verdict`` and ``steps`` tell it to people."""

    players: tuple[str, ...]
    facts: Json
    verdict: Sequence[Message]
    steps: Sequence[Step]
    unconfirmed: tuple[str, ...] = ()
    events: e.Events = ()

    def answer(self) -> Json:
        return {**self.facts, "unconfirmed": list(self.unconfirmed)}


def judge_geier(
    pot: Sequence[int], cards: Sequence[int], company: Company, last_turn: bool = False
) -> Ruling:
    """Who takes the pot, always in the same four steps.

    >>> judge_geier([2, -5], [4, 8, 11, 15], Company()).answer()
    {'pot_sum': -3, 'taker': 0, 'left_out': [], 'unconfirmed': ['carry_over']}
    """
    table = company.seat("geier", len(cards))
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
        Step(Message("referee.step_pot"), [adding, reading] if len(pot) > 1 else [reading]),
        Step(Message("referee.step_left_out"), left_out or [Message("referee.no_equals")]),
        Step(Message("referee.step_rest"), best),
        Step(Message("referee.step_moves"), [moves, Message("referee.numbers_spent")]),
    ]
    facts = {
        "pot_sum": settling.pot_sum,
        "taker": settling.taker,
        "left_out": list(settling.left_out),
    }
    doubts = company.in_doubt(settling.rests_on)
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
    rows: Sequence[Sequence[int]], cards: Sequence[int], take: Sequence[int], company: Company
) -> Ruling:
    """Where each card goes. While a row is yet to be chosen, ``chooser`` is among the facts.

    A single card is placed as if it were the next to go down, at a table of any size.

    >>> judge_nimmt([[12, 14], [37], [43], [58]], [3, 44], [1], Company()).facts
    {'rows': [[12, 14], [3], [43, 44], [58]], 'points': [1, 0]}
    """
    alone = len(cards) == 1
    seats = make_rules("nimmt", company.options).seats[-1] if alone else len(cards)
    table = company.seat("nimmt", seats)
    assert isinstance(table.rules, NimmtRules)
    before = table.rules.rows(rows)
    before.check()
    check_cards([*(card for row in rows for card in row), *cards], table.rules.cards(seats))
    placing = before.place(cards, take)
    by_seat: dict[int, list[Message]] = {}
    sentences = narrate(placing.events, table.players, "nimmt")
    for event, sentence in zip(placing.events, sentences, strict=True):
        assert isinstance(event, e.Placed | e.MustChoose | e.TookRow)
        lines = by_seat.setdefault(event.seat, [])
        if isinstance(event, e.TookRow):
            lines[:] = [sentence, Message("referee.row_moves", cards=event.cards, card=event.card)]
        else:
            lines.append(sentence)
    steps = [
        Step(Message("referee.step_card", name=table.players[seat], card=cards[seat]), lines)
        for seat, lines in by_seat.items()
    ]
    facts: Json = {"rows": [list(row) for row in placing.rows], "points": list(placing.points)}
    if placing.chooser is not None:
        facts["chooser"] = placing.chooser
    verdict = sentences[-1:] if alone else summary(placing.events, table.players, "nimmt")
    if alone:
        steps.append(Step(Message("referee.step_others"), [Message("referee.lower_first")]))
    return Ruling(table.players[: len(cards)], facts, verdict, steps, events=placing.events)


def judge_tie(
    game: str, totals: Sequence[int], best_prizes: Sequence[int | None] | None, company: Company
) -> Ruling:
    """Who wins with these final totals.

    ``best_prizes`` has each highest plus card: 0 for none, None if unknown. While one that could
    decide is unknown, ``undecided`` is among the facts.

    >>> judge_tie("geier", [10, 10, 8], [7, 9, 8], Company()).facts["by_tie_rule"]
    {'exclude': [2], 'best_prize': [1], 'shared': [0, 1]}
    """
    table = company.seat(game, len(totals))
    if isinstance(table, GeierState):
        return _geier_tie(table, totals, best_prizes, company)
    if best_prizes is not None:
        raise IllegalMoveError("referee.no_prizes_here")
    for name, total in zip(table.players, totals, strict=True):
        if total < 0:
            raise IllegalMoveError("rules.negative_bullheads", name=name, score=total)
    outcome = _fewest(table, totals)
    headline, *reasons = announce_outcome(outcome, table.players, totals, None, False)
    if outcome.tied:
        reasons.append(Message("referee.nimmt_shares"))
    facts = {"winners": list(outcome.winners), "tied": list(outcome.tied), "by_tie_rule": {}}
    return Ruling(table.players, facts, [headline], [Step(Message("referee.step_totals"), reasons)])


def _fewest(table: State, totals: Sequence[int]) -> Outcome:
    outcome = replace(table, scores=tuple(totals), finished=True).outcome
    assert outcome is not None
    return outcome


def _geier_tie(
    table: GeierState,
    totals: Sequence[int],
    best_prizes: Sequence[int | None] | None,
    company: Company,
) -> Ruling:
    rules = table.rules
    if rules.rounds == 1:
        table.tally(totals)  # Refuses totals that one set of prize cards cannot give.
    if best_prizes is not None:
        table.with_named_prizes(best_prizes)  # Refuses cards that cannot be.
    outcome = settle_game(totals, best_prizes, rules.final_tie, rules.rounds)
    applied = ["final_tie"] if outcome.tied and "final_tie" in rules.unconfirmed() else []
    doubts = company.in_doubt(applied)
    headline, *reasons = announce_outcome(outcome, table.players, totals, rules.final_tie, False)
    if doubts:
        headline, reasons = Message("game.tie_at_top"), reasons[:1]
    verdict = [headline]
    if outcome.why == "prize_unknown":
        unknown = [seat for seat in outcome.tied if not best_prizes or best_prizes[seat] is None]
        verdict.append(Message("referee.ask_best", names=[table.players[s] for s in unknown]))
    steps = [Step(Message("referee.step_totals"), reasons)]
    if outcome.tied:
        others = under_each_tie_rule(outcome, table.players, rules.final_tie)
        steps.append(Step(Message("referee.step_tie_rules"), others))
    facts = {
        "winners": list(outcome.winners),
        "tied": list(outcome.tied),
        "by_tie_rule": {rule: list(other.winners) for rule, other in outcome.by_tie_rule},
    }
    if outcome.why == "prize_unknown":
        facts["undecided"] = list(outcome.tied)
    return Ruling(table.players, facts, verdict, steps, doubts)
