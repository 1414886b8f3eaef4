"""What a turn came to, as a sheet's columns tell it. Export writes this, and import checks it."""

from dataclasses import dataclass

from seeno.records.replay import PlayedTurn
from seeno.rules.events import LeftOut, PotRead, TookPot, TookRow


@dataclass(frozen=True, slots=True)
class Facts:
    """``points`` has an entry for each of ``takers``."""

    pot: int | None
    repeated: tuple[int, ...]
    left_out: tuple[int, ...]
    takers: tuple[int, ...]
    points: tuple[int, ...]


def facts(turn: PlayedTurn) -> Facts:
    events = turn.events
    takings = [event for event in events if isinstance(event, TookPot | TookRow)]
    return Facts(
        next((event.total for event in events if isinstance(event, PotRead)), None),
        tuple(sorted(event.number for event in events if isinstance(event, LeftOut))),
        tuple(sorted(s for event in events if isinstance(event, LeftOut) for s in event.seats)),
        tuple(event.seat for event in takings),
        tuple(e.total if isinstance(e, TookPot) else e.bullheads for e in takings),
    )
