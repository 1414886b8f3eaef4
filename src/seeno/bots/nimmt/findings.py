"""What an analysis finds, whether it is the full one or the quick one."""

import hashlib
import json
from dataclasses import dataclass

from seeno.bots.nimmt.position import Position
from seeno.rules.shapes import Ask

# A network's typical error in a gap between two moves, where nothing more is known of it.
# `python -m benchmarks.nimmt_model_error` measures it.
MODEL_ERROR = 0.7


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """One legal move. All figures are expectations in bullheads, or chances.

    `value` is the others' mean bullheads less one's own, from now to the end of the round, so
    higher is better. `error` is the standard error of its gap to the best move; the best move has
    that of its gap to the second. `weight` is how often this search would end on the move.
    `own_now` and the next three are as in `Risk`. `win` is the chance of winning the game, and
    `win_error` the standard error of its gap to that of the move with the best `value`.
    `model_error` is the network's own error in the gap, which `error` leaves out.
    """

    move: int
    value: float
    error: float
    weight: float
    own: float
    own_now: float
    sixth: float
    too_low: float
    no_row: float
    win: float
    win_error: float
    model_error: float = MODEL_ERROR


@dataclass(frozen=True, slots=True)
class NimmtAnalysis:
    """`options` are in the order of the moves. `by_network` is false for random playouts."""

    ask: Ask
    options: tuple[MoveAnalysis, ...]
    by_network: bool

    @property
    def best(self) -> MoveAnalysis:
        return max(self.options, key=lambda option: option.value)


def seed_of(position: Position) -> int:
    """From the cards and the options that were changed, so that a new option changes no draw."""
    cards = [position.moves, position.rows.cards, position.hands, position.unseen]
    known = json.dumps([position.ask, position.rules.changed(), cards], sort_keys=True)
    return int.from_bytes(hashlib.sha256(known.encode()).digest()[:8])
