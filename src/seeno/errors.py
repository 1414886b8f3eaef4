"""Errors that name their cause in either language."""

from functools import partial
from typing import Any

from seeno.text import Language, Message, Param


class SeenoError(ValueError):
    """Input that Seeno refuses. ``code`` is for programs and ``explain`` for people."""

    def __init__(self, key: str, /, **params: Param) -> None:
        super().__init__(key)
        self.message = Message(key, **params)

    @property
    def code(self) -> str:
        return self.message.key.partition(".")[2]

    def explain(self, language: Language = "en") -> str:
        return self.message.render(language)

    def __str__(self) -> str:
        return self.explain()

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process borders, and the default would lose the parameters.
        return partial(type(self), self.message.key, **self.message.params), ()


class RulesError(SeenoError):
    """An unknown game, option or value, or the wrong number of players."""


class IllegalMoveError(SeenoError):
    """A move or a deal that the rules do not allow. Nothing was changed."""


class RecordError(SeenoError):
    """A record or sheet that is malformed, or tells of a game that cannot have happened."""
