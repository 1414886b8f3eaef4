"""The entries of a table's log, as they are stored. Keys may be added, and never changed.

An ``id`` is a seat's id and a ``seat`` is its index. A ``token`` or ``recovery`` is a digest.
So is a ``player``. A ``why`` names the notice that the table is given.
"""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import Json, Options
from seeno.rules.shapes import Note

ReactionName: TypeAlias = Literal["yay", "nice", "laugh", "wow", "oh_no", "hmm"]


class KeptSeat(TypedDict):
    id: int
    name: str
    bot: str | None
    recovery: str | None
    covered: bool
    removed: bool
    wins: int


class KeptLatecomer(TypedDict):
    id: int
    name: str
    recovery: str


class SeatPlayer(TypedDict):
    id: int
    player: str


class ClockAndHints(TypedDict, total=False):
    clock: int | None
    hints: bool | None


class OpenEntry(ClockAndHints):
    """Always the first. The keys that may be missing are what a TV or a rematch begins with."""

    do: Literal["open"]
    game: str
    rules: Options
    salt: str
    host: NotRequired[int | None]
    tokens: NotRequired[dict[str, int]]
    first_code: NotRequired[str]
    seats: NotRequired[list[KeptSeat]]
    last_id: NotRequired[int]
    confirmed: NotRequired[list[str]]
    earlier_games: NotRequired[int]
    previous: NotRequired[str]
    ready_at: NotRequired[int]
    players: NotRequired[list[SeatPlayer]]
    club: NotRequired[str]
    queue: NotRequired[list[KeptLatecomer]]


class SitEntry(TypedDict):
    """A bot has ``bot``, and a person has ``token`` and ``recovery``."""

    do: Literal["sit"]
    id: int
    name: str
    bot: NotRequired[str]
    token: NotRequired[str]
    recovery: NotRequired[str]


class QueueEntry(KeptLatecomer):
    do: Literal["queue"]
    token: str


class AdmitEntry(TypedDict):
    """Someone in the queue gets a seat."""

    do: Literal["admit"]
    id: int
    covered: bool


class SeatEntry(TypedDict):
    do: Literal["host", "return", "stand_in_over", "unqueue"]
    id: int


class SeatNoticeEntry(TypedDict):
    do: Literal["unseat", "cover", "stand_in"]
    id: int
    why: str


class RenameEntry(TypedDict):
    do: Literal["rename"]
    id: int
    name: str


class SettingsEntry(ClockAndHints):
    """``game`` comes with ``rules``."""

    do: Literal["settings"]
    game: NotRequired[str]
    rules: NotRequired[Options]
    confirmed: NotRequired[list[str]]


class StartEntry(TypedDict):
    do: Literal["start"]


class RestartClockEntry(TypedDict):
    do: Literal["restart_clock"]
    after_ms: int


class RoundDealEntry(TypedDict):
    """The game's own state writes ``deal``, and checks it when it is read."""

    do: Literal["deal"]
    deal: Json


class PickEntry(TypedDict):
    do: Literal["pick"]
    step: int
    seat: int
    move: int
    attempt: NotRequired[int]


class TokenEntry(TypedDict):
    """If it is the ``only`` one, the seat's other tokens end."""

    only: NotRequired[bool]
    do: Literal["token", "claim"]
    id: int
    token: str


class BotClaimEntry(TypedDict):
    do: Literal["claim_bot"]
    id: int
    token: str
    name: str
    recovery: str


class AnswerEntry(TypedDict):
    do: Literal["answer"]
    token: str
    approve: bool
    absent: NotRequired[bool]


class WithdrawEntry(TypedDict):
    do: Literal["withdraw"]
    token: str


class NoteEntry(TypedDict):
    do: Literal["note"]
    round: int
    turn: int
    note: Note


class HintEntry(TypedDict):
    do: Literal["hint"]
    step: int
    seat: int


class PlayerEntry(SeatPlayer):
    do: Literal["player"]


class ReactionEntry(TypedDict):
    do: Literal["react"]
    id: int
    reaction: ReactionName


class RematchEntry(TypedDict):
    do: Literal["rematch"]
    code: str


LaterEntry: TypeAlias = (
    SitEntry
    | QueueEntry
    | AdmitEntry
    | SeatEntry
    | SeatNoticeEntry
    | RenameEntry
    | SettingsEntry
    | StartEntry
    | RestartClockEntry
    | RoundDealEntry
    | PickEntry
    | TokenEntry
    | BotClaimEntry
    | AnswerEntry
    | WithdrawEntry
    | NoteEntry
    | HintEntry
    | PlayerEntry
    | ReactionEntry
    | RematchEntry
)
LogEntry: TypeAlias = OpenEntry | LaterEntry
