"""The plain players that strategy tips are added to, and games that differ only in the tips."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from random import Random
from typing import NamedTuple, TypeAlias

from seeno.bots.base import Effort
from seeno.rules import State, View, new_game
from seeno.study.strategy.geier_tips import matching_card

Tip: TypeAlias = Callable[[View], list[int]]
# Tips in the order of their say, with the plain player's own habit last.
Learner: TypeAlias = tuple[Tip, ...]

EFFORT = Effort(20, by_clock=False, in_bulk=True)


class Company(NamedTuple):
    """The bots at the learner's table, and how many rounds they play together."""

    game: str
    levels: tuple[str, ...]
    rounds: int = 1

    @property
    def remembers(self) -> bool:
        return self.game == "geier" and "hard" in self.levels


def big_for_big(view: View) -> list[int]:
    """Hol's der Geier: the higher half of the hand from +6 up and from −3 down, else the lower."""
    hand, half = view["hand"], (len(view["hand"]) + 1) // 2
    return hand[:half] if -3 < sum(view["pot"]) < 6 else hand[-half:]


def always_matching(view: View) -> list[int]:
    """Hol's der Geier: always the one card that matches the pot."""
    return [matching_card(view)]


def choices(view: View, learner: Learner, said: dict[Tip, list[int]] | None = None) -> list[int]:
    """Each tip narrows the moves, unless it would leave none. ``said`` saves asking twice."""
    moves, said = view["legal"], {} if said is None else said
    for tip in learner:
        if tip not in said:
            said[tip] = tip(view)
        moves = [move for move in moves if move in said[tip]] or moves
    return moves


def play(
    company: Company, learners: Sequence[Learner], seed: int
) -> Iterator[tuple[State, list[Learner]]]:
    """Each learner's game in seat 0, with the same deals and the same dice in every turn.

    It gives every state in which learners move or have finished. They share a game for as long as
    they move alike, unless a bot remembers what it has seen.
    """
    dice, names = Random(), [chr(ord("A") + seat) for seat in range(len(company.levels) + 1)]
    start = new_game(company.game, names, {"rounds": company.rounds})
    make = import_module(f"seeno.bots.{company.game}").make
    for together in [[one] for one in learners] if company.remembers else [list(learners)]:
        bots = [make(level, dice, lambda: EFFORT) for level in company.levels]
        games = [(start, together)]
        while games:
            state, alike = games.pop()
            if state.needs_deal:
                state = state.deal(state.shuffle(Random(f"{seed}/{len(state.rounds)}")))
            if state.finished or 0 in state.actors:
                yield state, alike
            if state.finished:
                continue
            dice.seed(f"{seed}/{state.round}/{len(state.rounds[-1].turns)}/{state.ask}")
            die = dice.random()
            moves = {seat: bots[seat - 1].move(state.view(seat)) for seat in state.actors if seat}
            for own, group in _by_move(state, alike, die):
                games.append((state.play({**moves, **own})[0], group))


def _by_move(
    state: State, learners: list[Learner], die: float
) -> list[tuple[dict[int, int], list[Learner]]]:
    if 0 not in state.actors:
        return [({}, learners)]
    view, said, groups = state.view(0), {}, {}
    for learner in learners:
        moves = choices(view, learner, said)
        groups.setdefault(moves[int(die * len(moves))], []).append(learner)
    return [({0: move}, group) for move, group in groups.items()]


def lead_per_round(state: State) -> float:
    own, *others = state.scores
    lead = (own - sum(others) / len(others)) / len(state.rounds)
    return -lead if state.fewest_wins else lead
