"""``hard`` and ``expert``: the safe mix, left only while opponents are read and that pays."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from seeno.bots.base import Effort
from seeno.bots.geier.lookahead import draw, outcomes, picks_in, sampled_outcomes, softmax, strayed
from seeno.bots.geier.network import shipped
from seeno.bots.geier.opponents import Acquaintances, Occasion, Opponent, are_read, reading_pays
from seeno.bots.geier.safe import Budget, Safe, aim, compile_searches, safe_strategy
from seeno.bots.geier.views import is_last_round, picks_of, position_of
from seeno.kernels.geier_search.position import HAND, Doubles, Ints
from seeno.rules import View
from seeno.rules.geier import PRIZES
from seeno.rules.shapes import RecordedTurn

# In a crowd no mix is safe against everything, so it leans towards the reply from the start: a card
# that looks better by this share of the win gets e times its weight, which is at least the floor.
EXPERT_LEAN, HARD_LEAN, FLOOR = 0.005, 0.015, 0.01
# How often ``hard`` plays the card beside the one that it meant.
HARD_STRAYS = 0.15
# One batch of draws takes up to a unit of work.
DRAWS, MOST_BATCHES = 32, 4


@dataclass(slots=True)
class _Turn:
    """One decision, and what was expected of it. It is kept until the cards are shown."""

    game: tuple[object, ...]
    earlier: list[RecordedTurn]
    seat: int
    to_win: bool
    position: Ints
    hands: Ints
    safe: Safe
    occasion: Occasion
    opponents: dict[int, Opponent]
    wishes: dict[int, Doubles]
    # The place in the hand of the best reply to the opponents as read.
    reply: int = 0

    def shown_in(self, view: View) -> Ints | None:
        """This turn's picks, if the view is a later one of the same game."""
        turns, number = view["turns"], len(self.earlier)
        if _game_of(view) != self.game or len(turns) <= number or turns[:number] != self.earlier:
            return None
        picks = picks_of(turns[number])
        possible = (self.hands == picks[:, None]).any(axis=1).all()
        return picks if possible and turns[number]["prize"] == PRIZES[self.occasion.prize] else None

    def gain_of_reply(self, picks: Ints) -> float:
        """How much better than the safe mix the reply was against these picks, played or not."""
        if self.safe.table is not None:
            other = 1 - self.seat
            place = self.hands[other].searchsorted(picks[other])
            measures = self.safe.seen_from(self.seat)[:, place]
        else:
            value, seats = shipped("crowd_value"), np.array([self.seat], np.int32)
            (measures,) = outcomes(
                value, self.position[None], seats, picks[None], level=not self.to_win
            )
        values = measures @ aim(self.to_win)
        return float(values[self.reply] - values @ self.safe.mixes[self.seat])

    def learn(self, picks: Ints) -> None:
        gain = self.gain_of_reply(picks) if self.hands.shape[1] > 1 else 0.0
        for other, opponent in self.opponents.items():
            hand, wishes = self.hands[other], self.wishes[other]
            opponent.learn(self.occasion, hand, wishes, picks[other], picks[self.seat])
            opponent.note_gain(gain)


class ReadingBot:
    """Only the expert plays for the win and not for points, searches, and recalls past games."""

    def __init__(self, rng: Random, effort: Callable[[], Effort], *, expert: bool) -> None:
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._effort, self._expert = effort, expert
        self.known = Acquaintances()
        self._waiting: _Turn | None = None

    def move(self, view: View) -> int:
        budget = Budget(0, None)
        if self._expert:
            compile_searches(duel=len(view["players"]) == 2)
            budget = Budget.start(self._effort())
        self._catch_up(view)
        if not (self._expert or view["round"] or view["turns"]):
            self.known = Acquaintances()
        turn = self._size_up(view, budget)
        hand, mix = turn.hands[turn.seat], turn.safe.mixes[turn.seat]
        if len(hand) == 1:
            # The last cards are known already, so nothing is lost if the last view never comes.
            if len(view["turns"]) == len(PRIZES) - 1:
                turn.learn(turn.hands[:, 0])
            return int(hand[0]) + 1
        values = self._values(turn, budget)
        turn.reply, self._waiting = int(values.argmax()), turn
        opponents = turn.opponents.values()
        if are_read(opponents) and reading_pays(opponents):
            mix = np.eye(len(hand))[turn.reply]
        elif len(opponents) > 1 and reading_pays(opponents):
            lean = EXPERT_LEAN if self._expert else HARD_LEAN
            mix = softmax(np.log(mix + FLOOR) + values / lean)
        if not self._expert:
            mix = strayed(mix, HARD_STRAYS)
        return int(hand[draw(mix, self._rng)]) + 1

    def game_over(self, view: View) -> None:
        self._catch_up(view)

    def _catch_up(self, view: View) -> None:
        turn, self._waiting = self._waiting, None
        if turn is not None and (picks := turn.shown_in(view)) is not None:
            turn.learn(picks)

    def _size_up(self, view: View, budget: Budget) -> _Turn:
        position, seat = position_of(view), view["seat"]
        to_win = self._expert and is_last_round(view)
        hands = picks_in(position[HAND : HAND + len(view["players"])])
        safe = safe_strategy(position, to_win=to_win, budget=budget if self._expert else None)
        plain = safe_strategy(position, to_win=False) if self._expert else safe
        mixes = np.stack([safe.mixes, plain.mixes], axis=1)
        occasion = Occasion.of(position, PRIZES.index(view["pot"][-1]))
        opponents = self.known.at_table(view["players"], seat)
        wishes = {
            other: opponent.wishes(occasion, hands[other], mixes[other])
            for other, opponent in opponents.items()
        }
        game, earlier = _game_of(view), list(view["turns"])
        return _Turn(
            game, earlier, seat, to_win, position, hands, safe, occasion, opponents, wishes
        )

    def _values(self, turn: _Turn, budget: Budget) -> Doubles:
        """What each card is worth if the others play as read now, and safe ever after."""
        beliefs = turn.safe.mixes.copy()
        for other, opponent in turn.opponents.items():
            beliefs[other] = opponent.belief(turn.wishes[other], turn.hands[other])
        if turn.safe.table is not None:
            payoffs = turn.safe.seen_from(turn.seat) @ aim(turn.to_win)
            return np.asarray(payoffs @ beliefs[1 - turn.seat])
        total, batches = np.zeros(beliefs.shape[1]), 0
        while not batches or (batches < MOST_BATCHES and budget.spend(1)):
            table = sampled_outcomes(
                turn.position, turn.seat, beliefs, DRAWS, self._rng, level=not turn.to_win
            )
            total, batches = total + table.mean(axis=0) @ aim(turn.to_win), batches + 1
        return total / batches


def _game_of(view: View) -> tuple[object, ...]:
    return *view["players"], view["seat"], view["round"]
