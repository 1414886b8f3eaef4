"""An entry's worst games: how others did in its place, and what the stepper needs."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from seeno.contest.coaching import Reviews, Seating, shown_game, worst_games
from seeno.contest.result import ContestResult
from seeno.contest.site.addresses import game_stem
from seeno.records.history import history
from seeno.records.writing import GameRecord
from seeno.rules import Json


class WorstGame(NamedTuple):
    """`others` are the other entries' scores in the same seat of the same deal."""

    seating: Seating
    stem: str
    record: GameRecord
    others: list[int]
    report: Json | None

    @property
    def others_mean(self) -> float:
        return fmean(self.others)

    def script(self) -> str:
        """It gives `static/game.js` the game, since a page on a disk cannot fetch it."""
        told = history(shown_game(self.record), self.seating.seat, whole=True)
        if self.report:
            # The report has every turn. It lacks only the table at the end of each round.
            told["turns"] = list({turn["before"]["round"]: turn for turn in told["turns"]}.values())
        game = json.dumps({"history": told, "review": self.report}, separators=(",", ":"))
        return f"window.steppedGame = {game};\n"


def worst_by_entry(
    result: ContestResult, clean: Mapping[int, Sequence[Seating]], reviews: Reviews
) -> dict[int, list[WorstGame]]:
    same_cards = defaultdict(list)
    # After a draft, no two tables hold the same cards.
    for entry, played in () if result.rules.get("draft") else clean.items():
        for seating in played:
            same_cards[seating.game.deal, seating.seat].append((entry, seating.score))

    def worst(entry: int, seating: Seating) -> WorstGame:
        game, seat = seating
        others = [score for other, score in same_cards[game.deal, seat] if other != entry]
        report = reviews[seating.key]["report"] if seating.key in reviews else None
        return WorstGame(seating, game_stem(seating), result.record(game.number), others, report)

    return {
        entry: [worst(entry, seating) for seating in worst_games(result, played)]
        for entry, played in clean.items()
    }
