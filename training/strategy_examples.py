"""Finds the positions of the strategy lessons in games between bots.

    python -m training.strategy_examples            # every lesson, or name some

Where a tip holds, the moves that follow it are those that the coach passes. Where it
fails, the lesson can name a reason and the coach's figures bear it out. A deeper search must agree.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from pathlib import Path
from random import Random

from seeno.bots import LevelBot
from seeno.bots.base import Effort
from seeno.rules import Json, View, new_game
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice, is_fault
from seeno.study.puzzles.clarity import is_clear_mistake
from seeno.study.puzzles.codes import code_of, view_of
from seeno.study.puzzles.deeper import full_opinion
from seeno.study.puzzles.positions import position_in
from seeno.study.strategy import geier_tips as geier
from seeno.study.strategy import nimmt_tips as nimmt
from seeno.study.strategy.examples import EXAMPLES_FILE, Example, ExampleMove
from seeno.study.strategy.explaining import TIPS, catch, tempting
from seeno.study.strategy.lessons import LESSONS

DUELS = ("carried_pot", "mix")
# A long hand hides the point, and with two cards a guess would do.
HAND_SIZES = range(3, 8)
# A difference between two chances that a sentence can show.
PLAINLY = 0.2
# What each card of a mix must be played at least.
IN_THE_MIX = 0.15


def _aims(view: View, cards: list[int]) -> list[nimmt.Aimed]:
    return [aim for aim in nimmt.aimed(view) if aim.card in cards]


def _needs_counting(view: View, cards: list[int], unseen: range) -> bool:
    """The gap looks too wide, until the cards that have been seen are left out."""
    aims = _aims(view, cards)
    return all(a.gap > a.room + 1 and len(nimmt.unseen_in_gap(view, a)) in unseen for a in aims)


def _could_play_a_middle_card(view: View, cards: list[int]) -> bool:
    """One that is as safe, so that the choice is about what to keep."""
    safe = nimmt.safe_row(view)
    return cards[0] in safe and any(nimmt.LOW + 10 < card < nimmt.HIGH - 10 for card in safe)


def _is_small_pot(view: View, cards: list[int]) -> bool:
    return cards[0] < geier.HIGH_CARD and max(geier.prizes_to_come(view)) >= geier.BIG_POT


def _spends_sure(view: View, cards: list[int]) -> bool:
    return cards == geier.sure_cards(view)


def _keeps_sure(view: View, cards: list[int]) -> bool:
    sure = geier.sure_cards(view)
    return len(sure) == 1 and cards != sure and sum(view["pot"]) > 0


def _is_near_twice(view: View, cards: list[int]) -> bool:
    is_between = view["hand"][0] < cards[0] and cards[-1] < view["hand"][-1]
    return is_between and all(abs(card + 2 * sum(view["pot"])) <= 2 for card in cards)


def _costs_more(view: View, rows: list[int]) -> bool:
    return rows[0] not in nimmt.takes_least(view)


def _any(view: View, moves: list[int]) -> bool:
    return True


Wish = Callable[[View, list[int]], bool]
# What each of a lesson's three positions should show, so that they differ.
WISHES: Mapping[str, tuple[Wish, Wish, Wish]] = {
    "count_gap": (
        lambda view, cards: _needs_counting(view, cards, range(1)),
        lambda view, cards: _needs_counting(view, cards, range(1, 4)),
        lambda view, cards: _needs_counting(view, cards, range(1, 4)),
    ),
    "keep_for_end": (
        lambda view, cards: cards[0] <= nimmt.LOW and _could_play_a_middle_card(view, cards),
        lambda view, cards: cards[0] >= nimmt.HIGH and _could_play_a_middle_card(view, cards),
        _could_play_a_middle_card,
    ),
    "row_that_hurts": (lambda view, rows: not _costs_more(view, rows), _costs_more, _costs_more),
    "card_worth": (_is_small_pot, lambda view, cards: cards[0] >= geier.HIGH_CARD, _is_small_pot),
    "minus_pot": (_is_near_twice,) * 3,
    "sure_card": (_spends_sure, _keeps_sure, _keeps_sure),
    "let_it_go": (lambda view, cards: max(geier.prizes_to_come(view)) > 0,) * 3,
    "carried_pot": (lambda view, cards: len(view["pot"]) == 2,) * 3,
    "mix": (lambda view, cards: len(cards) == 3 and view["pot"][0] == sum(view["pot"]) > 0,) * 3,
}


def games(game: str, players: int, seed: int) -> Iterator[list[View]]:
    """Every decision of one round after another. AMIGO's rules are all confirmed."""
    rules = {"edition": "amigo"} if game == "geier" else {}
    effort = Effort(1, by_clock=False, in_bulk=True)
    for deal in count(seed):
        state = new_game(game, [str(seat) for seat in range(players)], rules)
        state = state.deal(state.shuffle(Random(deal)))
        bots = [LevelBot("easy" if seat else "normal", deal, effort) for seat in state.seats]
        views: list[View] = []
        while state.ask:
            asked = {seat: state.view(seat) for seat in state.actors}
            views += asked.values()
            state, _ = state.play({seat: bots[seat].move(view) for seat, view in asked.items()})
        yield views


def could_hold(view: View, moves: list[int], wish: Wish) -> bool:
    """Before the coach is asked. In 6 nimmt! another move must look as good at first sight."""
    if view["game"] == "nimmt" and (len(moves) > 1 or {*nimmt.takes_least(view)} <= {*moves}):
        return False
    return len(moves) < len(view["legal"]) and wish(view, moves)


