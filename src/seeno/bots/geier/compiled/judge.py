"""The judge that runs on the kernels: the same figures much faster, and the long searches."""

import functools
from collections.abc import Sequence

import numpy as np

from seeno.bots.geier.compiled import crowd, lookahead
from seeno.bots.geier.compiled.lookahead import FOR_POINTS, TO_WIN, fair_duel_outcomes
from seeno.bots.geier.compiled.network import shipped
from seeno.bots.geier.judge import Budget, Outcomes, Safe
from seeno.bots.geier.mixes import Places
from seeno.bots.geier.position import OpenPosition
from seeno.kernels.geier_search import certainty
from seeno.kernels.geier_search import position as at
from seeno.kernels.geier_search.endgame import Endgame
from seeno.kernels.geier_search.matrix import equilibria
from seeno.kernels.geier_search.position import MARGIN, WIN, Doubles, Floats, Ints
from seeno.rules.geier import NUMBERS, PRIZES, GeierRules

STEPS_PER_MS = 7000
# The work from which an endgame of so many cards is worth starting.
ENDGAME_WORK = {2: 0, 3: 0, 4: 1, 5: 5, 6: 50, 7: 500}

_TIE_RULES = {"exclude": at.EXCLUDE, "best_prize": at.BEST_PRIZE, "shared": at.SHARED}


def row_of(position: OpenPosition) -> Ints:
    row, players, rules = np.zeros(at.WIDTH, np.int32), position.players, position.rules
    row[at.HAND :][:players] = [sum(1 << card - 1 for card in hand) for hand in position.hands]
    row[at.SCORE :][:players], row[at.BEST :][:players] = position.scores, position.best_prizes
    row[at.UNSEEN] = sum(1 << PRIZES.index(prize) for prize in position.unseen)
    row[at.POT], row[at.POT_BEST], row[at.PLAYERS] = position.pot, position.pot_best, players
    row[at.DISCARDS] = rules.no_taker == "discard"
    row[at.ZERO_TO_LOWEST] = rules.zero_pot == "lowest"
    row[at.FINAL_TIE] = _TIE_RULES[rules.final_tie]
    return row


def safe_strategy(position: OpenPosition, *, to_win: bool, budget: Budget | None = None) -> Safe:
    row, players = row_of(position), position.players
    if position.size == 1:
        return Safe([[1.0]] * players)
    if players == 2:
        mixes, table = solve_duel(row, to_win=to_win, budget=budget)
        return Safe(mixes.tolist(), Outcomes(*table.T.tolist()))
    if budget is not None and budget.spend(crowd.WORK[players]):
        return Safe(crowd.balanced_mixes(row, players, TO_WIN if to_win else FOR_POINTS).tolist())
    return Safe(crowd.guessed_mixes(row, players, level=not to_win).tolist())


def solve_duel(row: Ints, *, to_win: bool, budget: Budget | None) -> tuple[Doubles, Floats]:
    """`mixes[seat, place]`, and `table[place of 0, place of 1, measure]` for seat 0."""
    table = fair_duel_outcomes(shipped("duel_value"), row[None], 0, level=not to_win)[0]
    if budget is not None and budget.work >= ENDGAME_WORK.get(len(table), np.inf):
        endgame = Endgame(row, to_win=to_win)
        while budget.spend(1):
            if (exact := endgame.search(STEPS_PER_MS)) is not None:
                table[..., WIN if to_win else MARGIN] = exact
                break
    values = table @ (TO_WIN if to_win else FOR_POINTS)
    return equilibria(values[None].astype(np.float64))[0], table


def outcomes(
    position: OpenPosition, seat: int, replies: Sequence[Places], *, level: bool
) -> Outcomes:
    picks = np.array(position.hands, np.int32)[range(position.players), np.array(replies)] - 1
    rows, seats = np.tile(row_of(position), (len(picks), 1)), np.full(len(picks), seat, np.int32)
    table = lookahead.outcomes(shipped("crowd_value"), rows, seats, picks.copy(), level=level)
    return Outcomes(*np.moveaxis(table, -1, 0).tolist())


def certain_wins(position: OpenPosition, seat: int, steps: int) -> list[bool | None]:
    return certainty.certain_wins(row_of(position), seat, steps)


@functools.cache
def compile_searches(*, duel: bool) -> None:
    """Run each search once, so that the wait for Numba falls on a first move and no later one."""
    players, size = (2, 4) if duel else (4, 6)
    hands, zeros = (NUMBERS[:size],) * players, (0,) * players
    position = OpenPosition(hands, PRIZES[: size - 1], 0, 0, zeros, zeros, GeierRules())
    safe_strategy(position, to_win=True, budget=Budget(max(crowd.WORK.values()), None))
