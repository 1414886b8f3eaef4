"""The one protocol that both games follow, and all that they have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, Self

from seeno.errors import IllegalMoveError
from seeno.rules.events import Cards, Event, Events, RoundEnded
from seeno.rules.ruleset import Rules
from seeno.rules.shapes import Ask, Board, GameId, Json, RecordedRound, RecordedTurn, View
from seeno.text.typed import quote


@dataclass(frozen=True, slots=True)
class Turn:
    cards: Cards
    take: tuple[int, ...] = ()
    prize: int | None = None

    def to_json(self) -> RecordedTurn:
        turn: RecordedTurn = {"cards": list(self.cards)}
        if self.prize is not None:
            turn = {"prize": self.prize, "cards": list(self.cards)}
        if self.take:
            turn["take"] = list(self.take)
        return turn


@dataclass(frozen=True, slots=True)
class Round:
    """One deal. Without ``played`` it was kept on a score pad, and ``taken`` may be unknown."""

    scores: tuple[int, ...]
    taken: tuple[Cards, ...] | None
    played: bool = True
    over: bool = False
    turns: tuple[Turn, ...] = ()
    start: Cards | None = None
    hands: tuple[Cards | None, ...] | None = None
    draft: Cards | None = None

    def to_json(self, hands_of: Collection[int] = ()) -> RecordedRound:
        """The round as in a record, with the deal of the given seats only."""
        if not self.played:
            if self.taken is None:
                return {"scores": list(self.scores)}
            return {"scores": list(self.scores), "taken": [list(pile) for pile in self.taken]}
        entry: RecordedRound = {} if self.start is None else {"start": list(self.start)}
        hands = [
            list(hand) if hand is not None and seat in hands_of else None
            for seat, hand in enumerate(self.hands or ())
        ]
        if any(hands):
            entry["hands"] = hands
        if self.draft is not None:
            entry["draft"] = list(self.draft)
        entry["turns"] = [turn.to_json() for turn in self.turns]
        return entry


@dataclass(frozen=True, slots=True)
class Outcome:
    """Who won and why. ``by_tie_rule`` is filled when the top totals are equal in Geier."""

    winners: tuple[int, ...]
    why: Literal["fewest", "most", "exclude", "best_prize", "prize_unknown", "shared"]
    tied: tuple[int, ...] = ()
    by_tie_rule: tuple[tuple[str, "Outcome"], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class State(ABC):
    """A game at one moment. It never changes: each method returns the next state, or raises.

    While ``needs_deal``, call ``deal(shuffle(rng))``. Otherwise collect a move from each of
    ``actors`` and ``play`` them together. Face-down picks are not part of a state.
    """

    rules: Rules
    players: tuple[str, ...]
    step: int = 0
    rounds: tuple[Round, ...] = ()
    scores: tuple[int, ...]
    finished: bool = False

    @property
    def game(self) -> GameId:
        return self.rules.game

    @property
    def turns_per_round(self) -> int:
        return self.rules.turns_per_round

    @property
    def fewest_wins(self) -> bool:
        return self.rules.fewest_wins

    @property
    def deck(self) -> range:
        return self.rules.cards(len(self.players))

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def round(self) -> int:
        """The round on the table, which stays there until the next one is dealt."""
        return max(len(self.rounds) - 1, 0)

    @property
    def needs_deal(self) -> bool:
        return not self.finished and (not self.rounds or self.rounds[-1].over)

    @property
    @abstractmethod
    def ask(self) -> Ask | None: ...

    @property
    @abstractmethod
    def actors(self) -> tuple[int, ...]:
        """The seats that must move at this step."""

    @abstractmethod
    def shuffle(self, rng: Random) -> Json:
        """A fresh deal, as plain JSON so that it can be stored."""

    @abstractmethod
    def hand(self, seat: int) -> Cards:
        """The seat's unplayed cards, lowest first; empty where the deal is not known."""

    @abstractmethod
    def legal(self, seat: int) -> tuple[int, ...]: ...

    def points(self, cards: Sequence[int]) -> int:
        return self.rules.points(cards)

    def deal(self, deal: Mapping[str, Any]) -> Self:
        self._check_between_rounds()
        return self._deal(deal)

    def check(self, seat: int, move: int) -> None:
        """Raise, with the reason, unless the seat may make this move now."""
        if self.finished:
            raise IllegalMoveError("rules.game_over")
        self.check_seat(seat)
        if seat not in self.actors:
            raise IllegalMoveError("rules.not_asked", name=self.players[seat])
        if type(move) is not int:
            raise IllegalMoveError("rules.not_a_move", name=self.players[seat], move=quote(move))
        if move not in self.legal(seat):
            raise self._refusal(seat, move)

    def check_seat(self, seat: int) -> None:
        if type(seat) is not int or seat not in self.seats:
            raise IllegalMoveError("rules.no_such_seat", seat=quote(seat), last=self.seats[-1])

    def play(self, moves: Mapping[int, int]) -> tuple[Self, Events]:
        """Apply one step's moves, by seat."""
        for seat, move in moves.items():
            self.check(seat, move)
        if self.ask is None:
            raise IllegalMoveError("rules.game_over" if self.finished else "rules.not_dealt")
        missing = [self.players[seat] for seat in self.actors if seat not in moves]
        if missing:
            raise IllegalMoveError("rules.missing_move", names=missing)
        state, events = self._play(tuple(moves[seat] for seat in self.actors))
        state = replace(state, step=self.step + 1)
        if len(state.rounds[-1].turns) == self.turns_per_round:
            return state._end_round(events)
        return state, tuple(events)

    def tally(
        self, scores: Sequence[int], taken: Sequence[Sequence[int]] | None = None
    ) -> tuple[Self, Events]:
        """Add a round known only by its scores, and perhaps by the cards that each seat took."""
        self._check_between_rounds()
        for by_seat in (scores, scores if taken is None else taken):
            if len(by_seat) != len(self.players):
                raise IllegalMoveError("rules.one_each", n=len(by_seat), players=len(self.players))
        piles = None if taken is None else tuple(map(tuple, taken))
        if piles is not None:
            self.check_piles(piles)
            for name, score, pile in zip(self.players, scores, piles, strict=True):
                if (points := self.points(pile)) != score:
                    raise IllegalMoveError("rules.pile_sum", name=name, score=score, points=points)
        self._check_scores(scores)
        totals = tuple(a + b for a, b in zip(self.scores, scores, strict=True))
        kept = Round(tuple(scores), piles, played=False)
        return replace(self, rounds=(*self.rounds, kept), scores=totals)._end_round([])

    def check_piles(self, piles: Sequence[Sequence[int]]) -> None:
        """Raise unless these could be the cards that each seat took in one round."""
        takers: dict[int, str] = {}
        for name, pile in zip(self.players, piles, strict=True):
            for card in pile:
                self._check_takeable(card)
                if card in takers:
                    raise IllegalMoveError(
                        "rules.taken_twice", card=card, name=name, other=takers[card]
                    )
                takers[card] = name

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome() if self.finished else None

    def view(self, seat: int) -> View:
        """Built from what the seat may know, never by deleting secrets."""
        self.check_seat(seat)
        view: View = {
            "game": self.game,
            "rules": self.rules.for_view(),
            "players": list(self.players),
            "seat": seat,
            "step": self.step,
            "round": self.round,
            "finished": self.finished,
            "ask": self.ask if seat in self.actors else None,
            "legal": list(self.legal(seat)),
            "hand": list(self.hand(seat)),
            "scores": list(self.scores),
            "turns": [turn.to_json() for turn in self.rounds[-1].turns] if self.rounds else [],
            "last_round": self.rounds[-2].to_json() if len(self.rounds) > 1 else None,
        }
        self._add_to_view(view)
        return view

    def board(self) -> Board:
        now = self.rounds[-1] if self.rounds else Round((0,) * len(self.players), None)
        board: Board = {
            "game": self.game,
            "step": self.step,
            "round": self.round,
            "turn": len(now.turns),
            "turns_per_round": self.turns_per_round,
            "ask": self.ask,
            "actors": list(self.actors),
            "scores": list(self.scores),
            "round_scores": list(now.scores),
            "past_rounds": [list(past.scores) for past in self.rounds if past.over],
            "taken": [list(pile) for pile in now.taken or [()] * len(self.players)],
        }
        self._add_to_board(board)
        return board

    @property
    def history_is_open(self) -> bool:
        """Whether a screen may show this round's earlier turns."""
        return True

    @property
    def open_hands(self) -> bool:
        """Whether the hands are dealt face up."""
        return False

    @property
    def scores_by_hand(self) -> list[list[int | None]] | None:
        """Where the hands go round: each seat's score with each seat's first hand, so far."""
        return None

    def rests_on(self) -> tuple[str, ...]:
        """The unconfirmed rules that have decided something so far."""
        return ()

    def turn_rests_on(self, cards: Cards) -> tuple[str, ...]:
        """The unconfirmed rules that would decide something if these cards were played now."""
        return ()

    def _check_between_rounds(self) -> None:
        if self.finished:
            raise IllegalMoveError("rules.game_over")
        if not self.needs_deal:
            played = len(self.rounds[-1].turns)
            raise IllegalMoveError("rules.round_not_over", n=played, turns=self.turns_per_round)

    def _fresh_round(self, **known: Any) -> tuple[Round, ...]:
        count = len(self.players)
        return (*self.rounds, Round((0,) * count, ((),) * count, **known))

    def _with_round(self, **changes: Any) -> tuple[Round, ...]:
        return (*self.rounds[:-1], replace(self.rounds[-1], **changes))

    def _credit(self, seat: int, cards: Cards) -> Self:
        """Put cards on a seat's pile."""
        now, points = self.rounds[-1], self.points(cards)
        assert now.taken is not None
        round_scores, taken, totals = list(now.scores), list(now.taken), list(self.scores)
        round_scores[seat] += points
        taken[seat] += cards
        totals[seat] += points
        rounds = self._with_round(scores=tuple(round_scores), taken=tuple(taken))
        return replace(self, rounds=rounds, scores=tuple(totals))

    def _is_last_round(self) -> bool:
        return len(self.rounds) == self.rules.rounds

    def _end_round(self, events: list[Event]) -> tuple[Self, Events]:
        ended = RoundEnded(self.round, self.rounds[-1].scores, self.scores)
        state = replace(self, rounds=self._with_round(over=True), finished=self._is_last_round())
        return state, (*events, ended)

    @abstractmethod
    def _deal(self, deal: Mapping[str, Any]) -> Self: ...

    @abstractmethod
    def _refusal(self, seat: int, move: int) -> IllegalMoveError: ...

    @abstractmethod
    def _play(self, moves: tuple[int, ...]) -> tuple[Self, list[Event]]: ...

    @abstractmethod
    def _check_takeable(self, card: int) -> None: ...

    @abstractmethod
    def _check_scores(self, scores: Sequence[int]) -> None: ...

    @abstractmethod
    def _outcome(self) -> Outcome: ...

    @abstractmethod
    def _add_to_view(self, view: View) -> None: ...

    @abstractmethod
    def _add_to_board(self, board: Board) -> None: ...
