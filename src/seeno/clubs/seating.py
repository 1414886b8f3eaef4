"""Who sits with whom: tables of even size, by standing or mixing those who have not met."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from random import Random
from typing import TypeAlias

from seeno.clubs.club import ClubGame, members_of

Meetings: TypeAlias = Counter[tuple[int, int]]

# Meeting again on one evening is as bad as this many meetings on earlier ones.
_TONIGHT = 10
_FRESH_STARTS = 6


def table_sizes(people: int, wanted: int, allowed: range) -> list[int]:
    """They differ by one at most, and are as near to ``wanted`` as the game allows.

    >>> table_sizes(30, 4, range(2, 7)), table_sizes(13, 6, range(2, 7))
    ([4, 4, 4, 4, 4, 4, 3, 3], [5, 4, 4])
    """
    possible = (n for n in range(1, people // allowed[0] + 1) if people <= n * allowed[-1])
    count = min(possible, key=lambda tables: abs(people / tables - wanted))
    size, larger = divmod(people, count)
    return [size + 1] * larger + [size] * (count - larger)


def in_order(members: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    left = iter(members)
    return [[next(left) for _ in range(size)] for size in sizes]


def meetings_in(games: Iterable[ClubGame], tonight: int) -> Meetings:
    met: Meetings = Counter()
    for game in games:
        if not game["struck"]:
            for pair in permutations(members_of(game), 2):
                met[pair] += _TONIGHT if game["evening"] == tonight else 1
    return met


def mixed(
    members: Sequence[int], sizes: Sequence[int], met: Meetings, rng: Random
) -> list[list[int]]:
    """The best of a few shuffles, each improved until no swap of two people helps."""

    def familiarity(tables: list[list[int]]) -> int:
        return sum(met[pair] for table in tables for pair in combinations(table, 2))

    tried = []
    for _ in range(_FRESH_STARTS):
        tables = in_order(rng.sample(members, len(members)), sizes)
        while familiarity(tables) and _swap_where_it_helps(tables, met):
            pass
        tried.append(tables)
        if not familiarity(tables):
            break
    return min(tried, key=familiarity)


def _swap_where_it_helps(tables: list[list[int]], met: Meetings) -> bool:
    def known(member: int, table: list[int]) -> int:
        return sum(met.get((member, other), 0) for other in table)

    has_swapped = False
    for first, second in combinations(tables, 2):
        for here in range(len(first)):
            for there in range(len(second)):
                one, other = first[here], second[there]
                after = known(one, second) + known(other, first) - 2 * met.get((one, other), 0)
                if after < known(one, first) + known(other, second):
                    first[here], second[there] = other, one
                    has_swapped = True
    return has_swapped
