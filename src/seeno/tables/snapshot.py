"""What a table shows to whom. Each part is built from what is allowed, never by deleting."""

from collections import defaultdict
from collections.abc import Collection

from seeno.records.scenes import result, scene
from seeno.records.writing import GameRecord, write_record
from seeno.rules import Json
from seeno.tables import access
from seeno.tables.table import Table


def public(table: Table, online: Collection[int], now: int) -> Json:
    """What everyone sees, spectators included."""
    rules = table.rules
    return {
        "code": table.code,
        "game": table.game,
        "rules": rules.to_json(),
        "confirmed": table.confirmed,
        "unconfirmed": [rule for rule in rules.unconfirmed() if rule not in table.confirmed],
        "settings": {"clock": table.clock, "hints": table.hints_allowed},
        "seat_limit": [rules.seats[0], rules.seats[-1]],
        "claims": [
            {"id": claim.id, "seat": table.seat_of(claim.member)}
            for claim in table.claims.values()
            if not claim.denied
        ],
        "notices": table.notices,
        "previous": table.previous,
        "next": table.next,
        "tally": {
            "games": table.earlier_games + (table.status == "finished"),
            "wins": [seat.wins for seat in table.seats],
        },
        "status": table.status,
        "result": result(table.state, table.confirmed) if table.state else None,
        **play(table, online, now),
    }


def play(table: Table, online: Collection[int], now: int) -> Json:
    """The public parts that an ordinary step changes."""
    return {
        **seating(table, online),
        "board": table.state.board() if table.state else None,
        "last": last(table),
        "clock": _clock(table, now),
    }


def last(table: Table) -> Json | None:
    """The latest turn, with the notes on it that their writers have shared."""
    if table.last is None:
        return None
    turn = table.last_turn
    written = [table.notes.get((*turn, seat)) for seat in range(len(table.seats))] if turn else []
    return {**scene(*table.last), "notes": [note for note in written if note and note["shared"]]}


def seating(table: Table, online: Collection[int]) -> Json:
    """The public parts that a pick or an arrival changes."""
    hosts = table.hosts
    seats = [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "host": seat.id in hosts,
            "online": seat.bot is not None or seat.id in online,
            "picked": index in table.picks,
            "covered": seat.covered,
            "removed": seat.removed,
            "stand_in": seat.id in table.stand_ins and table.status == "playing",
        }
        for index, seat in enumerate(table.seats)
    ]
    return {"seq": table.seq, "seats": seats}


def _clock(table: Table, now: int) -> Json | None:
    deadline = table.deadline
    if deadline is None:
        return None
    return {
        "starts_in_ms": max(table.ready_at - now, 0),
        "left_ms": max(deadline - now, 0),
        "total_ms": deadline - table.ready_at,
    }


def private(table: Table, key: str | None, *, with_view: bool = True) -> Json:
    """What only the holder of this token sees."""
    member = table.tokens.get(key or "")
    seat = table.seat_of(member)
    pick = None if seat is None else table.picks.get(seat)
    claim = table.claims.get(key or "")
    turn = table.turn if table.notes else None
    you = {
        "seat": seat,
        "host": member in table.hosts,
        "claim": None if claim is None else "denied" if claim.denied else "pending",
        "attempt": pick.attempt if pick else 0,
        "note": table.notes.get((*turn, seat)) if turn and seat is not None else None,
    }
    own: Json = {
        "picked": pick.move if pick else None,
        "you": None if member is None and claim is None else you,
    }
    if with_view:
        own["view"] = None if table.state is None or seat is None else table.state.view(seat)
    return own


def record(table: Table, seat: int | None) -> GameRecord:
    """The record without other seats' hands of the round in play, or their unshared notes."""
    notes = defaultdict(list)
    for (round, turn, writer), note in sorted(table.notes.items()):
        if writer == seat or note["shared"]:
            notes[round, turn].append(note)
    hands_of = () if seat is None else (seat,)
    state = access.started(table)
    return write_record(
        state, hands_of=hands_of, notes=notes, confirmed=table.confirmed, covered=table.covered
    )
