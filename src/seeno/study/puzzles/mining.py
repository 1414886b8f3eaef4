"""Finding puzzles in self-play. The shipped bank and those made on the spot pass the same test."""

from collections.abc import Callable, Iterator
from random import Random
from time import monotonic

from seeno.bots.geier.judge import load_judge
from seeno.bots.geier.position import position_of
from seeno.bots.nimmt.estimates import estimate, merits
from seeno.bots.nimmt.position import Position
from seeno.rules import GameId, View
from seeno.rules.nimmt import cost
from seeno.study.advice import advise
from seeno.study.puzzles.bank import GradedPuzzle
from seeno.study.puzzles.clarity import is_clear, is_proved
from seeno.study.puzzles.codes import code_of, view_of
from seeno.study.puzzles.deeper import full_opinion, plain_opinion
from seeno.study.puzzles.difficulty import grade_of, kinds_among, shares_of_picks, tempting_moves
from seeno.study.puzzles.positions import position_in
from seeno.study.puzzles.self_play import decisions

# The lead that a network's first impression must give its best move, for the coach to be asked.
_FIRST_LEAD, _QUICK_FIRST_LEAD = 1.2, 4.5
# In Hol's der Geier, the cards that the network gives so much weight must be few.
_LIKELY, _QUICK_MOST_LIKELY = 0.025, 3


def candidates(game: GameId, rng: Random, *, quick: bool) -> Iterator[View | None]:
    """Without end: positions that may be puzzles. A None between them lets a caller stop."""
    while True:
        for view in decisions(game, rng, quick=quick):
            yield view if _looks_clear(view, quick) else None


def clear_puzzle(view: View, *, quick: bool) -> GradedPuzzle | None:
    """The position as a puzzle, if the coach finds it clear. It is yet to be confirmed."""
    if (code := code_of(view)) is None:
        return None
    view = view_of(code)
    advice = advise(view, quick=quick)
    if not is_clear(advice) or _is_just_the_cheapest_row(view, advice.favourite.move):
        return None
    shares = shares_of_picks(view, quick=quick)
    tempting = tempting_moves(advice, shares)
    kinds = kinds_among(view, advice, tempting)
    return GradedPuzzle(code, grade_of(advice, shares), tempting[0], kinds, advice)


def is_confirmed(puzzle: GradedPuzzle) -> bool:
    advice, position = puzzle.advice, position_in(view_of(puzzle.code))
    assert position is not None
    search = plain_opinion if advice.quick else full_opinion
    return is_proved(advice) or search(position).agrees(advice)


def mine(
    game: GameId,
    rng: Random,
    seconds: float,
    misfit: Callable[[GradedPuzzle], int],
    *,
    quick: bool,
) -> GradedPuzzle | None:
    """The best fit that turns up in about so long, if any. A perfect fit ends the search."""
    found: list[GradedPuzzle] = []
    until = monotonic() + seconds
    for view in candidates(game, rng, quick=quick):
        if view and (puzzle := clear_puzzle(view, quick=quick)):
            if misfit(puzzle):
                found.append(puzzle)
            elif is_confirmed(puzzle):
                return puzzle
        if monotonic() > until:
            break
    return next(filter(is_confirmed, sorted(found, key=misfit)), None)


def _looks_clear(view: View, quick: bool) -> bool:
    """One run of a network passes over most positions that the coach would take long to refuse."""
    if len(view["legal"]) < 3:
        return False
    if view["game"] == "geier":
        if len(view["players"]) == 2:
            return True
        safe = load_judge(compiled=not quick).safe_strategy(position_of(view), to_win=True)
        likely = sum(weight >= _LIKELY for weight in safe.mixes[view["seat"]])
        return 2 * likely <= len(view["legal"]) and (not quick or likely <= _QUICK_MOST_LIKELY)
    position = Position.from_view(view)
    if position.ask == "card":
        leads = merits(position)
    else:
        leads = [taken.lead for taken in estimate(position, Random(0), 1)]
        if _is_just_the_cheapest_row(view, leads.index(max(leads))):
            return False
    *_, second, best = sorted(leads)
    return best - second >= (_QUICK_FIRST_LEAD if quick else _FIRST_LEAD)


def _is_just_the_cheapest_row(view: View, move: int) -> bool:
    """Everyone takes a row that is cheaper by far. A near thing is still a puzzle."""
    if view["ask"] != "row":
        return False
    own, *others = (cost(view["rows"][row]) for row in (move, *{*view["legal"]} - {move}))
    return own + 1 < min(others)
