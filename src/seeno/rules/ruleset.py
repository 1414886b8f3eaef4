"""A ruleset: one game's options, checked and complete, and what follows from them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from seeno.errors import IllegalMoveError, RulesError
from seeno.rules.lineups import LARGEST_START
from seeno.rules.shapes import GameId, Options
from seeno.text.typed import quote

MOST_ROUNDS = 1000
# Under a limit on rounds, a game to a score may aim this much higher for each of them.
POINTS_PER_ROUND = 10
_FIRST_SWITCHES = ("draft", "both_ends")


@dataclass(frozen=True, slots=True)
class Option:
    """Either one of ``choices`` or a whole number in ``span``.

    A switch that is on ``needs`` other options to be so, and ``replaces`` some.
    """

    choices: tuple[str | bool | None, ...] = ()
    span: range | None = None
    needs: Mapping[str, Any] = field(default_factory=dict)
    replaces: tuple[str, ...] = ()

    def check(self, name: str, value: object) -> None:
        # Types are compared because True == 1 in Python.
        if any(type(value) is type(choice) and value == choice for choice in self.choices):
            return
        if self.span is None:
            known = ", ".join(map(quote, self.choices))
            raise RulesError("rules.bad_choice", name=name, value=quote(value), known=known)
        if type(value) is not int or value not in self.span:
            low, high = self.span[0], self.span[-1]
            raise RulesError("rules.bad_number", name=name, value=quote(value), low=low, high=high)


class Rules(ABC):
    """Every layer is handed one of these, and asks it instead of asking for the game's name."""

    __slots__ = ()

    game: ClassVar[GameId]
    turns_per_round: ClassVar[int]
    fewest_wins: ClassVar[bool]
    OPTIONS: ClassVar[Mapping[str, Option]]
    # The "my box" checklist: what an edition's leaflet may say differently.
    CHECKLIST: ClassVar[tuple[str, ...]] = ()

    rounds: int | None

    @classmethod
    @abstractmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        """Check the options given and fill in the rest."""

    @abstractmethod
    def to_json(self) -> Options: ...

    @property
    @abstractmethod
    def seats(self) -> range:
        """How many may play."""

    @abstractmethod
    def cards(self, players: int) -> range:
        """The numbers on the cards that players hold."""

    @abstractmethod
    def points(self, cards: Sequence[int]) -> int:
        """What taken cards count."""

    @abstractmethod
    def score_range(self, players: int) -> tuple[int, int]:
        """No final total lies outside these two."""

    def for_players(self, count: int) -> Self:
        """These rules at a table of so many. Refused if they cannot be played there."""
        self.check_player_count(count)
        return self

    def check_player_count(self, count: int) -> None:
        if count not in self.seats:
            raise RulesError("rules.player_count", n=count, low=self.seats[0], high=self.seats[-1])

    @property
    def players_may_change(self) -> bool:
        """Whether players may come and go between rounds."""
        return True

    @property
    def starting_scores(self) -> range:
        """The totals that a table may give someone who joins."""
        return range(-LARGEST_START, LARGEST_START + 1)

    def check_starting_score(self, name: str, score: int) -> None:
        if score not in (span := self.starting_scores):
            raise IllegalMoveError(
                "rules.bad_start", name=name, score=score, low=span[0], high=span[-1]
            )

    def unconfirmed(self) -> tuple[str, ...]:
        """The rules in force that nobody has checked against this edition's leaflet."""
        return ()

    def for_view(self) -> Options:
        """A bot may refuse an option that it has never heard of, as the first release's do. So
        one that came later is named only when it is on."""
        options = self.to_json().items()
        return {name: on for name, on in options if on is not False or name in _FIRST_SWITCHES}

    def changed(self) -> Options:
        """The options that are not at their defaults."""
        defaults = self.from_json({}).to_json()
        return {name: value for name, value in self.to_json().items() if value != defaults[name]}

    def are_within(self, known: Collection[str]) -> bool:
        """Whether code that knows only these options would play this very game."""
        return all(name in known for name in self.changed())

    def check_within(self, known: Collection[str]) -> None:
        """For a fast path, which must never play another game than the one asked for."""
        if unknown := [name for name in self.changed() if name not in known]:
            raise RulesError("rules.no_fast_path", names=unknown)

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> Options:
        """The options given, each checked alone."""
        for name, value in given.items():
            if name not in cls.OPTIONS:
                known = ", ".join(cls.OPTIONS)
                raise RulesError("rules.unknown_option", name=quote(name), known=known)
            cls.OPTIONS[name].check(name, value)
        return dict(given)
