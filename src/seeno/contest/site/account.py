"""The coach's account of an entry, added up over the games that were drawn at random."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from seeno.contest.coaching import Reviews, Seating, shown_game
from seeno.contest.result import ContestResult
from seeno.contest.site.positions import position
from seeno.rules import Json
from seeno.study.advice.figures import amount
from seeno.study.progress.shapes import CostlyHabit, KeptResult, MeanLoss
from seeno.study.progress.summary import game_progress
from seeno.text import Message

_HABITS, _EXAMPLES = 3, 2
# Without a level, a summary begins with two sentences that ask a person to play more.
_ON_NO_LEVEL = 2


class Mistake(NamedTuple):
    game: int
    where: Message
    position: Json


class Habit(NamedTuple):
    title: Message
    cost: Message
    examples: list[Mistake]


class Account(NamedTuple):
    """`levels` are the built-in bots, each with its loss per decision at such a table."""

    games: int
    decisions: int
    loss: MeanLoss
    levels: list[tuple[Message, float]]
    say: list[Message]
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
    return Account(
        len(sample),
        progress["decisions"],
        progress["loss"],
        levels,
        progress["say"][0 if progress["ladder"] else _ON_NO_LEVEL :],
        [_habit(result, habit, sample, reviews) for habit in repeated[:_HABITS]],
    )


def _habit(
    result: ContestResult, habit: CostlyHabit, sample: Sequence[Seating], reviews: Reviews
) -> Habit:
    kind, game = habit["kind"], result.game
    examples = []
    for own in habit["positions"][:_EXAMPLES]:
        number, seat = sample[int(own["game"])].key
        report, place = reviews[number, seat]["report"], own["decision"]
        drawn = position(shown_game(result.record(number)), report["stages"][place]["step"], seat)
        round = Message(f"game.round_{game}", n=own["round"] + 1)
        turn = Message("game.turn", n=own["turn"] + 1)
        where = Message("review.where", round=round, turn=turn)
        examples.append(Mistake(number, where, {**drawn, "decision": report["decisions"][place]}))
    size = Message(f"review.amount_{game}", amount=amount(habit["loss"]))
    cost = Message("progress.habit_cost", n=habit["count"], amount=size)
    return Habit(Message(f"contest_site.habit_{kind}"), cost, examples)
