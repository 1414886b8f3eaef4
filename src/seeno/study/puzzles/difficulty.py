"""How hard a puzzle is, and which wrong moves tempt, by what weaker players do with it."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean

from seeno.bots import LevelBot
from seeno.bots.base import Effort
from seeno.rules import GameId, View
from seeno.study.advice.figures import Advice
from seeno.study.progress.mistakes import KINDS, MistakeKind, kinds_of
from seeno.study.puzzles.clarity import wrong_moves
from seeno.study.puzzles.tries import GRADES

# How often each level tries the puzzle. A blind guess counts as a third player.
_TRIES = {"easy": 40, "normal": 16}
# From these shares of right answers down, the grade is 2, 3, 4 and 5.
_LIMITS: Mapping[GameId, tuple[float, ...]] = {
    "nimmt": (0.66, 0.57, 0.48, 0.38),
    "geier": (0.62, 0.54, 0.44, 0.34),
}
_TEMPTING = 0.1


def shares_of_picks(view: View, *, quick: bool) -> dict[int, float]:
    """How often the weaker players together make each move. A position always gets the same."""
    effort, moves = Effort(1, by_clock=False, in_bulk=not quick), view["legal"]
    by_player = [dict.fromkeys(moves, 1 / len(moves))]
    for level, tries in _TRIES.items():
        bot = LevelBot(level, 0, effort)
        picks = Counter(bot.move(view) for _ in range(tries))
        by_player.append({move: picks[move] / tries for move in moves})
    return {move: fmean(shares[move] for shares in by_player) for move in moves}


def grade_of(advice: Advice, shares: Mapping[int, float]) -> int:
    right = 1 - sum(shares[one.move] for one in wrong_moves(advice))
    return GRADES[sum(right < limit for limit in _LIMITS[advice.game])]


def tempting_moves(advice: Advice, shares: Mapping[int, float]) -> list[int]:
    """The likeliest wrong move, and any other that is often made."""
    wrong = sorted(wrong_moves(advice), key=lambda one: (-shares[one.move], one.loss))
    return [one.move for one in wrong if one is wrong[0] or shares[one.move] >= _TEMPTING]


def kinds_among(view: View, advice: Advice, moves: list[int]) -> dict[MistakeKind, int]:
    """For each kind of mistake that these moves make, the first that makes it."""
    found = {kind: move for move in reversed(moves) for kind in kinds_of(view, advice, move)}
    return {kind: found[kind] for kind in KINDS[view["game"]] if kind in found}
