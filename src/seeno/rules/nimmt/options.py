"""The ruleset of 6 nimmt!: its options, and the rows and dealing that its variants bring."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from seeno.errors import RulesError
from seeno.rules.lineups import LARGEST_START
from seeno.rules.nimmt.cards import HAND_SIZE, HIGHEST_CARD, ROW_COUNT, cost
from seeno.rules.nimmt.dealing import Dealing
from seeno.rules.nimmt.rows import Rows
from seeno.rules.nimmt.variants import VARIANTS, Variant
from seeno.rules.ruleset import MOST_ROUNDS, Option, Rules
from seeno.rules.shapes import GameId, Options, View


def _switch(variant: Variant) -> Option:
    rivals = [name for name, other in VARIANTS.items() if other.rows and other is not variant]
    needs = {**variant.needs, **dict.fromkeys(rivals if variant.rows else (), False)}
    return Option((False, True), needs=needs, replaces=variant.replaces)


@dataclass(frozen=True, slots=True)
class NimmtRules(Rules):
    game: ClassVar[GameId] = "nimmt"
    turns_per_round: ClassVar[int] = HAND_SIZE
    fewest_wins: ClassVar[bool] = True
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "end_score": Option(span=range(1, 10_001)),
        "rounds": Option((None,), range(1, MOST_ROUNDS + 1)),
        "deck": Option(("full", "tactics")),
        **{name: _switch(variant) for name, variant in VARIANTS.items()},
    }

    end_score: int = 66
    rounds: int | None = None
    deck: Literal["full", "tactics"] = "full"
    variants: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        options = cls.checked(given)
        variants = tuple(name for name in VARIANTS if options.pop(name, False))
        for name in variants:
            if any(given.get(option) != value for option, value in VARIANTS[name].needs.items()):
                raise RulesError(VARIANTS[name].unmet)
        placing = [name for name in variants if VARIANTS[name].rows]
        if len(placing) > 1:
            raise RulesError("rules.not_together", names=placing)
        return cls(**options, variants=variants)

    def to_json(self) -> Options:
        switches = {name: name in self.variants for name in VARIANTS}
        return {"end_score": self.end_score, "rounds": self.rounds, "deck": self.deck, **switches}

    @property
    def seats(self) -> range:
        return self.dealing.seats

    @property
    def dealing(self) -> Dealing:
        dealings = (VARIANTS[name].dealing for name in reversed(self.variants))
        return next(filter(None, dealings), Dealing())

    @property
    def kind_of_rows(self) -> type[Rows]:
        return next(filter(None, (VARIANTS[name].rows for name in self.variants)), Rows)

    def rows(self, cards: Sequence[Sequence[int]], marker: int | None = None) -> Rows:
        return self.kind_of_rows(tuple(map(tuple, cards)), marker)

    def for_players(self, count: int) -> Self:
        self.check_player_count(count)
        rounds = self.dealing.round_count(count)
        if rounds is None:
            return self
        if self.rounds not in (None, rounds):
            raise RulesError("rules.rounds_are_fixed", n=rounds, players=count, given=self.rounds)
        return replace(self, rounds=rounds)

    @property
    def players_may_change(self) -> bool:
        # The tactics deck is cut to the number of players. The draft and the tournament need it.
        return self.deck != "tactics"

    @property
    def starting_scores(self) -> range:
        # Only a round ends the game, so nobody starts at its end.
        return range(LARGEST_START + 1 if self.rounds else self.end_score)

    def cards(self, players: int) -> range:
        highest = HAND_SIZE * players + ROW_COUNT if self.deck == "tactics" else HIGHEST_CARD
        return range(1, highest + 1)

    def points(self, cards: Sequence[int]) -> int:
        return cost(cards)

    def score_range(self, players: int) -> tuple[int, int]:
        deck = cost(self.cards(players))
        return 0, deck * self.rounds if self.rounds else self.end_score - 1 + deck


def rows_in(view: View) -> Rows:
    """The rows of a seat's view, under that view's rules."""
    return NimmtRules.from_json(view["rules"]).rows(view["rows"], view.get("marker"))


def with_a_marker(options: Options) -> Options:
    """Someone who says where a marker is, and names no rule for the rows, means one that has it."""
    if NimmtRules.from_json(options).kind_of_rows is not Rows:
        return options
    marked = [name for name, each in VARIANTS.items() if each.rows and each.rows.has_marker]
    return {marked[0]: True, **options}
