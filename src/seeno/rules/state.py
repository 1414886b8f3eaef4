"""The one protocol that both games follow, and all that they have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, Self, TypeVar

from seeno.errors import IllegalMoveError
from seeno.rules.events import Cards, Event, Events, RoundEnded
from seeno.rules.lineups import Lineup, lineup_in
from seeno.rules.ruleset import Rules
from seeno.rules.shapes import Ask, Board, GameId, Json, RecordedRound, RecordedTurn, View
from seeno.text.typed import quote

T = TypeVar("T")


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
    """One deal. Without ``played`` it was kept on a score pad, and ``taken`` may be unknown.

    A seat that was empty has 0 and no cards here. ``State.playing_in`` tells it from the others.
    """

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

    def at_seats(self, seats: Sequence[int]) -> "Outcome":
        """An outcome among some of the players, told by their seats in the whole game."""
        return Outcome(
            tuple(seats[place] for place in self.winners),
            self.why,
            tuple(seats[place] for place in self.tied),
            tuple((rule, other.at_seats(seats)) for rule, other in self.by_tie_rule),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class State(ABC):
    """A game at one moment. It never changes: each method returns the next state, or raises.

    While ``needs_deal``, call ``deal(shuffle(rng))``. Otherwise collect a move from each of
    ``actors`` and ``play`` them together. Face-down picks are not part of a state.

    With real cards, players may come and go between rounds. Everyone keeps one seat for the whole
    game, and cards are dealt only while no seat is empty: see ``table_of_those_playing``.
    """

    rules: Rules
    players: tuple[str, ...]
    step: int = 0
    rounds: tuple[Round, ...] = ()
    scores: tuple[int, ...]
    finished: bool = False
    lineups: tuple[Lineup, ...] = ()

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
        if self.absent:
            raise IllegalMoveError("rules.turns_need_everyone")
        return self._deal(deal)

    @property
    def absent(self) -> frozenset[int]:
        """The seats of those who have left, or are yet to join."""
        return self.lineups[-1].absent if self.lineups else frozenset()

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are at the table now. Only they can win."""
        return self.playing_in(len(self.rounds))

    def playing_in(self, round: int) -> tuple[int, ...]:
        lineup = lineup_in(self.lineups, round)
        return tuple(seat for seat in self.seats if not lineup or seat not in lineup.absent)

    def rounds_of(self, seat: int) -> tuple[int, ...]:
        """The rounds in which the seat played."""
        return tuple(round for round in range(len(self.rounds)) if seat in self.playing_in(round))

    def scores_in(self, round: int) -> list[int | None]:
        """The round's own scores, with None for a seat that was empty."""
        playing, scores = self.playing_in(round), self.rounds[round].scores
        return [scores[seat] if seat in playing else None for seat in self.seats]

    def starting_scores_in(self, round: int) -> dict[int, int]:
        """By seat, the totals agreed for those who joined or came back for this round."""
        lineup = lineup_in(self.lineups, round)
        return lineup.starting_scores if lineup and lineup.round == round else {}

    def totals_after(self, round: int) -> tuple[int, ...]:
        lineup = lineup_in(self.lineups, round)
        since = [past.scores for past in self.rounds[lineup.round if lineup else 0 : round + 1]]
        first = lineup.totals if lineup else (0,) * len(self.players)
        return tuple(map(sum, zip(first, *since, strict=True)))

    def with_lineup(self, absent: Collection[int], starts: Mapping[int, int] | None = None) -> Self:
        """Who sits out from the next round on, and the totals that newcomers start from.

        Without a starting score, a newcomer has 0, and whoever comes back has their own total.
        """
        self._check_between_rounds()
        round, absent, starts = len(self.rounds), frozenset(absent), starts or {}
        if absent == self.absent and not starts:
            return self
        if not self.rules.players_may_change:
            raise IllegalMoveError("rules.players_fixed")
        count, seats = len(self.players) - len(absent), self.rules.seats
        if count not in seats:
            raise IllegalMoveError("rules.player_count", n=count, low=seats[0], high=seats[-1])
        for seat, score in starts.items():
            if seat in absent or (round and seat in self.playing_in(round - 1)):
                raise IllegalMoveError("rules.needless_start", name=self.players[seat])
            self.rules.check_starting_score(self.players[seat], score)
        # Several changes between the same two rounds make one lineup.
        earlier, carried = self.lineups, self.scores
        if earlier and earlier[-1].round == round:
            earlier, carried = earlier[:-1], earlier[-1].carried
        totals = tuple(
            carried[seat] if seat in absent else starts.get(seat, self.scores[seat])
            for seat in self.seats
        )
        lineups = (*earlier, Lineup(round, absent, carried, totals))
        return replace(self, lineups=lineups, scores=totals)

    def join(self, seat: int, score: int | None = None) -> Self:
        """Someone sits down, for the first time or again."""
        self.check_seat(seat)
        if seat not in self.absent:
            raise IllegalMoveError("rules.already_playing", name=self.players[seat])
        return self.with_lineup(self.absent - {seat}, None if score is None else {seat: score})

    def leave(self, seat: int) -> Self:
        self.check_seat(seat)
        if seat in self.absent:
            raise IllegalMoveError("rules.not_playing", name=self.players[seat])
        return self.with_lineup(self.absent | {seat})

    def of_those_playing(self, by_seat: Sequence[T | None]) -> list[T]:
        """Without the empty seats. Refused unless they, and no others, have None."""
        if len(by_seat) != len(self.players):
            raise IllegalMoveError("rules.one_each", n=len(by_seat), players=len(self.players))
        for seat, value in enumerate(by_seat):
            if (value is None) != (seat in self.absent):
                key = "rules.nothing_for" if value is None else "rules.not_playing"
                raise IllegalMoveError(key, name=self.players[seat])
        return [value for value in by_seat if value is not None]

    def table_of_those_playing(self) -> Self:
        """A game without the empty seats, in which to play the next round for ``tally_table``."""
        self._check_between_rounds()
        players = tuple(self.players[seat] for seat in self.playing)
        return type(self)(rules=self.rules, players=players, scores=(0,) * len(players))

    def tally_table(self, table: Self) -> Self:
        """Add the cards that those playing have taken at their own table."""
        piles = dict(zip(self.playing, table.rounds[-1].taken or (), strict=True))
        return self.tally_piles([piles.get(seat) for seat in self.seats])

    def tally_piles(self, taken: Sequence[Sequence[int] | None]) -> Self:
        """Add a round known by the cards that each seat took."""
        self._check_between_rounds()
        self.of_those_playing(taken)
        self.check_piles([pile or () for pile in taken])
        return self.tally([None if pile is None else self.points(pile) for pile in taken], taken)[0]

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
        actors = self.actors
        missing = [self.players[seat] for seat in actors if seat not in moves]
        if missing:
            raise IllegalMoveError("rules.missing_move", names=missing)
        state, events = self._play(tuple(moves[seat] for seat in actors))
        state = replace(state, step=self.step + 1)
        if len(state.rounds[-1].turns) == self.turns_per_round:
            return state._end_round(events)
        return state, tuple(events)

    def tally(
        self, scores: Sequence[int | None], taken: Sequence[Sequence[int] | None] | None = None
    ) -> tuple[Self, Events]:
        """Add a round known only by its scores, and perhaps by the cards that each seat took.

        An empty seat has None.
        """
        self._check_between_rounds()
        self.of_those_playing(scores)
        gained, piles = tuple(score or 0 for score in scores), None
        if taken is not None:
            self.of_those_playing(taken)
            piles = tuple(tuple(pile or ()) for pile in taken)
            self.check_piles(piles)
            for name, score, pile in zip(self.players, gained, piles, strict=True):
                if (points := self.points(pile)) != score:
                    raise IllegalMoveError("rules.pile_sum", name=name, score=score, points=points)
        self._check_scores(gained)
        totals = tuple(a + b for a, b in zip(self.scores, gained, strict=True))
        kept = Round(gained, piles, played=False)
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
        if not self.finished:
            return None
        playing = self.playing
        return self._outcome(playing).at_seats(playing)

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each seat's place, from 1, once the game is over. Equals share one.

        Winners come first, even where a tie has put better totals out of the running. Those who
        left come after all who stayed: whoever left later first, and then by their totals.
        """
        if (outcome := self.outcome) is None:
            return None
        sign = 1 if self.fewest_wins else -1
        ranks = [
            (-max(self.rounds_of(seat), default=-1), seat not in outcome.winners, sign * total)
            for seat, total in enumerate(self.scores)
        ]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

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
    def _outcome(self, seats: Sequence[int]) -> Outcome:
        """Among these seats, which it counts from 0."""

    @abstractmethod
    def _add_to_view(self, view: View) -> None: ...

    @abstractmethod
    def _add_to_board(self, board: Board) -> None: ...
