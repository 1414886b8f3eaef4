"""Questions about adding up, and about who wins."""

from collections.abc import Callable
from dataclasses import dataclass

from seeno.records.narration import announce_outcome
from seeno.rules import Outcome, new_game
from seeno.rules.events import Cards
from seeno.rules.geier import TIE_RULES, settle_game
from seeno.rules.nimmt import bullheads, cost
from seeno.study.practice.pots import addition
from seeno.study.practice.puzzle import Answer, Mistakes, Picture, PlayerTotal, Puzzle, people
from seeno.text import Message, signed

geier_points = new_game("geier", ("", "")).points


def count_bullheads(cards: Cards) -> Message:
    each = " + ".join(str(bullheads(card)) for card in cards)
    return Message("practice.step_bullheads", sum=each, n=cost(cards))


@dataclass(frozen=True)
class PrizeTotal(Puzzle):
    prizes: Cards

    def prompt(self) -> Message:
        return Message("practice.ask_total")

    def picture(self, solved: bool = False) -> Picture:
        return {"kind": "pile", "game": "geier", "cards": list(self.prizes)}

    def answer(self) -> Answer:
        return geier_points(self.prizes)

    def steps(self) -> list[Message]:
        plus, minus = self._by_sign()
        both = (geier_points(plus), geier_points(minus))
        parts = (("plus", plus), ("minus", minus), ("total", both))
        return [
            Message(f"practice.step_{name}", sum=addition(part), total=signed(geier_points(part)))
            for name, part in parts
        ]

    def mistakes(self) -> Mistakes:
        plus, minus = self._by_sign()
        return {
            "signs_ignored": [sum(plus) - sum(minus)],
            "minus_ignored": [sum(plus)],
            "counts_prizes": [len(self.prizes)],
        }

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, int)
        return Message("game.points", points=signed(answer))

    def _by_sign(self) -> tuple[Cards, Cards]:
        return tuple(p for p in self.prizes if p > 0), tuple(p for p in self.prizes if p < 0)


@dataclass(frozen=True)
class FinalTie(Puzzle):
    """An answer is the seats that win."""

    scores: tuple[int, ...]
    best_prizes: tuple[int, ...]

    @property
    def names(self) -> list[str]:
        return self.setting.names(len(self.scores))

    @property
    def tie_rule(self) -> str:
        return self.setting.rules.final_tie

    def under(self, tie_rule: str) -> Outcome:
        return settle_game(self.scores, self.best_prizes, tie_rule)

    def prompt(self) -> Message:
        # While the leaflet is unchecked, the question is only fair if it names its rule.
        if self.setting.in_doubt(self.rests_on()):
            return Message("practice.ask_winner_under", rule=Message(f"game.tie_{self.tie_rule}"))
        return Message("practice.ask_winner")

    def picture(self, solved: bool = False) -> Picture:
        seats = zip(self.names, self.scores, self.best_prizes, strict=True)
        players = [PlayerTotal(name=name, total=total, best=best) for name, total, best in seats]
        return {"kind": "totals", "players": players}

    def answer(self) -> Answer:
        return self.under(self.tie_rule).winners

    def steps(self) -> list[Message]:
        in_doubt = bool(self.setting.in_doubt(self.rests_on()))
        outcome = self.under(self.tie_rule)
        _, *reasons = announce_outcome(outcome, self.names, self.scores, self.tie_rule, in_doubt)
        return reasons

    def mistakes(self) -> Mistakes:
        others = [rule for rule in TIE_RULES if rule != self.tie_rule]
        return {f"tie_{rule}": [self.under(rule).winners] for rule in others} | {"tie_voids": [()]}

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, tuple)
        return people(self.names, answer) if answer else Message("practice.nobody")

    def rests_on(self) -> tuple[str, ...]:
        return ("final_tie",)


@dataclass(frozen=True)
class BullheadTotal(Puzzle):
    cards: Cards

    def prompt(self) -> Message:
        return Message("practice.ask_bullheads")

    def picture(self, solved: bool = False) -> Picture:
        return {"kind": "pile", "game": "nimmt", "cards": list(self.cards)}

    def answer(self) -> Answer:
        return cost(self.cards)

    def steps(self) -> list[Message]:
        each = [
            Message("practice.card_has", card=card, n=bullheads(card))
            for card in self.cards
            if bullheads(card) > 1
        ]
        return [Message("practice.step_heavy", cards=each), count_bullheads(self.cards)]

    def mistakes(self) -> Mistakes:
        return {
            "plain_55": self._mistaking(lambda card: card == 55, like=11),
            "tens_as_fives": self._mistaking(lambda card: card % 10 == 0, like=5),
            "plain_doubles": self._mistaking(lambda card: card % 11 == 0, like=1),
            "plain_fives": self._mistaking(lambda card: card % 10 == 5, like=1),
            "counts_cards": [len(self.cards)],
            "adds_numbers": [sum(self.cards)],
        }

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, int)
        return Message("game.bullheads", n=answer)

    def _mistaking(self, which: Callable[[int], bool], like: int) -> list[Answer]:
        """The total if ``which`` cards counted as the card ``like`` does."""
        return [cost(like if which(card) else card for card in self.cards)]
