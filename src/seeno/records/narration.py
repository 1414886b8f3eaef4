"""Events and results as plain sentences. Nothing here decides anything."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from typing import assert_never

from seeno.rules import Outcome, State
from seeno.rules import events as e
from seeno.rules.nimmt import NimmtRules
from seeno.text import Message, signed


def narrate(events: Sequence[e.Event], players: Sequence[str], game: str) -> list[Message]:
    """One sentence for each event of a turn."""
    some_left_out = any(isinstance(event, e.LeftOut) for event in events)
    return [_sentence(event, players, game, some_left_out) for event in events]


def summary(events: Sequence[e.Event], players: Sequence[str], game: str) -> list[Message]:
    """The sentences that say why points moved, or did not."""
    sentences = narrate(events, players, game)
    waiting = bool(events) and isinstance(events[-1], e.MustChoose)
    telling = [
        sentence
        for event, sentence in zip(events, sentences, strict=True)
        if isinstance(event, e.TookRow | e.TookPot | e.NoTaker | e.Drafted)
    ]
    return [*telling, sentences[-1]] if waiting else telling or [Message("game.all_placed")]


def one_by_one(items: Sequence[Message]) -> Message:
    """A list with commas alone: Japanese cannot join "Aki played 3" to the next with "and"."""
    return reduce(lambda most, last: Message("game.then", most=most, last=last), items)


def round_name(game: str, index: int) -> Message:
    return Message(f"game.round_{game}", n=index + 1)


def unconfirmed_note(rules: Iterable[str]) -> Message:
    return Message("game.unconfirmed", rules=[Message(f"game.rule_{rule}") for rule in rules])


def changes_before(state: State, round: int) -> list[Message]:
    """Who left, joined or came back for this round, and from what total."""
    now, starts = state.playing_in(round), state.starting_scores_in(round)
    before = state.playing_in(round - 1) if round else now
    lines = []
    for seat, name in enumerate(state.players):
        if seat in before and seat not in now:
            lines.append(Message("game.left", name=name, round=round_name(state.game, round - 1)))
        elif seat in starts or (seat in now and seat not in before):
            total = starts[seat] if seat in starts else state.totals_after(round - 1)[seat]
            is_back = any(
                seat in state.playing_in(earlier) for earlier in reversed(range(round - 1))
            )
            lines.append(
                Message(
                    "game.came_back" if is_back else "game.joined",
                    name=name,
                    round=round_name(state.game, round),
                    score=total if state.fewest_wins else signed(total),
                )
            )
    return lines


def comings_and_goings(state: State) -> list[Message]:
    return [line for lineup in state.lineups for line in changes_before(state, lineup.round)]


def announce(state: State, confirmed: Collection[str] = ()) -> list[Message]:
    """A finished game's headline, then the reasons for it."""
    outcome = state.outcome
    assert outcome is not None
    unconfirmed = [rule for rule in state.rests_on() if rule not in confirmed]
    options = state.rules.to_json()
    lines = announce_outcome(
        outcome, state.players, state.scores, options.get("final_tie"), "final_tie" in unconfirmed
    )
    starters = {seat for lineup in state.lineups for seat in lineup.starting_scores}
    if outcome.why == "fewest" and starters.intersection(outcome.winners):
        # Nobody took the bullheads of a starting score.
        lines[1] = Message("game.why_fewest_with_start", **lines[1].params)
    if state.absent:
        gone = [state.players[seat] for seat in sorted(state.absent)]
        lines.append(Message("game.why_left", names=gone))
    if isinstance(state.rules, NimmtRules) and state.rules.rounds is None:
        end = state.rules.end_score
        over = [name for name, n in zip(state.players, state.scores, strict=True) if n >= end]
        lines.append(Message("game.why_end_score", names=over, end_score=end))
    return [*lines, unconfirmed_note(unconfirmed)] if unconfirmed else lines


