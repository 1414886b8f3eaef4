"""A table's notes, kept by round so that adding one does not copy all the others."""

from collections.abc import Iterator, Mapping
from typing import Self, TypeAlias

from seeno.rules.shapes import Note

# The round, the turn and the writer's seat.
Place: TypeAlias = tuple[int, int, int]


class Notes(Mapping[Place, Note]):
    """Like the table that holds it, it never changes.

    >>> first = Notes().with_note((0, 3, 1), {"text": "low"})
    >>> second = first.with_note((0, 3, 1), {"text": "high"}).with_note((1, 0, 1), {})
    >>> dict(first), dict(second)
    ({(0, 3, 1): {'text': 'low'}}, {(0, 3, 1): {'text': 'high'}, (1, 0, 1): {}})
    """

    __slots__ = ("_rounds",)

    def __init__(self, rounds: Mapping[int, Mapping[Place, Note]] | None = None) -> None:
        self._rounds = rounds or {}

    def with_note(self, place: Place, note: Note) -> Self:
        round = place[0]
        return type(self)({**self._rounds, round: {**self._rounds.get(round, {}), place: note}})

    def __getitem__(self, place: Place) -> Note:
        return self._rounds[place[0]][place]

    def __iter__(self) -> Iterator[Place]:
        return (place for notes in self._rounds.values() for place in notes)

    def __len__(self) -> int:
        return sum(map(len, self._rounds.values()))
