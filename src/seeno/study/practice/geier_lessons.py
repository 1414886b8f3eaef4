"""The lessons of Hol's der Geier, easiest first, and how each deals its positions."""

from collections.abc import Callable
from random import Random

from seeno.rules.events import Cards
from seeno.rules.geier import NUMBERS, PRIZES, pot_goes_to
from seeno.study.practice.pots import LeftOutThenTaker, PointsForPot, PotPuzzle, WhoTakesPot
from seeno.study.practice.puzzle import Drill, Lesson, Puzzle, Setting
from seeno.study.practice.totals import FinalTie, PrizeTotal, geier_points

PLUS = tuple(prize for prize in PRIZES if prize > 0)
MINUS = tuple(prize for prize in PRIZES if prize < 0)

# A shape says how many players share each number, from the number that would take the pot down.
NO_EQUALS = ((1, 1, 1), (1, 1, 1, 1), (1, 1, 1, 1, 1))
TOP_TIED = ((2, 1, 1), (2, 1, 1, 1), (2, 1))
LOWER_TIED = ((1, 2, 1), (1, 1, 2), (1, 2, 2))
TWO_PAIRS = ((2, 2, 1), (2, 2, 1, 1))
THREE_ALIKE = ((3, 1), (3, 1, 1))
ONE_LEFT = ((2, 1), (3, 1), (2, 2, 1))
NOBODY_LEFT = ((2, 2), (3,), (2, 3), (3, 2), (2, 2, 2))


def _plus(rng: Random) -> Cards | None:
    return (rng.choice(PLUS),)


def _minus(rng: Random) -> Cards | None:
    return (rng.choice(MINUS),)


def _single(rng: Random) -> Cards | None:
    return (rng.choice(PRIZES),)


def _carried(rng: Random) -> Cards | None:
    pot = tuple(rng.sample(PRIZES, rng.choice((2, 2, 3))))
    return pot if sum(pot) else None


def _zero(rng: Random) -> Cards | None:
    pot = tuple(rng.sample(PRIZES, rng.choice((2, 2, 3))))
    return None if sum(pot) else pot


def _turn(
    pots: Callable[[Random], Cards | None],
    shapes: tuple[tuple[int, ...], ...],
    *teaches: str,
    ask: type[PotPuzzle] = WhoTakesPot,
    last_turn: bool = False,
    weight: int = 1,
) -> Drill:
    def deal(rng: Random, setting: Setting) -> Puzzle | None:
        pot, shape = pots(rng), rng.choice(shapes)
        if pot is None or sum(shape) not in setting.rules.seats:
            return None
        highest_first = pot_goes_to(sum(pot), setting.rules) == "highest"
        numbers = sorted(rng.sample(NUMBERS, len(shape)), reverse=highest_first)
        cards = [number for number, count in zip(numbers, shape, strict=True) for _ in range(count)]
        rng.shuffle(cards)
        return ask(setting, pot, tuple(cards), last_turn)

    return Drill(deal, teaches, weight)


def _pile(rng: Random, setting: Setting) -> Puzzle:
    prizes = rng.sample(PLUS, rng.randint(2, 3)) + rng.sample(MINUS, 2)
    rng.shuffle(prizes)
    return PrizeTotal(setting, tuple(prizes))


def _tied_game(rng: Random, setting: Setting) -> Puzzle | None:
    piles: list[list[int]] = [[] for _ in range(rng.randint(3, 4))]
    for prize in PRIZES:
        rng.choice(piles).append(prize)
    best = tuple(max(pile, default=0) for pile in piles)
    game = FinalTie(setting, tuple(map(geier_points, piles)), best)
    outcome = game.under("exclude")
    return game if outcome.tied and outcome.winners and min(best) > 0 else None


# Where a lesson's answer would always be "nobody", a look-alike with a taker is mixed in.
LESSONS = (
    Lesson(
        "geier", "number_not_score", (_turn(_plus, NO_EQUALS, "number_scores", ask=PointsForPot),)
    ),
    Lesson("geier", "no_equals", (_turn(_plus, NO_EQUALS, "lowest_always"),)),
    Lesson("geier", "top_tied", (_turn(_plus, TOP_TIED, "ties_share", "tie_blocks"),)),
    Lesson("geier", "two_pairs", (_turn(_plus, TWO_PAIRS, "one_pair_only"),)),
    Lesson("geier", "three_alike", (_turn(_plus, THREE_ALIKE, "third_stays"),)),
    Lesson(
        "geier",
        "minus_pot",
        (_turn(_minus, NO_EQUALS, "highest_always"), _turn(_minus, TOP_TIED, "highest_always")),
    ),
    Lesson("geier", "highest_takes_minus", (_turn(_minus, ONE_LEFT, "highest_is_safe"),)),
    Lesson(
        "geier",
        "nobody_left",
        (
            _turn(_single, NOBODY_LEFT, "thrown_away", "kept", weight=3),
            _turn(_single, ONE_LEFT, "tie_blocks"),
        ),
        rests_on=("carry_over",),
        option="no_taker",
    ),
    Lesson(
        "geier",
        "carry_over",
        (_turn(_carried, NO_EQUALS, "newest_only", "oldest_only", ask=PointsForPot),),
        rests_on=("carry_over",),
        needs_carry=True,
    ),
    Lesson(
        "geier",
        "sign_flips",
        (
            _turn(_carried, NO_EQUALS + TOP_TIED, "newest_decides"),
            _turn(_carried, NO_EQUALS + TOP_TIED, "oldest_decides"),
        ),
        rests_on=("carry_over",),
        needs_carry=True,
    ),
    Lesson(
        "geier",
        "zero_pot",
        (_turn(_zero, NO_EQUALS + TOP_TIED, "zero_stays", "zero_lowest", "zero_highest"),),
        rests_on=("carry_over", "zero_pot"),
        option="zero_pot",
        needs_carry=True,
    ),
    Lesson(
        "geier",
        "last_turn",
        (
            _turn(_single, NOBODY_LEFT, "next_game", last_turn=True, weight=3),
            _turn(_single, ONE_LEFT, "tie_blocks", last_turn=True),
        ),
        rests_on=("last_turn",),
        needs_carry=True,
    ),
    Lesson("geier", "adding_up", (Drill(_pile, ("signs_ignored", "minus_ignored")),)),
    Lesson(
        "geier",
        "final_tie",
        (Drill(_tied_game, ("tie_exclude", "tie_best_prize", "tie_shared")),),
        rests_on=("final_tie",),
        option="final_tie",
    ),
    Lesson(
        "geier",
        "two_steps",
        (
            _turn(_single, TWO_PAIRS, "one_pair_only", ask=LeftOutThenTaker, weight=2),
            _turn(_single, THREE_ALIKE, "third_stays", ask=LeftOutThenTaker, weight=2),
            _turn(_single, TOP_TIED + LOWER_TIED, "tie_blocks", ask=LeftOutThenTaker, weight=3),
            _turn(_minus, NO_EQUALS, "highest_always", ask=LeftOutThenTaker),
        ),
    ),
)
