"""One game's whole progress, added up from the kept reviews."""

from collections.abc import Sequence
from math import ceil

from seeno.rules import GameId
from seeno.study.advice.figures import often, tidy
from seeno.study.progress import ladder
from seeno.study.progress.habits import costly_habits
from seeno.study.progress.ladder import FEWEST_DECISIONS, place_on_ladder
from seeno.study.progress.predictability import predictability
from seeno.study.progress.shapes import (
    ChartPoint,
    GameProgress,
    KeptResult,
    KeptReview,
    MeanLoss,
    Predictability,
    Reviewed,
)
from seeno.study.review.skill import interval_from_sums
from seeno.text import Message

# A level is that of the latest games with this many decisions, so that it follows a learner.
RECENT_DECISIONS = 450
_MOST_POINTS = 30
_USUAL_DECISIONS = {"nimmt": 45, "geier": 14}


def game_progress(game: GameId, results: Sequence[KeptResult], *, dated: bool) -> GameProgress:
    """``results`` are the oldest first. Unless ``dated``, all of them make the level."""
    games = [Reviewed(len(one["seats"]), review) for one in results if (review := one["review"])]
    reviews = [review for _, review in games]
    decisions = sum(review["decisions"] for review in reviews)
    latest = _latest(games) if dated else games
    place = place_on_ladder(game, latest)
    read = predictability(latest)
    if place:
        say = [*ladder.on_level(place), *ladder.on_duels(game, latest)]
    else:
        judged = sum(review["decisions"] > 0 for review in reviews)
        each = decisions / judged if decisions else _USUAL_DECISIONS[game]
        more = max(ceil((FEWEST_DECISIONS - decisions) / each), 1)
        say = [Message("progress.no_level"), Message("progress.more_needed", n=more)]
    return {
        "games": len(results),
        "decisions": decisions,
        "left_out": sum(review["left_out"] for review in reviews),
        "loss": _mean_loss(reviews),
        "level": ladder.nearest_level(place) if place else None,
        "ladder": place,
        "mistakes": costly_habits(game, results, predictability(games)),
        "predictability": read,
        "chart": _chart(game, results) if dated else [],
        "next_bots": ladder.next_bots(place),
        "engines": sorted({review["engine"] for review in reviews}),
        "say": [*say, *_on_being_guessed(read)],
    }


def _latest(games: Sequence[Reviewed]) -> Sequence[Reviewed]:
    first, decisions = len(games), 0
    while first and decisions < RECENT_DECISIONS:
        first -= 1
        decisions += games[first].review["decisions"]
    return games[first:]


def _mean_loss(reviews: Sequence[KeptReview]) -> MeanLoss | None:
    count = sum(review["decisions"] for review in reviews)
    if not count:
        return None
    total = sum(review["loss"] for review in reviews)
    low, high = interval_from_sums(count, total, sum(review["loss_squares"] for review in reviews))
    return {"mean": tidy(total / count), "low": tidy(low), "high": tidy(high)}


def _chart(game: GameId, results: Sequence[KeptResult]) -> list[ChartPoint]:
    """Evenly spaced games, the latest among them."""
    judged = [
        (number, one["at"], Reviewed(len(one["seats"]), review))
        for number, one in enumerate(results, 1)
        if (review := one["review"]) and review["decisions"]
    ]
    games, points = [reviewed for _, _, reviewed in judged], []
    for end in range(len(judged), 0, -(len(judged) // _MOST_POINTS + 1)):
        latest, (number, at, _) = _latest(games[:end]), judged[end - 1]
        place = place_on_ladder(game, latest)
        loss = sum(one.review["loss"] for one in latest)
        decisions = sum(one.review["decisions"] for one in latest)
        point: ChartPoint = {
            "games": number,
            "at": at,
            "loss": tidy(loss / decisions),
            "step": place["step"] if place else None,
        }
        points.append(point)
    return points[::-1]


def _on_being_guessed(read: Predictability | None) -> list[Message]:
    if read is None:
        return []
    if not read["given_away"]:
        return [Message("progress.hard_to_guess")]
    guess = Message(f"progress.guess_{read['rule']}")
    told = Message("progress.easy_to_guess", guess=guess, often=often(read["guessed"]))
    return [told, Message("progress.guess_costs" if read["cost"] else "progress.guess_is_free")]
