from itertools import product

import pytest

from seeno.rules import new_game
from seeno.rules.geier import settle_game

CARDS = (0, 1, 8, 9, 10)


def can_be(best, rounds):
    return all(best.count(card) <= rounds for card in best if card)


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("scores", [(14, 14, 12), (9, 9, 9)])
def test_a_tie_is_settled_exactly_when_no_unknown_card_could_change_it(scores, rounds):
    top = [seat for seat, score in enumerate(scores) if score == max(scores)]
    for known in product((None, *CARDS), repeat=3):
        options = [range(11) if card is None else [card] for card in known]
        worlds = [best for best in product(*options) if can_be(best, rounds)]
        results = {tuple(s for s in top if best[s] == max(best[t] for t in top)) for best in worlds}
        if not results:
            continue
        outcome = settle_game(scores, known, "best_prize", rounds)
        if len(results) == 1:
            assert (outcome.why, outcome.winners) == ("best_prize", *results), known
        else:
            assert (outcome.why, outcome.winners) == ("prize_unknown", ()), known


def test_named_cards_stand_in_for_rounds_kept_by_their_totals():
    state = new_game("geier", ["Aki", "Ben"], {"rounds": 2, "final_tie": "best_prize"})
    state = state.tally([9, 7], [[9], [7]])[0].tally([8, 10])[0]
    assert (state.outcome.why, state.outcome.winners) == ("prize_unknown", ())
    assert state.with_named_prizes([9, 10]).outcome.winners == (1,)
    # Aki forgets the +9 that was noted.
    assert state.with_named_prizes([5, 8]).outcome.winners == (0,)
