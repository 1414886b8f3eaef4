"""Which of a contest's games the coach looks at, and what it finds in them."""

import json
from collections.abc import Iterable, Mapping
from math import ceil
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from seeno.application.review import staged_report
from seeno.contest.result import ContestGame, ContestResult
from seeno.records.replay import Replay, replay
from seeno.records.writing import GameRecord
from seeno.rules import Json
from seeno.study.advice import advise
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.text import Message
from seeno.text.typed import printable

# What `review_game` answered, by the game's number and the seat.
Reviews: TypeAlias = Mapping[tuple[int, int], Json]

WORST_GAMES = 3
# The coach comments on one of the worst games for so many that it samples.
_SAMPLED_PER_WORST = 4
_GAMES_TO_MEASURE = 10
_LONGEST_NAME = 24


class Seating(NamedTuple):
    """One seat in one game."""

    game: ContestGame
    seat: int

    @property
    def key(self) -> tuple[int, int]:
        return self.game.number, self.seat

    @property
    def score(self) -> int:
        return self.game.scores[self.seat]


def games_to_review(result: ContestResult) -> list[tuple[int, int]]:
    """For each entry, its sample, and a quarter as many of its worst games."""
    wanted = {seating.key for sample in sampled_games(result).values() for seating in sample}
    count = ceil(_sample_size(result) / _SAMPLED_PER_WORST)
    for played in clean_games(result).values():
        wanted.update(seating.key for seating in worst_games(result, played)[:count])
    return sorted(wanted)


def review_game(record: GameRecord, seat: int) -> Json:
    """`kept` adds up over many games, and `report` is what the stepper shows of this one."""
    game = shown_game(record)
    decisions = decisions_to_judge(game, seat)
    advice = [advise(decision.view) for decision in decisions]
    kept = {
        **result_of(game.state, record, seat, "file", 0),
        "review": kept_review(game.state.game, decisions, advice, quick=False),
    }
    staged = staged_report(game.record(), seat, advice, with_split=False)
    report = {key: part for key, part in staged.items() if key not in ("puzzles", "record")}
    plain: Json = json.loads(json.dumps({"kept": kept, "report": report}, default=Message.to_json))
    return plain


def shown_game(record: GameRecord) -> Replay:
    """The game, with names that fit into a sentence and cannot turn it around."""
    names = [printable(name) for name in record["players"]]
    # A record is refused for a name that is only spaces.
    return replay({**record, "players": [_short(name.strip() or f'"{name}"') for name in names]})


def _short(name: str) -> str:
    """The end stays too, because a class's names often differ only there."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def clean_games(result: ContestResult) -> dict[int, list[Seating]]:
    """By entry, the games in which it made no fault. Landmarks are left out."""
    found: dict[int, list[Seating]] = {
        entry: [] for entry, standing in enumerate(result.standings) if not standing.is_landmark
    }
    for game in result.games:
        for seat, entry in enumerate(game.entries):
            if entry in found and game.faults[seat] is None:
                found[entry].append(Seating(game, seat))
    return found


def worst_games(result: ContestResult, played: Iterable[Seating]) -> list[Seating]:
    by_score = sorted(played, key=lambda seating: seating.score, reverse=result.fewest_wins)
    return _one_of_each_deal(by_score)[:WORST_GAMES]


def sampled_games(result: ContestResult) -> dict[int, list[Seating]]:
    """By entry, games drawn at random, with about `coached_rounds` rounds in all."""
    size, played = _sample_size(result), clean_games(result)
    return {entry: _shuffled(result, entry, own)[:size] for entry, own in played.items()}


def _sample_size(result: ContestResult) -> int:
    if not result.coached_rounds or not result.games:
        return 0
    measured = result.games[:_GAMES_TO_MEASURE]
    length = fmean(len(result.record(game.number)["rounds"]) for game in measured)
    return max(round(result.coached_rounds / length), 1)


def _shuffled(result: ContestResult, entry: int, played: list[Seating]) -> list[Seating]:
    return _one_of_each_deal(Random(f"{result.seed}/{entry}").sample(played, len(played)))


def _one_of_each_deal(played: Iterable[Seating]) -> list[Seating]:
    firsts: dict[int, Seating] = {}
    for seating in played:
        firsts.setdefault(seating.game.deal, seating)
    return list(firsts.values())
