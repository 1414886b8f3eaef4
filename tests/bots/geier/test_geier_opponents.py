from random import Random

import pytest

from benchmarks.geier_opponents import SENSIBLE, Learner, Shifter, Table, shuffled_table
from seeno.bots.geier.judge import Budget, load_judge
from seeno.bots.geier.opponents import (
    MOST_OPPONENTS,
    SAFE,
    SHIFTS,
    Acquaintances,
    Opponent,
    are_read,
    reading_pays,
)
from seeno.bots.geier.reader import ReadingBot
from tests.support.games import names
from tests.support.geier_positions import contract_view, play, with_cards_left


def reader(seed=0, expert=True):
    search = (lambda view: Budget(4, None)) if expert else None
    return ReadingBot(Random(seed), load_judge(compiled=True), search)


def wins(bots, games, **options):
    return [play(bots, seed, **options).outcome.winners == (0,) for seed in range(games)]


def opinion(bot):
    return bot.known.at_table(names(2), 0)[1]


@pytest.mark.parametrize("tell", [True, False])
def test_a_fixed_table_is_learnt_whether_or_not_the_last_view_is_shown(tell):
    rng = Random(1)
    bot = reader()
    assert all(wins([bot, Table(rng, shuffled_table(rng))], 10, tell=tell)[2:])
    assert are_read([opinion(bot)])


def test_being_shown_the_last_view_teaches_nothing_twice():
    def weights(tell):
        bot = reader()
        wins([bot, Table(Random(1), SENSIBLE, noise=2)], 3, tell=tell)
        return opinion(bot).weights

    assert weights(True) == weights(False)


def test_a_learner_is_outwitted():
    assert sum(wins([reader(), Learner()], 25)) >= 21


def test_a_shifter_is_read_from_a_full_hand_and_met_safely_where_it_searches():
    bot, rng = reader(), Random(1)
    wins([bot, Shifter(rng, SENSIBLE, range(15))], 15)
    assert opinion(bot).weights[SHIFTS] > 0.9
    assert are_read([opinion(bot)], 12)
    assert not are_read([opinion(bot)], 4)


@pytest.mark.parametrize(("expert", "players"), [(False, 2), (True, 3)])
def test_neither_hard_nor_a_crowds_expert_looks_for_shifts(expert, players):
    assert len(reader(expert=expert).known.at_table(names(players), 0)[1].weights) == SHIFTS


def test_three_noisy_tables_are_beaten():
    tables = [Table(Random(seat), SENSIBLE, noise=2) for seat in range(3)]
    assert sum(wins([reader(), *tables], 30)) >= 15


def test_an_opponent_who_turns_to_safe_play_is_soon_met_with_safe_play():
    bot = reader()
    wins([bot, Table(Random(1), SENSIBLE)], 10)
    assert opinion(bot).weights[SAFE] < 0.01
    wins([bot, reader(seed=9)], 2)
    assert not are_read([opinion(bot)])


def test_exploiting_stops_when_it_costs_and_resumes_when_it_would_pay():
    opponent = Opponent()
    for gains, exploits in (([0.1] * 500, True), ([-0.1] * 12, False), ([0.1] * 5, True)):
        for gain in gains:
            opponent.note_gain(gain)
        assert reading_pays([opponent]) == exploits


def test_hard_meets_everyone_as_a_stranger_in_each_game():
    bot = reader(expert=False)
    wins([bot, Table(Random(1), SENSIBLE)], 3)
    bot.move(contract_view(with_cards_left(15, 2), 0))
    assert opinion(bot).weights == Opponent().weights


def test_views_from_other_games_or_asked_twice_teach_nothing():
    bot = reader()
    for seed, cards in enumerate([9, 8, 3, 2]):
        view = contract_view(with_cards_left(cards, 2, seed=seed), 0)
        assert bot.move(view) in view["legal"]
        assert bot.move(view) in view["legal"]
    assert opinion(bot).weights == opinion(reader()).weights


def test_opponents_are_known_by_name_in_any_seat_and_namesakes_are_kept_apart():
    known = Acquaintances()
    first = known.at_table(["me", "Aki", "Ben", "Ben"], 0)
    second = known.at_table(["Ben", "me", "Aki"], 1)
    assert (second[2], second[0]) == (first[1], first[2])
    assert first[2] is not first[3]


def test_only_the_opponents_met_most_lately_are_remembered():
    known = Acquaintances()
    friend, stranger = known.at_table(["me", "Aki", "0"], 0).values()
    for number in range(1, 3 * MOST_OPPONENTS):
        known.at_table(["me", "Aki", str(number)], 0)
    assert len(known) == MOST_OPPONENTS
    again = known.at_table(["me", "Aki", "0"], 0)
    assert again[1] is friend
    assert again[2] is not stranger


def test_a_read_opponent_gets_the_safe_mix_while_reading_does_not_pay():
    def cards(profit):
        bot = reader()
        wins([bot, Table(Random(1), SENSIBLE)], 3)
        opinion(bot).profit = profit
        view = {**contract_view(with_cards_left(15, 2), 0), "pot": [6]}
        return {bot.move(view) for _ in range(30)}

    assert cards(profit=1) == {SENSIBLE[6] + 1}
    assert len(cards(profit=-1)) > 2
