"""Neither Gymnasium nor Stable-Baselines3 has a check for vector environments."""

import gymnasium


class FirstGame(gymnasium.Env):
    """A vector environment's first game, with nothing converted but NumPy's scalars."""

    def __init__(self, envs):
        self.envs = envs
        self.observation_space = envs.single_observation_space
        self.action_space = envs.single_action_space
        # The checks compare two runs only where a spec says that they should be the same.
        self.spec = gymnasium.envs.registration.EnvSpec("FirstGame-v0", lambda: FirstGame(envs))

    def reset(self, *, seed=None, options=None):
        observations, infos = self.envs.reset(seed=seed, options=options)
        self.np_random = self.envs.np_random
        return observations[0], infos

    def step(self, action):
        actions = self.envs.action_masks().argmax(axis=1)
        actions[0] = action
        observations, *figures, infos = self.envs.step(actions)
        return observations[0], *(each[0].item() for each in figures), infos
