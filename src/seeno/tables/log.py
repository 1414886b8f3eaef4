"""A table's log: what each kind of entry does. Stored entries must read the same for ever."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, Self, assert_never

from seeno.rules import make_rules, new_game
from seeno.rules.events import Events, MarkerMoved, PassedRow, RoundEnded
from seeno.tables.entries import (
    AdmitEntry,
    AnswerEntry,
    LaterEntry,
    LogEntry,
    OpenEntry,
    PickEntry,
    QueueEntry,
    ReactionEntry,
    RenameEntry,
    SeatEntry,
    SeatNoticeEntry,
    SettingsEntry,
    SitEntry,
)
from seeno.tables.table import (
    OWN_EXCUSES,
    STAND_INS,
    Claim,
    Latecomer,
    Notice,
    Pick,
    Reaction,
    Seat,
    Table,
)
from seeno.text import Message

NOTICES_KEPT = 5
CLAIMS_KEPT = 20
TOKENS_PER_SEAT = 50
REACTIONS_KEPT_MS = 10_000
# How long the screen takes to show a step. The clock starts afterwards.
STEP_MS, EVENT_MS, DRAFT_MS = 1500, 900, 400
SLOW_EVENTS_MS: dict[type, int] = {PassedRow: 1300, MarkerMoved: 1300, RoundEnded: 3900}
# Entries that change nothing on anyone's screen.
UNSHOWN = ("hint", "player")
_WARMING_UP = ("expert_cold", "bot_cold")


class Entry(NamedTuple):
    """One line of the log, with the table as it leaves it."""

    at: int
    body: LogEntry
    table: Table


class Change:
    """What one command adds to a log. It is stored whole or not at all."""

    __slots__ = ("at", "entries", "table")

    def __init__(self, table: Table, at: int) -> None:
        self.table = table
        self.at = at
        self.entries: list[Entry] = []

    @classmethod
    def opening(cls, code: str, body: OpenEntry, at: int) -> Self:
        """The change that begins a log."""
        change = cls(first_table(code, body), at)
        change.entries.append(Entry(at, body, change.table))
        return change

    def add(self, body: LaterEntry) -> None:
        self.table = apply(self.table, body, self.at)
        self.entries.append(Entry(self.at, body, self.table))


def first_table(code: str, entry: OpenEntry) -> Table:
    """The table that a log's first entry describes. A rematch begins with people in it."""
    return Table(
        code=code,
        game=entry["game"],
        rules=make_rules(entry["game"], entry["rules"]),
        salt=entry["salt"],
        first_code=entry.get("first_code", code),
        size=1,
        seq=1,
        seats=tuple(Seat(**seat) for seat in entry.get("seats", ())),
        host=entry.get("host"),
        last_id=entry.get("last_id", 0),
        tokens=entry.get("tokens", {}),
        queue=tuple(Latecomer(**latecomer) for latecomer in entry.get("queue", ())),
        clock=entry.get("clock"),
        hints=entry.get("hints"),
        confirmed=tuple(entry.get("confirmed", ())),
        earlier_games=entry.get("earlier_games", 0),
        previous=entry.get("previous"),
        club=entry.get("club"),
        ready_at=entry.get("ready_at", 0),
        players={seat["id"]: seat["player"] for seat in entry.get("players", ())},
    )