def announce_outcome(
    outcome: Outcome,
    players: Sequence[str],
    scores: Sequence[int],
    tie_rule: str | None,
    in_doubt: bool,
) -> list[Message]:
    """While the tie rule is ``in_doubt``, a tie is told under each rule and never as simply won."""
    winners = [players[seat] for seat in outcome.winners]
    key = "game.wins" if len(winners) == 1 else "game.share_win" if winners else "game.nobody_wins"
    headline = Message(key, names=winners)
    if not outcome.by_tie_rule:
        score = scores[outcome.winners[0]]
        shown = score if outcome.why == "fewest" else signed(score)
        return [headline, Message(f"game.why_{outcome.why}", names=winners, score=shown)]
    tied = Message(
        "game.why_tied",
        names=[players[seat] for seat in outcome.tied],
        score=signed(scores[outcome.tied[0]]),
    )
    if outcome.why == "prize_unknown":
        headline = Message("game.tie_at_top")
    if not in_doubt:
        return [headline, tied, _tie_result(outcome, players)]
    return [Message("game.tie_at_top"), tied, *under_each_tie_rule(outcome, players, tie_rule)]


def under_each_tie_rule(
    outcome: Outcome, players: Sequence[str], in_force: str | None
) -> list[Message]:
    return [
        Message(
            "game.under_rule_in_force" if rule == in_force else "game.under_rule",
            rule=Message(f"game.tie_{rule}"),
            result=_tie_winners(other, players),
        )
        for rule, other in outcome.by_tie_rule
    ]


def _tie_winners(outcome: Outcome, players: Sequence[str]) -> Message:
    if outcome.why == "prize_unknown":
        return Message("game.would_depend", names=[players[seat] for seat in outcome.tied])
    names = [players[seat] for seat in outcome.winners]
    return Message("game.would_win" if names else "game.nobody_wins", names=names, n=len(names))


def _tie_result(outcome: Outcome, players: Sequence[str]) -> Message:
    if outcome.why == "prize_unknown":
        return Message("game.why_prize_unknown", names=[players[seat] for seat in outcome.tied])
    if not outcome.winners:
        return Message("game.why_exclude_nobody")
    return Message(f"game.why_{outcome.why}", names=[players[seat] for seat in outcome.winners])


def _pot_in_words(pot: Sequence[int]) -> Message | str:
    """To take "0" would sound like taking nothing, so such a pot is told by its cards."""
    if sum(pot):
        return signed(sum(pot))
    return Message("game.zero_pot_cards", cards=[signed(prize) for prize in pot])


def _sentence(event: e.Event, players: Sequence[str], game: str, some_left_out: bool) -> Message:
    match event:
        case e.Revealed(cards):
            pairs = zip(players, cards, strict=True)
            plays = [Message("game.play", name=name, card=card) for name, card in pairs]
            return Message("game.revealed", plays=one_by_one(plays))
        case e.Drafted(seat, card):
            return Message("game.drafted", name=players[seat], card=card)
        case e.Placed(seat, card, row, end, beside):
            key = f"game.placed_{end}"
            return Message(key, name=players[seat], card=card, row=row + 1, beside=beside)
        case e.PassedRow(seat, card, row, refusal):
            return Message(f"game.passed_{refusal}", name=players[seat], card=card, row=row + 1)
        case e.MustChoose(seat, card, nowhere):
            return Message(f"game.{nowhere}", name=players[seat], card=card)
        case e.MarkerMoved(row, word):
            return Message(f"game.marker_moved_{word}", row=row + 1)
        case e.TookRow(seat, card, row, _, bullheads, why):
            cost = Message("game.bullheads", n=bullheads)
            key = f"game.took_{why}"
            return Message(key, name=players[seat], card=card, row=row + 1, cost=cost)
        case e.PotRead(_, total, goes_to):
            sign = "plus" if total > 0 else "minus" if total else f"zero_{goes_to}"
            return Message(f"game.pot_{sign}", total=signed(total))
        case e.LeftOut(seats, number):
            return Message("game.left_out", names=[players[seat] for seat in seats], number=number)
        case e.TookPot(seat, number, pot, total, reason):
            if reason == "alone":
                key = "game.took_alone_minus" if total < 0 else "game.took_alone"
            else:
                key = f"game.took_{reason}" + ("_left" if some_left_out else "")
            return Message(key, name=players[seat], number=number, total=_pot_in_words(pot))
        case e.NoTaker(pot, _, fate):
            return Message(f"game.{fate}", total=_pot_in_words(pot))
        case e.RoundEnded(index):
            return Message("game.round_ended", round=round_name(game, index))
    assert_never(event)
