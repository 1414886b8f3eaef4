"""One turn between three or more players, who all mix: exact expectations, and an equilibrium.

Here numbers are *ranks*: rank 0 is the number that beats all others for this pot. A *group* is a
set of one seat's opponents, as a bit mask.
"""

import numpy as np

from seeno.kernels.geier_search.position import CARDS, SEATS, Doubles, Ints
from seeno.kernels.jit import njit

_GROUPS = 1 << (SEATS - 1)
SCRATCH = (4, CARDS + 1, _GROUPS)


@njit(fastmath=True)
def expect(chances: Doubles, seat: int, payoffs: Doubles, scratch: Doubles, out: Doubles) -> None:
    """What each rank is worth to the seat, if the others play `chances[seat, rank]`.

    `payoffs` has the seat's payoff for each taker, and last for nobody.
    """
    players = len(chances)
    everyone = (1 << (players - 1)) - 1
    # By rank and group, the chance that all of the group play this rank; that they play worse
    # ones; the payoff from their best unshared card among this rank and worse ones, times the
    # chance that they play no better; and the part of that where the card has this very rank.
    level, worse, ahead, now = scratch[0], scratch[1], scratch[2], scratch[3]
    for group in range(everyone + 1):
        ahead[CARDS, group] = 0.0
        worse[CARDS - 1, group] = 0.0
    ahead[CARDS, 0] = payoffs[players]
    for rank in range(CARDS - 1, -1, -1):
        level[rank, 0], worse[rank, 0], now[rank, 0] = 1.0, 1.0, 0.0
        for bit in range(players - 1):
            other, one = bit + (bit >= seat), 1 << bit
            chance, rest = chances[other, rank], worse[rank, one]
            if rank:
                worse[rank - 1, one] = rest + chance
            for group in range(one):
                level[rank, one + group] = level[rank, group] * chance
                worse[rank, one + group] = worse[rank, group] * rest
                alone = worse[rank, group] * chance * payoffs[other]
                now[rank, one + group] = now[rank, group] * rest + alone
        for group in range(everyone + 1):
            total, part = now[rank, group] + ahead[rank + 1, group], group
            while part:
                if part & (part - 1):
                    total += level[rank, part] * ahead[rank + 1, group ^ part]
                part = (part - 1) & group
            ahead[rank, group] = total

    # The chance that all outside a group have played better ranks, and were left out.
    still_in = level[CARDS]
    for group in range(everyone + 1):
        still_in[group] = group == everyone
    taken_already = 0.0
    for rank in range(CARDS):
        total = taken_already
        for group in range(everyone + 1):
            reach = still_in[group]
            if reach > 0.0:
                taken_already += reach * now[rank, group]
                total += reach * worse[rank, group] * payoffs[seat]
                part = group
                while part:
                    together = reach * level[rank, part]
                    total += together * ahead[rank + 1, group ^ part]
                    if part & (part - 1):
                        still_in[group ^ part] += together
                    part = (part - 1) & group
        out[rank] = total


@njit(fastmath=True)
def balance(
    mixes: Doubles,
    plain: Doubles,
    ranks: Ints,
    payoffs: Doubles,
    extras: Doubles,
    places: Ints,
    steps: Doubles,
    softness: Doubles,
    rounds: int,
    memory: Doubles,
    scratch: Doubles,
) -> None:
    """Move `mixes[seat, place]` towards a logit equilibrium, by optimistic mirror ascent.

    Each seat expects the others to play `plain[place]`, and their mixes for the rest of the time.
    A card earns `payoffs[seat, taker]` and an extra. Either `extras[seat, case, place]` has a
    single case, or one for every way that the others can play, listed in `places[seat, case]`.
    `memory` is zeros, of shape (5, players, CARDS).
    """
    players, size = mixes.shape
    chances, logits, values, before, mean = memory[0], memory[1], memory[2], memory[3], memory[4]
    by_rank, mixing = scratch[1, CARDS], 1.0
    for place in range(size):
        mixing -= plain[place]
    for done in range(rounds):
        for seat in range(players):
            for place in range(size):
                chances[seat, ranks[seat, place]] = mixing * mixes[seat, place] + plain[place]
        for seat in range(players):
            expect(chances, seat, payoffs[seat], scratch, by_rank)
            for place in range(size):
                values[seat, place] = by_rank[ranks[seat, place]]
            for case in range(extras.shape[1]):
                weight = 1.0
                for other in range(players if extras.shape[1] > 1 else 0):
                    if other != seat:
                        weight *= chances[other, ranks[other, places[seat, case, other]]]
                for place in range(size):
                    values[seat, place] += weight * extras[seat, case, place]
        for seat in range(players):
            top, total = -1e30, 0.0
            for place in range(size):
                if done == 0:
                    logits[seat, place] = np.log(mixes[seat, place])
                    before[seat, place] = values[seat, place]
                hoped = 2 * values[seat, place] - before[seat, place]
                before[seat, place] = values[seat, place]
                logits[seat, place] += steps[seat] * hoped
                logits[seat, place] /= 1 + steps[seat] * softness[seat]
                top = max(top, logits[seat, place])
            for place in range(size):
                mixes[seat, place] = np.exp(max(logits[seat, place] - top, -30.0))
                total += mixes[seat, place]
            for place in range(size):
                mixes[seat, place] /= total
                # Later rounds count more, and the mean evens out what still goes in circles.
                mean[seat, place] += (mixes[seat, place] - mean[seat, place]) * 3 / (done + 3)
    for seat in range(players):
        for place in range(size):
            mixes[seat, place] = mean[seat, place]
