"""The ruleset of Hol's der Geier: its cards, its editions and its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from seeno.rules.ruleset import MOST_ROUNDS, Option, Rules
from seeno.rules.shapes import GameId, Options

NUMBERS = tuple(range(1, 16))
PRIZES = (*range(-5, 0), *range(1, 11))
TIE_RULES = ("exclude", "best_prize", "shared")
# What the Möbius leaflet may say differently.
CHECKLIST = ("carry_over", "zero_pot", "last_turn", "final_tie", "used_cards")


@dataclass(frozen=True, slots=True)
class GeierRules(Rules):
    game: ClassVar[GameId] = "geier"
    turns_per_round: ClassVar[int] = len(PRIZES)
    fewest_wins: ClassVar[bool] = False
    CHECKLIST: ClassVar[tuple[str, ...]] = CHECKLIST
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "edition": Option(("mobius", "amigo")),
        "rounds": Option(span=range(1, MOST_ROUNDS + 1)),
        "no_taker": Option(("carry", "discard")),
        "zero_pot": Option(("highest", "lowest")),
        "final_tie": Option(TIE_RULES),
        "used_cards": Option(("open", "hidden")),
    }

    edition: Literal["mobius", "amigo"] = "mobius"
    rounds: int = 1
    no_taker: Literal["carry", "discard"] = "carry"
    zero_pot: Literal["highest", "lowest"] = "highest"
    final_tie: Literal["exclude", "best_prize", "shared"] = "exclude"
    used_cards: Literal["open", "hidden"] = "hidden"

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        options = cls.checked(given)
        if options.get("edition") == "amigo":
            options.setdefault("used_cards", "open")
        return cls(**options)

    def to_json(self) -> Options:
        return {name: getattr(self, name) for name in self.OPTIONS}

    @property
    def seats(self) -> range:
        return range(2, 7 if self.edition == "mobius" else 6)

    def cards(self, players: int) -> range:
        return range(NUMBERS[0], NUMBERS[-1] + 1)

    def points(self, cards: Sequence[int]) -> int:
        return sum(cards)

    def score_range(self, players: int) -> tuple[int, int]:
        plus = sum(prize for prize in PRIZES if prize > 0)
        return (sum(PRIZES) - plus) * self.rounds, plus * self.rounds

    def unconfirmed(self) -> tuple[str, ...]:
        # A house rule is the players' own word, so it claims nothing about any leaflet.
        house = {
            "carry_over": self.no_taker == "discard",
            "last_turn": self.no_taker == "discard",
            "zero_pot": self.zero_pot == "lowest",
            "final_tie": self.final_tie == "shared",
        }
        if self.edition != "mobius":
            return ()
        return tuple(rule for rule in CHECKLIST if not house.get(rule))
