"""What holds for both games, at every player count and under every option."""

import copy
import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seeno.errors import IllegalMoveError
from seeno.records.narration import announce, narrate
from seeno.records.replay import replay
from seeno.records.scenes import scene
from seeno.records.views import read_view
from seeno.records.writing import write_record
from seeno.rules import GAMES, make_rules
from seeno.rules.events import NoTaker
from seeno.text import LANGUAGES
from tests.support.games import random_steps
from tests.support.records import TABLES, table_name

tables, seeds = st.sampled_from(TABLES), st.integers(0, 2**32)
seeded = settings(max_examples=40, derandomize=True, database=None, deadline=None)


def test_the_tables_cover_every_choice_of_every_option():
    for game, rules in GAMES.items():
        spelled = [make_rules(game, options).to_json() for g, _, options in TABLES if g == game]
        for name, option in rules.OPTIONS.items():
            values = {options[name] for options in spelled}
            assert set(option.choices) <= values
            assert len(values) > 1


@pytest.mark.parametrize("table", TABLES, ids=table_name)
def test_every_table_plays_to_its_end_and_keeps_every_promise(table):
    steps = list(random_steps(*table, seed=1))
    assert [state.step for state, *_ in steps] == list(range(len(steps)))
    check_conservation(steps)
    check_replay(steps)
    for state, _, _, events in steps[::7]:
        for seat in state.seats:
            view = state.view(seat)
            assert (view["ask"] is not None) == bool(view["legal"]) == (seat in state.actors)
        assert read_view(json.loads(json.dumps(view))) == view
        assert json.dumps(scene(state, events))
    last = steps[-1][2]
    assert (last.ask, last.actors, last.needs_deal) == (None, (), False)
    sentences = [*announce(last), *narrate(steps[-1][3], last.players, last.game)]
    assert all(sentence.render(language) for sentence in sentences for language in LANGUAGES)
    with pytest.raises(IllegalMoveError, match="already over"):
        last.play(steps[-1][1])


def check_conservation(steps):
    lost = []
    for before, _, state, events in steps:
        now = state.rounds[-1]
        taken = [card for pile in now.taken for card in pile]
        assert now.scores == tuple(state.points(pile) for pile in now.taken)
        assert state.scores == tuple(map(sum, zip(*(r.scores for r in state.rounds), strict=True)))
        if state.game == "geier":
            lost = lost if before.rounds[-1].turns else []
            gone = [e.pot for e in events if isinstance(e, NoTaker) and e.fate != "carried"]
            lost += [card for pot in gone for card in pot]
            prizes = [*taken, *lost, *state.carried, *state.prizes]
            assert sorted(prizes) == [*range(-5, 0), *range(1, 11)]
            for seat in state.seats:
                spent = [turn.cards[seat] for turn in now.turns]
                assert sorted([*spent, *state.hand(seat)]) == [*range(1, 16)]
            continue
        down = {*taken, *(card for row in state.rows for card in row)}
        waiting = [c for c in (state.open_turn.cards if state.open_turn else ()) if c not in down]
        cards = [
            *taken,
            *waiting,
            *state.pool,
            *(c for some in (*state.rows, *state.hands) for c in some),
        ]
        dealt = state.deck if state.pool else [*now.start, *(c for hand in now.hands for c in hand)]
        assert sorted(cards) == sorted(dealt)
        assert len(set(cards)) == 10 * len(state.players) + 4
        assert all(1 <= len(row) <= 5 and list(row) == sorted(row) for row in state.rows)


def check_replay(steps):
    last = steps[-1][2]
    again = replay(json.loads(json.dumps(write_record(last))))
    assert again.state == last
    assert [(s.moves, s.events) for s in again.steps] == [(m, e) for _, m, _, e in steps]


@seeded
@given(tables, seeds)
def test_cards_and_points_are_conserved(table, seed):
    check_conservation(list(random_steps(*table, seed)))


@seeded
@given(tables, seeds)
def test_a_record_replays_to_the_same_state(table, seed):
    check_replay(list(random_steps(*table, seed)))


def somewhere(table, seed):
    return Random(seed).choice(list(random_steps(*table, seed)))


@seeded
@given(tables, seeds)
def test_a_record_cut_short_replays_to_the_same_turn_without_other_hands(table, seed):
    state = somewhere(table, seed)[2]
    state = state.deal(state.shuffle(Random(seed))) if state.needs_deal else state
    again = replay(write_record(state, hands_of=[0])).state
    if state.ask != "row":
        assert again.scores == state.scores
    if state.ask == "card":
        assert again.hand(0) == state.hand(0)
        assert again.view(0)["turns"] == state.view(0)["turns"]


def with_other_secrets(state, seat, rng):
    """The same table, but with all that the seat cannot see dealt anew."""
    if state.game == "geier":
        return replace(state, prizes=(state.prizes[0], *reversed(state.prizes[1:])))
    now = state.rounds[-1]
    shown = [*(turn.cards for turn in now.turns), state.view(seat)["revealed"] or (), now.start]
    seen = {*now.hands[seat], *(card for cards in shown for card in cards)}
    unseen = [card for card in state.deck if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swapped(hands):
        return tuple(tuple(sorted(swap.get(card, card) for card in hand)) for hand in hands)

    rounds = (*state.rounds[:-1], replace(now, hands=swapped(now.hands)))
    return replace(state, hands=swapped(state.hands), rounds=rounds)


@seeded
@given(st.sampled_from([table for table in TABLES if not table[2].get("draft")]), seeds)
def test_hidden_cards_never_change_a_view_a_board_or_a_record(table, seed):
    changed = False
    for state, *_ in list(random_steps(*table, seed))[::4]:
        seat = seed % len(state.players)
        other = with_other_secrets(state, seat, Random(seed))
        changed |= other != state
        assert other.view(seat) == state.view(seat)
        assert other.board() == state.board()
        assert write_record(other, hands_of=[seat]) == write_record(state, hands_of=[seat])
    # With two players and the tactics deck, one hand gives the other away.
    assert changed or (table[1], table[2].get("deck")) == (2, "tactics")


@seeded
@given(tables, seeds, st.integers(-1, 105) | st.sampled_from([True, 1.0, "1", None]))
def test_an_illegal_move_changes_nothing(table, seed, move):
    state, moves, after, events = somewhere(table, seed)
    seat, untouched = seed % len(state.players), copy.deepcopy(state)
    if type(move) is int and move in state.legal(seat):
        move = 1000
    with pytest.raises(IllegalMoveError):
        state.play({**moves, seat: move})
    assert state == untouched
    assert state.play(moves) == (after, events)
