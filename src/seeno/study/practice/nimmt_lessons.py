"""The lessons of 6 nimmt!, easiest first, and how each deals its positions."""

from collections.abc import Callable
from random import Random

from seeno.rules.events import MustChoose, Placed, TookRow
from seeno.rules.nimmt import HIGHEST_CARD, ROW_COUNT, Rows, cheapest_row
from seeno.study.practice.puzzle import Drill, Lesson, Puzzle, Setting
from seeno.study.practice.rows import (
    CostOfCard,
    NextToWhich,
    RowPuzzle,
    WhatHappens,
    WhatOrder,
    WhichRow,
    WhoTakesRow,
    place_one,
)
from seeno.study.practice.totals import BullheadTotal

DECK = range(1, HIGHEST_CARD + 1)
# Cards played before the question, and the hands tried on each such table.
EARLIER_CARDS = (6, 14)
HANDS_PER_TABLE = 12


def _table(rng: Random) -> tuple[Rows, list[int]]:
    """Rows that play has really reached, and the cards not yet seen."""
    unseen = list(DECK)
    rng.shuffle(unseen)
    rows = Rows.start([unseen.pop() for _ in range(ROW_COUNT)])
    for _ in range(rng.randint(*EARLIER_CARDS)):
        rows = place_one(rows, unseen.pop(), cheapest_row(rows)).rows
    return rows, unseen


def _turn(
    ask: type[RowPuzzle],
    players: int,
    suits: Callable[[RowPuzzle], bool],
    *teaches: str,
    chooses: bool = False,
    weight: int = 1,
) -> Drill:
    """The question is about the highest card. With ``chooses``, the lowest has taken a row."""

    def deal(rng: Random, setting: Setting) -> Puzzle | None:
        rows, unseen = _table(rng)
        for _ in range(HANDS_PER_TABLE):
            cards = tuple(rng.sample(unseen, players))
            if chooses and rows.find_spot(min(cards)):
                continue
            take = (rng.randrange(ROW_COUNT),) if chooses else ()
            puzzle = ask(setting, rows, cards, cards.index(max(cards)), take)
            if suits(puzzle):
                return puzzle
        return None

    return Drill(deal, teaches, weight)


def _all_placed(turn: RowPuzzle) -> bool:
    return all(isinstance(event, Placed) for event in turn.placing.events)


def _follows_a_new_card(turn: RowPuzzle) -> bool:
    return _all_placed(turn) and turn.answer() in turn.cards


def _one_sixth(turn: RowPuzzle) -> bool:
    kinds = [type(event) for event in turn.placing.events]
    return kinds.count(TookRow) == 1 and MustChoose not in kinds


def _too_low(turn: RowPuzzle) -> bool:
    return isinstance(turn.placing.events[0], MustChoose)


def _takes_several(turn: RowPuzzle) -> bool:
    return len(turn.rows[turn.take[0]]) > 1


def _lands_elsewhere(turn: RowPuzzle) -> bool:
    if turn.placing.chooser is not None:
        return False
    before = turn.rows.find_spot(turn.card)
    return before is None or before.row != turn.answer()


def _pile(rng: Random, setting: Setting) -> Puzzle:
    return BullheadTotal(setting, tuple(sorted(rng.sample(DECK, rng.randint(3, 5)))))


LESSONS = (
    Lesson(
        "nimmt",
        "which_row",
        (
            _turn(WhichRow, 1, _all_placed, "nearest_either_way", weight=2),
            _turn(WhichRow, 1, _all_placed, "into_the_middle"),
        ),
    ),
    Lesson(
        "nimmt",
        "placing_order",
        (
            _turn(WhatOrder, 3, _all_placed, "seat_order", "highest_first"),
            _turn(NextToWhich, 3, _follows_a_new_card, "all_at_once"),
        ),
    ),
    Lesson(
        "nimmt",
        "sixth_card",
        (
            _turn(CostOfCard, 1, _one_sixth, "takes_own_card", "row_holds_six"),
            _turn(WhoTakesRow, 3, _one_sixth, "fifth_takes", "row_holds_six"),
        ),
    ),
    Lesson(
        "nimmt",
        "too_low",
        (
            _turn(WhatHappens, 1, _too_low, "in_front", "must_take_cheapest", weight=2),
            _turn(WhatHappens, 1, _all_placed, "below_one_row"),
            _turn(CostOfCard, 1, _takes_several, "takes_own_card", chooses=True),
        ),
    ),
    Lesson(
        "nimmt",
        "low_card_first",
        (_turn(WhichRow, 2, _lands_elsewhere, "rows_as_before", chooses=True),),
    ),
    Lesson(
        "nimmt",
        "bullheads",
        tuple(
            Drill(_pile, (mistake,))
            for mistake in ("plain_55", "tens_as_fives", "plain_doubles", "plain_fives")
        ),
    ),
)
