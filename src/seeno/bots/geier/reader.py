"""``hard`` and ``expert``: the safe mix, left only while opponents are read and that pays."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from seeno.bots.dense import dot
from seeno.bots.geier.judge import Aim, Budget, Grid, Judge, Outcomes, Safe
from seeno.bots.geier.mixes import (
    Places,
    best_place,
    draw,
    draw_replies,
    every_reply,
    in_proportion,
    only,
    softmax,
    strayed,
)
from seeno.bots.geier.opponents import Acquaintances, Occasion, Opponent, are_read, reading_pays
from seeno.bots.geier.position import OpenPosition, is_last_round, position_of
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
    position: OpenPosition
    judge: Judge
    safe: Safe
    occasion: Occasion
    opponents: dict[int, Opponent]
    wishes: dict[int, Grid]
    # The place in the hand of the best reply to the opponents as read.
    reply: int = 0

    def shown_in(self, view: View) -> Sequence[int] | None:
        """This turn's cards, if the view is a later one of the same game."""
        turns, number = view["turns"], len(self.earlier)
        if _game_of(view) != self.game or len(turns) <= number or turns[:number] != self.earlier:
            return None
        cards, hands = turns[number]["cards"], self.position.hands
        possible = all(card in hand for card, hand in zip(cards, hands, strict=True))
        return cards if possible and turns[number]["prize"] == self.occasion.prize else None

    def values(self, replies: Sequence[Places], weights: Sequence[float]) -> list[float]:
        """What each card is worth against these replies, if all play safe ever after."""
        if self.safe.table is None:
            table = self.judge.outcomes(self.position, self.seat, replies, level=not self.to_win)
        else:
            places = [reply[1 - self.seat] for reply in replies]
            table = Outcomes(
                *([grid[p] for p in places] for grid in self.safe.seen_from(self.seat))
            )
        return table.mean(in_proportion(weights)).values(Aim.of(self.to_win))[0]

    def gain_of_reply(self, cards: Sequence[int]) -> float:
        """How much better than the safe mix the reply was against these cards, played or not."""
        values = self.values([tuple(map(tuple.index, self.position.hands, cards))], [1.0])
        return values[self.reply] - dot(values, self.safe.mixes[self.seat])

    def learn(self, cards: Sequence[int]) -> None:
        gain = self.gain_of_reply(cards) if self.position.size > 1 else 0.0
        for other, opponent in self.opponents.items():
            hand, wishes = self.position.hands[other], self.wishes[other]
            opponent.learn(self.occasion, hand, wishes, cards[other], cards[self.seat])
            opponent.note_gain(gain)


class ReadingBot:
    """Only the expert plays for the win and not for points, searches, and recalls past games.

    `search` gives the expert the budget for a move. ``hard`` has none.
    """

    def __init__(
        self, rng: Random, judge: Judge, search: Callable[[View], Budget] | None = None
    ) -> None:
        self._rng, self._judge, self._search = rng, judge, search
        self._expert = search is not None
        self.known = Acquaintances(expert=self._expert)
        self._waiting: _Turn | None = None

    def move(self, view: View) -> int:
        budget = self._search(view) if self._search else None
        self._catch_up(view)
        if not (self._expert or view["round"] or view["turns"]):
            self.known = Acquaintances()
        turn = self._size_up(view, budget)
        hand, mix = turn.position.hands[turn.seat], turn.safe.mixes[turn.seat]
        if len(hand) == 1:
            # The last cards are known already, so nothing is lost if the last view never comes.
            if len(view["turns"]) == len(PRIZES) - 1:
                turn.learn([card for (card,) in turn.position.hands])
            return hand[0]
        values = self._values(turn, budget)
        turn.reply, self._waiting = best_place(values), turn
        opponents = turn.opponents.values()
        if are_read(opponents, len(hand)) and reading_pays(opponents):
            mix = only(turn.reply, len(hand))
        elif len(opponents) > 1 and reading_pays(opponents):
            lean = EXPERT_LEAN if self._expert else HARD_LEAN
            mix = softmax(
                [math.log(w + FLOOR) + v / lean for w, v in zip(mix, values, strict=True)]
            )
        if not self._expert:
            mix = strayed(mix, HARD_STRAYS)
        return hand[draw(mix, self._rng)]

    def game_over(self, view: View) -> None:
        self._catch_up(view)

    def _catch_up(self, view: View) -> None:
        turn, self._waiting = self._waiting, None
        if turn is not None and (cards := turn.shown_in(view)) is not None:
            turn.learn(cards)

    def _size_up(self, view: View, budget: Budget | None) -> _Turn:
        position, seat, judge = position_of(view), view["seat"], self._judge
        to_win = self._expert and is_last_round(view)
        safe = judge.safe_strategy(position, to_win=to_win, budget=budget)
        for_points = judge.safe_strategy(position, to_win=False) if self._expert else safe
        occasion = Occasion.of(position, view["pot"][-1])
        opponents = self.known.at_table(view["players"], seat)
        wishes = {
            other: opponent.wishes(
                occasion, position.hands[other], safe.mixes[other], for_points.mixes[other]
            )
            for other, opponent in opponents.items()
        }
        game, earlier = _game_of(view), list(view["turns"])
        return _Turn(
            game, earlier, seat, to_win, position, judge, safe, occasion, opponents, wishes
        )

    def _values(self, turn: _Turn, budget: Budget | None) -> list[float]:
        """What each card is worth if the others play as read now."""
        beliefs = list(turn.safe.mixes)
        for other, opponent in turn.opponents.items():
            beliefs[other] = opponent.belief(turn.wishes[other], turn.position.hands[other])
        if turn.position.players == 2:
            replies = every_reply(2, turn.position.size, turn.seat)
            return turn.values(replies, beliefs[1 - turn.seat])
        batches: list[list[float]] = []
        while not batches or (budget and len(batches) < MOST_BATCHES and budget.spend(1)):
            drawn = Counter(draw_replies(beliefs, turn.seat, DRAWS, self._rng))
            batches.append(turn.values(list(drawn), list(drawn.values())))
        return [sum(values) / len(batches) for values in zip(*batches, strict=True)]


def _game_of(view: View) -> tuple[object, ...]:
    return *view["players"], view["seat"], view["round"]
