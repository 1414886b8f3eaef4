import itertools
import math
from dataclasses import replace

import pytest

from seeno.bots.geier.analysis import analyse
from seeno.errors import IllegalMoveError
from seeno.rules.geier import settle_pot
from tests.support.games import random_game
from tests.support.geier_positions import RULE_SETS, contract_view, with_cards_left


def cases(mixes, seat, card):
    """Each way that the turn can go if the seat plays this card, with its chance."""
    mixes = [*mixes[:seat], {card: 1.0}, *mixes[seat + 1 :]]
    for case in itertools.product(*(mix.items() for mix in mixes)):
        yield [card for card, _ in case], math.prod(weight for _, weight in case)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("cards", [1, 2, 5, 15])
def test_every_legal_card_is_weighed(players, cards):
    view = contract_view(with_cards_left(cards, players, seed=cards), players - 1)
    analysis = analyse(view)
    assert [option.card for option in analysis.cards] == view["legal"]
    assert sum(option.weight for option in analysis.cards) == pytest.approx(1)
    assert analysis.value == pytest.approx(sum(c.weight * c.value for c in analysis.cards))
    assert all(0 <= option.win <= 1 and 0 <= option.error < 1.5 for option in analysis.cards)


@pytest.mark.parametrize("players", [2, 4])
def test_the_figures_rest_on_the_position_alone(players):
    state = with_cards_left(9, players)
    other = replace(state, prizes=(state.prizes[0], *reversed(state.prizes[1:])), step=99)
    other = replace(other, players=tuple("wxyz"[:players]))
    assert analyse(state.view(1)) == analyse(other.view(1))


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_the_chances_of_taking_and_of_being_left_out_are_exact(players, seed):
    state = with_cards_left(4, players, RULE_SETS[seed % 3], seed)
    analysis = analyse(state.view(1))
    for option in analysis.cards:
        ends = [
            (settle_pot(state.pot, cards, state.rules), chance)
            for cards, chance in cases(analysis.likely_mixes, 1, option.card)
        ]
        assert option.takes == pytest.approx(sum(p for end, p in ends if end.taker == 1), abs=1e-9)
        assert option.left_out == pytest.approx(
            sum(p for e, p in ends if 1 in e.left_out), abs=1e-9
        )


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (2, 1), (3, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_the_last_two_turns_are_worth_what_the_rules_give(players, seat, seed):
    state = with_cards_left(2, players, seed=seed)
    analysis = analyse(state.view(seat), work=200)
    for option in analysis.cards:
        points = value = 0
        for cards, chance in cases(analysis.mixes, seat, option.card):
            end, _ = state.play(dict(enumerate(cards)))
            end, _ = end.play({other: end.hand(other)[0] for other in end.seats})
            gains = [after - before for after, before in zip(end.scores, state.scores, strict=True)]
            points += chance * gains[seat]
            value += chance * (gains[seat] - (sum(gains) - gains[seat]) / (players - 1))
        assert (option.points, option.value) == pytest.approx((points, value), abs=0.3)


@pytest.mark.parametrize("players", [2, 4])
def test_the_highest_card_is_wasted_on_the_smallest_prize(players):
    view = {**with_cards_left(15, players).view(0), "pot": [1]}
    analysis = analyse(view)
    highest = analysis.cards[-1]
    assert highest.weight < 0.01
    assert analysis.value - highest.value > 2 * highest.error


@pytest.mark.parametrize("players", [2, 4])
def test_a_round_begins_even_and_its_points_are_all_accounted_for(players):
    view = with_cards_left(15, players, {"final_tie": "shared"}).view(0)
    analysis = analyse({**view, "pot": [4]})
    assert analysis.value == pytest.approx(0, abs=1)
    assert analysis.win == pytest.approx(1 / players, abs=0.04)
    assert analysis.points == pytest.approx(40 / players, abs=1)


def test_before_the_last_round_there_is_no_word_of_winning():
    view = with_cards_left(20, 3, {"rounds": 2}).view(0)
    assert analyse(view).win is None


def test_a_seat_that_is_not_asked_gets_a_clear_error():
    with pytest.raises(IllegalMoveError):
        analyse(random_game("geier", 2).view(0))
