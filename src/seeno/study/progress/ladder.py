"""A player's place on the ladder of the bots, from their decisions alone.

The measure is their slips as a share of what ``random`` would have slipped in the same positions.
So easy and hard positions weigh alike, and the root keeps one blunder from deciding a level.
`python -m benchmarks.progress_levels` writes each level's share.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import ceil, floor, hypot, sqrt

from seeno.bots import LEVELS
from seeno.rules import GameId, Json
from seeno.study.advice.figures import tidy
from seeno.study.progress.predictability import predictability
from seeno.study.progress.shapes import LadderPlace, Reviewed
from seeno.text import Message

SHARES_FILE = files(__package__) / "shares.json"
FEWEST_DECISIONS = 100
_Z = 1.96
# The levels' own shares come from samples, with about this standard error.
_SHARES_ERROR = 0.015
# Within this much of a step, a player is said to play like that level.
_NEAR = 0.25


def place_on_ladder(game: GameId, games: Sequence[Reviewed]) -> LadderPlace | None:
    """None until there is enough to go on."""
    reviews = [one.review for one in games]
    blind = sum(review["blind"] for review in reviews)
    if sum(review["decisions"] for review in reviews) < FEWEST_DECISIONS or not blind:
        return None
    share = sum(review["slips"] for review in reviews) / blind
    # The squares of the slips are the losses.
    squares = sum(
        review["loss"] - 2 * share * review["slips_by_blind"] + share**2 * review["blind_squares"]
        for review in reviews
    )
    margin = _Z * hypot(sqrt(max(squares, 0)) / blind, _SHARES_ERROR)
    if read := predictability(games):
        share += read["given_away"] * read["picks"] * sqrt(read["cost"]) / blind
    shares = [
        sum(
            _shares(game, players, review["quick"])[step] * review["blind"]
            for players, review in games
        )
        / blind
        for step in range(len(LEVELS))
    ]
    return {
        "step": _step(share, shares),
        "low": _step(share + margin, shares),
        "high": _step(share - margin, shares),
        "games": sum(review["decisions"] > 0 for review in reviews),
    }


def _step(share: float, shares: Sequence[float]) -> float:
    """
    >>> [_step(share, [1.0, 0.8, 0.4]) for share in (1.1, 0.9, 0.5, 0.1)]
    [0.0, 0.5, 1.75, 2.0]
    """
    for step, (weaker, stronger) in enumerate(pairwise(shares)):
        if share >= weaker:
            return float(step)
        if share > stronger:
            return tidy(step + (weaker - share) / (weaker - stronger))
    return float(len(shares) - 1)


@cache
def _shares(game: GameId, players: int, quick: bool) -> list[float]:
    """By level. Tables between the measured sizes get shares between theirs."""
    measured: Json = json.loads(SHARES_FILE.read_bytes())[game]["quick" if quick else "full"]
    by_size = {int(size): shares for size, shares in measured["players"].items()}
    below = max(size for size in by_size if size <= players)
    above = min(size for size in by_size if size >= players)
    part = (players - below) / max(above - below, 1)
    return [(1 - part) * by_size[below][level] + part * by_size[above][level] for level in LEVELS]


def nearest_level(place: LadderPlace) -> str:
    return LEVELS[round(place["step"])]


def next_bots(place: LadderPlace | None) -> str:
    """The player's own level until they are clearly past it. Nobody is sent to ``random``."""
    step = 0 if place is None else ceil(place["step"] - _NEAR)
    return LEVELS[max(step, 1)]


def on_level(place: LadderPlace) -> list[Message]:
    """The level, its interval by the steps nearest to its ends, and what it rests on."""
    step, low, high = place["step"], round(place["low"]), round(place["high"])
    if abs(step - round(step)) <= _NEAR:
        level = Message("progress.like", level=_name(round(step)))
    else:
        level = Message("progress.between", weaker=_name(floor(step)), stronger=_name(ceil(step)))
    if low == high:
        interval = Message("progress.likely_level", level=_name(low))
    else:
        interval = Message("progress.likely_range", weaker=_name(low), stronger=_name(high))
    return [level, interval, Message("progress.from_games", n=place["games"])]


def on_duels(game: GameId, games: Sequence[Reviewed]) -> list[Message]:
    """Most cards of a Geier duel cost nothing, so a level from duels rests on a few slips."""
    in_duels = sum(review["decisions"] for players, review in games if players == 2)
    if game != "geier" or 2 * in_duels <= sum(review["decisions"] for _, review in games):
        return []
    weaker, stronger = (_name(LEVELS.index(level)) for level in ("normal", "hard"))
    return [Message("progress.mostly_duels", weaker=weaker, stronger=stronger)]


def _name(step: int) -> Message:
    return Message(f"game.level_{LEVELS[step]}")
