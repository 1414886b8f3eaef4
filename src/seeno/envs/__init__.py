"""Environments for learning. Importing this package registers Gymnasium's ids.

Public: the ids `seeno/Nimmt-v0` and `seeno/Geier-v0`, `sb3` for Stable-Baselines3, and `nimmt_v0`
and `geier_v0` for PettingZoo. The other modules are not.
"""

from seeno.extras import require

require("pettingzoo", "envs")


def _register(game: str) -> None:
    import gymnasium

    gymnasium.register(
        f"seeno/{game.title()}-v0",
        entry_point="seeno.envs.single:SeatEnv",
        vector_entry_point="seeno.envs.vector:SeatVectorEnv",
        kwargs={"game": game},
        # The environments check for themselves, and a wrapper would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )


_register("nimmt")
_register("geier")
