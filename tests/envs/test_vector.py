import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from seeno import IllegalMoveError, SeenoError
from seeno.envs import compiled_bots
from seeno.envs.seats import CompiledSeats, PlainSeats
from tests.envs.first_game import FirstGame

NIMMT, GEIER = "seeno/Nimmt-v0", "seeno/Geier-v0"
TABLES = [
    (NIMMT, {"rounds": 1}, CompiledSeats),
    (NIMMT, {"players": 3, "deck": "tactics", "draft": True, "end_score": 20}, CompiledSeats),
    (NIMMT, {"opponents": ["random", "easy"], "both_ends": True, "rounds": 2}, CompiledSeats),
    (NIMMT, {"players": 2, "even_odd": True, "rounds": 1}, PlainSeats),
    (GEIER, {"players": 3}, CompiledSeats),
    (GEIER, {"opponents": ["normal"]}, PlainSeats),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options", "kind"), TABLES)
def test_gymnasiums_own_check_passes_on_a_game(name, options, kind):
    envs = gymnasium.make_vec(name, 2, **options)
    check_env(FirstGame(envs))
    assert type(envs._seats) is kind


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "options", "kind"), TABLES)
def test_samples_are_legal_in_every_game_and_rewards_add_up(name, options, kind, mode):
    size = 16 if kind is CompiledSeats else 2
    envs = gymnasium.make_vec(name, size, strict=True, autoreset_mode=mode, **options)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    totals, endings, sign = np.zeros(size), 0, -1 if name == NIMMT else 1
    own_score = 235 if name == NIMMT else 19
    while endings < 2 * size:
        seen, rewards, ended, cut, infos = envs.step(envs.action_space.sample())
        totals += rewards
        last, last_infos = list(seen[ended]), infos
        if mode is AutoresetMode.SAME_STEP and ended.any():
            last, last_infos = infos["final_obs"][ended], infos["final_info"]
        assert (totals == sign * last_infos["score"])[ended].all()
        assert [(o[0], sign * o[own_score]) for o in last] == [(0, t) for t in totals[ended]]
        if mode is AutoresetMode.DISABLED and ended.any():
            before, (seen, _) = seen, envs.reset(options={"reset_mask": ended})
            assert (seen == before)[~ended].all()
        # Only a game that waits for its reset has no decision for the learner.
        assert ((seen[:, 0] == 0) == (ended & (mode is AutoresetMode.NEXT_STEP))).all()
        assert seen in envs.observation_space
        assert not cut.any()
        totals[ended], endings = 0, endings + ended.sum()


def test_gymnasiums_wrappers_count_the_episodes():
    envs = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(GEIER, 3)))
    envs.reset(seed=1)
    for _ in range(15 + 1 + 15):
        *_, infos = envs.step(envs.action_space.sample())
    assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [
        (info["score"], 15) for info in infos
    ]


def test_its_infos_have_the_form_of_gymnasiums_own_vector_environment():
    def form(infos):
        return {k: form(v) if isinstance(v, dict) else (v.shape, v.dtype) for k, v in infos.items()}

    same_step = {"autoreset_mode": AutoresetMode.SAME_STEP}
    ours = gymnasium.make_vec(GEIER, 2, **same_step)
    theirs = gymnasium.make_vec(GEIER, 2, "sync", same_step)
    assert form(ours.reset(seed=1)[1]) == form(theirs.reset(seed=1)[1])
    for card in range(1, 16):
        assert form(ours.step([card, card])[4]) == form(theirs.step([card, card])[4])
    assert (ours.action_space, ours.observation_space) == (
        theirs.action_space,
        theirs.observation_space,
    )


def test_a_seed_repeats_the_games_and_each_game_has_its_own():
    def story(seed):
        envs = gymnasium.make_vec(NIMMT, 32, rounds=1)
        first, infos = envs.reset(seed=seed)
        assert len(np.unique(first, axis=0)) == 32
        assert set(infos["seat"]) == {0, 1, 2, 3}
        return [envs.step(envs.action_masks().argmax(axis=1))[0].tolist() for _ in range(20)]

    assert story(1) == story(1) != story(2)


def test_a_pickled_environment_plays_on_alike():
    envs = gymnasium.make_vec(NIMMT, 4, rounds=1)
    envs.reset(seed=1)
    same = pickle.loads(pickle.dumps(envs))
    for _ in range(15):
        actions = envs.action_space.sample()
        assert (envs.step(actions)[0] == same.step(actions)[0]).all()


def test_compiled_opponents_sit_where_the_list_puts_them(monkeypatch):
    seen, choose = [], compiled_bots.geier
    monkeypatch.setattr(compiled_bots, "geier", lambda *args: (seen.append(args[3]), choose(*args)))
    envs = gymnasium.make_vec(GEIER, 8, opponents=["easy", "random"])
    _, infos = envs.reset(seed=1)
    envs.step(envs.action_space.sample())
    for levels, seat in zip(seen[0], infos["seat"], strict=True):
        after = [levels[(seat + place) % 3] for place in range(3)]
        assert after == [compiled_bots.LEARNER, compiled_bots.EASY, compiled_bots.RANDOM]


def test_illegal_actions_are_marked_and_many_bring_one_warning():
    envs = gymnasium.make_vec(GEIER, 100)
    envs.reset(seed=1)
    *_, infos = envs.step([3] + [0] * 99)
    assert infos["illegal"].tolist() == [False] + [True] * 99
    assert envs.action_masks()[:2, 1:4].tolist() == [[True, True, False], [False, True, True]]
    with pytest.warns(UserWarning, match="illegal actions.*action_masks") as warned:
        [envs.step([0] * 100) for _ in range(3)]
    assert len(warned) == 1


@pytest.mark.parametrize(
    ("actions", "cause"),
    [([1, 0], "0 in game 1"), ([1, 16], "not an action"), ([1], "shape"), ([1.0, 2.0], "integers")],
)
def test_after_a_refused_step_no_game_has_moved(actions, cause):
    envs = gymnasium.make_vec(GEIER, 2, strict=True)
    envs.reset(seed=1)
    with pytest.raises(SeenoError, match=cause):
        envs.step(actions)
    assert envs.step([1, 1])[0][:, 2].tolist() == [1, 1]


def test_misuse_is_named():
    envs = gymnasium.make_vec(GEIER, 1, autoreset_mode="Disabled")
    with pytest.raises(IllegalMoveError, match="reset"):
        envs.step([1])
    with pytest.raises(SeenoError, match="one whole number"):
        envs.reset(seed=[1])
    envs.reset()
    with pytest.raises(SeenoError, match="reset_mask"):
        envs.reset(seed=1, options={"reset_mask": np.ones(1, bool)})
    for card in range(1, 16):
        envs.step([card])
    with pytest.raises(IllegalMoveError, match="reset"):
        envs.step([0])
    with pytest.raises(SeenoError, match="NextStep"):
        gymnasium.make_vec(GEIER, autoreset_mode="never")
    with pytest.raises(SeenoError, match="does not render"):
        gymnasium.make_vec(GEIER, render_mode="human")
