"""The strategy lessons. They are the same for everyone: the device keeps who has finished which."""

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.rules import GameId, make_rules
from seeno.study.advice.shapes import Said
from seeno.study.progress.mistakes import MistakeKind
from seeno.study.puzzles.posing import PosedPuzzle
from seeno.study.strategy import explaining
from seeno.study.strategy.examples import examples
from seeno.study.strategy.lessons import LESSONS
from seeno.study.strategy.worth import TipWorth, worth
from seeno.text import Message
from seeno.text.typed import quote


class StrategyEntry(TypedDict):
    name: str
    title: Said


class StrategyPosition(TypedDict):
    """``warning`` comes with a position in which the tip fails."""

    puzzle: PosedPuzzle
    warning: Said | None


class StrategyLesson(StrategyEntry):
    """``habit`` is the kind of puzzle that practises it, if there is one."""

    idea: Said
    positions: list[StrategyPosition]
    worth: TipWorth
    habit: MistakeKind | None


class StrategyCourse(TypedDict):
    game: GameId
    lessons: list[StrategyEntry]
    lesson: StrategyLesson | None


def course(game: str, lesson: str | None = None) -> StrategyCourse:
    """A game's lessons in their order, and all of the one that is named."""
    known = make_rules(game).game
    if lesson is not None and lesson not in LESSONS[known]:
        raise SeenoError("strategy.unknown_lesson", lesson=quote(lesson))
    return {
        "game": known,
        "lessons": [_entry(name) for name in LESSONS[known]],
        "lesson": None if lesson is None else _lesson(known, lesson),
    }


def _entry(name: str) -> StrategyEntry:
    return {"name": name, "title": Message(f"strategy.{name}_title")}


def _lesson(game: GameId, name: str) -> StrategyLesson:
    habit = LESSONS[game][name][0]
    return {
        **_entry(name),
        "idea": explaining.idea(game, name),
        "positions": [
            {"puzzle": explaining.pose(name, one), "warning": explaining.warning(name, one)}
            for one in examples(name)
        ],
        "worth": worth(game, name),
        # Being easy to read shows over many turns, and in no single position.
        "habit": None if habit == "predictable" else habit,
    }
