"""What a contest found. Entries are known by their index in `ContestResult.standings`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from seeno.arena.players import kind_of_fault
from seeno.arena.statistics import Estimate
from seeno.records.writing import GameRecord
from seeno.rules import GameId, Json, View
from seeno.text import Message

Measure: TypeAlias = Literal["score", "points"]


@dataclass(frozen=True, slots=True)
class Fault:
    """What an entry did wrong, and the last that it wrote.

    `view` is what it was shown, and `record` the whole of that game, in which the stand-in's moves
    are `covered`. A fault on starting has neither. `game` is None in the check.
    """

    cause: Message
    output: str = ""
    view: View | None = None
    record: GameRecord | None = None
    game: int | None = None

    def in_game(self, record: GameRecord, number: int | None = None) -> "Fault":
        return replace(self, record=None if self.view is None else record, game=number)

    @property
    def code(self) -> str:
        """The cause, for programs: "raised", "hung", "illegal"…"""
        return self.cause.key.partition(".")[2]

    @property
    def kind(self) -> str:
        return kind_of_fault(self.cause)

    @property
    def place(self) -> Message:
        """Where it happened, as a heading: "Round 1, turn 3, choosing a row"."""
        view = self.view
        if view is None:
            return Message("contest.at_start")
        if view["ask"] is None:
            return Message("contest.at_end")
        round = Message(f"game.round_{view['game']}", n=view["round"] + 1)
        return Message(f"contest.at_{view['ask']}", round=round, turn=len(view["turns"]) + 1)


class ContestGame(NamedTuple):
    """By seat. `scores` and `places` are as played; a seat with a fault is charged the forfeit.

    An entry of None is a bot that only fills a seat. `faults` has each cause's key, or None.
    """

    number: int
    deal: int
    entries: tuple[int | None, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...]
    faults: tuple[str | None, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryStanding:
    """One that never played has no place and no figures, and `why_out` says why.

    `score` is per game and `points` from 0 to 100, as in a club; both count the forfeits.
    `clean_score` is the mean of its games without a fault. With 95% confidence its true place is
    among `likely_places`. `examples` are the first few faults of each cause in the contest.
    """

    name: str
    is_landmark: bool
    place: int | None = None
    likely_places: tuple[int, int] | None = None
    games: int = 0
    faults: int = 0
    score: Estimate | None = None
    points: Estimate | None = None
    clean_score: float | None = None
    why_out: Message | None = None
    check_faults: tuple[Fault, ...] = ()
    examples: tuple[Fault, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ContestResult:
    """`standings` are in the order of the entries, and `ranked` has the best first.

    `notes` say how the contest was run and what to bear in mind. `record` fetches a game's.
    The coach looks at about `coached_rounds` rounds of each entry.
    """

    game: GameId
    rules: Json
    players: int
    seed: int
    deals: int
    fewest_wins: bool
    ranked_by: Measure
    forfeit: int
    unconfirmed: tuple[str, ...]
    notes: tuple[Message, ...]
    standings: tuple[EntryStanding, ...]
    games: tuple[ContestGame, ...]
    record: Callable[[int], GameRecord]
    coached_rounds: int = 0

    @property
    def ranked(self) -> list[EntryStanding]:
        return sorted(self.standings, key=lambda one: (one.place is None, one.place or 0))
