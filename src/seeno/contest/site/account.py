"""The coach's account of an entry, added up over the games that were drawn at random."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from seeno.contest.coaching import Reviews, Seating, shown_game
from seeno.contest.result import ContestResult
from seeno.contest.site.positions import position
from seeno.rules import Json
from seeno.study.advice.figures import amount
from seeno.study.progress.shapes import CostlyHabit, GameProgress, KeptResult, MeanLoss
from seeno.study.progress.summary import game_progress
from seeno.text import Message

_HABITS, _EXAMPLES = 3, 2


class Mistake(NamedTuple):
    game: int
    where: Message
    position: Json


class Habit(NamedTuple):
    title: Message
    cost: Message
    examples: list[Mistake]
    told: Message | None = None


class Account(NamedTuple):
    """`levels` are the built-in bots, each with its loss per decision at such a table."""

    games: int
    decisions: int
    loss: MeanLoss
    levels: list[tuple[Message, float]]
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
    skills = (reviews[seating.key]["report"]["loss_per_decision"] for seating in sample)
    levels = [
        (Message(f"game.level_{bot['level']}"), bot["mean"])
        for bot in next(filter(None, skills))["levels"]
    ]
    repeated = [habit for habit in progress["mistakes"] if habit["count"] > 1]
    habits = [
        _habit(progress, result.game, habit, _examples(result, habit, sample, reviews))
        for habit in repeated[:_HABITS]
    ]
    return Account(len(sample), progress["decisions"], progress["loss"], levels, habits)


def _habit(progress: GameProgress, game: str, habit: CostlyHabit, examples: list[Mistake]) -> Habit:
    title = Message(f"contest_site.habit_{habit['kind']}")
    count, size = habit["count"], Message(f"review.amount_{game}", amount=amount(habit["loss"]))
    if habit["kind"] != "predictable":
        return Habit(title, Message("progress.habit_cost", n=count, amount=size), examples)
    guess = next(said for said in progress["say"] if said.key == "progress.easy_to_guess")
    return Habit(title, Message("contest_site.guessing_cost", n=count, amount=size), [], guess)


def _examples(
    result: ContestResult, habit: CostlyHabit, sample: Sequence[Seating], reviews: Reviews
) -> list[Mistake]:
    examples = []
    for own in habit["positions"][:_EXAMPLES]:
        number, seat = sample[int(own["game"])].key
        report, place = reviews[number, seat]["report"], own["decision"]
        drawn = position(shown_game(result.record(number)), report["stages"][place]["step"], seat)
        round = Message(f"game.round_{result.game}", n=own["round"] + 1)
        where = Message("review.where", round=round, turn=Message("game.turn", n=own["turn"] + 1))
        examples.append(Mistake(number, where, {**drawn, "decision": report["decisions"][place]}))
    return examples
