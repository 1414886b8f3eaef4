from dataclasses import replace

import numpy as np
import pytest

from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.endgame import Endgame
from seeno.kernels.geier_search.matrix import equilibria
from tests.support.geier_positions import RULE_SETS, row_in, with_cards_left

PLENTY = 10**8


@pytest.mark.parametrize("size", [1, 2, 3, 7, 15])
@pytest.mark.parametrize("levels", [1, 2, 3, 10**6])
def test_neither_player_can_improve_on_a_solved_matrix_game(size, levels):
    games = np.random.default_rng(size).integers(levels, size=(200, size, size)) / levels
    rows, columns = equilibria(games).swapaxes(0, 1)
    assert min(rows.min(), columns.min()) >= 0
    floor = np.einsum("ga,gab->gb", rows, games).min(axis=1)
    ceiling = np.einsum("gab,gb->ga", games, columns).max(axis=1)
    assert floor == pytest.approx(ceiling, abs=1e-7)


@pytest.mark.parametrize(
    ("prize", "published"),
    [(5, [0.1123, 0.0241, 0, 0, 0.8636]), (1, [0.0470, 0.8327, 0.1203, 0, 0])],
)
def test_five_card_goofspiel_agrees_with_rhoads_and_bartholdi(prize, published):
    """Games 3(4), 2012, Table 1. For the margin, a split prize is the same as a discarded one."""
    position = np.zeros(at.WIDTH, np.int32)
    position[[at.PLAYERS, at.DISCARDS]] = 2, 1
    position[[at.HAND, at.HAND + 1, at.UNSEEN]] = 0b11111, 0b11111, 0b11111 << at.MINUS_CARDS
    at.turn_up(position, at.MINUS_CARDS + prize - 1)
    (mixes,) = equilibria(Endgame(position, to_win=False).search(PLENTY)[None])
    assert mixes.round(4).tolist() == [published, published]


def payoffs_by_the_rules(state, to_win):
    def value(after):
        if after.finished:
            winners = after.outcome.winners or (0, 1)
            return (0 in winners) / len(winners) if to_win else after.scores[0] - after.scores[1]
        pile = after.prizes
        piles = [pile[first:] + pile[:first] for first in range(len(pile))]
        games = np.array([payoffs_by_the_rules(replace(after, prizes=p), to_win) for p in piles])
        rows, columns = equilibria(games).swapaxes(0, 1)
        return np.einsum("ga,gab,gb->", rows, games, columns) / len(pile)

    own, other = state.hands
    return np.array([[value(state.play({0: a, 1: b})[0]) for b in other] for a in own], float)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("to_win", [True, False])
def test_endgames_agree_with_a_plain_search_through_the_rules(rules, to_win):
    for seed, cards in enumerate([2, 2, 3, 3, 3, 3, 3, 3, 4]):
        state = with_cards_left(cards, 2, rules, seed)
        # Close totals, so that the tie rule matters.
        state = replace(state, scores=(20, 20 + abs(state.prizes[-1]) * (seed % 3 - 1)))
        lead = 0 if to_win else state.scores[0] - state.scores[1]
        solved = Endgame(row_in(state.view(0)), to_win=to_win).search(PLENTY)
        assert solved + lead == pytest.approx(payoffs_by_the_rules(state, to_win), abs=1e-7)


def test_a_search_in_slices_ends_where_an_unbroken_one_does():
    position = row_in(with_cards_left(5, 2).view(0))
    endgame, slices = Endgame(position, to_win=False), 1
    while (sliced := endgame.search(1000)) is None:
        slices += 1
        assert slices < 1000
    assert slices > 2
    assert sliced == pytest.approx(Endgame(position, to_win=False).search(PLENTY))
