"""Tries an entry on a few positions of each kind, and finds all the faults that they show.

The positions come from whole games, since an entry may follow a game from its start. The deals are
always the same, so a student's check says what the contest's will.
"""

import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from seeno.arena.entrants import Entrant
from seeno.contest.contestant import MOST_TIME_OUTS, Contestant
from seeno.contest.entries import ContestEntry
from seeno.contest.limits import EntryLimits
from seeno.contest.referee import CalledOffError, play_game, watch_over
from seeno.contest.result import Fault
from seeno.contest.settings import ContestSettings
from seeno.contest.workers import Workers
from seeno.rules import State, View, new_game
from seeno.rules.nimmt import NimmtState

_FEWEST_GAMES, _MOST_GAMES = 3, 8
_MOST_FAULTS = 8


@dataclass(frozen=True, slots=True)
class Checked:
    """An entry `may_play` if it got through a game without a fault. `slowest` is in seconds."""

    faults: tuple[Fault, ...]
    may_play: bool = False
    games: int = 0
    moves: int = 0
    slowest: float = 0.0


def kind_of_position(view: View) -> str:
    """Where bots tend to go wrong in different ways."""
    if view["ask"] != "card":
        return str(view["ask"])
    if not view["turns"]:
        return "new round" if view["round"] else "first card"
    if len(view["hand"]) == 1:
        return "last card"
    if len(pot := view.get("pot", ())) > 1:
        return "carried pot"
    return "minus pot" if sum(pot) < 0 else "card"


class _Candidate(Contestant):
    """After a fault it is still asked in the other kinds of position."""

    def __init__(self, limits: EntryLimits, entrant: Entrant) -> None:
        super().__init__(limits, entrant)
        self.asked: Counter[str] = Counter()
        self.moves, self.slowest = 0, 0.0
        self.last_move = 0

    @property
    def is_hopeless(self) -> bool:
        cannot_start = any(fault.view is None for fault in self.faults)
        return cannot_start or self._time_outs >= (MOST_TIME_OUTS if self.moves else 1)

    def move(self, state: State, seat: int) -> int:
        self.last_move = super().move(state, seat)
        return self.last_move

    def _is_asked(self, state: State, seat: int) -> bool:
        kind = kind_of_position(state.view(seat))
        return not any(
            fault.view is None or fault.code == "hung" or kind_of_position(fault.view) == kind
            for fault in self.faults
        )

    def _own_move(self, state: State, seat: int) -> int:
        self.asked[str(state.ask)] += 1
        began = time.monotonic()
        move = super()._own_move(state, seat)
        if self.moves:  # The first includes a program's start.
            self.slowest = max(self.slowest, time.monotonic() - began)
        self.moves += 1
        return move

    def _show_end(self, view: View) -> None:
        super()._show_end(view)
        if self.process is not None and self._entrant.kind == "program":
            self.process.check_it_waits()


class _Rival(Contestant):
    """It ties with the candidate in the first turn where it can, so that a pot is carried over."""

    def __init__(self, limits: EntryLimits, candidate: _Candidate) -> None:
        super().__init__(limits, Entrant("random", "random", "level"))
        self._candidate = candidate

    def _own_move(self, state: State, seat: int) -> int:
        if state.step == 0 and self._candidate.last_move in state.view(seat)["legal"]:
            return self._candidate.last_move
        return super()._own_move(state, seat)


def check_entries(
    settings: ContestSettings,
    entries: Sequence[ContestEntry],
    workers: Workers,
    progress: Callable[[int, int], object],
) -> dict[str, Checked]:
    """By name, in the order of the entries."""
    checks = {one.name: Checked((Fault(one.problem),)) for one in entries if one.problem}

    def receive(letter: tuple[str, Checked]) -> None:
        name, checks[name] = letter
        progress(len(checks), len(entries))

    progress(len(checks), len(entries))
    workers.do([partial(_check, settings, one.entrant) for one in entries if one.entrant], receive)
    return {entry.name: checks[entry.name] for entry in entries}


def _check(
    settings: ContestSettings, entrant: Entrant, stop_wanted: Callable[[], bool]
) -> Generator[tuple[str, Checked], None, None]:
    limits, seats = settings.limits, settings.seats
    candidate = _Candidate(limits, entrant)
    watch = watch_over([candidate], stop_wanted)
    faults: dict[tuple[str, ...], Fault] = {}
    games, may_play = 0, False
    with watch.kept():
        while games < _MOST_GAMES and not candidate.is_hopeless:
            seated: list[Contestant] = [_Rival(limits, candidate) for _ in range(seats - 1)]
            names = [f"random #{number}" for number in range(1, seats)]
            seated.insert(games % seats, candidate)
            names.insert(games % seats, entrant.label)
            state, rng = new_game(settings.game, names, settings.rules), Random(f"check/{games}")
            try:
                state, record = play_game(state, rng, seated, rng, watch)
            except CalledOffError:
                return
            games += 1
            may_play = may_play or not candidate.faults
            for fault in candidate.faults:
                faults.setdefault(_likeness(fault), fault.in_game(record))
            lacks_a_row = isinstance(state, NimmtState) and not candidate.asked["row"]
            if games >= _FEWEST_GAMES and (may_play or not candidate.moves) and not lacks_a_row:
                break
    found = tuple(faults.values())[:_MOST_FAULTS]
    yield entrant.name, Checked(found, may_play, games, candidate.moves, candidate.slowest)


def _likeness(fault: Fault) -> tuple[str, ...]:
    """Equal for faults that most likely have one cause in the entry's code."""
    if fault.code == "raised":
        frames = [line for line in fault.output.splitlines() if line.startswith('  File "')]
        return fault.kind, *frames[-1:]
    if fault.code == "illegal" and fault.view is not None:
        return fault.kind, str(fault.view["ask"])
    return (fault.kind,)
