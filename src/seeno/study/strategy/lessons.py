"""The lessons of each game in their order, and the kinds of mistake that each one mends."""

from seeno.rules import GameId
from seeno.study.progress.mistakes import MistakeKind

LESSONS: dict[GameId, dict[str, tuple[MistakeKind, ...]]] = {
    "nimmt": {
        "safe_row": ("full_row", "too_low"),
        "count_gap": ("wide_gap",),
        "fifth_card": ("no_pressure",),
        "cheap_row": ("puts_off",),
        "keep_for_end": ("highest_first", "lowest_first", "spends_safe"),
        "row_that_hurts": ("cheapest_row", "dear_row"),
    },
    "geier": {
        "card_worth": ("overpays", "underbids"),
        "minus_pot": ("minus_too_low", "minus_too_high"),
        "sure_card": ("spends_sure",),
        "let_it_go": ("half_hearted",),
        "carried_pot": ("carried_pot",),
        "mix": ("predictable",),
    },
}


def lesson_for(kind: MistakeKind) -> str | None:
    """The lesson that mends this kind of mistake, if one does.

    >>> lesson_for("wide_gap"), lesson_for("draft_pick")
    ('count_gap', None)
    """
    lessons = (lesson for of_game in LESSONS.values() for lesson in of_game.items())
    return next((name for name, kinds in lessons if kind in kinds), None)
