"""A club's standings as a sheet, and its games to and from BG Stats."""

import uuid
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from typing_extensions import TypedDict

from seeno.application.clubs import roster
from seeno.application.clubs.change import ClubChange, StoredClub
from seeno.application.clubs.planning import check_room
from seeno.application.clubs.showing import ClubStandings, names_in
from seeno.clubs.club import ClubGame, ClubSeat, counts, new_id
from seeno.errors import SeenoError
from seeno.records import bgstats
from seeno.records.bgstats import Play, PlayScore, PlaysRead
from seeno.records.bgstats.reading import ANONYMOUS
from seeno.records.sheets import delimited
from seeno.records.sheets.export import Format
from seeno.study.advice.shapes import Said
from seeno.tables.names import clean_name, likeness
from seeno.text import Language, Message

_MOST_IN_A_PLAY = 20
_EPOCH = datetime.fromtimestamp(0, UTC).replace(tzinfo=None)
# BG Stats takes a play that begins after midnight for the next day's. A club does not.
_DAY_BEGINS = timedelta(hours=6)


class ImportedPlays(TypedDict):
    added: int
    known: int
    findings: list[Said]


def standings_sheet(shown: ClubStandings, format: Format, language: Language) -> bytes:
    is_season = shown["evening"] is None
    columns = ["place", "name", "points", "games", "wins"]
    columns += ["evenings", "rating", "sigma"] if is_season else []
    rows: list[list[str | float]] = [
        [Message(f"club.column_{name}").render(language) for name in columns]
    ]
    for row in shown["standings"]:
        rows.append([row["place"], row["name"], row["points"], row["games"], row["wins"]])
        if rating := row["rating"]:
            rows[-1] += [row["evenings"], rating["mu"], rating["sigma"]]
    if format == "csv":
        return delimited.write(rows)
    from seeno.records.sheets import workbook

    return workbook.write(Message("club.standings").render(language), rows)


def export_plays(stored: StoredClub, games: Sequence[ClubGame], minutes_east: int) -> bytes:
    """BG Stats has local times, so ``minutes_east`` of Greenwich says where the club is."""
    names = names_in(stored.club)
    plays = [
        Play(
            _play_id(stored.code, game),
            game["game"],
            _EPOCH + timedelta(seconds=game["at"] // 1000, minutes=minutes_east),
            tuple(
                PlayScore(
                    names.get(seat["member"] or 0, seat["name"]), seat["score"], seat["place"] or 1
                )
                for seat in game["seats"]
            ),
        )
        for game in filter(counts, games)
    ]
    return bgstats.write_plays(plays, stored.club["name"])


def _play_id(code: str, game: ClubGame) -> str:
    if game["played_with"] == "import":
        return game["code"]
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"seeno:club/{code}/{game['id']}"))


def import_plays(change: ClubChange, read: PlaysRead, minutes_east: int) -> ImportedPlays:
    """Organiser: add plays to this season, an evening for each day. None is added twice."""
    change.check_organiser()
    club, findings = change.club, list(read.findings)
    earlier = change.store.games(change.code)
    seen = {_play_id(change.code, game) for game in earlier}
    evenings = {
        _day(_EPOCH + timedelta(milliseconds=game["at"], minutes=minutes_east)): game["evening"]
        for game in earlier
        if game["season"] == club["season"]
    }
    members = {likeness(member["name"]): member for member in club["members"]}

    def member_named(name: str) -> int | None:
        """Nameless players are other people each time, and so are guests."""
        if name.startswith(ANONYMOUS):
            return None
        if likeness(name) not in members:
            members[likeness(name)] = roster.enrol(change, name)
        members[likeness(name)]["is_guarded"] = True
        return members[likeness(name)]["id"]

    games: list[ClubGame] = []
    known = 0
    for play in read.plays:
        if play.id in seen:
            known += 1
            continue
        seen.add(play.id)
        try:
            names = _names_in(play, change.limits.name_length)
        except SeenoError as error:
            day = play.played.date().isoformat()
            findings.append(Message("club.play_left_out", day=day, cause=error.message))
            continue
        seats: list[ClubSeat] = [
            {
                "member": member_named(name),
                "name": name,
                "score": score.score,
                "place": score.place,
                "left": False,
            }
            for name, score in zip(names, play.scores, strict=True)
        ]
        if _day(play.played) not in evenings:
            evenings[_day(play.played)] = new_id(club)
        at = play.played - _EPOCH - timedelta(minutes=minutes_east)
        games.append(
            {
                "id": new_id(club),
                "season": club["season"],
                "evening": evenings[_day(play.played)],
                "at": at // timedelta(milliseconds=1),
                "table": None,
                "game": play.game,
                "rules": {},
                "played_with": "import",
                "code": play.id,
                "finished": True,
                "struck": False,
                "seats": seats,
                "changes": [],
            }
        )
    check_room(change, len(games))
    change.store.put_games(change.code, games)
    return {"added": len(games), "known": known, "findings": findings}


def _day(time: datetime) -> date:
    return (max(time, _EPOCH) - _DAY_BEGINS).date()


def _names_in(play: Play, longest: int) -> list[str]:
    names = [clean_name(score.name, longest) for score in play.scores]
    if len(set(map(likeness, names))) < max(len(names), 2):
        raise SeenoError("club.needs_two_names")
    if len(names) > _MOST_IN_A_PLAY:
        raise SeenoError("club.too_many_in_play", most=_MOST_IN_A_PLAY)
    return names
