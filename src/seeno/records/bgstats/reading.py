"""The plays of our two games in a BG Stats file. A damaged play costs only itself."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from seeno.errors import RecordError
from seeno.records.bgstats.plays import (
    HIGHEST_WINS,
    LOWEST_WINS,
    Play,
    PlayScore,
    PlaysRead,
    derived_uuid,
    find_game,
)
from seeno.records.bgstats.scores import (
    LONGEST_SUM,
    CountedScores,
    as_bullheads,
    parse_terms,
    places_by,
)
from seeno.records.files import MEGABYTE, decode
from seeno.records.other_files import is_bg_stats
from seeno.rules import GAMES, GameId, Json
from seeno.text import Message
from seeno.text.typed import fold, is_printable, parse_int

MOST_BYTES = 16 * MEGABYTE
MOST_PLAYS = 20_000
MOST_PLAYERS = 50
# In the plays of our games. Each term of a sum is one.
MOST_SCORES = 100_000
LONGEST_NAME = 100
# Ten times what a real export of the largest size has. Each costs memory.
_MOST_BRACKETS = 1_000_000
ANONYMOUS = "Anonymous player"


class LoggedPlay(NamedTuple):
    """A play with all that a record can use. ``rounds`` is the number that the file states."""

    play: Play
    counted: CountedScores
    rounds: int | None
    remarks: list[Message]


class PlayLog(NamedTuple):
    """What was ``passed_over`` is told in a sentence for each cause."""

    plays: list[LoggedPlay]
    passed_over: list[Message]


def read_plays(data: bytes) -> PlaysRead:
    """Read a whole export or a shared play. A file with no play of ours is a ``RecordError``."""
    log = read_log(data)
    remarks = [(remark, _when(one.play.played)) for one in log.plays for remark in one.remarks]
    return PlaysRead([one.play for one in log.plays], [*log.passed_over, *_by_cause(remarks)])


def read_log(data: bytes, counts_down: bool | None = None) -> PlayLog:
    """``counts_down`` is a person's word on how bullheads were written."""
    file = _parse(data)
    games, people = _by_id(file.get("games")), _by_id(file.get("players"))
    ours = {
        number: find_game(_number(game.get("bggId")), [_name(game, "name"), _name(game, "bggName")])
        for number, game in games.items()
    }
    _check_amount(file["plays"], ours)
    plays: dict[str, LoggedPlay] = {}
    left_out: list[tuple[Message, Message | str]] = []
    alike: Counter[Play] = Counter()
    others = 0
    for position, entry in enumerate(file["plays"], 1):
        which: Message | str = Message("bgstats.position", position=position)
        try:
            number = _number(entry.get("gameRefId")) if isinstance(entry, dict) else None
            if number is None or number not in games:
                raise RecordError("bgstats.damaged_play")
            if (game := ours[number]) is None:
                others += 1
                continue
            played = _date(entry)
            which = _when(played)
            logged = _read_play(entry, game, games[number], played, people, counts_down)
            # Two plays without a uuid may be alike in everything, and still be two.
            alike[logged.play] += 1
            uuid = _uuid(entry) or derived_uuid(
                "play", game, str(played), logged.play.scores, alike[logged.play]
            )
            if uuid in plays:
                raise RecordError("bgstats.repeated")
            plays[uuid] = logged._replace(play=logged.play._replace(id=uuid))
        except RecordError as error:
            left_out.append((error.message, which))
    passed_over = _by_cause(left_out)
    if not plays and passed_over:
        raise RecordError("bgstats.no_usable_play", why=passed_over[0])
    if not plays:
        raise RecordError("bgstats.no_plays")
    if others:
        passed_over.append(Message("bgstats.other_games", n=others))
    return PlayLog(sorted(plays.values(), key=lambda one: one.play.played), passed_over)


