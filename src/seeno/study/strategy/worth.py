"""What a tip was measured to be worth, in words. `benchmarks.strategy_tips` writes the figures."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.rules import GameId, Json
from seeno.study.advice.figures import amount, signed_amount
from seeno.study.advice.shapes import Said
from seeno.text import Message

FIGURES_FILE = files(__package__) / "figures.json"
# The tables at which tips are measured. Most are named for the number of players.
TipSetting: TypeAlias = Literal[
    "two", "four", "six", "eight", "strong", "with_the_rest", "reader", "no_reader"
]


class TipTrial(TypedDict):
    """The lead gained in a round, and the half-width of its 95% interval."""

    where: Said
    rounds: int
    gain: str
    margin: str


class TipWorth(TypedDict):
    """``gain`` is from the table that the tip is meant for, and ``limit`` from its worst one."""

    gain: Said
    limit: Said
    method: list[Said]
    trials: list[TipTrial]


@cache
def figures(game: GameId) -> Json:
    """By tip, also for those that were dropped."""
    measured: Json = json.loads(FIGURES_FILE.read_bytes())[game]
    return measured


def worth(game: GameId, lesson: str) -> TipWorth:
    measured = figures(game)[lesson]
    home, settings, coach = measured["home"], measured["settings"], measured["coach"]
    weakest = min(settings, key=lambda name: settings[name]["gain"])
    plain = "strategy.plain_mix" if lesson == "mix" else f"strategy.plain_{game}"
    checked = Message(
        "strategy.coach_checked",
        positions=coach["positions"],
        wrong=round(100 * coach["wrong"]),
        without=round(100 * coach["wrong_without"]),
    )
    before = settings[home]["lead_without"]
    after = before + settings[home]["gain"]
    method = [
        Message(plain),
        Message(f"strategy.method_{game}"),
        Message(
            f"strategy.result_{game}",
            before=signed_amount(before),
            after=signed_amount(after),
            times=amount(coach["times_a_round"]),
        ),
        checked,
    ]
    return {
        "gain": Message("strategy.gain", where=_where(home), amount=_size(game, settings[home])),
        "limit": _limit(game, weakest, settings[weakest]),
        "method": method,
        "trials": [_trial(name, settings[name]) for name in sorted(settings, key=home.__ne__)],
    }


def _limit(game: GameId, name: TipSetting, setting: Json) -> Message:
    where, size = _where(name), _size(game, setting)
    if abs(setting["gain"]) <= setting["margin"]:
        return Message("strategy.limit_nothing", where=where)
    if setting["gain"] < 0:
        return Message("strategy.limit_harm", where=where, amount=size)
    return Message("strategy.limit_less", where=where, amount=size)


def _where(name: TipSetting) -> Message:
    return Message(f"strategy.where_{name}")


def _size(game: GameId, setting: Json) -> Message:
    return Message(f"strategy.size_{game}", amount=amount(abs(setting["gain"])))


def _trial(name: TipSetting, setting: Json) -> TipTrial:
    levels = setting["opponents"]
    bots = [
        Message("strategy.bots", level=Message(f"game.level_{level}"), n=levels.count(level))
        for level in dict.fromkeys(levels)
    ]
    key = "strategy.against_with_the_rest" if name == "with_the_rest" else "strategy.against"
    return {
        "where": Message(key, bots=bots),
        "rounds": setting["rounds"],
        "gain": f"{setting['gain']:+.2f}".replace("-", "−"),
        "margin": f"{setting['margin']:.2f}",
    }