def apply(table: Table, entry: LaterEntry, at: int) -> Table:
    # Nobody else may learn of these, or that a pick was changed.
    is_private = entry["do"] in ("note", *UNSHOWN) or (
        entry["do"] == "pick" and entry["seat"] in table.picks
    )
    table = table._replace(size=table.size + 1, seq=table.seq if is_private else table.seq + 1)
    match entry["do"]:
        case "pick":
            return _pick(table, entry, at)
        case "deal":
            return table._replace(state=table.started().deal(entry["deal"]))
        case "start":
            return _start(table, at)
        case "restart_clock":
            return table._replace(ready_at=at + entry["after_ms"])
        case "note":
            place = (entry["round"], entry["turn"], entry["note"]["seat"])
            return table._replace(notes=table.notes.with_note(place, entry["note"]))
        case "hint":
            return table._replace(hinted=(*table.hinted, (entry["step"], entry["seat"])))
        case "player":
            others = {id: one for id, one in table.players.items() if one != entry["player"]}
            return table._replace(players={**others, entry["id"]: entry["player"]})
        case "react":
            return _react(table, entry, at)
        case "settings":
            return _settings(table, entry, at)
        case "rematch":
            return table._replace(next=entry["code"])
        case "sit":
            return _sit(table, entry)
        case "unseat":
            return _unseat(table, entry)
        case "queue":
            return _queue(table, entry)
        case "unqueue":
            return _unqueue(table, entry["id"])
        case "admit":
            return _admit(table, entry)
        case "rename":
            return _rename(table, entry)
        case "host":
            return _notice(table._replace(host=entry["id"]), "new_host", entry["id"])
        case "cover":
            covered = _seat(table, entry["id"])._replace(covered=True)
            return _notice(_with_seat(table, covered), entry["why"], covered.id)
        case "return":
            return _notice(_taken_back(table, entry["id"], at), "back", entry["id"])
        case "stand_in":
            return _stand_in(table, entry)
        case "stand_in_over":
            return _stand_in_over(table, entry)
        case "token":
            if entry.get("only"):
                kept = {key: id for key, id in table.tokens.items() if id != entry["id"]}
                table = table._replace(tokens=kept)
            return _with_token(table, entry["token"], entry["id"])
        case "claim":
            return _claim(table, entry["token"], Claim(table.seq, entry["id"]))
        case "claim_bot":
            claim = Claim(table.seq, entry["id"], name=entry["name"], recovery=entry["recovery"])
            return _claim(table, entry["token"], claim)
        case "answer":
            return _answer(table, entry, at)
        case "withdraw":
            claims = {key: claim for key, claim in table.claims.items() if key != entry["token"]}
            return table._replace(claims=claims)
    assert_never(entry["do"])


def _sit(table: Table, entry: SitEntry) -> Table:
    seat = Seat(entry["id"], entry["name"], entry.get("bot"), entry.get("recovery"))
    table = table._replace(seats=(*table.seats, seat), last_id=seat.id)
    if seat.bot is not None:
        return table
    host = seat.id if table.host is None else table.host
    return _with_token(table._replace(host=host), entry["token"], seat.id)


def _unseat(table: Table, entry: SeatNoticeEntry) -> Table:
    """In the lobby the seat goes. Later a bot covers it, and its keys no longer work."""
    member = entry["id"]
    if _seat(table, member).bot is None:
        table = _notice(table, entry["why"], member)
    table = _without_tokens(_deny_claims(table, [member]), member)
    table = table._replace(
        host=None if table.host == member else table.host,
        players={id: player for id, player in table.players.items() if id != member},
    )
    if table.state is None:
        return table._replace(seats=tuple(seat for seat in table.seats if seat.id != member))
    return _with_seat(
        table, _seat(table, member)._replace(covered=True, removed=True, recovery=None)
    )


def _queue(table: Table, entry: QueueEntry) -> Table:
    latecomer = Latecomer(entry["id"], entry["name"], entry["recovery"])
    table = table._replace(queue=(*table.queue, latecomer), last_id=latecomer.id)
    return _notice(_with_token(table, entry["token"], latecomer.id), "queued", latecomer.id)


def _unqueue(table: Table, member: int) -> Table:
    table = _without_tokens(_notice(table, "unqueued", member), member)
    return table._replace(queue=tuple(one for one in table.queue if one.id != member))


def _admit(table: Table, entry: AdmitEntry) -> Table:
    queue = {latecomer.id: latecomer for latecomer in table.queue}
    id, name, recovery = queue.pop(entry["id"])
    return table._replace(
        seats=(*table.seats, Seat(id, name, recovery=recovery, covered=entry["covered"])),
        queue=tuple(queue.values()),
        host=id if table.host is None else table.host,
    )