def holds(lesson: str, example: Example, advice: Advice) -> bool:
    right = [one for one in example.moves if one.right]
    passed, follow = sorted(one.move for one in right), TIPS[lesson](example.view)
    # The two lowest cards are seldom told apart.
    is_as_low = (
        lesson == "let_it_go" and passed == example.view["hand"][:2] and len(example.moves) > 3
    )
    if right[0].move not in follow or not (passed == follow or is_as_low):
        return False
    other = tempting(lesson, example)
    if lesson == "mix" and min(advice.option(one.move).weight for one in right) < IN_THE_MIX:
        return False
    if lesson in ("safe_row", "count_gap") and not right[0].takes < PLAINLY / 2 < other.takes / 3:
        return False
    if lesson in ("fifth_card", "keep_for_end", "minus_pot") and right[0].takes > PLAINLY:
        return False
    if lesson == "let_it_go" and max(one.takes for one in example.moves) > 2 * PLAINLY:
        return False
    if lesson == "cheap_row" and other.takes < 2 * PLAINLY:
        return False
    if lesson == "carried_pot" and any(
        right[0].takes - o.takes < PLAINLY for o in example.moves[1:]
    ):
        return False
    if lesson == "row_that_hurts" and nimmt.harm_by_row(example.view)[other.move]:
        return False
    return is_clear_mistake(advice, other.move)


def fails(lesson: str, example: Example, advice: Advice) -> bool:
    view, best = example.view, example.moves[0]
    follow = [one for one in example.moves if one.move in TIPS[lesson](view)]
    if lesson == "mix":
        # The one right card is among the tip's, and the mistake is to leave it to chance.
        if [one.move for one in example.moves if one.right] != geier.sure_cards(view):
            return False
        follow = [one for one in follow if one is not best]
    if not follow or not all(is_clear_mistake(advice, one.move) for one in follow):
        return False
    more_often = follow[0].takes - best.takes
    if lesson == "row_that_hurts":
        return best.move in nimmt.takes_least(view)
    if lesson == "sure_card":
        return [best.move] == geier.sure_cards(view)
    if lesson in ("card_worth", "let_it_go", "carried_pot", "mix"):
        return -more_often > PLAINLY
    if view["game"] == "nimmt" and best.move not in nimmt.takes_least(view):
        return False
    return more_often > PLAINLY and best.takes < PLAINLY


def is_about_points(example: Example, advice: Advice) -> bool:
    """The lessons say nothing of playing for the win, so that must not decide."""
    if any(one.certain_win for one in advice.options):
        return False
    worst_right = min(advice.option(one.move).value for one in example.moves if one.right)
    wrong = [advice.option(one.move) for one in example.moves if not one.right]
    return all(one.loss >= 0.1 and one.value < worst_right for one in wrong)


def deeper_search_agrees(example: Example, advice: Advice) -> bool:
    opinion = full_opinion(position_in(example.view))
    wrong = [one for one in example.moves if not one.right]
    return all(opinion.gap(advice, one.move) > one.loss / 2 for one in wrong)


def judged(view: View, failing: bool) -> tuple[Example, Advice]:
    code = code_of(view)
    advice = advise(own := view_of(code))
    ranked = sorted(advice.options, key=lambda one: (one is not advice.favourite, -one.value))
    moves = tuple(
        ExampleMove(one.move, not is_fault(one.verdict), round(one.loss, 1), round(one.takes, 2))
        for one in ranked
    )
    return Example(code, own, failing, moves), advice


def find(game: str, lesson: str, wish: Wish | None, rounds: Iterator[list[View]]) -> Json:
    """The next position that meets the wish, or without one, the next where the tip fails."""
    for view in (view for views in rounds for view in views):
        moves = TIPS[lesson](view) if len(view["hand"]) in HAND_SIZES else []
        if not moves:
            continue
        if wish is None:
            is_candidate = (game == "geier" or len(moves) == 1) and catch(lesson, view)
        else:
            is_candidate = could_hold(view, moves, wish)
        if not is_candidate:
            continue
        example, advice = judged(view, wish is None)
        fits = (fails if wish is None else holds)(lesson, example, advice)
        if fits and is_about_points(example, advice) and deeper_search_agrees(example, advice):
            return {"code": example.code, "fails": example.fails, "moves": example.moves}
    raise AssertionError("the games never end")


def main() -> None:
    game_of = {lesson: game for game, lessons in LESSONS.items() for lesson in lessons}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help=", ".join(game_of))
    parser.add_argument("--seed", type=int, default=2_000_000)
    args = parser.parse_args()
    if unknown := [lesson for lesson in args.lessons if lesson not in game_of]:
        parser.error(f"no such lesson: {', '.join(unknown)}")
    file = Path(str(EXAMPLES_FILE))
    for lesson in args.lessons or game_of:
        game, first_seed = game_of[lesson], args.seed + 100_000 * list(game_of).index(lesson)
        rounds = games(game, 2 if lesson in DUELS else 4, first_seed)
        found = [find(game, lesson, wish, rounds) for wish in WISHES.get(lesson, (_any,) * 3)]
        if lesson == "carried_pot":  # It is in a crowd that this tip was measured to fail.
            rounds = games(game, 4, first_seed)
        found.append(find(game, lesson, None, rounds))
        text = json.dumps({**json.loads(file.read_bytes()), lesson: found}, indent=2)
        # A move on each line.
        file.write_text(re.sub(r"\[[^\[{]*?\]", _on_one_line, text) + "\n", "utf-8")
        print(lesson, *(one["code"] for one in found), flush=True)


def _on_one_line(match: re.Match[str]) -> str:
    return json.dumps(json.loads(match[0]))


if __name__ == "__main__":
    main()
