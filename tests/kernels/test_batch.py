import numpy as np
import pytest

from seeno import Game
from seeno.errors import IllegalMoveError, SeenoError
from seeno.kernels import encoding
from seeno.kernels.batch import Batch
from seeno.rules import new_game
from seeno.rules.geier import PRIZES, TIE_RULES
from tests.support.games import names
from tests.support.variants_of_rules import GEIER, NIMMT, lasting

VIEW = Game("nimmt", ["Aki", "Ben"], seed=1).view(0)


def deal_of(batch, index, state):
    if state.game == "geier":
        return {"prizes": [PRIZES[place] for place in batch._games.records["order"][index]]}
    seen = batch.observations()[index]
    held = seen[:, encoding.HELD : encoding.SEEN]
    return {
        "start": seen[0, encoding.ROWS : encoding.ROW_HEADS : 5].astype(int).tolist(),
        "hands": [(np.flatnonzero(plane == 1) + 1).tolist() for plane in held],
    }


def follow_by_the_rules(game, players, options, size, seed):
    batch = Batch(game, size, players, options, seed=seed)
    states = [new_game(game, names(players), options)] * size
    while True:
        observations, masks = batch.observations(), batch.masks()
        for index, state in enumerate(states):
            if state.needs_deal:
                state = states[index] = state.deal(deal_of(batch, index, state))
            for seat in {state.step % players, *state.actors[:1]}:
                observation, mask = Batch.encode(state.view(seat))
                assert np.array_equal(observations[index, seat], observation), (players, options)
                assert np.array_equal(masks[index, seat], mask), (players, options)
        assert batch.finished.tolist() == [state.finished for state in states]
        if batch.finished.all():
            break
        actions = batch.random_actions()
        rewards = batch.step(actions)
        for index, state in enumerate(states):
            if not state.finished:
                moves = {seat: Batch.decode(actions[index, seat]) for seat in state.actors}
                states[index], _ = state.play(moves)
            points = np.subtract(states[index].scores, state.scores)
            assert (rewards[index] == (-points if state.fewest_wins else points)).all()
    assert batch.scores.tolist() == [list(state.scores) for state in states]
    assert [tuple(np.flatnonzero(won)) for won in batch.winners] == [
        state.outcome.winners for state in states
    ]


def test_nimmt_steps_match_the_rules_move_for_move():
    for seed, (players, options) in enumerate(NIMMT):
        ending = lasting(2, options) if seed % 4 == 1 else {**options, "end_score": 30}
        follow_by_the_rules("nimmt", players, ending, 2, seed)


def test_geier_steps_match_the_rules_move_for_move():
    for seed, (players, options) in enumerate(GEIER):
        ending = {"rounds": 1 + seed % 2, "final_tie": TIE_RULES[seed % 3]}
        follow_by_the_rules("geier", players, {**options, **ending}, 8, seed)


@pytest.mark.parametrize(("zero_pot", "taker"), [("highest", 1), ("lowest", 0)])
def test_a_carried_pot_of_zero_goes_where_the_option_says(zero_pot, taker):
    batch = Batch("geier", 1, 2, {"zero_pot": zero_pot})
    batch._games.records["order"][0, :2] = PRIZES.index(3), PRIZES.index(-3)
    batch.step([[5, 5]])
    batch.step([[1, 2]])
    assert batch.observations()[0, :, encoding.GEIER_SEATS + 1].tolist() == [
        3 * (seat == taker) for seat in range(2)
    ]


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_a_seed_gives_the_same_games_on_any_number_of_threads(game):
    def play(seed, threads):
        batch = Batch(game, 50, seed=seed, threads=threads)
        for _ in range(90):
            batch.step(batch.random_actions())
            batch.reset(batch.finished)
        return batch.observations().tobytes()

    assert play(1, 1) == play(1, 3) != play(2, 1)


def test_reset_restarts_only_the_games_named():
    batch = Batch("nimmt", 3, seed=1)
    for _ in range(8):
        batch.step(batch.random_actions())
    before = batch.observations()
    batch.reset([False, True, False])
    after = batch.observations()
    assert (after[[0, 2]] == before[[0, 2]]).all()
    assert not batch.scores[1].any()
    assert batch.masks()[1].sum(axis=1).tolist() == [10] * 4
    assert not batch.winners.any()


@pytest.mark.parametrize("action", [0, -1, 105, 109, 2**40])
def test_an_illegal_action_is_named_and_moves_no_game(action):
    batch = Batch("nimmt", 5, seed=1)
    before, actions = batch.observations(), batch.random_actions()
    actions[3, 2] = action
    batch.masks()[:] = True
    with pytest.raises(IllegalMoveError, match=rf"{action} at index \[3, 2\]"):
        batch.step(actions)
    assert (batch.observations() == before).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Batch("geier", 0), "size must be a whole number"),
        (lambda: Batch("geier", 2.5), "size must be a whole number"),
        (lambda: Batch("geier", 2, 7), "2 to 6 players"),
        (lambda: Batch("chess", 2), "no game"),
        (lambda: Batch("geier", 2).step(np.ones((2, 3), int)), r"shape \(2, 4\)"),
        (lambda: Batch("geier", 2).step(np.ones((2, 4))), "not float64"),
        (lambda: Batch("geier", 2).reset([0, 1]), "must be booleans"),
        (lambda: Batch.playouts({**VIEW, "hand": [200]}), "no card 200"),
        (lambda: Batch.playouts({**VIEW, "rows": [[1], [2], [], [4]]}), "Row 3 has 0 cards"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(call, message):
    with pytest.raises(SeenoError, match=message):
        call()


def test_numpy_integers_serve_as_seeds_seats_and_moves():
    one, seat = np.int64(1), np.int64(0)
    assert (
        Batch("geier", 9, seed=one).observations() == Batch("geier", 9, seed=1).observations()
    ).all()
    assert Batch.playouts(VIEW, 64, seed=one) == Batch.playouts(VIEW, 64, seed=1)
    game = Game("nimmt", ["Aki", "Ben"], seed=one)
    assert game.view(seat) == VIEW
    game.move(seat, np.array(VIEW["legal"]).max())
    assert game.waiting == [1]