def _rename(table: Table, entry: RenameEntry) -> Table:
    """Under another name the seat may be another person, so it counts for no player yet."""
    players = {id: player for id, player in table.players.items() if id != entry["id"]}
    renamed = _with_name(table._replace(players=players), entry["id"], entry["name"])
    if table.state is None:
        return renamed
    return _notice(renamed, "renamed", entry["id"], old=_seat(table, entry["id"]).name)


def _with_name(table: Table, member: int, name: str) -> Table:
    renamed = _with_seat(table, _seat(table, member)._replace(name=name))
    if table.state is None:
        return renamed
    players = tuple(seat.name for seat in renamed.seats)
    last = table.last and (replace(table.last[0], players=players), table.last[1])
    return renamed._replace(state=replace(table.state, players=players), last=last)


def _react(table: Table, entry: ReactionEntry, at: int) -> Table:
    recent = (reaction for reaction in table.reactions if reaction.at > at - REACTIONS_KEPT_MS)
    return table._replace(
        reactions=(*recent, Reaction(table.seq, entry["id"], entry["reaction"], at)),
        reaction_count=table.reaction_count + 1,
    )


def _settings(table: Table, entry: SettingsEntry, at: int) -> Table:
    if "rules" in entry:
        game = entry.get("game", table.game)
        table = table._replace(game=game, rules=make_rules(game, entry["rules"]))
    if entry.get("clock", table.clock) != table.clock:
        table = table._replace(clock=entry["clock"], ready_at=max(table.ready_at, at))
    confirmed = tuple(entry.get("confirmed", table.confirmed))
    return table._replace(hints=entry.get("hints", table.hints), confirmed=confirmed)


def _start(table: Table, at: int) -> Table:
    state = new_game(table.game, [seat.name for seat in table.seats], table.rules.to_json())
    return table._replace(state=state, ready_at=max(table.ready_at, at + STEP_MS))


def _pick(table: Table, entry: PickEntry, at: int) -> Table:
    before = table.state
    if before is None or before.step != entry["step"]:
        raise ValueError("a pick at the wrong step")
    pick = Pick(entry["move"], entry.get("attempt", 0), table.seats[entry["seat"]].covered)
    picks = {**table.picks, entry["seat"]: pick}
    if len(picks) < len(before.actors):
        return table._replace(picks=picks)
    moves = {seat: pick.move for seat, pick in picks.items()}
    state, events = before.play(moves)
    last = (before, events)
    if before.ask == "row" and table.last is not None:
        last = (table.last[0], table.last[1] + events)
    # A bot does not wait for the screen, so its step is shown after the one before.
    by_hand = any(table.seats[seat].plays_by_hand for seat in moves)
    shown_from = at if by_hand else max(at, table.ready_at)
    table = table._replace(
        state=state,
        picks={},
        played=(*table.played, moves),
        covered=table.covered + tuple((before.step, s) for s in picks if picks[s].covered),
        last=last,
        played_at=at,
        ready_at=shown_from + (DRAFT_MS if before.ask == "draft" else _showing_ms(events)),
    )
    for winner in state.outcome.winners if state.outcome else ():
        table = _with_seat(table, table.seats[winner]._replace(wins=table.seats[winner].wins + 1))
    if state.finished:
        # Nothing is left to take over.
        table = _deny_claims(table, [seat.id for seat in table.seats if seat.bot is not None])
    return table


def _showing_ms(events: Events) -> int:
    return STEP_MS + sum(SLOW_EVENTS_MS.get(type(event), EVENT_MS) for event in events)


def _stand_in(table: Table, entry: SeatNoticeEntry) -> Table:
    why = entry["why"]
    if why in OWN_EXCUSES:
        return _stand_in_for_own(table, entry["id"], why)
    level = STAND_INS[why]
    others = (other for other in table.stand_ins.values() if other not in OWN_EXCUSES)
    is_first = level not in map(STAND_INS.get, others)
    # A busy server comes and goes, so that is announced only once.
    is_news = is_first and (why in _WARMING_UP or level not in table.have_stood_in)
    table = table._replace(
        stand_ins={**table.stand_ins, entry["id"]: why}, have_stood_in=table.have_stood_in | {level}
    )
    return _notice(table, why, entry["id"]) if is_news else table


