"""The coach's account of an entry, added up over the games that were drawn at random."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from seeno.contest.coaching import Reviews, Seating
from seeno.contest.result import ContestResult
from seeno.contest.site.positions import position
from seeno.rules import Json
from seeno.study.advice.figures import amount
from seeno.study.progress.shapes import CostlyHabit, GameProgress, KeptResult, MeanLoss
from seeno.study.progress.summary import game_progress
from seeno.text import Message

_HABITS, _EXAMPLES = 3, 2


class MistakeExample(NamedTuple):
    game: int
    where: Message
    position: Json


class Habit(NamedTuple):
    title: Message
    cost: Message
    examples: list[MistakeExample]
    told: Message | None = None


class Account(NamedTuple):
    """`levels` are the built-in bots, each with its loss per decision at such a table."""

    games: int
    decisions: int
    loss: MeanLoss
    levels: list[tuple[Message, float]]
    assumes: Message
    habits: list[Habit]


def account(result: ContestResult, sample: Sequence[Seating], reviews: Reviews) -> Account | None:
    """None if the coach has judged no choice."""
    kept = [
        cast(KeptResult, {**reviews[seating.key]["kept"], "id": str(place)})
        for place, seating in enumerate(sample)
    ]
    progress = game_progress(result.game, kept, dated=False)
    if progress["loss"] is None:
        return None
    reports = [reviews[seating.key]["report"] for seating in sample]
    skills = (report["loss_per_decision"] for report in reports)
    assumes = Message(reports[0]["assumes"]["key"])
    levels = [
        (Message(f"game.level_{bot['level']}"), bot["mean"])
        for bot in next(filter(None, skills))["levels"]
    ]
    repeated = [habit for habit in progress["mistakes"] if habit["count"] > 1]
    habits = [
        _habit(progress, result.game, habit, _examples(result, habit, sample, reviews))
        for habit in repeated[:_HABITS]
    ]
    return Account(len(sample), progress["decisions"], progress["loss"], levels, assumes, habits)


def _habit(
    progress: GameProgress, game: str, habit: CostlyHabit, examples: list[MistakeExample]
) -> Habit:
    title = Message(f"contest_site.habit_{habit['kind']}")
    count, size = habit["count"], Message(f"review.amount_{game}", amount=amount(habit["loss"]))
    if habit["kind"] != "predictable":
        return Habit(title, Message("progress.habit_cost", n=count, amount=size), examples)
    guess = next(said for said in progress["say"] if said.key == "progress.easy_to_guess")
    return Habit(title, Message("contest_site.guessing_cost", n=count, amount=size), [], guess)


def _examples(
    result: ContestResult, habit: CostlyHabit, sample: Sequence[Seating], reviews: Reviews
) -> list[MistakeExample]:
    examples = []
    for own in habit["positions"][:_EXAMPLES]:
        number, seat = sample[int(own["game"])].key
        report, place = reviews[number, seat]["report"], own["decision"]
        stage = report["stages"][place]
        drawn = {
            **position(result.record(number), stage["step"], seat),
            "decision": report["decisions"][place],
            "held": {key: stage[key] for key in ("hands", "prizes") if key in stage},
        }
        round = Message(f"game.round_{result.game}", n=own["round"] + 1)
        is_draft = stage["board"]["ask"] == "draft"
        turn = Message("review.draft") if is_draft else Message("game.turn", n=own["turn"] + 1)
        where = Message("review.where", round=round, turn=turn)
        examples.append(MistakeExample(number, where, drawn))
    return examples
