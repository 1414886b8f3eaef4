"""What a match found."""

import csv
import dataclasses
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from seeno.extras import require
from seeno.rules import Json
from seeno.text import Language

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's score per game and share of the wins, each with its 95% interval."""

    name: str
    label: str
    games: int
    mean: float
    low: float
    high: float
    win_share: float
    win_low: float
    win_high: float


@dataclass(frozen=True, slots=True)
class Gap:
    """`first` less `second`, by label, on the same deals. It is `noise` if it could be zero."""

    first: str
    second: str
    mean: float
    low: float
    high: float
    noise: bool
    win_share: float
    win_low: float
    win_high: float
    win_noise: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ArenaResult:
    """`bots` are in the order given. `docs/arena.md` describes each field."""

    game: str
    rules: Json
    players: int
    seed: int
    games: int
    samples: int
    sample: Literal["deal", "series"]
    series: int | None
    fewest_wins: bool
    unconfirmed: tuple[str, ...]
    bots: tuple[Standing, ...]
    gaps: tuple[Gap, ...]

    def to_json(self) -> Json:
        fields = dataclasses.asdict(self)
        return {key: list(v) if isinstance(v, tuple) else v for key, v in fields.items()}

    def write_csv(self, path: str | PathLike[str]) -> None:
        """A row for each bot. The byte order mark makes Excel read Japanese names."""
        with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(field.name for field in dataclasses.fields(Standing))
            writer.writerows(map(_as_text, dataclasses.astuple(bot)) for bot in self.bots)

    def write_plot(self, path: str | PathLike[str], language: Language = "en") -> None:
        """Scores and win shares with their intervals, as PNG, SVG or PDF by the file's suffix."""
        require("matplotlib", "plot")
        from seeno.arena.plot import draw

        draw(self, Path(path), language)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
