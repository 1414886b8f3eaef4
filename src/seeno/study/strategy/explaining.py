"""An example as a position to solve, with the lesson's own words on each move."""

from collections.abc import Callable, Mapping

from seeno.rules import View
from seeno.study.advice.figures import move_name
from seeno.study.puzzles.posing import MoveAnswer, PosedPuzzle, posed
from seeno.study.strategy import geier_reasons, geier_tips, nimmt_reasons, nimmt_tips
from seeno.study.strategy.examples import Example, ExampleMove
from seeno.text import Message

TIPS: Mapping[str, Callable[[View], list[int]]] = {
    tip.__name__: tip for tip in (*nimmt_tips.TIPS, *geier_tips.TIPS)
}
_HOLDS = {**nimmt_reasons.HOLDS, **geier_reasons.HOLDS}
_FAILS = {**nimmt_reasons.FAILS, **geier_reasons.FAILS}
_ABOUT = {"nimmt": nimmt_reasons.about, "geier": geier_reasons.about}
_NUMBERS = {"nimmt": nimmt_tips.NUMBERS_TOLD, "geier": geier_tips.NUMBERS_TOLD}


def idea(game: str, lesson: str) -> Message:
    return Message(f"strategy.{lesson}_idea", **_NUMBERS[game])


def warning(lesson: str, example: Example) -> Message | None:
    """What the tip would have one do, where that is a mistake."""
    if not example.fails:
        return None
    moves = TIPS[lesson](example.view)
    if lesson == "mix":
        return Message("strategy.fails_to_chance")
    if len(moves) > 1:  # Naming them all could leave only the answer.
        return Message("strategy.fails")
    return Message("strategy.fails_with", move=move_name(example.view["ask"] or "card", moves[0]))


def catch(lesson: str, view: View) -> Message | None:
    """What speaks against the tip in a position where it applies."""
    return _FAILS[lesson](view, TIPS[lesson](view)[-1])


def pose(lesson: str, example: Example) -> PosedPuzzle:
    answers: list[MoveAnswer] = [
        {"move": one.move, "right": one.right, "loss": one.loss, "why": _why(lesson, example, one)}
        for one in example.moves
    ]
    return posed(example.code, answers, tempting(lesson, example).move)


def tempting(lesson: str, example: Example) -> ExampleMove:
    """The wrong move to show beside the answer: the tip's own where it fails."""
    wrong = [one for one in example.moves if not one.right]
    if example.fails:
        follows = TIPS[lesson](example.view)
        return max((one for one in wrong if one.move in follows), key=lambda one: one.move)
    if lesson == "keep_for_end":
        return min(wrong, key=lambda one: (one.takes, -one.loss))
    plain = nimmt_tips.takes_least(example.view) if example.view["game"] == "nimmt" else []
    return max(wrong, key=lambda one: (one.move in plain, one.loss))


def _why(lesson: str, example: Example, judged: ExampleMove) -> list[Message]:
    facts = _ABOUT[example.view["game"]](example, judged)
    if not judged.right:
        return facts
    if example.fails:
        return [*filter(None, [catch(lesson, example.view)]), *facts]
    return _HOLDS[lesson](example.view, judged.move)
