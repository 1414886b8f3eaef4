"""What every kind of question has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NotRequired, Self, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import GameId, Json, checked_lines
from seeno.rules.geier import GeierRules
from seeno.text import Language, Message, Sentence

Answer: TypeAlias = int | str | tuple[int, ...]
# By misunderstanding, most telling first: the answers that someone who holds it could give.
Mistakes: TypeAlias = Mapping[str, Collection[Answer]]


class CardPlayed(TypedDict):
    name: str
    card: int


class RowsPicture(TypedDict):
    kind: Literal["rows"]
    rows: list[list[int]]
    plays: list[CardPlayed]
    changed: bool


class PotPicture(TypedDict):
    """The last three keys come with the solution."""

    kind: Literal["pot"]
    pot: list[int]
    plays: list[CardPlayed]
    left_out: NotRequired[list[int]]
    taker: NotRequired[int | None]
    is_minus: NotRequired[bool]


class PilePicture(TypedDict):
    kind: Literal["pile"]
    game: GameId
    cards: list[int]


class PlayerTotal(TypedDict):
    name: str
    total: int
    best: int


class TotalsPicture(TypedDict):
    kind: Literal["totals"]
    players: list[PlayerTotal]


Picture: TypeAlias = RowsPicture | PotPicture | PilePicture | TotalsPicture


class StatedRule(TypedDict):
    title: Sentence
    text: Sentence
    unconfirmed: list[str]


class LessonRule(StatedRule):
    name: str


@dataclass(frozen=True, slots=True)
class Setting:
    """The learner's language and box: its Geier rules, and those checked against its leaflet."""

    language: Language = "en"
    rules: GeierRules = field(default_factory=GeierRules)
    confirmed: Collection[str] = ()

    @classmethod
    def checked(cls, language: Language, options: Json, confirmed: Collection[str]) -> Self:
        lines = checked_lines(confirmed, "referee.unknown_check")
        return cls(language, GeierRules.from_json(options), lines)

    def names(self, count: int) -> list[str]:
        return [Message(f"practice.name_{seat}").render(self.language) for seat in range(count)]

    def in_doubt(self, applied: Collection[str]) -> tuple[str, ...]:
        unchecked = (rule for rule in self.rules.unconfirmed() if rule not in self.confirmed)
        return tuple(rule for rule in unchecked if rule in applied)


@dataclass(frozen=True)
class Puzzle(ABC):
    """A position, and one thing to ask about it."""

    setting: Setting

    @abstractmethod
    def prompt(self) -> Message: ...

    @abstractmethod
    def picture(self, solved: bool = False) -> Picture:
        """What lies on the table. Until it is ``solved``, that gives nothing away."""

    @abstractmethod
    def answer(self) -> Answer:
        """The right answer, as the rules give it."""

    @abstractmethod
    def steps(self) -> list[Message]: ...

    @abstractmethod
    def mistakes(self) -> Mistakes: ...

    @abstractmethod
    def label(self, answer: Answer) -> Message: ...

    def arrange(self, answers: list[Answer], rng: Random) -> list[Answer]:
        """An order that says nothing of which is right."""
        return rng.sample(answers, len(answers))

    def given(self) -> Message | None:
        """What the picture cannot show."""
        return None

    def to_mark(self) -> tuple[int, ...] | None:
        """The seats that the learner must mark before answering, where that is asked."""
        return None

    def rests_on(self) -> tuple[str, ...]:
        """The rules of the "my box" checklist that decide the answer."""
        return ()


@dataclass(frozen=True, slots=True)
class Drill:
    """One way to ask a lesson. ``deal`` gives None for a position that does not suit it."""

    deal: Callable[[Random, Setting], Puzzle | None]
    teaches: tuple[str, ...]
    weight: int = 1


@dataclass(frozen=True, slots=True)
class Lesson:
    """``rests_on`` is its rule in the checklist; ``option`` is the one that changes its wording."""

    game: GameId
    name: str
    drills: tuple[Drill, ...]
    rests_on: tuple[str, ...] = ()
    option: str | None = None
    needs_carry: bool = False

    @property
    def title(self) -> Message:
        return Message(f"practice.title_{self.name}")

    def rule(self, setting: Setting) -> Message:
        variant = f"_{getattr(setting.rules, self.option)}" if self.option else ""
        return Message(f"practice.rule_{self.name}{variant}")

    def to_json(self, setting: Setting) -> LessonRule:
        return {
            "name": self.name,
            "title": self.title.to_json(),
            "text": self.rule(setting).to_json(),
            "unconfirmed": list(setting.in_doubt(self.rests_on)),
        }


def plays(names: Sequence[str], cards: Iterable[int]) -> list[CardPlayed]:
    return [{"name": name, "card": card} for name, card in zip(names, cards, strict=True)]


def people(names: Sequence[str], seats: Sequence[int]) -> Message:
    key = "practice.as_is" if len(seats) == 1 else "practice.together"
    return Message(key, text=[names[seat] for seat in seats])
