"""What a table shows to whom. Each part is built from what is allowed, never by deleting."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from seeno.records.scenes import GameResult, Scene, result, scene
from seeno.records.writing import GameRecord, write_record
from seeno.rules import Board, GameId, Options, View
from seeno.rules.shapes import Note
from seeno.tables.entries import ReactionName
from seeno.tables.table import Claim, Notice, Status, Table

# Long enough for a page that polls to see it.
REACTION_SHOWN_MS = 5000


class ShownSeat(TypedDict):
    """``covered``: a bot plays for this person.

    ``bot``: a level, or the name of one of the owner's own bots.

    ``stand_in``: a weaker level, ``stand_in_level``, made this bot's latest move.
    """

    id: int
    name: str
    bot: str | None
    host: bool
    online: bool
    picked: bool
    covered: bool
    removed: bool
    stand_in: bool
    stand_in_level: NotRequired[str]


class ShownClock(TypedDict):
    """Counted from the moment of sending."""

    starts_in_ms: int
    left_ms: int
    total_ms: int


class ShownSettings(TypedDict):
    clock: int | None
    hints: bool


class ShownClaim(TypedDict):
    """``name`` is that of someone who asks for a bot's seat."""

    id: int
    seat: int | None
    name: NotRequired[str]


class ShownLatecomer(TypedDict):
    id: int
    name: str


class ShownReaction(TypedDict):
    """A later one has a greater ``id``."""

    id: int
    seat: int
    reaction: ReactionName


class WinTally(TypedDict):
    """Over this table and the ones that it is a rematch of."""

    games: int
    wins: list[int]


class You(TypedDict):
    seat: int | None
    host: bool
    claim: Literal["pending", "denied"] | None
    queued: bool
    attempt: int
    note: Note | None


class PlayPart(TypedDict):
    """What an ordinary step changes."""

    seq: int
    seats: list[ShownSeat]
    board: Board | None
    last: Scene | None
    clock: ShownClock | None
    reactions: list[ShownReaction]


class PublicPart(PlayPart):
    """What everyone sees, spectators included."""

    code: str
    game: GameId
    rules: Options
    confirmed: list[str]
    unconfirmed: list[str]
    settings: ShownSettings
    seat_limit: list[int]
    claims: list[ShownClaim]
    queue: list[ShownLatecomer]
    notices: list[Notice]
    previous: str | None
    next: str | None
    club: str | None
    tally: WinTally
    status: Status
    result: GameResult | None


class OwnPart(TypedDict):
    """What a seat's own pick or note changes."""

    picked: int | None
    you: You | None


class PrivatePart(OwnPart):
    """What only the holder of one token sees."""

    view: View | None


class TableSnapshot(PublicPart, PrivatePart):
    """All that one caller may know of a table."""


def whole(table: Table, key: str | None, online: Collection[int], now: int) -> TableSnapshot:
    return {**public(table, online, now), **private(table, key)}


def public(table: Table, online: Collection[int], now: int) -> PublicPart:
    rules = table.state.rules if table.state else table.rules  # The start may fix the rounds.
    return {
        "code": table.code,
        "game": rules.game,
        "rules": rules.to_json(),
        "confirmed": list(table.confirmed),
        "unconfirmed": [rule for rule in rules.unconfirmed() if rule not in table.confirmed],
        "settings": {"clock": table.clock, "hints": table.hints_allowed},
        "seat_limit": [rules.seats[0], rules.seats[-1]],
        "claims": [_claim(table, claim) for claim in table.claims.values() if not claim.denied],
        "queue": [{"id": latecomer.id, "name": latecomer.name} for latecomer in table.queue],
        "notices": list(table.notices),
        "previous": table.previous,
        "next": table.next,
        "club": table.club,
        "tally": {
            "games": table.earlier_games + (1 if table.status == "finished" else 0),
            "wins": [seat.wins for seat in table.seats],
        },
        "status": table.status,
        "result": result(table.state, table.confirmed) if table.state else None,
        **play(table, online, now),
    }


def _claim(table: Table, claim: Claim) -> ShownClaim:
    shown: ShownClaim = {"id": claim.id, "seat": table.seat_of(claim.member)}
    if claim.name is not None:
        shown["name"] = claim.name
    return shown


def play(table: Table, online: Collection[int], now: int) -> PlayPart:
    return {
        "seq": table.seq,
        "seats": seats(table, online),
        "board": table.state.board() if table.state else None,
        "last": last(table),
        "clock": _clock(table, now),
        "reactions": reactions(table, now),
    }


def reactions(table: Table, now: int) -> list[ShownReaction]:
    """Each seat's latest, while it is fresh."""
    latest: dict[int, ShownReaction] = {}
    for reaction in table.reactions:
        seat = table.seat_of(reaction.member)
        if seat is not None and now < reaction.at + REACTION_SHOWN_MS:
            latest[seat] = {"id": reaction.id, "seat": seat, "reaction": reaction.name}
    return list(latest.values())


def last(table: Table) -> Scene | None:
    """The latest turn, with the notes on it that their writers have shared."""
    if table.last is None:
        return None
    turn = table.last_turn
    written = [table.notes.get((*turn, seat)) for seat in range(len(table.seats))] if turn else []
    return {**scene(*table.last), "notes": [note for note in written if note and note["shared"]]}


def seats(table: Table, online: Collection[int]) -> list[ShownSeat]:
    hosts = table.hosts
    shown: list[ShownSeat] = [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "host": seat.id in hosts,
            "online": seat.bot is not None or seat.id in online,
            "picked": index in table.picks,
            "covered": seat.covered,
            "removed": seat.removed,
            "stand_in": False,
        }
        for index, seat in enumerate(table.seats)
    ]
    if table.stand_ins and table.status == "playing":
        for seat in shown:
            if level := table.stand_in_for(seat["id"]):
                seat["stand_in"], seat["stand_in_level"] = True, level
    return shown


def _clock(table: Table, now: int) -> ShownClock | None:
    deadline = table.deadline
    if deadline is None:
        return None
    return {
        "starts_in_ms": max(table.ready_at - now, 0),
        "left_ms": max(deadline - now, 0),
        "total_ms": deadline - table.ready_at,
    }


def private(table: Table, key: str | None) -> PrivatePart:
    seat = table.seat_held_by(key)
    view = None if table.state is None or seat is None else table.state.view(seat)
    return {**own(table, key), "view": view}


def own(table: Table, key: str | None) -> OwnPart:
    member = table.tokens.get(key or "")
    seat = table.seat_of(member)
    pick = None if seat is None else table.picks.get(seat)
    claim = table.claims.get(key or "")
    turn = table.turn if table.notes else None
    you: You = {
        "seat": seat,
        "host": member in table.hosts,
        "claim": None if claim is None else "denied" if claim.denied else "pending",
        "queued": table.is_queued(member),
        "attempt": pick.attempt if pick else 0,
        "note": table.notes.get((*turn, seat)) if turn and seat is not None else None,
    }
    return {
        "picked": pick.move if pick else None,
        "you": None if member is None and claim is None else you,
    }


def record(table: Table, seat: int | None) -> GameRecord:
    """The record without other seats' hands of the round in play, unshared notes or hints."""
    notes = defaultdict(list)
    for (round, turn, writer), note in sorted(table.notes.items()):
        if writer == seat or note["shared"]:
            notes[round, turn].append(note)
    hands_of = () if seat is None else (seat,)
    return write_record(
        table.started(),
        hands_of=hands_of,
        notes=notes,
        confirmed=table.confirmed,
        covered=table.covered,
        hinted=[(step, asker) for step, asker in table.hinted if asker == seat],
    )
