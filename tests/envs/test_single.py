import copy
import pickle
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import seeno.envs  # noqa: F401
from seeno import Batch, IllegalMoveError, SeenoError
from seeno.bots import LEVELS, LevelBot
from tests.support.variants_of_rules import NIMMT_OPTIONS, lasting

NIMMT, GEIER = "seeno/Nimmt-v0", "seeno/Geier-v0"


def play(env, seed):
    """Each step of a game in which the learner takes its lowest action."""
    env.reset(seed=seed)
    steps = [env.step(env.action_masks().argmax())]
    while not steps[-1][2]:
        steps.append(env.step(env.action_masks().argmax()))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (NIMMT, {}),
        (NIMMT, {"players": 2, "deck": "tactics", "draft": True}),
        (NIMMT, {"opponents": ["random", "easy"], "even_odd": True}),
        (GEIER, {}),
        (GEIER, {"players": 2, "rounds": 2}),
    ],
)
def test_gymnasiums_own_check_passes(name, options):
    check_env(gymnasium.make(name, **options))


@pytest.mark.parametrize(
    ("name", "sign", "rules"),
    [*((NIMMT, -1, lasting(2, rules)) for rules in NIMMT_OPTIONS), (GEIER, 1, {"rounds": 2})],
)
def test_each_step_is_a_decision_and_the_rewards_add_up_to_the_score(name, sign, rules):
    env = gymnasium.make(name, players=3, strict=True, **rules)
    *steps, (_, reward, _, _, info) = play(env, seed=1)
    assert all(observation[0] and observation in env.observation_space for observation, *_ in steps)
    assert reward + sum(step[1] for step in steps) == sign * info["score"] != 0
    assert info["won"] == (info["seat"] in env._seat.state.outcome.winners)


@pytest.mark.parametrize("name", [NIMMT, GEIER])
def test_every_level_sits_where_the_list_puts_it_and_gets_its_own_view(name, monkeypatch):
    seen, move = set(), LevelBot.move

    def watched(bot, view):
        seen.add((bot.level, view["seat"]))
        return move(bot, view)

    monkeypatch.setattr(LevelBot, "move", watched)
    env = gymnasium.make(name, opponents=list(LEVELS))
    _, info = env.reset(seed=3)
    env.step(env.action_space.sample())
    assert seen == {(level, (info["seat"] + 1 + at) % 6) for at, level in enumerate(LEVELS)}


def test_a_seed_repeats_the_games_and_the_learner_meets_every_seat():
    env = gymnasium.make(GEIER)

    def story(seed):
        return [step[0].tolist() for step in play(env, seed) + play(env, None)]

    assert story(1) == story(np.int64(1)) != story(2)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(30)} == {0, 1, 2, 3}


@pytest.mark.parametrize("name", [NIMMT, GEIER])
def test_the_observation_is_that_of_a_bots_view_and_holds_no_secret(name):
    env = gymnasium.make(name)
    observation, info = env.reset(seed=1)
    state, seat = env._seat.state, info["seat"]
    if name == NIMMT:
        others = [hand for at, hand in enumerate(state.hands) if at != seat][::-1]
        hidden = {"hands": (*others[:seat], state.hands[seat], *others[seat:])}
    else:
        hidden = {"prizes": state.prizes[:1] + state.prizes[:0:-1]}
    encoded, mask = Batch.encode(replace(state, **hidden).view(seat))
    assert (encoded == observation).all()
    assert (mask == env.action_masks()).all()


@pytest.mark.parametrize(("given", "played"), [(7, 6), (0, 1)])
def test_an_illegal_action_becomes_the_nearest_legal_one(given, played):
    env = gymnasium.make(GEIER)
    env.reset(seed=1)
    env.step(7)
    observation, *_, info = pickle.loads(pickle.dumps(env)).step(given)
    expected, *_, expected_info = env.step(played)
    assert (observation == expected).all()
    assert (info["illegal"], expected_info["illegal"]) == (True, False)


@pytest.mark.parametrize("action", [0, 16, -1, None, 1.0, "3", 2**70])
def test_a_strict_environment_refuses_and_the_game_goes_on(action):
    env = gymnasium.make(GEIER, strict=True)
    env.reset(seed=1)
    untouched = copy.deepcopy(env)
    with pytest.raises(IllegalMoveError, match="not legal" if action == 0 else "not an action"):
        env.step(action)
    assert (env.step(np.array(5))[0] == untouched.step(5)[0]).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": "eazy"}, "eazy"),
        ({"opponents": []}, "not a list of 0"),
        ({"players": 4, "opponents": ["easy"]}, "a list of 3, not a list of 1"),
        ({"players": 11}, "11"),
        ({"rouns": 1}, "no option"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_option_is_named(make, options, cause):
    with pytest.raises(SeenoError, match=cause):
        make(NIMMT, **options)


def test_a_game_must_be_in_progress_and_can_be_watched():
    env = gymnasium.make(GEIER, render_mode="ansi")
    with pytest.raises(IllegalMoveError, match="reset"):
        env.step(1)
    *_, info = play(env, seed=1)[-1]
    assert f"player_{info['seat']}: {info['score']}" in env.render()
    with pytest.raises(IllegalMoveError, match="reset"):
        env.step(0)
