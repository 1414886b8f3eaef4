"""The PettingZoo environments inside other people's training code."""

import copy

import numpy as np
import pytest
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import BaseWrapper

from seeno.envs import geier_v0, nimmt_v0
from seeno.errors import IllegalMoveError, SeenoError

both_games = pytest.mark.parametrize("module", [nimmt_v0, geier_v0])


@both_games
def test_the_state_is_what_all_the_seats_see(module):
    state_test(module.env(3, rounds=1), module.parallel_env(3, rounds=1))
    env = module.parallel_env(3)
    with pytest.raises(IllegalMoveError, match="reset"):
        env.state()
    env.reset(seed=1)
    seen, *_ = env.step({agent: env.action_space(agent).sample() for agent in env.agents})
    assert env.state().reshape(3, -1).tolist() == [o["observation"].tolist() for o in seen.values()]


def play_reading_rewards_at_once(env, before_each_move=lambda: None):
    """As the wrapper of PettingZoo's MaskablePPO tutorial reads them."""
    env.reset(seed=1)
    while not any(env.terminations.values()):
        agent = env.agent_selection
        before_each_move()
        legal = np.flatnonzero(env.observe(agent)["action_mask"])
        env.step(legal[-int(agent[-1]) % len(legal)])
        env._cumulative_rewards[agent]


@both_games
def test_the_tutorials_way_to_read_rewards_is_stopped_in_its_first_game(module):
    with pytest.raises(SeenoError, match=r"player_[012] was lost.*seeno/Nimmt-v0"):
        play_reading_rewards_at_once(BaseWrapper(module.env()))


@pytest.mark.parametrize(("module", "sign"), [(nimmt_v0, -1), (geier_v0, 1)])
def test_a_program_that_looks_early_but_collects_its_rewards_is_left_alone(module, sign):
    env = BaseWrapper(copy.deepcopy(module.env(rounds=2)))
    collected = []
    play_reading_rewards_at_once(env, lambda: collected.append(env.last()[1]))
    total = sum(collected) + sum(env._cumulative_rewards.values())
    assert total == sign * sum(info["score"] for info in env.infos.values()) != 0


def vectorised(module, copies=0, processes=0):
    supersuit = pytest.importorskip("supersuit")
    seats = supersuit.pettingzoo_env_to_vec_env_v1(module.parallel_env(3, rounds=1))
    return supersuit.concat_vec_envs_v1(seats, copies, processes) if copies else seats


@both_games
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize(("copies", "processes"), [(0, 0), (2, 0), (2, 2)])
def test_a_vector_wrappers_samples_play_whole_games(module, copies, processes):
    seats = vectorised(module, copies, processes)
    seen, _ = seats.reset(seed=1)
    endings = redrawn = 0
    for _ in range(40):
        masks = seen["action_mask"].copy()
        drawn = np.array([seats.action_space.sample() for _ in masks])
        seen, _, ended, _, infos = seats.step(drawn)
        for mask, action, info in zip(masks, drawn, infos, strict=True):
            assert ("redrawn" in info) == (not mask[action])
            assert mask[info.get("redrawn", action)]
            redrawn += "redrawn" in info
        endings += ended[0]
    seats.close()
    assert endings >= 2
    assert redrawn >= 10


@pytest.mark.parametrize("copies", [0, 2])
def test_a_policys_illegal_action_in_a_vector_wrapper_is_still_an_error(copies):
    seats = vectorised(nimmt_v0, copies)
    seen, _ = seats.reset(seed=1)
    actions = np.array([seats.action_space.sample(mask) for mask in seen["action_mask"]])
    actions[-1] = actions[-2]
    with pytest.raises(IllegalMoveError, match="player_2 cannot take"):
        seats.step(actions)


def test_another_seats_sample_is_still_an_error_without_a_vector_wrapper():
    env = nimmt_v0.parallel_env(2)
    env.reset(seed=1)
    with pytest.raises(IllegalMoveError, match="player_1 cannot take"):
        env.step(dict.fromkeys(env.agents, env.action_space("player_0").sample()))
