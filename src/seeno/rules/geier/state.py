"""A whole game of Hol's der Geier: the prize pile, the pot and the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from seeno.errors import IllegalMoveError
from seeno.rules.events import Cards, Event, NoTaker, Revealed
from seeno.rules.geier.options import NUMBERS, PRIZES, GeierRules
from seeno.rules.geier.settling import Settling, check_prizes, pot_goes_to, settle_game, settle_pot
from seeno.rules.shapes import Ask, Board, Json, View
from seeno.rules.state import Outcome, State, Turn
from seeno.text import signed


@dataclass(frozen=True, slots=True, kw_only=True)
class GeierState(State):
    """A deal is ``{"prizes"}``, top card first. Where it stops short, so does play.

    ``named_prizes`` has each seat's highest plus card as the players name it, where they do.
    """

    rules: GeierRules
    prizes: Cards = ()
    carried: Cards = ()
    hands: tuple[Cards, ...] = ()
    applied: frozenset[str] = frozenset()
    named_prizes: tuple[int | None, ...] = ()

    @property
    def pot(self) -> Cards:
        return self.carried + self.prizes[:1]

    @property
    def ask(self) -> Ask | None:
        return "card" if self.prizes else None

    @property
    def actors(self) -> tuple[int, ...]:
        return tuple(self.seats) if self.prizes else ()

    @property
    def best_prizes(self) -> tuple[int, ...] | None:
        """Each seat's highest plus card; unknown if a round was kept by its totals alone."""
        if any(past.taken is None for past in self.rounds):
            return None
        return tuple(self._best_noted(seat) for seat in self.seats)

    def with_named_prizes(self, named: Sequence[int | None]) -> Self:
        """Stand-ins for the cards of rounds kept by their totals: 0 for none, None if unknown."""
        if len(named) != len(self.players):
            raise IllegalMoveError("rules.one_each", n=len(named), players=len(self.players))
        for name, prize in zip(self.players, named, strict=True):
            if prize and (prize < 0 or prize not in PRIZES):
                raise IllegalMoveError("referee.bad_best", name=name, prize=signed(prize))
        if self.rules.rounds == 1:
            check_prizes(prize for prize in named if prize)
        return replace(self, named_prizes=tuple(named))

    def check_named_prizes(self) -> None:
        """Raise if a total is more than its player's highest plus card and all below it make."""
        for seat, best in enumerate(self.named_prizes):
            if best is None:
                continue
            name, total = self.players[seat], self.scores[seat]
            if self.lineups:  # A starting score was won with no card.
                total = sum(past.scores[seat] for past in self.rounds)
            most = sum(prize for prize in PRIZES if 0 < prize <= best) * self.rules.rounds
            if total > most:
                key = "referee.best_too_low" if best else "referee.best_missing"
                raise IllegalMoveError(key, name=name, total=signed(total), prize=signed(best))

    def tally_table(self, table: Self) -> Self:
        return replace(State.tally_table(self, table), applied=self.applied | table.applied)

    def _best_noted(self, seat: int) -> int:
        return max([0, *(p for past in self.rounds if past.taken for p in past.taken[seat])])

    def _best_known(self, seat: int) -> int | None:
        noted = self._best_noted(seat)
        named = self.named_prizes[seat] if self.named_prizes else None
        if named is not None:
            return max(noted, named)
        return noted if noted == max(PRIZES) else None

    @property
    def history_is_open(self) -> bool:
        return self.rules.used_cards == "open" or not self.rounds or self.rounds[-1].over

    def hand(self, seat: int) -> Cards:
        return self.hands[seat] if self.hands else ()

    def legal(self, seat: int) -> tuple[int, ...]:
        return self.hands[seat] if self.prizes else ()

    def shuffle(self, rng: Random) -> Json:
        return {"prizes": rng.sample(PRIZES, len(PRIZES))}

    def rests_on(self) -> tuple[str, ...]:
        tie = self.finished and self._outcome(self.playing).tied
        applied = self.applied | ({"final_tie"} if tie else set())
        return tuple(rule for rule in self.rules.unconfirmed() if rule in applied)

    def turn_rests_on(self, cards: Cards) -> tuple[str, ...]:
        return self._settle(cards).rests_on

    def _settle(self, cards: Cards) -> Settling:
        last_turn = len(self.rounds[-1].turns) + 1 == self.turns_per_round
        return settle_pot(self.pot, cards, self.rules, last_turn)

    def _deal(self, deal: Mapping[str, Any]) -> Self:
        prizes = tuple(deal["prizes"])
        check_prizes(prizes)
        hands = (NUMBERS,) * len(self.players)
        return replace(self, rounds=self._fresh_round(), prizes=prizes, carried=(), hands=hands)

    def _refusal(self, seat: int, move: int) -> IllegalMoveError:
        name = self.players[seat]
        if move in NUMBERS:
            return IllegalMoveError("rules.already_played", name=name, card=move)
        return IllegalMoveError("rules.bad_card", name=name, card=move, highest=NUMBERS[-1])

    def _play(self, moves: tuple[int, ...]) -> tuple[Self, list[Event]]:
        turns = (*self.rounds[-1].turns, Turn(moves, prize=self.prizes[0]))
        settling = self._settle(moves)
        ending = settling.events[-1]
        state = replace(
            self,
            rounds=self._with_round(turns=turns),
            prizes=self.prizes[1:],
            carried=self.pot if isinstance(ending, NoTaker) and ending.fate == "carried" else (),
            hands=tuple(
                tuple([number for number in hand if number != played])
                for hand, played in zip(self.hands, moves, strict=True)
            ),
            applied=self.applied.union(settling.rests_on),
        )
        if settling.taker is not None:
            state = state._credit(settling.taker, self.pot)
        return state, [Revealed(moves), *settling.events]

    def _check_takeable(self, card: int) -> None:
        check_prizes([card])

    def _check_scores(self, scores: Sequence[int]) -> None:
        most = sum(prize for prize in PRIZES if prize > 0)
        least = sum(PRIZES) - most
        plus = sum(score for score in scores if score > 0)
        minus = sum(scores) - plus
        if plus > most or minus < least:
            total, limit = (plus, most) if plus > most else (minus, least)
            raise IllegalMoveError("rules.too_many_points", total=signed(total), most=signed(limit))

    def _outcome(self, seats: Sequence[int]) -> Outcome:
        known = self.best_prizes or [self._best_known(seat) for seat in self.seats]
        totals, best_prizes = [self.scores[seat] for seat in seats], [known[seat] for seat in seats]
        return settle_game(totals, best_prizes, self.rules.final_tie, self.rules.rounds)

    def _add_to_view(self, view: View) -> None:
        view["pot"] = list(self.pot)
        if (best_prizes := self.best_prizes) is not None:
            view["best_prizes"] = list(best_prizes)

    def _add_to_board(self, board: Board) -> None:
        turns = self.rounds[-1].turns if self.rounds else ()
        spent = [[turn.cards[seat] for turn in turns] for seat in self.seats]
        board["pot"] = list(self.pot)
        board["pot_sum"] = sum(self.pot)
        board["goes_to"] = pot_goes_to(sum(self.pot), self.rules)
        board["prizes_left"] = len(PRIZES) - len(turns) - bool(self.prizes)
        board["spent"] = spent if self.history_is_open else None
