"""Habits that a player showed: simple rules that fit their cards far more often than chance."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TypeAlias

from seeno.records.replay import Replay
from seeno.rules import State
from seeno.rules.geier import NUMBERS, GeierState
from seeno.rules.nimmt import NimmtState
from seeno.study.review.decisions import decisions_of
from seeno.study.review.hits import HitCount
from seeno.text import Message

# A rule's key and its parameter, and the moves that would follow it.
Fit: TypeAlias = tuple[tuple[str, int], Collection[int]]

# Many rules are tried on each player, so one must beat chance by a wide margin.
_SURPRISE = 2.3
_FEWEST_HITS = 3
_MOST_TOLD = 2
_BIG_PRIZE, _SMALL_PRIZE = 7, 4
_EXACT = {f"review.habit_{name}" for name in ("prize", "prize_plus", "lowest", "highest")}


def habits(game: Replay, seat: int) -> list[Message]:
    """The clearest first. Only rounds in which the seat's hand is known are read."""
    return _clear_habits(game, seat)[:_MOST_TOLD] or [Message("review.no_habit")]


def telltale(game: Replay, seat: int) -> Message | None:
    """The clearest habit that gives away the very card."""
    return next((habit for habit in _clear_habits(game, seat) if habit.key in _EXACT), None)


def _clear_habits(game: Replay, seat: int) -> list[Message]:
    tallies: dict[tuple[str, int], HitCount] = defaultdict(HitCount)
    for decision in decisions_of(game, seat):
        state = decision.step.before
        legal = state.legal(seat)
        for rule, moves in _fits(state, seat):
            if 0 < len(moves) < len(legal) and not decision.covered:
                tallies[rule].add(decision.played in moves, len(moves) / len(legal))
    return [
        Message(f"review.habit_{name}", hits=tally.hits, tries=tally.tries, more=more)
        for (name, more), tally in sorted(tallies.items(), key=lambda item: -item[1].surprise)
        if tally.surprise >= _SURPRISE and tally.hits >= max(_FEWEST_HITS, tally.tries / 2)
    ]


def _fits(state: State, seat: int) -> Iterator[Fit]:
    if isinstance(state, GeierState):
        yield from _geier_fits(state, state.hand(seat))
    elif isinstance(state, NimmtState):
        yield from _nimmt_fits(state, state.hand(seat))


def _geier_fits(state: GeierState, hand: tuple[int, ...]) -> Iterator[Fit]:
    pot, third = sum(state.pot), round(len(hand) / 3)
    low, middle, high = hand[:third], hand[third : len(hand) - third], hand[len(hand) - third :]
    if pot >= _BIG_PRIZE:
        yield from ((("big_high", 0), high), (("big_low", 0), low))
    elif 0 < pot <= _SMALL_PRIZE:
        yield from ((("small_high", 0), high), (("small_low", 0), low))
    elif pot < 0:
        yield from ((("minus_high", 0), high), (("minus_low", 0), low))
        yield ("minus_middle", 0), middle
    yield from ((("lowest", 0), hand[:1]), (("highest", 0), hand[-1:]))
    for more in range(len(NUMBERS)) if pot > 0 else ():
        yield ("prize_plus" if more else "prize", more), {pot + more} & {*hand}


def _nimmt_fits(state: NimmtState, hand: tuple[int, ...]) -> Iterator[Fit]:
    if state.ask == "card":
        spots = {card: state.rows.find_spot(card) for card in hand}
        gaps = {card: spot.gap for card, spot in spots.items() if spot}
        lengths = {card: len(state.rows[spot.row]) for card, spot in spots.items() if spot}
        yield from ((("lowest", 0), hand[:1]), (("highest", 0), hand[-1:]))
        yield ("snug", 0), [card for card in gaps if gaps[card] == min(gaps.values())]
        yield ("short_row", 0), [card for card in gaps if lengths[card] == min(lengths.values())]
        yield ("takes_early", 0), [card for card in hand if card not in gaps]
        yield ("puts_off", 0), list(gaps)
