from random import Random

import pytest

from benchmarks.geier_opponents import shuffled_table
from seeno.bots.geier.mixes import only
from seeno.bots.geier.shifting_table import ShiftingTable
from seeno.rules.geier import PRIZES

TABLE = shuffled_table(Random(0))
ANY_CARD = [1 / 15] * 15
RIVALS = [ANY_CARD] * 3


def wish_for(prize, shift):
    return (TABLE[prize] - 1 + shift) % 15


def show(theory, prizes, shift):
    """The first cards of a game."""
    for turn, prize in enumerate(prizes):
        theory.learn(prize, 15 - turn, RIVALS, only(wish_for(prize, shift), 15))


def taught(shifts):
    theory, rng = ShiftingTable(), Random(1)
    for shift in shifts:
        show(theory, rng.sample(PRIZES, 15), shift)
    return theory


@pytest.mark.parametrize("shift", [0, 7, 14])
def test_two_cards_give_away_a_shift_even_one_never_seen(shift):
    theory = taught([0, 3, 5, 9, 11, 2, 0, 4])
    show(theory, [4, -2], shift)
    assert theory.wishes(9, 13, RIVALS)[wish_for(9, shift)] > 0.6


def test_a_first_card_is_foretold_by_the_usual_shifts_and_not_by_an_abandoned_game():
    theory = taught([0, 6] * 6)
    before = theory.wishes(9, 15, RIVALS)
    assert min(before[wish_for(9, 0)], before[wish_for(9, 6)]) > 0.3
    show(theory, [4, -2, 1], 6)
    assert theory.wishes(9, 15, RIVALS) == before
    show(theory, [4], 0)
    assert theory.wishes(9, 14, RIVALS)[wish_for(9, 0)] > 0.8


def test_a_table_that_stops_at_the_highest_number_is_learnt_too():
    theory, rng = ShiftingTable(), Random(1)
    top = max(TABLE, key=TABLE.get)
    for shift in [0, 0, 2] * 10:
        for turn, prize in enumerate(rng.sample(PRIZES, 15)):
            theory.learn(prize, 15 - turn, RIVALS, only(min(TABLE[prize] - 1 + shift, 14), 15))
    show(theory, sorted(TABLE, key=TABLE.get)[:2], 2)
    wishes = theory.wishes(top, 13, RIVALS)
    assert wishes[14] > wishes[wish_for(top, 2)]
