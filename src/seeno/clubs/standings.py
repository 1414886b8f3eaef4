"""Standings that are fair between tables of any size, and between few games and many.

They are worked out afresh from the games each time, so a correction changes all that follows it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating
from typing_extensions import TypedDict

from seeno.clubs.club import ClubGame, ClubSeat, counts

# Everyone begins with this many games of half the points, so few games stay near the middle.
AVERAGE_GAMES = 2
_FULL_POINTS = 100
# Enough for the ties of any table of up to seven to go round evenly.
_MOST_TURNS = 12


class Rating(TypedDict):
    """OpenSkill's estimate of the skill, and its standard deviation."""

    mu: float
    sigma: float


class StandingRow(TypedDict):
    member: int
    name: str
    place: int
    points: float
    games: int
    wins: int
    evenings: int
    rating: Rating | None


def share_beaten(place: int, places: Sequence[int]) -> Fraction:
    """Of the others at the table, with a tie as a half. Over a table it averages a half.

    >>> [str(share_beaten(place, [1, 2, 2])) for place in (1, 2)]
    ['1', '1/4']
    """
    beaten = sum(other > place for other in places) + Fraction(places.count(place) - 1, 2)
    return beaten / (len(places) - 1)


def standings(
    games: Iterable[ClubGame], names: Mapping[int, str], *, rated: bool
) -> list[StandingRow]:
    """The best first. Equal points share a place."""
    counted = sorted(filter(counts, games), key=lambda game: (game["at"], game["id"]))
    played: dict[int, list[tuple[ClubGame, int, Fraction]]] = defaultdict(list)
    for game in counted:
        places = list(map(_place, game["seats"]))
        for seat, place in zip(game["seats"], places, strict=True):
            if seat["member"] is not None:
                played[seat["member"]].append((game, place, share_beaten(place, places)))
    points = {
        member: (sum(share for _, _, share in own) + Fraction(AVERAGE_GAMES, 2))
        / (len(own) + AVERAGE_GAMES)
        for member, own in played.items()
    }
    ratings = _ratings(counted) if rated else {}
    rows: list[StandingRow] = [
        {
            "member": member,
            "name": names[member],
            "place": 1 + sum(other > points[member] for other in points.values()),
            "points": round(float(_FULL_POINTS * points[member]), 2),
            "games": len(own),
            "wins": sum(place == 1 for _, place, _ in own),
            "evenings": len({game["evening"] for game, _, _ in own}),
            "rating": ratings.get(member),
        }
        for member, own in played.items()
    ]
    return sorted(rows, key=lambda row: (row["place"], row["name"]))


def _place(seat: ClubSeat) -> int:
    assert seat["place"] is not None
    return seat["place"]


def _untied(places: Sequence[int]) -> list[list[float]]:
    """Rankings in which those who tie take turns at their places.

    The model's own rule for ties can rate joint winners below the player who came third.

    >>> _untied([1, 3, 1])
    [[0, 2, 1], [1, 2, 0]]
    """
    tied = Counter(places)
    ahead = {place: sum(other < place for other in places) for place in tied}
    return [
        [
            ahead[place] + (places[:seat].count(place) + turn) % tied[place]
            for seat, place in enumerate(places)
        ]
        for turn in range(min(lcm(*tied.values()), _MOST_TURNS))
    ]


def _ratings(games: Sequence[ClubGame]) -> dict[int, Rating]:
    """A guest counts as a newcomer each time."""
    model = PlackettLuce()
    known: dict[int, PlackettLuceRating] = {}
    for game in games:
        seats = game["seats"]
        teams = [[known.get(seat["member"] or 0) or model.rating()] for seat in seats]
        outcomes = [model.rate(teams, ranks=ranks) for ranks in _untied(list(map(_place, seats)))]
        for index, seat in enumerate(seats):
            if seat["member"] is not None:
                own = [outcome[index][0] for outcome in outcomes]
                mu, sigma = fmean(one.mu for one in own), fmean(one.sigma for one in own)
                known[seat["member"]] = model.rating(mu, sigma)
    return {
        member: {"mu": round(rating.mu, 2), "sigma": round(rating.sigma, 2)}
        for member, rating in known.items()
    }
