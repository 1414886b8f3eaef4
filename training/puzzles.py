"""Mine the shipped bank of puzzles for one game, and write it into the package.

python -m training.puzzles nimmt --positions 60000

The same seed, count and engine give the same bank. Run it again when the coach changes.
"""

import argparse
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import seeno.study.puzzles
from seeno.rules import GAMES, GameId, View
from seeno.study.advice import engine
from seeno.study.puzzles.bank import BankEntry, GradedPuzzle, bank_text
from seeno.study.puzzles.clarity import is_clear, wrong_moves
from seeno.study.puzzles.mining import candidates, clear_puzzle, is_confirmed
from seeno.study.puzzles.tries import GRADES

PER_GRADE = 130
# The commonest kinds of puzzle would crowd out the others, so each gets only a share of a grade.
SHARES = {"grade": 1.0, "players": 0.35, "hand": 0.3, "row": 0.4, "highest_card": 0.55}


def traits(view: View) -> Iterator[tuple[str, Hashable]]:
    yield "grade", None
    yield "players", len(view["players"])
    yield ("row", None) if view["ask"] == "row" else ("hand", len(view["hand"]))


def traits_of_answer(view: View, puzzle: GradedPuzzle) -> Iterator[tuple[str, Hashable]]:
    if view["game"] == "geier" and wrong_moves(puzzle.advice)[-1].move != max(view["hand"]):
        yield "highest_card", None


def turn_of(view: View) -> Hashable:
    """The same for every seat of one turn, which gives only one puzzle."""
    turns = tuple(tuple(sorted(turn["cards"])) for turn in view["turns"])
    return tuple(view.get("start") or view["pot"]), turns


def mined(game: GameId, positions: int, seed: int) -> Iterator[BankEntry]:
    counts, turns, tally = Counter[Hashable](), set[Hashable](), Counter[str]()

    def has_room(grade: int, wanted: list[tuple[str, Hashable]]) -> bool:
        return all(counts[grade, trait] < SHARES[trait[0]] * PER_GRADE for trait in wanted)

    for view in filter(None, islice(candidates(game, Random(seed), quick=False), positions)):
        wanted = list(traits(view))
        if turn_of(view) in turns or not any(has_room(grade, wanted) for grade in GRADES):
            continue
        if (puzzle := clear_puzzle(view, quick=False)) is None:
            continue
        wanted += traits_of_answer(view, puzzle)
        entry = BankEntry.of(puzzle)
        # The bank rounds its figures, and it is those that a player sees.
        if not has_room(puzzle.grade, wanted) or not is_clear(entry.unpacked(game).advice):
            continue
        tally["clear"] += 1
        if is_confirmed(puzzle):
            tally["confirmed"] += 1
            counts.update((puzzle.grade, trait) for trait in wanted)
            turns.add(turn_of(view))
            yield entry
    by_grade = [counts[grade, ("grade", None)] for grade in GRADES]
    print(f"{tally['confirmed']} of {tally['clear']} confirmed; by grade {by_grade}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--positions", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    entries = sorted(mined(given.game, given.positions, given.seed), key=lambda one: one.grade)
    file = Path(seeno.study.puzzles.__file__).with_name("banks") / f"{given.game}.json"
    file.write_text(bank_text(engine(given.game), entries), "utf-8")


if __name__ == "__main__":
    main()
