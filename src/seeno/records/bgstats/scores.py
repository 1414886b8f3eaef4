"""What people type as a score in BG Stats, as Seeno counts it."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from seeno.rules.nimmt import NimmtRules
from seeno.text import Message
from seeno.text.typed import fold, parse_int

Terms: TypeAlias = tuple[int, ...]

_USUAL_START = NimmtRules().end_score
LONGEST_SUM = 6000
_TERM = r"[^0-9\s] *[0-9]{1,5}(?:\.0*)?"


class CountedScores(NamedTuple):
    """Each player's ``terms`` add up to their score, and are empty where there is none.

    ``start`` is the number that the table counted down from.
    """

    terms: list[Terms]
    remark: Message | None = None
    start: int | None = None


def parse_terms(score: object) -> Terms | None:
    """The numbers of a sum. None if it is anything else.

    >>> [parse_terms(score) for score in ("66-30 - 21", "７＋−２+", 5.0, "", None, "2*3", "7.5")]
    [(66, -30, -21), (7, -2), (5,), (), (), None, None]
    """
    if score is None:
        return ()
    if not isinstance(score, str | int | float) or len(str(score)) > LONGEST_SUM:
        return None
    # The app keeps a sum that ends in a plus.
    text = fold(str(score)).lstrip("= ").rstrip("+ ")
    signed = re.sub(r"\+ *(?=[^0-9 ])", "", f"+{text}") if text else ""
    numbers = [parse_int(term) for term in re.findall(_TERM, signed)]
    if re.sub(_TERM, "", signed).strip() or None in numbers:
        return None
    return tuple(number or 0 for number in numbers)


def as_bullheads(typed: Sequence[Terms], *, counts_down: bool, is_told: bool) -> CountedScores:
    """People write bullheads as they are, as minus points, or as what is left of 66.

    ``counts_down`` settles what the numbers leave open. Where it ``is_told``, it beats a guess.
    """
    given = [terms for terms in typed if terms]
    if not given:
        return CountedScores(list(typed))
    totals = [sum(terms) for terms in given]
    start, later = given[0][0], [term for terms in given for term in terms[1:]]
    is_taken_off = min(later, default=0) < 0 and max(later) <= 0
    if is_taken_off and start > 0 and all(terms[0] == start for terms in given):
        taken = [tuple(-term for term in terms[1:] or (0,)) if terms else () for terms in typed]
        return CountedScores(taken, Message("bgstats.counted_down"), start)
    if not (is_told and counts_down):
        if min(totals) < 0 and max(totals) <= 0:
            taken = [tuple(-term for term in terms) for terms in typed]
            return CountedScores(taken, Message("bgstats.minus_points"))
        is_added_up = max(later, default=0) > 0
        if min(totals) >= 0 and (not counts_down or is_added_up or max(totals) > _USUAL_START):
            return CountedScores(list(typed))
    if max(totals) > _USUAL_START:
        return CountedScores([()] * len(typed), Message("bgstats.unread_scores"))
    taken = [(_USUAL_START - sum(terms),) if terms else () for terms in typed]
    return CountedScores(taken, Message("bgstats.points_left", start=_USUAL_START), _USUAL_START)


def places_by(keys: Sequence[tuple[int, int]]) -> list[int]:
    """The lowest key is first, and equal keys share a place.

    >>> places_by([(1, 9), (0, 4), (1, 9), (1, 12)])
    [2, 1, 2, 4]
    """
    return [1 + sum(other < key for other in keys) for key in keys]
