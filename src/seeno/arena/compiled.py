"""Plays a sitting of `random` bots in the kernels, thousands of deals at a time."""

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seeno.arena.match import GAMES, POINTS, WHOLE_WIN, WINS, Match, Played, Sitting, seated
from seeno.kernels import geier_playouts, nimmt_playouts
from seeno.kernels.lanes import LANES, Bytes, blocks_for, stripes
from seeno.kernels.rng import Rng, seeded
from seeno.kernels.winners import winners
from seeno.records.writing import write_record
from seeno.rules import Json, State, make_rules, new_game
from seeno.rules.geier import GeierRules
from seeno.rules.nimmt import HAND_SIZE, ROW_COUNT, NimmtRules, NimmtState, cheapest_row

_DEALS_OF_RECORDS = 16


def play_compiled(match: Match, sitting: Sitting) -> Generator[Played, None, None]:
    deals = len(sitting.deals)
    scores, won, history = _play(
        match, seeded(match.seed, sitting.table, sitting.deals.start), deals
    )
    counts = np.zeros((3, len(match.entrants), deals), np.int64)
    for rotation in range(match.seats):
        first = match.number(sitting.deals.start, rotation, sitting.table)
        wanted = slice(len(range(first, match.games, match.games_per_deal)))
        shares = WHOLE_WIN // np.maximum(won[rotation].sum(axis=0, dtype=np.int32), 1)
        for seat, bot in enumerate(seated(sitting.bots, rotation)):
            counts[GAMES, bot, wanted] += 1
            counts[POINTS, bot, wanted] += scores[rotation, seat, wanted]
            counts[WINS, bot, wanted] += (won[rotation][seat] * shares)[wanted]
    stride = _DEALS_OF_RECORDS if match.keep_records else deals
    for first in range(0, deals, stride):
        some = range(deals)[first : first + stride]
        records = _records(match, sitting, history, some) if match.keep_records else {}
        part = counts[..., first : first + stride].transpose(2, 0, 1)
        yield Played(sitting.deals[first], part, records)


def _play(
    match: Match, rng: Rng, deals: int
) -> tuple[NDArray[np.int32], list[NDArray[np.bool_]], list[list[Bytes]]]:
    """Totals and winners by rotation, seat and deal; for records, each rotation's cards too."""
    rules, seats = make_rules(match.game, match.rules), match.seats
    nimmt = isinstance(rules, NimmtRules)
    length = ROW_COUNT + HAND_SIZE * seats if nimmt else geier_playouts.TURNS * (seats + 1)
    blocks = stripes(blocks_for(deals), length)
    scores = np.zeros((seats, seats, deals), np.int32)
    best_prizes = np.zeros(scores.shape, np.int8)
    playing = np.ones((seats, 1, deals), bool)
    history: list[list[Bytes]] = [[] for _ in range(seats)]
    rounds = 0
    while rounds != rules.rounds and playing.any():
        rounds += 1
        if isinstance(rules, NimmtRules):
            nimmt_playouts.deal(rng, blocks, rules.cards(seats)[-1], rules.dealing.is_drafted(0))
        else:
            geier_playouts.deal(rng, blocks)
        for rotation in range(seats):
            points: NDArray[Any]
            if isinstance(rules, NimmtRules):
                points = nimmt_playouts.replay(rng, blocks, rules)[:, :deals]
            else:
                assert isinstance(rules, GeierRules)
                points, best = geier_playouts.replay(rng, blocks, rules)[..., :deals]
                np.maximum(best_prizes[rotation], best, out=best_prizes[rotation])
            scores[rotation] += points * playing[rotation]
            if match.keep_records:
                history[rotation].append(blocks.copy())
        if isinstance(rules, NimmtRules) and rules.rounds is None:
            playing = scores.max(axis=1, keepdims=True) < rules.end_score
    return (
        scores,
        [winners(rules, *each) for each in zip(scores, best_prizes, strict=True)],
        history,
    )


def _records(
    match: Match, sitting: Sitting, history: list[list[Bytes]], some: range
) -> dict[int, Json]:
    records = {}
    for rotation, rounds in enumerate(history):
        names = [match.entrants[bot].label for bot in seated(sitting.bots, rotation)]
        for index in some:
            number = match.number(sitting.deals[index], rotation, sitting.table)
            if number < match.games:
                state = new_game(match.game, names, match.rules)
                while not state.finished:
                    cards = rounds[len(state.rounds)][index // LANES, :, index % LANES]
                    state = follow(state, cards.view(np.int8).tolist())
                records[number] = dict(write_record(state))
    return records


def follow(state: State, cards: Sequence[int]) -> State:
    """Play a round by the rules, just as one lane of a kernel's block played it."""
    turns = state.turns_per_round
    lead = len(cards) - turns * len(state.seats)
    hands = [cards[lead + seat * turns :][:turns] for seat in state.seats]
    state = state.deal({"start": cards[:lead], "hands": hands, "prizes": cards[:lead]})
    while state.ask is not None:
        if isinstance(state, NimmtState) and state.ask == "row":
            moves = {state.actors[0]: cheapest_row(state.rows)}
        elif state.ask == "draft":
            moves = {seat: hands[seat][len(state.hand(seat))] for seat in state.actors}
        else:
            moves = {seat: hands[seat][len(state.rounds[-1].turns)] for seat in state.seats}
        state, _ = state.play(moves)
    return state
