"""As `analysis`, but from few deals and with neither NumPy nor Numba."""

import math
from collections.abc import Sequence
from functools import cache
from operator import sub
from random import Random
from statistics import fmean

from seeno.bots.nimmt import random_play
from seeno.bots.nimmt.estimates import added, estimate, means, merits, split, try_cards
from seeno.bots.nimmt.findings import MODEL_ERROR, MoveAnalysis, NimmtAnalysis, seed_of
from seeno.bots.nimmt.likely_picks import likely_picks
from seeno.bots.nimmt.network import Bullheads, network
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.risks import random_picks, risks_of_moves
from seeno.bots.nimmt.winning import win_chance
from seeno.rules import View
from seeno.rules.nimmt import HAND_SIZE, Rows

# How far a gap between two moves typically is from the full analysis's, with 2, 4 and 10 players:
# by the network, beside compiled playouts, and beside the few that the plain rules allow.
# `python -m benchmarks.nimmt_quick_coach` measures these and the next two.
_NETWORK_ERRORS, _COMPILED_ERRORS, _PLAIN_ERRORS = (1.0, 1.1, 1.4), (1.4, 1.0, 0.8), (1.4, 1.3, 1.8)
# A draft's cards are worth much the same. With open hands, the full analysis gains more by search.
_PICK_ERROR, _OPEN_HANDS_ERROR = 0.3, 1.8
# The full analysis corrects much of a network's error for a card, so the distance from it holds
# that part already. Both miss about this much more.
_SHARED_ERROR = 0.3
# Samples of this turn; and of what follows it, by the network or by random play.
_TURNS, _OUTLOOKS, _PLAYOUTS = 128, 12, 24
# A crowded turn takes longer to play, so it gets fewer samples.
_MOST_PICKS = 900
# So few outlooks are about as far off as the network's first impression, and a blend beats both.
_IMPRESSION = 0.35


def typical_error(position: Position) -> float:
    """Tables between the measured sizes get errors between theirs."""
    if position.is_learnt and position.ask == "draft":
        return _PICK_ERROR
    by_playouts = _COMPILED_ERRORS if position.is_compiled else _PLAIN_ERRORS
    two, four, ten = _NETWORK_ERRORS if position.is_learnt else by_playouts
    more = position.players - 4
    error = round(four + more * ((ten - four) / 6 if more > 0 else (four - two) / 2), 1)
    return max(error, _OPEN_HANDS_ERROR) if any(position.hands[1:]) else error


def analyse_quickly(view: View) -> NimmtAnalysis:
    """The same knowledge always gives the same figures. Errors include the `typical_error`."""
    position = Position.from_view(view)
    dealer, picks = Random(seed_of(position)), list[Sequence[int]]()
    if position.ask == "card":
        picks = _sample_picks(position, dealer)
        tried = [try_cards(position, theirs) for theirs in picks]
        takings = [[taken for _, taken in turn] for turn in tried]
        now = [list(map(split, turn)) for turn in takings]
        tables = [[rows for rows, _ in turn] for turn in tried]
        totals = _cards(position, dealer, picks, means(now), tables)
    else:
        takings = [[_taken_with(position, move) for move in position.moves]]
        now, totals = [], estimate(position, dealer, _OUTLOOKS if position.is_learnt else _PLAYOUTS)
    by_move = zip(totals, zip(*takings, strict=True), strict=True)
    wins = [_win_chances(position, total, samples) for total, samples in by_move]

    best, second = [*sorted(range(len(totals)), key=lambda move: -totals[move].lead), 0][:2]
    # With no card left, the rules give the result.
    is_exact = position.ask != "draft" and len(position.hand) == (position.ask == "card")
    typical = 0.0 if is_exact else typical_error(position)
    model_error = _SHARED_ERROR if position.has_first_impression else MODEL_ERROR
    options = []
    for place, risk in enumerate(risks_of_moves(position, picks)):
        other = second if place == best else best
        sampling = _standard_error([turn[place].lead - turn[other].lead for turn in now])
        figures = totals[place].lead, math.hypot(sampling, typical), float(place == best)
        win = fmean(wins[place]), _standard_error(list(map(sub, wins[place], wins[best])))
        move, own = position.moves[place], totals[place].own
        options.append(MoveAnalysis(move, *figures, own, *risk, *win, model_error))
    return NimmtAnalysis(position.ask, tuple(options), by_network=position.is_learnt)


def _sample_picks(position: Position, dealer: Random) -> list[Sequence[int]]:
    turns = min(_TURNS, _MOST_PICKS // position.players)
    if position.is_learnt and len(position.hand) > 1:
        return [*likely_picks(position, dealer, turns)]
    return [random_picks(position, dealer, 1)[0] for _ in range(turns)]


def _cards(
    position: Position,
    dealer: Random,
    picks: Sequence[Sequence[int]],
    now: list[Bullheads],
    tables: Sequence[Sequence[Rows]],
) -> list[Bullheads]:
    """`tables` are the rows after each sampled turn, by move."""
    if not position.is_learnt:
        return added(now, random_play.after_cards(position, dealer, _PLAYOUTS))
    later = means(_outlooks(position, picks[turn], tables[turn]) for turn in range(_OUTLOOKS))
    totals = added(now, later)
    differences = [
        merit - total.lead for merit, total in zip(merits(position), totals, strict=True)
    ]
    shifts = [_IMPRESSION * (difference - fmean(differences)) for difference in differences]
    # This turn is well sampled, so a shift belongs to one's later bullheads. They stay above zero.
    return [
        Bullheads(max(total.own - shift, taken.own), total.others)
        for total, shift, taken in zip(totals, shifts, now, strict=True)
    ]


def _outlooks(position: Position, picks: Sequence[int], tables: Sequence[Rows]) -> list[Bullheads]:
    unseen, rivals = [card for card in position.unseen if card not in picks], position.players - 1
    return [
        network().outlook(rows, [card for card in position.hand if card != move], unseen, rivals)
        for move, rows in zip(position.moves, tables, strict=True)
    ]


def _taken_with(position: Position, move: int) -> list[int]:
    """What each seat takes in this turn, after a row choice or a draft pick."""
    if position.ask == "draft":
        return [0] * position.players
    return position.rows.finish_after_taking(position.revealed, move)[1]


def _win_chances(
    position: Position, total: Bullheads, samples: Sequence[Sequence[int]]
) -> list[float]:
    """For each sample of what the seats take in this turn. The rest of `total` is to come."""
    now = split([fmean(taken) for taken in zip(*samples, strict=True)])
    later = [total.own - now.own, *[total.others - now.others] * (position.players - 1)]
    turns = HAND_SIZE if position.ask == "draft" else len(position.hand) - (position.ask == "card")

    @cache
    def chance(*taken: int) -> float:
        totals = list(map(sum, zip(position.scores, taken, later, strict=True)))
        return win_chance(position.rules, position.round, totals, turns / HAND_SIZE)

    return [chance(*taken) for taken in samples]


def _standard_error(samples: Sequence[float]) -> float:
    if not samples:
        return 0.0
    mean = fmean(samples)
    return math.sqrt(fmean((sample - mean) ** 2 for sample in samples) / len(samples))
