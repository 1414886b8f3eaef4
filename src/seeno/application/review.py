"""A review as a screen walks through it, on the real board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from seeno.records.replay import Replay, replay
from seeno.records.scenes import Scene, scene
from seeno.records.writing import GameRecord
from seeno.rules import Board, View
from seeno.rules.geier import PRIZES, GeierState
from seeno.study.advice.figures import Advice
from seeno.study.advice.shapes import Said
from seeno.study.review.report import Review, worst_first
from seeno.study.review.shapes import Report

MOST_PUZZLES = 5

# A row choice comes in the middle of its turn: ``from`` counts the events before it.
SceneFrom = TypedDict("SceneFrom", {"scene": Scene, "from": int})


class DecisionScene(SceneFrom):
    """It has the others' ``hands`` and the ``prizes`` to come where anyone can work them out."""

    step: int
    board: Board
    hand: list[int]
    after: Board
    hands: NotRequired[list[list[int]]]
    prizes: NotRequired[list[int]]


class ReviewPuzzle(TypedDict):
    """``why`` has the reasons for each of the decision's options."""

    decision: int
    why: list[list[Said]]


class StagedReport(Report):
    stages: list[DecisionScene]
    puzzles: list[ReviewPuzzle]
    record: GameRecord


class ReviewProgress(TypedDict):
    done: int
    of: int
    waiting: NotRequired[bool]


class ReviewEvent(TypedDict, total=False):
    """One event of a review's stream: ``progress``, and last the ``review`` or a refusal."""

    progress: ReviewProgress
    review: StagedReport
    error: str
    message: str


def views_to_judge(game: Replay, seat: int) -> list[View]:
    """Advice on these is the slow part of a review, so a front may get it in pieces."""
    return [decision.view for decision in Review.of(game, seat).decisions]


def staged_report(
    record: GameRecord, seat: int, advice: Sequence[Advice], *, with_split: bool = True
) -> StagedReport:
    """The report, with a board for each decision, the puzzles, and the record to play on from."""
    review = Review.of(replay(record), seat)
    report, copy = review.report(advice, with_split=with_split), _study_copy(review.game)
    puzzles: list[ReviewPuzzle] = [
        {"decision": place, "why": [list(option.why) for option in advice[place].options]}
        for place in worst_first(report["decisions"])[:MOST_PUZZLES]
    ]
    steps = [decision.step.before.step for decision in review.decisions]
    stages = _scenes(replay(copy), seat, steps)
    return {**report, "stages": stages, "puzzles": puzzles, "record": copy}


def _scenes(game: Replay, seat: int, steps: Sequence[int]) -> list[DecisionScene]:
    turns = {(turn.round, turn.turn): turn for turn in game.turns}
    scenes = []
    for index in steps:
        step = game.steps[index]
        state = step.before
        if state.ask == "draft":
            before, events, after = state, step.events, state.play(step.moves)[0]
        else:
            turn = turns[step.round, step.turn]
            before, events, after = turn.before, turn.events, turn.after
        shown: DecisionScene = {
            "step": index,
            "board": state.board(),
            "hand": list(state.hand(seat)),
            "scene": scene(before, events),
            "from": sum(len(earlier.events) for earlier in game.steps[before.step : index]),
            "after": after.board(),
        }
        if isinstance(state, GeierState):
            gone = {*state.pot, *(turn.prize for turn in state.rounds[-1].turns)}
            shown["hands"] = [list(hand) for hand in state.hands]
            shown["prizes"] = [prize for prize in PRIZES if prize not in gone]
        scenes.append(shown)
    return scenes


def _study_copy(game: Replay) -> GameRecord:
    """Without notes, and with the spent cards in sight: nobody remembers them a day later."""
    record = replace(game, notes={}).record()
    if "used_cards" in record["rules"]:
        record["rules"]["used_cards"] = "open"
    return record
