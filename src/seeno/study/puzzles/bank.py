"""The shipped puzzles, with the full coach's advice on each. ``training/puzzles.py`` mines them.

``banks/GAME.json`` has a line for each. Its advice stays packed until the puzzle is posed.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from seeno.rules import GameId
from seeno.study.advice.figures import Advice, JudgedMove
from seeno.study.progress.mistakes import MistakeKind
from seeno.text import Message


class GradedPuzzle(NamedTuple):
    """``kinds`` has, for each kind of mistake that tempts here, the move that makes it."""

    code: str
    grade: int
    tempting: int
    kinds: Mapping[MistakeKind, int]
    advice: Advice


class BankEntry(NamedTuple):
    """A ``GradedPuzzle`` as it is stored."""

    code: str
    grade: int
    tempting: int
    kinds: Mapping[MistakeKind, int]
    packed: list[Any]

    @classmethod
    def of(cls, puzzle: GradedPuzzle) -> "BankEntry":
        return cls(puzzle.code, puzzle.grade, puzzle.tempting, puzzle.kinds, _packed(puzzle.advice))

    def unpacked(self, game: GameId) -> GradedPuzzle:
        ask, value, win, assumes, why_first, options = self.packed
        judged = tuple(
            JudgedMove(**dict(zip(_FIELDS, figures, strict=True)), why=tuple(_read(why)))
            for *figures, why in options
        )
        first, mixes = tuple(_read(why_first)), game == "geier"
        advice = Advice(game, ask, judged, value, (), _read(assumes), first, win, mixes)
        return GradedPuzzle(self.code, self.grade, self.tempting, self.kinds, advice)


# What the bank keeps of a move, in this order, and then its reasons.
_FIELDS = (
    *("move", "value", "error", "weight", "loss", "full_loss", "verdict"),
    *("own", "takes", "win", "win_loss", "certain_win"),
)


@cache
def bank(game: GameId) -> dict[str, BankEntry]:
    """By code."""
    stored = json.loads((files(__package__) / "banks" / f"{game}.json").read_bytes())
    return {line[0]: BankEntry(*line) for line in stored["puzzles"]}


def _packed(advice: Advice) -> list[Any]:
    options = [
        [*(_short(getattr(option, name)) for name in _FIELDS), _written(option.why)]
        for option in advice.options
    ]
    figures = _short(advice.value), _short(advice.win)
    return [advice.ask, *figures, _written(advice.assumes), _written(advice.why_first), options]


def bank_text(engine: str, entries: Iterable[BankEntry]) -> str:
    lines = ",\n".join(json.dumps(e, ensure_ascii=False, separators=(",", ":")) for e in entries)
    return f'{{"engine":{json.dumps(engine)},"puzzles":[\n{lines}\n]}}\n'


def _short(figure: object) -> object:
    if not isinstance(figure, float):
        return figure
    rounded = round(figure, 2)
    return int(rounded) if rounded.is_integer() else rounded


def _written(said: Any) -> Any:
    """A message is ``{key: params}``."""
    if isinstance(said, Message):
        return {said.key: {name: _written(value) for name, value in said.params.items()}}
    return said if isinstance(said, str | int) else [_written(item) for item in said]


def _read(stored: Any) -> Any:
    if isinstance(stored, dict):
        ((key, params),) = stored.items()
        return Message(key, **{name: _read(value) for name, value in params.items()})
    return [_read(item) for item in stored] if isinstance(stored, list) else stored