def _stand_in_for_own(table: Table, id: int, why: str) -> Table:
    """A bot may fail at every other move, so each reason is announced once in a game."""
    told = table if (id, why) in table.excused else _notice(table, why, id)
    return told._replace(
        stand_ins={**table.stand_ins, id: why}, excused=table.excused | {(id, why)}
    )


def _stand_in_over(table: Table, entry: SeatEntry) -> Table:
    stand_ins = dict(table.stand_ins)
    is_news = stand_ins.pop(entry["id"]) in _WARMING_UP and not stand_ins
    table = table._replace(stand_ins=stand_ins)
    return _notice(table, "bot_ready", entry["id"]) if is_news else table


def _claim(table: Table, key: str, claim: Claim) -> Table:
    claims = [*table.claims.items(), (key, claim)]
    return table._replace(claims=dict(claims[-CLAIMS_KEPT:]))


def _deny_claims(table: Table, members: Collection[int]) -> Table:
    claims = {
        key: claim._replace(denied=True) if claim.member in members else claim
        for key, claim in table.claims.items()
    }
    return table._replace(claims=claims)


def _answer(table: Table, entry: AnswerEntry, at: int) -> Table:
    claims = dict(table.claims)
    claim = claims.pop(entry["token"])
    if not entry["approve"]:
        return table._replace(claims={**claims, entry["token"]: claim._replace(denied=True)})
    table = _with_token(table._replace(claims=claims), entry["token"], claim.member)
    if claim.name is not None:
        person = Seat(claim.member, claim.name, None, claim.recovery, entry.get("absent", False))
        return _take_over(table, person, at)
    if entry.get("absent"):
        table = _with_seat(table, _seat(table, claim.member)._replace(removed=False))
    else:
        table = _taken_back(table, claim.member, at)
    return _notice(table, "claim_approved", claim.member)


def _take_over(table: Table, person: Seat, at: int) -> Table:
    """The person gets the bot's hand and score, but none of its moves or wins."""
    index = [seat.id for seat in table.seats].index(person.id)
    bot = table.seats[index]
    # Whoever else has asked for this seat would now be asking for this person's hand.
    table = _deny_claims(table, [person.id])
    table = _with_seat(_with_name(table, person.id, person.name), person)
    by_bot = [(step, index) for step, moves in enumerate(table.played) if index in moves]
    table = table._replace(
        picks={seat: pick for seat, pick in table.picks.items() if seat != index},
        covered=(*table.covered, *by_bot),
        stand_ins={id: why for id, why in table.stand_ins.items() if id != person.id},
        ready_at=max(table.ready_at, at),  # They get the clock's whole time.
    )
    return _notice(table, "took_over", person.id, old=bot.name)


def _seat(table: Table, member: int) -> Seat:
    return {seat.id: seat for seat in table.seats}[member]


def _with_seat(table: Table, changed: Seat) -> Table:
    seats = (changed if seat.id == changed.id else seat for seat in table.seats)
    return table._replace(seats=tuple(seats))


def _taken_back(table: Table, member: int, at: int) -> Table:
    if table.deadline is None:
        table = table._replace(ready_at=max(table.ready_at, at))  # The clock was resting.
    return _with_seat(table, _seat(table, member)._replace(covered=False, removed=False))


def _with_token(table: Table, key: str, member: int) -> Table:
    tokens = {**table.tokens, key: member}
    for oldest in [held for held, owner in tokens.items() if owner == member][:-TOKENS_PER_SEAT]:
        del tokens[oldest]
    return table._replace(tokens=tokens)


def _without_tokens(table: Table, member: int) -> Table:
    return table._replace(
        tokens={key: owner for key, owner in table.tokens.items() if owner != member}
    )


def _notice(table: Table, name: str, member: int, **params: str) -> Table:
    names = {seat.id: seat.name for seat in table.seats}
    names |= {latecomer.id: latecomer.name for latecomer in table.queue}
    say = Message(f"notice.{name}", name=names[member], **params).to_json()
    return table._replace(notices=(*table.notices, Notice(id=table.seq, say=say))[-NOTICES_KEPT:])
