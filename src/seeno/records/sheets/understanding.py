"""What a sheet is taken to mean. The import guesses it, shows it, and lets a person correct it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar, get_args

from typing_extensions import TypedDict

from seeno.errors import RecordError
from seeno.records.sheets.games import GAME_COLUMNS
from seeno.rules import GameId
from seeno.rules.names import parse_game
from seeno.text import Message
from seeno.text.typed import fold, quote

# A line holds a turn's cards, or else a round's points, the totals so far, or the points left.
Counting: TypeAlias = Literal["cards", "rounds", "running", "countdown"]
Direction: TypeAlias = Literal["down", "across"]
Part: TypeAlias = Literal["game", "counting", "column", "rule"]
Word = TypeVar("Word", bound=str)

OF_A_PLAYER = ("points", "total", "hand", "taken", "guess", "note", "shared")
_OPINIONS = ("guess", "note", "shared")
_BY_TOTALS = ("player", "aside", "round", "total", "rules", "confirmed")
_BY_TURNS = ("player", "aside", "round", "turn", "taker", "points", "total", "taken", *_OPINIONS)
_SETTINGS = ("rules", "confirmed", "quoted")
KINDS = (*_BY_TURNS, *(kind for game in GAME_COLUMNS.values() for kind in game.own), *_SETTINGS)


class SheetColumn(TypedDict):
    """``place`` is a letter, or a row's number where the sheet runs across.

    ``name`` is the player whose column it is. ``title`` and ``sample`` are only for showing.
    """

    place: str
    kind: str
    name: str | None
    title: str
    sample: list[str]


class Understood(TypedDict):
    """``kinds`` are what a column of such a sheet can be. Some can be ``of_a_player``."""

    game: GameId | None
    counting: Counting | None
    direction: Direction | None
    columns: list[SheetColumn]
    players: list[str]
    kinds: list[str]
    of_a_player: list[str]


@dataclass(frozen=True, slots=True)
class Understanding:
    """As a correction, it holds only what a person said. The rest is guessed.

    A person who ``can_answer`` at once is asked even where a script would only be warned.
    """

    game: GameId | None = None
    counting: Counting | None = None
    direction: Direction | None = None
    columns: tuple[SheetColumn, ...] = ()
    can_answer: bool = False

    @property
    def players(self) -> list[str]:
        return [column["name"] or "" for column in self.columns if column["kind"] == "player"]

    def to_json(self) -> Understood:
        own = GAME_COLUMNS[self.game].own if self.game else ()
        by_turns = (*_BY_TURNS[:4], *own, *_BY_TURNS[4:], *_SETTINGS)
        kinds = by_turns if self.counting == "cards" else _BY_TOTALS
        return {
            "game": self.game,
            "counting": self.counting,
            "direction": self.direction,
            "columns": list(self.columns),
            "players": self.players,
            "kinds": list(dict.fromkeys([*kinds, *(column["kind"] for column in self.columns)])),
            "of_a_player": list(OF_A_PLAYER),
        }


class SheetQuestion(TypedDict):
    """The part that the sheet leaves open, and each answer with the totals it would give.

    An answer about the ``rule`` names one or more variants, with spaces between them.
    """

    part: Part
    answers: dict[str, list[int] | None]
    place: str | None


class SheetError(RecordError):
    """A refusal that tells how far the sheet was understood, and what a person could settle."""

    understood: Understanding | None = None
    question: SheetQuestion | None = None

    @classmethod
    def of(cls, message: Message, question: SheetQuestion | None = None) -> "SheetError":
        error = cls(message.key, **message.params)
        error.question = question
        return error

    @classmethod
    def asking(
        cls, message: Message, part: Part, answers: Iterable[str], place: str | None = None
    ) -> "SheetError":
        return cls.of(message, {"part": part, "answers": dict.fromkeys(answers), "place": place})


def parse_understanding(
    game: str | None = None,
    counting: str | None = None,
    direction: str | None = None,
    columns: Iterable[str] | None = None,
) -> Understanding:
    """A correction, as typed in flags or in a query.

    >>> parse_understanding(columns=["F=note:Aki"]).columns[0]
    {'place': 'F', 'kind': 'note', 'name': 'Aki', 'title': '', 'sample': []}
    """
    return Understanding(
        parse_game(game) if game else None,
        _one_of(counting, get_args(Counting)) if counting else None,
        _one_of(direction, get_args(Direction)) if direction else None,
        tuple(map(_parse_column, columns or ())),
    )


def _parse_column(typed: str) -> SheetColumn:
    place, equals, rest = typed.partition("=")
    if not (equals and place.strip()):
        raise RecordError("sheet.bad_column", value=quote(typed))
    kind, _, name = rest.partition(":")
    owner = name if name.strip() else None
    return SheetColumn(
        place=place.strip(), kind=_one_of(kind, KINDS), name=owner, title="", sample=[]
    )


def _one_of(typed: str, known: Sequence[Word]) -> Word:
    for word in known:
        if word == fold(typed).lower().replace("-", "_"):
            return word
    raise RecordError("sheet.bad_choice", value=quote(typed), known=", ".join(known))
