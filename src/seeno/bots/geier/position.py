"""What one seat knows of a game, as plain values, and the turn that leads to the next position."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from seeno.kernels.support import NETWORKS
from seeno.rules import View
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules, pot_goes_to, settle_game, taker_of
from seeno.rules.shapes import RecordedTurn

Cards: TypeAlias = tuple[int, ...]


class OpenPosition(NamedTuple):
    """Hands and unseen prizes are lowest first, and a card's *place* is its index in the hand.

    `pot` is the pot's sum. `pot_best` and `best_prizes` are the highest plus cards in the pot and
    taken by each seat.
    """

    hands: tuple[Cards, ...]
    unseen: Cards
    pot: int
    pot_best: int
    scores: tuple[int, ...]
    best_prizes: Cards
    rules: GeierRules

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def size(self) -> int:
        return len(self.hands[0])

    @property
    def pot_rank(self) -> int:
        """How many of the unseen prizes matter less than the pot."""
        return sum(abs(prize) < abs(self.pot) for prize in self.unseen)

    @property
    def at_stake(self) -> int:
        """All that a lead can still change by."""
        return abs(self.pot) + sum(map(abs, self.unseen))

    def levelled(self) -> "OpenPosition":
        """With equal totals, as a player who ignores the score sees it."""
        return self._replace(scores=(0,) * self.players)

    def in_short(self) -> "OpenPosition":
        """The same for positions that play alike: only the numbers' order and the leads count."""
        hands, unseen, pot, pot_best, scores, best_prizes, rules = self
        ranks = dict(zip(sorted(set().union(*hands)), NUMBERS, strict=False))
        hands = tuple([tuple(map(ranks.__getitem__, hand)) for hand in hands])
        if rules.final_tie != "best_prize":
            pot_best, best_prizes = 0, (0,) * len(hands)
        scores = tuple([score - scores[0] for score in scores])
        return OpenPosition(hands, unseen, pot, pot_best, scores, best_prizes, rules)

    def turned_up(self, prize: int) -> "OpenPosition":
        hands, unseen, pot, pot_best, scores, best_prizes, rules = self
        unseen = _without(unseen, unseen.index(prize))
        return OpenPosition(
            hands, unseen, pot + prize, max(pot_best, prize), scores, best_prizes, rules
        )

    def taker(self, places: Sequence[int]) -> int | None:
        cards = [hand[place] for hand, place in zip(self.hands, places, strict=True)]
        return taker_of(cards, pot_goes_to(self.pot, self.rules))

    def after(self, places: Sequence[int]) -> "OpenPosition":
        """The next prize stays face down. But a last turn leaves no choice, so it is played too."""
        hands, unseen, pot, pot_best, scores, best_prizes, rules = self
        taker = self.taker(places)
        if taker is not None:
            scores = _with(scores, taker, scores[taker] + pot)
            if pot_best > best_prizes[taker]:
                best_prizes = _with(best_prizes, taker, pot_best)
        if taker is not None or rules.no_taker == "discard":
            pot = pot_best = 0
        hands = tuple(map(_without, hands, places))
        after = OpenPosition(hands, unseen, pot, pot_best, scores, best_prizes, rules)
        return after.turned_up(*unseen).after([0] * len(hands)) if len(unseen) == 1 else after

    def win_share(self, seat: int) -> float:
        """The seat's share of the win if the game ends here. A game that nobody wins is a draw."""
        winners = settle_game(self.scores, self.best_prizes, self.rules.final_tie).winners
        return (seat in winners) / len(winners) if winners else 1 / self.players


def _without(cards: Cards, place: int) -> Cards:
    return cards[:place] + cards[place + 1 :]


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def position_of(view: View) -> OpenPosition:
    """The position with this turn's prize face up.

    If the view leaves out past turns, the others' hands and the prizes to come are guessed.
    """
    rules, players = GeierRules.from_json(view["rules"]), len(view["players"])
    rules.check_within(NETWORKS)
    turns, pot, size = view["turns"], view["pot"], len(set(view["legal"]))
    hands = [_left(NUMBERS, {turn["cards"][s] for turn in turns}, size) for s in range(players)]
    hands[view["seat"]] = _left(NUMBERS, set(NUMBERS) - set(view["legal"]), size)
    unseen = _left(PRIZES, {*pot, *(turn["prize"] for turn in turns)}, size - 1)
    best = _best_prizes(view, rules) if rules.final_tie == "best_prize" else (0,) * players
    return OpenPosition(
        tuple(hands), unseen, sum(pot), max(0, *pot), (*view["scores"],), best, rules
    )


def is_last_round(view: View) -> bool:
    return view["round"] + 1 >= GeierRules.from_json(view["rules"]).rounds


def _left(deck: Cards, gone: Collection[int], size: int) -> Cards:
    """Exactly `size` cards: those not gone, or an even spread of them."""
    cards = tuple(card for card in deck if card not in gone)
    if len(cards) < size:
        cards = deck
    return tuple(cards[(2 * place + 1) * len(cards) // (2 * size)] for place in range(size))


def _best_prizes(view: View, rules: GeierRules) -> Cards:
    """Where the view does not say, the last round is as far back as anyone can see."""
    given = view.get("best_prizes", [0] * len(view["players"]))
    best = [max(0, min(prize, PRIZES[-1])) for prize in given]
    rounds: Iterable[list[RecordedTurn]] = (
        (view["last_round"] or {}).get("turns", []),
        view["turns"],
    )
    for turns in rounds:
        pot: list[int] = []
        for turn in turns:
            pot.append(turn["prize"])
            taker = taker_of(turn["cards"], pot_goes_to(sum(pot), rules))
            if taker is not None:
                best[taker] = max(best[taker], *pot)
            if taker is not None or rules.no_taker == "discard":
                pot = []
    return tuple(best)
