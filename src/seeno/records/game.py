"""A game in progress, for programs: it deals by itself and holds the face-down picks."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from random import Random, SystemRandom
from typing import Any

from seeno.records.writing import write_record
from seeno.rules import Json, View, new_game


class Game:
    """One game of ``"nimmt"`` or ``"geier"``. Without a seed the operating system shuffles.

    >>> game = Game("geier", ["Aki", "Ben"], seed=1)
    >>> while not game.finished:
    ...     for seat in game.waiting:
    ...         game.move(seat, game.view(seat)["legal"][-seat])
    >>> len(game.record()["rounds"][0]["turns"])
    15
    """

    def __init__(
        self,
        game: str,
        players: Sequence[str],
        rules: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        self._rng = SystemRandom() if seed is None else Random(_plain(seed))
        self._picks: dict[int, int] = {}
        self._state = new_game(game, players, rules)
        self._deal_if_due()

    @property
    def finished(self) -> bool:
        return self._state.finished

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to move at this step."""
        return [seat for seat in self._state.actors if seat not in self._picks]

    @property
    def scores(self) -> list[int]:
        """Running totals. Bullheads are positive numbers."""
        return list(self._state.scores)

    @property
    def winners(self) -> list[int]:
        """Empty until the game is finished."""
        outcome = self._state.outcome
        return list(outcome.winners) if outcome else []

    def view(self, seat: int) -> View:
        """All that this seat may know."""
        return self._state.view(_plain(seat))

    def move(self, seat: int, move: int) -> None:
        """Pick a card or a row. A pick may be replaced until the last one turns them all over."""
        seat, move = _plain(seat), _plain(move)
        self._state.check(seat, move)
        self._picks[seat] = move
        if not self.waiting:
            self._state, _ = self._state.play(self._picks)
            self._picks = {}
            self._deal_if_due()

    def record(self) -> Json:
        """The finished turns, with every hand, ready for ``json.dump``."""
        return dict(write_record(self._state, hands_of=self._state.seats))

    def _deal_if_due(self) -> None:
        if self._state.needs_deal:
            self._state = self._state.deal(self._state.shuffle(self._rng))


def _plain(number: Any) -> Any:
    """A NumPy integer as Python's. Anything else is left for the rules to judge."""
    return int(number) if isinstance(number, Integral) and not isinstance(number, bool) else number
