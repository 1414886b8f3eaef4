"""6 nimmt! for PettingZoo. `docs/engine.md` describes its observations and actions."""

from typing import Any

from seeno.envs.adapters import AtOnce, InTurn

__all__ = ["env", "parallel_env"]


def parallel_env(players: int = 4, *, render_mode: str | None = None, **rules: Any) -> AtOnce:
    """Every agent acts at each step. Those that are not asked wait."""
    return AtOnce("nimmt", players, rules, render_mode)


def env(players: int = 4, *, render_mode: str | None = None, **rules: Any) -> InTurn:
    """The agents that are asked act one after another, and none sees an earlier pick."""
    return InTurn("nimmt", players, rules, render_mode)
