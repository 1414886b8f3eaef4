"""What a club shows. Whoever has its code sees all of it: no key, and nothing of any hand."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from seeno.application.clubs.change import ClubStore, StoredClub, member_with
from seeno.clubs.club import Club, ClubGame, Evening, SeatingPlan
from seeno.clubs.standings import StandingRow, standings
from seeno.rules import State
from seeno.study.pad.entries import Pad
from seeno.study.pad.reckoning import reckon
from seeno.tables.errors import NotFoundError


class ShownMember(TypedDict):
    """A name that is not ``free`` takes the organiser's approval."""

    id: int
    name: str
    here: bool
    phone: bool
    free: bool


class ShownNameClaim(TypedDict):
    id: int
    member: int
    name: str
    denied: bool


class ClubVisitor(TypedDict):
    organiser: bool
    member: int | None
    claim: ShownNameClaim | None


class ShownClub(TypedDict):
    """``games`` and ``standings`` are the latest evening's."""

    code: str
    revision: int
    name: str
    season: int
    evening: Evening
    members: list[ShownMember]
    claims: list[ShownNameClaim]
    plan: SeatingPlan | None
    games: list[ClubGame]
    standings: list[StandingRow]
    you: ClubVisitor


class PastEvening(TypedDict):
    id: int
    at: int
    games: int


class ClubStandings(TypedDict):
    """Those of a season, with ratings, or of one ``evening`` of it, with its games."""

    name: str
    season: int
    seasons: int
    evening: int | None
    evenings: list[PastEvening]
    standings: list[StandingRow]
    games: list[ClubGame]


class ScoresSoFar(TypedDict):
    """``round`` and ``turn`` count from 0. A pad has no ``turn``."""

    round: int
    turn: int | None
    names: list[str]
    scores: list[int]


class TableProgress(ScoresSoFar):
    game: int


def show(store: ClubStore, stored: StoredClub, key: str | None) -> ShownClub:
    club = stored.club
    games, names = store.games(stored.code, evening=club["evening"]["id"]), names_in(club)
    claims: dict[str, ShownNameClaim] = {
        claim["key"]: {
            "id": claim["id"],
            "member": claim["member"],
            "name": names[claim["member"]],
            "denied": claim["denied"],
        }
        for claim in club["claims"]
    }
    member = member_with(club, key)
    return {
        "code": stored.code,
        "revision": stored.revision,
        "name": club["name"],
        "season": club["season"],
        "evening": club["evening"],
        "members": [
            {
                "id": one["id"],
                "name": one["name"],
                "here": one["here"] and club["evening"]["on"],
                "phone": one["key"] is not None,
                "free": one["key"] is None and not one["is_guarded"],
            }
            for one in club["members"]
            if not one["removed"]
        ],
        "claims": [claim for claim in claims.values() if not claim["denied"]],
        "plan": club["plan"],
        "games": games,
        "standings": standings(games, names, rated=False),
        "you": {
            "organiser": key in club["organisers"],
            "member": member["id"] if member else None,
            "claim": claims.get(key or ""),
        },
    }


def names_in(club: Club) -> dict[int, str]:
    return {member["id"]: member["name"] for member in club["members"]}


def games_of_season(store: ClubStore, stored: StoredClub, season: int | None) -> list[ClubGame]:
    if season not in (None, *range(1, stored.club["season"] + 1)):
        raise NotFoundError("club.no_such_season")
    return store.games(stored.code, season=season or stored.club["season"])


def standings_of(
    club: Club, games: Sequence[ClubGame], season: int | None, evening: int | None
) -> ClubStandings:
    """``games`` are the season's."""
    evenings: dict[int, PastEvening] = {}
    for game in sorted(games, key=lambda game: game["at"]):
        past = evenings.setdefault(
            game["evening"], {"id": game["evening"], "at": game["at"], "games": 0}
        )
        past["games"] += 1
    own = [game for game in games if game["evening"] == evening]
    return {
        "name": club["name"],
        "season": season or club["season"],
        "seasons": club["season"],
        "evening": evening,
        "evenings": list(evenings.values())[::-1],
        "standings": standings(
            games if evening is None else own, names_in(club), rated=evening is None
        ),
        "games": own,
    }


def progress_at_table(game: ClubGame, state: State) -> TableProgress:
    board = state.board()
    return {
        "game": game["id"],
        "round": board["round"],
        "turn": min(board["turn"], board["turns_per_round"] - 1),
        "names": list(state.players),
        "scores": board["scores"],
    }


def pad_so_far(pad: Pad, keeper: bool) -> ScoresSoFar:
    """The same for its keeper and for everyone."""
    state = reckon(pad).sound
    return {
        "round": sum(played.over for played in state.rounds),
        "turn": None,
        "names": list(state.players),
        "scores": list(state.scores),
    }