def _parse(data: bytes) -> Json:
    if len(data) > MOST_BYTES:
        raise RecordError("bgstats.too_big", megabytes=MOST_BYTES // MEGABYTE)
    if data.count(b"{") + data.count(b"[") > _MOST_BRACKETS:
        raise RecordError("bgstats.too_many_plays")
    try:
        file = json.loads(decode(data))
    except (ValueError, RecursionError):
        key = "bgstats.damaged_file" if is_bg_stats(data) else "bgstats.not_bg_stats"
        raise RecordError(key) from None
    if not isinstance(file, dict) or not all(
        isinstance(file.get(key), list) for key in ("games", "plays")
    ):
        raise RecordError("bgstats.not_bg_stats")
    if max(len(file["plays"]), len(file["games"])) > MOST_PLAYS:
        raise RecordError("bgstats.too_many_plays")
    return file


def _check_amount(entries: Sequence[object], ours: Mapping[int, GameId | None]) -> None:
    """Reading a score takes far longer than passing one over."""
    scores = 0
    for entry in entries:
        if not (isinstance(entry, dict) and ours.get(_number(entry.get("gameRefId")) or 0)):
            continue
        seats = entry.get("playerScores")
        for seat in seats if isinstance(seats, list) else ():
            typed = str(seat.get("score")) if isinstance(seat, dict) else ""
            scores += max(1, len(re.findall(r"\d+", typed[:LONGEST_SUM])))
            if scores > MOST_SCORES:
                raise RecordError("bgstats.too_many_plays")


def _read_play(
    entry: Json,
    game: GameId,
    listed: Json,
    played: datetime,
    people: Mapping[int, Json],
    counts_down: bool | None,
) -> LoggedPlay:
    seats = _seats(entry)
    names, remarks = _names(seats, people)
    marked = [_is_on(seat.get("winner")) for seat in seats]
    typed = [parse_terms(seat.get("score")) for seat in seats]
    counted = CountedScores([terms or () for terms in typed])
    fewest_wins = GAMES[game].fewest_wins
    if None in typed:
        counted = CountedScores([()] * len(seats), Message("bgstats.unread_scores"))
    elif fewest_wins:
        is_told = counts_down is not None
        if counts_down is None:
            counts_down = _highest_wins(entry, listed, _totals(counted), marked)
        counted = as_bullheads(counted.terms, counts_down=counts_down, is_told=is_told)
    if counted.remark:
        remarks.append(counted.remark)

    totals = _totals(counted)
    # The lower the better, in either game. Unless all have a score, scores order nobody.
    standing = [0] * len(seats)
    if None not in totals:
        standing = [(total or 0) * (1 if fewest_wins else -1) for total in totals]
    places = _ranks(seats, marked)
    if places is None:
        if None in totals and not any(marked):
            raise RecordError("bgstats.no_result")
        places = places_by([(not won, at) for won, at in zip(marked, standing, strict=True)])
        if None in totals and marked.count(False) > 1:
            remarks.append(Message("bgstats.winners_only"))
        elif any(won and at > min(standing) for won, at in zip(marked, standing, strict=True)):
            remarks.append(Message("bgstats.winner_kept"))
    play = Play("", game, played, tuple(map(PlayScore, names, totals, places)))
    return LoggedPlay(play, counted, _number(entry.get("rounds")), remarks)


def _seats(entry: Json) -> list[Json]:
    if _is_on(entry.get("ignored")) or _is_on(entry.get("incomplete")):
        raise RecordError("bgstats.ignored")
    if _is_on(entry.get("usesTeams")):
        raise RecordError("bgstats.in_teams")
    seats = entry.get("playerScores") or []
    if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
        raise RecordError("bgstats.damaged_play")
    if not 2 <= len(seats) <= MOST_PLAYERS:
        raise RecordError("bgstats.player_count", most=MOST_PLAYERS)
    return seats


def _names(seats: Sequence[Json], people: Mapping[int, Json]) -> tuple[list[str], list[Message]]:
    """Namesakes are numbered in the order of their ids, which is the same in every play."""
    names = [""] * len(seats)
    remarks: dict[str, Message] = {}
    used: set[str] = set()
    counts: dict[str, int] = {}
    ids = [_number(seat.get("playerRefId")) for seat in seats]
    for index in sorted(range(len(seats)), key=lambda index: ids[index] or 0):
        if (number := ids[index]) is None or number not in people:
            raise RecordError("bgstats.damaged_play")
        name = _name(people[number], "name")
        if _is_on(people[number].get("isAnonymous")) or not name:
            name = _name(seats[index], "anonymousName")
        if not name:
            name = ANONYMOUS
            remarks["anonymous"] = Message("bgstats.anonymous", name=ANONYMOUS)
        names[index], count = name, counts.get(name, 1)
        while (key := fold(names[index]).casefold()) in used:
            count += 1
            names[index] = f"{name} {count}"
        if count > 1 and name != ANONYMOUS:
            remarks["namesakes"] = Message("bgstats.namesakes")
        used.add(key)
        counts[name] = count
    return names, list(remarks.values())


def _highest_wins(
    entry: Json, listed: Json, totals: Sequence[int | None], marked: Sequence[bool]
) -> bool:
    """The app begins with "highest wins" and many leave it so, so the winners say more."""
    setting = _number(entry.get("scoringSetting"))
    if setting == LOWEST_WINS:
        return False
    known = {total for total in totals if total is not None}
    winning = {total for total, won in zip(totals, marked, strict=True) if won}
    if len(known) > 1 and winning in ({min(known)}, {max(known)}):
        return winning == {max(known)}
    return setting == HIGHEST_WINS or _is_on(listed.get("highestWins"))


def _totals(counted: CountedScores) -> list[int | None]:
    return [sum(terms) if terms else None for terms in counted.terms]


def _ranks(seats: Sequence[Json], marked: Sequence[bool]) -> list[int] | None:
    """Most plays have none: their ranks are 0."""
    ranks = [_number(seat.get("rank")) or 0 for seat in seats]
    agree = not any(marked) or [rank == 1 for rank in ranks] == marked
    return ranks if agree and all(1 <= rank <= MOST_PLAYERS for rank in ranks) else None


def _date(entry: Json) -> datetime:
    for key in ("playDate", "playDateYmd"):
        try:
            played = datetime.fromisoformat(str(entry.get(key)).strip().replace("/", "-"))
        except ValueError:
            continue
        # Outside these years it is a slip of the finger, and may have no timestamp.
        if 1971 <= played.year < 3000:
            return played.replace(tzinfo=None, microsecond=0)
    raise RecordError("bgstats.no_date")


def _when(played: datetime) -> str:
    return played.isoformat(" ", "minutes")


def _uuid(entry: Json) -> str | None:
    try:
        return str(UUID(str(entry.get("uuid"))))
    except ValueError:
        return None


def _by_id(entries: object) -> dict[int, Json]:
    return {
        number: entry
        for entry in (entries if isinstance(entries, list) else ())
        if isinstance(entry, dict) and (number := _number(entry.get("id"))) is not None
    }


def _number(value: object) -> int | None:
    """Some programs write their numbers as text."""
    if type(value) is int:
        return value
    return parse_int(str(value)) if isinstance(value, str | float) else None


def _is_on(value: Any) -> bool:
    return value in (True, "true", "1")


def _name(entry: Json, key: str) -> str:
    value = entry.get(key)
    text = str(value)[:LONGEST_NAME] if type(value) in (str, int) else ""
    name = "".join(c if is_printable(c) else " " for c in text).strip()
    return name if fold(name) else ""


def _by_cause(remarks: Iterable[tuple[Message, Message | str]]) -> list[Message]:
    """One sentence for each cause, however many plays it concerns."""
    groups: dict[str, Message] = {}
    counts: Counter[str] = Counter()
    for cause, which in remarks:
        counts[cause.key] += 1
        groups.setdefault(cause.key, Message("bgstats.of_plays", n=1, which=which, cause=cause))
    return [Message(one.key, **{**one.params, "n": counts[key]}) for key, one in groups.items()]
