"""All but the first test need the `sb3` extra, and so PyTorch."""

import gymnasium
import numpy as np
import pytest

from seeno import SeenoError, extras
from seeno.envs.sb3 import make_vec_env
from tests.envs.first_game import FirstGame

both_games = pytest.mark.parametrize("name", ["seeno/Nimmt-v0", "seeno/Geier-v0"])


def test_without_it_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r'pip install -e "\.\[sb3\]"'):
        make_vec_env("seeno/Nimmt-v0")


@pytest.fixture
def contrib():
    return pytest.importorskip("sb3_contrib")


@both_games
@pytest.mark.usefixtures("contrib")
@pytest.mark.filterwarnings("error")
def test_its_own_check_passes(name):
    from stable_baselines3.common.env_checker import check_env

    check_env(gymnasium.make(name, render_mode="ansi"), skip_render_check=False)
    check_env(FirstGame(gymnasium.make_vec(name, 2)))


@both_games
@pytest.mark.parametrize("vector", [False, True])
def test_maskable_ppo_finds_the_masks_and_the_rewards(contrib, name, vector, tmp_path):
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecCheckNan

    options = {"strict": True, "rounds": 1}
    env = gymnasium.make(name, **options)
    if vector:
        env = VecCheckNan(make_vec_env(name, 4, **options), raise_exception=True)
    model = contrib.MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=1).learn(64)
    assert model.rollout_buffer.rewards.any(axis=0).all()
    assert len(model.ep_info_buffer) >= 3 * model.n_envs
    model.save(tmp_path / "model")
    loaded = contrib.MaskablePPO.load(tmp_path / "model", env)
    _, lengths = evaluate_policy(loaded, loaded.get_env(), 4, return_episode_rewards=True)
    assert min(lengths) >= 10


@pytest.mark.filterwarnings("ignore:.*render_mode='rgb_array'")
def test_its_own_helpers_make_the_environment_from_the_id(contrib):
    from stable_baselines3.common import env_util

    for env in "seeno/Nimmt-v0", env_util.make_vec_env("seeno/Nimmt-v0", 2):
        model = contrib.MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=1).learn(64)
        assert model.rollout_buffer.rewards.any()
    with pytest.raises(SeenoError, match="no render mode"):
        model.get_env().render()


@pytest.mark.usefixtures("contrib")
def test_a_game_ends_and_the_next_begins_in_one_step():
    envs, same = (make_vec_env("seeno/Geier-v0", 3, seed=1) for _ in range(2))
    assert (envs.reset() == same.reset()).all()
    for card in range(1, 16):
        seen, _, ended, infos = envs.step(np.full(3, card))
    assert ended.all()
    assert seen[:, 2].tolist() == [0, 0, 0]
    for info in infos:
        last = info["terminal_observation"]
        assert (last[2], last[19]) == (15, info["score"]) == tuple(map(info["episode"].get, "lr"))
    assert np.shape(envs.env_method("action_masks", indices=[2])) == (1, 16)
    with pytest.raises(SeenoError, match="only some"):
        envs.env_method("reset", indices=0)
