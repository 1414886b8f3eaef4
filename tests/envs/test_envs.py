import copy
import importlib
import pickle
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from seeno import extras
from seeno.envs import geier_v0, nimmt_v0
from seeno.errors import IllegalMoveError, RulesError

VARIANTS = [
    (nimmt_v0, {}),
    (nimmt_v0, {"players": 10, "rounds": 1}),
    (nimmt_v0, {"players": 2, "deck": "tactics", "draft": True, "both_ends": True, "rounds": 2}),
    (nimmt_v0, {"players": 3, "even_odd": True, "rounds": 1}),
    (nimmt_v0, {"players": 2, "deck": "tactics", "draft": True, "tournament": True}),
    (geier_v0, {}),
    (geier_v0, {"players": 2, "rounds": 2, "no_taker": "discard"}),
]


# PettingZoo warns of dictionary observations in all but its own games, yet masks need them.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space")
@pytest.mark.parametrize(("module", "options"), VARIANTS)
def test_pettingzoos_own_tests_pass(module, options):
    api_test(module.env(**options))
    parallel_api_test(module.parallel_env(**options))
    seed_test(lambda: module.env(**options))
    parallel_seed_test(lambda: module.parallel_env(**options))


def legal(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


@pytest.mark.parametrize(("module", "sign"), [(nimmt_v0, -1), (geier_v0, 1)])
def test_both_interfaces_play_the_same_game_and_rewards_add_up_to_the_score(module, sign):
    at_once, in_turn = module.parallel_env(), module.env()
    observations, _ = at_once.reset(seed=3)
    totals, collected = (dict.fromkeys(at_once.agents, 0) for _ in range(2))
    while at_once.agents:
        actions = {
            agent: legal(seen)[int(agent[-1]) // 2 - 1] for agent, seen in observations.items()
        }
        observations, rewards, _, _, infos = at_once.step(actions)
        totals = {agent: totals[agent] + rewards[agent] for agent in totals}
    in_turn.reset(seed=3)
    for agent in in_turn.agent_iter():
        seen, reward, finished, _, _ = in_turn.last()
        collected[agent] += reward
        in_turn.step(None if finished else legal(seen)[int(agent[-1]) // 2 - 1])
    assert totals == collected == {agent: sign * info["score"] for agent, info in infos.items()}


def test_the_row_is_chosen_by_its_player_while_the_others_wait():
    env = nimmt_v0.parallel_env(render_mode="ansi")
    observations, _ = env.reset(seed=1)
    while not (choosers := [a for a, seen in observations.items() if 105 in legal(seen)]):
        observations, *_ = env.step({agent: legal(seen)[0] for agent, seen in observations.items()})
    (chooser,) = choosers
    assert sorted(map(legal, observations.values())) == [[0], [0], [0], [105, 106, 107, 108]]
    assert f"{chooser} must take a row" in env.render()
    for row in range(4):
        branch = copy.deepcopy(env)
        _, rewards, *_ = branch.step({chooser: 105 + row})
        assert rewards[chooser] == -observations[chooser]["observation"][23 + row]
        assert f"{chooser} takes row {row + 1}" in branch.render()


@pytest.mark.parametrize("module", [nimmt_v0, geier_v0])
def test_an_agent_sees_neither_earlier_picks_nor_hidden_cards(module):
    env = module.env()
    env.reset(seed=1)
    before = env.observe("player_1")["observation"]
    env.step(legal(env.observe("player_0"))[0])
    assert env.agent_selection == "player_1"
    assert (env.observe("player_1")["observation"] == before).all()
    state = env._state
    if module is nimmt_v0:
        hidden = {"hands": (state.hands[2], state.hands[1], state.hands[3], state.hands[0])}
    else:
        hidden = {"prizes": state.prizes[:1] + state.prizes[:0:-1]}
    env._enter(replace(state, **hidden), ())
    assert (env.observe("player_1")["observation"] == before).all()


@pytest.mark.parametrize("action", [0, 16, -1, None, 1.0, "3"])
def test_an_illegal_action_raises_and_the_game_goes_on(action):
    env = geier_v0.parallel_env(players=2)
    env.reset(seed=1)
    with pytest.raises(IllegalMoveError, match="player_1 cannot take the action"):
        env.step({"player_0": 4, "player_1": action})
    observations, *_ = env.step({"player_0": 4, "player_1": np.int64(5)})
    assert len(legal(observations["player_0"])) == 14


def test_misuse_is_named():
    with pytest.raises(IllegalMoveError, match="reset"):
        nimmt_v0.env().step(3)
    with pytest.raises(RulesError, match="no option"):
        nimmt_v0.env(rouns=3)
    with pytest.raises(RulesError, match="no render mode"):
        geier_v0.parallel_env(render_mode="rgb_array")


def test_a_pickled_environment_renders_for_people(capsys):
    env = pickle.loads(pickle.dumps(geier_v0.parallel_env(2, render_mode="human")))
    env.reset(seed=1)
    env.step({"player_0": 7, "player_1": 7})
    text = capsys.readouterr().out
    assert "Round 1 · Turn 2" in text
    assert len(text.rpartition("Pot: ")[2].splitlines()[0].split()) == 2


def test_without_pettingzoo_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r'pip install -e "\.\[envs\]"'):
        importlib.reload(importlib.import_module("seeno.envs"))
