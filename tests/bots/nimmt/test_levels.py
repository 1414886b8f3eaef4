import itertools
from random import Random

import pytest

from benchmarks.nimmt_strength import play
from seeno.bots import make_bot
from seeno.bots.nimmt import budget
from seeno.errors import SeenoError
from seeno.kernels.support import ONE_ROUND
from seeno.rules import make_rules, new_game
from tests.support.games import names
from tests.support.nimmt_bots import DRAFT, decisions, typed_view
from tests.support.variants_of_rules import NIMMT, lasting

STRONG = ("normal", "hard", "expert")
ROWS = [[10], [20, 21, 22, 23, 33], [60], [90]]


@pytest.mark.parametrize(("players", "rules"), [t for t in NIMMT if t[0] in (2, 5, 10)], ids=str)
def test_every_level_plays_legal_moves_under_every_option(rules, players):
    bots = [make_bot(level, seed=1, work=2) for level in STRONG]
    is_compiled = make_rules("nimmt", rules).are_within(ONE_ROUND)
    for number, view in enumerate(decisions(players, lasting(2, rules))):
        # Drafts are long, and plain search is slow.
        if (view["ask"] == "draft" and number % 7) or (not is_compiled and number % 21):
            continue
        as_in_the_contract = {key: view[key] for key in view.keys() - {"hands", "draft"}}
        for bot in bots:
            assert bot.move(as_in_the_contract if number % 2 else view) in view["legal"]


@pytest.mark.parametrize("level", STRONG)
def test_hidden_cards_never_change_a_move(level):
    state = new_game("nimmt", names(3))
    deal = state.shuffle(Random(1))
    mine, *theirs = deal["hands"]
    spare = sorted({*range(1, 105)}.difference(deal["start"], *deal["hands"]))
    other = [mine, theirs[0][:5] + spare[:5], theirs[1][:5] + spare[-5:]]
    states = [state.deal(deal), state.deal({**deal, "hands": other})]
    bots = [make_bot(level, seed=5, work=5) for _ in states]
    while len(states[0].rounds[-1].turns) < 5:
        moves = {seat: states[0].legal(seat)[0] for seat in states[0].actors}
        if 0 in moves:
            moves[0], twin = (bot.move(s.view(0)) for bot, s in zip(bots, states, strict=True))
            assert moves[0] == twin
        states = [state.play(moves)[0] for state in states]


def test_a_seed_and_fixed_work_give_the_same_game_whatever_the_clock_does(monkeypatch):
    def game():
        bots = [make_bot(level, seed=3, work=4) for level in ("expert", "hard", "expert")]
        return play(bots, {"rounds": 2}, Random(1))

    first = game()
    monkeypatch.setattr(budget, "perf_counter", itertools.count().__next__)
    assert game() == first


@pytest.mark.parametrize("rules", [{}, {"even_odd": True}], ids=str)
@pytest.mark.parametrize("slowness", [1, 3])
@pytest.mark.parametrize("think_ms", [5, 20, 300])
def test_the_expert_stops_within_its_time_even_on_a_slow_machine(
    monkeypatch, think_ms, slowness, rules
):
    now, charge = 0.0, budget.SearchBudget.charge

    def slow_charge(self, microseconds):
        nonlocal now
        now += slowness * microseconds / 1e6
        charge(self, microseconds)

    monkeypatch.setattr(budget, "perf_counter", lambda: now)
    monkeypatch.setattr(budget.SearchBudget, "charge", slow_charge)
    bot, times = make_bot("expert", seed=1, think_ms=think_ms), []
    for view in list(decisions(6, {**rules, "rounds": 1}))[:: 13 if rules else 1]:
        now = 0.0
        bot.move(view)
        times.append(now * 1000)
    assert min(think_ms, 20) / 2 < max(times) <= think_ms


@pytest.mark.parametrize("rules", [{}, {"both_ends": True}], ids=str)
@pytest.mark.parametrize("level", STRONG)
def test_a_sure_card_is_played_before_one_that_takes_a_full_row(level, rules):
    view = typed_view(ROWS, [34, 61], rules=rules)
    assert [make_bot(level, seed=seed).move(view) for seed in range(5)] == [61] * 5


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_dearer_row_is_taken_to_push_a_rival_onto_a_full_one(level):
    # Without the 60, the 61 must follow the 33.
    view = typed_view([[9], [20, 21, 22, 23, 33], [60], [91]], [70], 2, revealed=[2, 61])
    assert make_bot("normal", seed=1).move(view) == 0
    assert make_bot(level, seed=1).move(view) == 2


def test_the_expert_plays_to_win_the_game_and_not_the_round():
    # Row 2 hands seat 1 fifteen bullheads, which ends the game with seat 2 in the lead.
    rows = [[9], [20, 21, 22, 23, 33], [61], [91]]
    view = typed_view(rows, [], 3, revealed=[2, 62, 92])
    expert = make_bot("expert", seed=1)
    assert expert.move({**view, "scores": [40, 60, 36]}) != 2
    assert expert.move({**view, "scores": [36, 60, 40]}) == 2
    assert expert.move({**view, "scores": [40, 60, 36], "rules": {"rounds": 1}}) == 2


@pytest.mark.parametrize("rules", [{}, {"both_ends": True}, DRAFT], ids=str)
def test_the_expert_takes_far_fewer_bullheads_than_easy(rules):
    bots = [make_bot(level, seed=1, work=3) for level in ("expert", "easy")]
    expert, easy = play(bots, {**rules, "rounds": 40}, Random(1)).scores
    assert expert < 0.8 * easy


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"hand": [34, 105], "legal": [34, 105]}, "no_such_card"),
        ({"hand": [34, -1], "legal": [34, -1]}, "no_such_card"),
        ({"hand": [34, 60], "legal": [34, 60]}, "card_twice"),
        ({"hand": [*range(40, 51)], "legal": [*range(40, 51)]}, "bad_position"),
        ({"legal": [34, 35]}, "bad_position"),
        ({"legal": []}, "bad_position"),
        ({"rows": ROWS[:3]}, "row_count"),
        ({"rows": [[], *ROWS[1:]]}, "row_length"),
        ({"scores": [0]}, "one_each"),
        ({"players": names(11)}, "player_count"),
        ({"ask": "draft"}, "bad_position"),
        ({"ask": "row", "legal": [0, 1, 2, 3]}, "one_each"),
        ({"ask": "row", "legal": [0, 1, 2, 3], "revealed": [62, 1, 2, 3]}, "bad_position"),
        ({"last_round": {"start": [1, 2, 3, 4], "turns": [{"cards": [5, 6]}]}}, "one_each"),
        (
            {"turns": [{"cards": [card for card in range(1, 105) if card % 27 != 7]}]},
            "bad_position",
        ),
    ],
)
def test_a_position_that_cannot_happen_is_refused(changes, code):
    with pytest.raises(SeenoError) as refusal:
        make_bot("expert", seed=1).move({**typed_view(ROWS, [34, 61]), **changes})
    assert refusal.value.code == code
