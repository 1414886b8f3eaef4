"""How well a player chose: the expected loss per real decision, beside what each bot level loses.

The engine's noise makes even perfect play seem to lose a little. The levels are measured by the
same engine, so the comparison is fair. `python -m benchmarks.review_levels` writes their table.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import sqrt
from statistics import fmean

from seeno.rules import Json, State
from seeno.rules.nimmt import NimmtRules
from seeno.study.advice.figures import tidy
from seeno.study.review.shapes import LevelLoss, LossPerDecision
from seeno.text import Message

LEVELS_FILE = files(__package__) / "levels.json"
_Z = 1.96
# Beside the player's own losses, one more unit is taken to have come in lumps of this size.
_USUAL_LUMP = 2.0


def loss_per_decision(
    losses: Sequence[float], state: State, *, quick: bool
) -> LossPerDecision | None:
    if not losses:
        return None
    low, high = loss_interval(losses)
    return {
        "decisions": len(losses),
        "mean": tidy(fmean(losses)),
        "low": tidy(low),
        "high": tidy(high),
        "levels": level_losses(state, quick=quick),
    }


def loss_interval(losses: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean.

    Losses come in rare lumps, so a short game that met none still allows for them: the variance is
    taken to grow with the true mean, as that of a count does.

    >>> [round(end, 2) for end in loss_interval([0.0] * 9)]
    [0.0, 0.85]
    """
    return interval_from_sums(len(losses), sum(losses), sum(loss**2 for loss in losses))


def interval_from_sums(count: int, total: float, squares: float) -> tuple[float, float]:
    mean = total / count
    lump = (max(squares - total * mean, 0.0) + _USUAL_LUMP) / (total + 1)
    shift = _Z**2 * lump / (2 * count)
    reach = sqrt(shift * (2 * mean + shift))
    return max(mean + shift - reach, 0.0), mean + shift + reach


def level_losses(state: State, *, quick: bool) -> list[LevelLoss]:
    """Tables between the measured sizes get losses between theirs. Variants are not measured."""
    rules, players = state.rules, len(state.players)
    if isinstance(rules, NimmtRules) and (rules.variants or rules.deck != "full"):
        return []
    by_size = _measured()[state.game]["quick" if quick else "full"]["players"]
    below = max(size for size in map(int, by_size) if size <= players)
    above = min(size for size in map(int, by_size) if size >= players)
    share, more = (players - below) / max(above - below, 1), by_size[str(above)]
    levels: list[LevelLoss] = [
        {"level": level, "mean": tidy(mean + share * (more[level] - mean))}
        for level, mean in by_size[str(below)].items()
    ]
    return sorted(levels, key=lambda level: -level["mean"])


@cache
def _measured() -> Json:
    table: Json = json.loads(LEVELS_FILE.read_bytes())
    return table


def on_skill(skill: LossPerDecision, game: str) -> list[Message]:
    mean, low, high = (f"{figure:.2f}" for figure in (skill["mean"], skill["low"], skill["high"]))
    return [
        Message("review.loss_per_choice", amount=Message(f"review.amount_{game}", amount=mean)),
        Message("review.loss_range", n=skill["decisions"], low=low, high=high),
        _on_level(skill) if skill["levels"] else Message("review.level_unknown"),
    ]


def _on_level(skill: LossPerDecision) -> Message:
    """It names every level that the interval allows, going by the figures as they are shown."""
    low, high = round(skill["low"], 2), round(skill["high"], 2)
    means = [round(bot["mean"], 2) for bot in skill["levels"]]
    names = [Message(f"game.level_{bot['level']}") for bot in skill["levels"]]
    weaker = sum(mean > high for mean in means)
    fitting = names[weaker : sum(mean >= low for mean in means)]
    if len(fitting) > 1:
        return Message("review.level_range", weaker=fitting[0], stronger=fitting[-1])
    if fitting:
        return Message("review.level_like", level=fitting[0])
    if weaker in (0, len(names)):
        return Message("review.level_above" if weaker else "review.level_below")
    return Message("review.level_between", weaker=names[weaker - 1], stronger=names[weaker])
