"""A club's commands on the server: what may be sent, and the transaction that each runs in."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field
from sqlalchemy import Connection

from seeno.application.clubs import organising, planning, results, roster
from seeno.application.clubs.change import ClubChange, StoredClub, check_known, find
from seeno.server.clubs import SqlClubs
from seeno.server.live_table import now_ms
from seeno.server.pads import SqlPads
from seeno.server.store import Addition
from seeno.tables.errors import NotFoundError, UnknownCallerError
from seeno.web.bodies import Body, ClaimAnswerBody, EmptyBody, RecoverBody, Whole
from seeno.web.caller import Caller

T = TypeVar("T")

Score = Annotated[int, Field(ge=-99_999, le=99_999)]


class ClubNameBody(Body):
    name: str = Field(examples=["Aki"])


class ClubMemberBody(Body):
    member: Whole


class AttendBody(ClubMemberBody):
    here: bool


class MemberNameBody(ClubMemberBody):
    name: str


class NewMembersBody(Body):
    names: list[str] = Field(max_length=1000)
    here: bool = False


class EveningBody(Body):
    on: bool
    resume: bool = False


class SeasonBody(Body):
    after: Whole


class PlanBody(Body):
    game: str = Field(examples=["nimmt", "geier"])
    rules: dict[str, Any] | None = None
    confirmed: list[str] | None = None
    size: Annotated[int, Field(ge=2, le=10)] = planning.USUAL_SIZE
    by: Literal["mixing", "standing"] = "mixing"


class PlanMoveBody(ClubMemberBody):
    table: Whole | Literal["new"] | None


class PlanTableBody(Body):
    table: Whole
    cards: bool


class ClubGameBody(Body):
    game: Whole


class CorrectionBody(ClubGameBody):
    scores: list[Score] = Field(max_length=100)
    winner: Whole | None = None
    changes: Whole | None = None
    reason: str = ""


class StrikeBody(ClubGameBody):
    struck: bool
    reason: str = ""


class ClubCommand(NamedTuple):
    """The fields of ``shape`` are the arguments of ``action``."""

    shape: type[Body]
    action: Callable[..., Any]


CLUB_COMMANDS = {
    "name": ClubCommand(ClubNameBody, organising.rename_club),
    "recover": ClubCommand(RecoverBody, organising.recover),
    "keys": ClubCommand(EmptyBody, organising.replace_keys),
    "evening": ClubCommand(EveningBody, organising.set_evening),
    "season": ClubCommand(SeasonBody, organising.next_season),
    "join": ClubCommand(ClubNameBody, roster.join),
    "attend": ClubCommand(AttendBody, roster.attend),
    "release": ClubCommand(EmptyBody, roster.release),
    "claims/answer": ClubCommand(ClaimAnswerBody, roster.answer_claim),
    "members": ClubCommand(NewMembersBody, roster.add_members),
    "members/name": ClubCommand(MemberNameBody, roster.rename_member),
    "members/remove": ClubCommand(ClubMemberBody, roster.remove_member),
    "plan/move": ClubCommand(PlanMoveBody, planning.move),
    "plan/table": ClubCommand(PlanTableBody, planning.set_table),
    "plan/discard": ClubCommand(EmptyBody, planning.discard),
    "plan/start": ClubCommand(EmptyBody, planning.start),
    "pad": ClubCommand(ClubGameBody, planning.pad_key),
    "correct": ClubCommand(CorrectionBody, results.correct),
    "strike": ClubCommand(StrikeBody, results.strike),
}


def _begin(store: SqlClubs, caller: Caller, code: str) -> tuple[ClubChange, int]:
    stored = find(store, code)
    check_known(stored.club, caller.key)
    facts = caller.key, now_ms(), caller.services.limits, caller.header(b"idempotency-key")
    return ClubChange(store, stored.code, stored.club, *facts), stored.revision


async def read_club(caller: Caller, code: str, reading: Callable[[ClubChange, int], T]) -> T:
    """``reading`` also gets the revision. Whoever has a token of the club is never throttled."""
    try:
        found = await caller.services.database.read(
            lambda link: reading(*_begin(SqlClubs(link, locks=False), caller, code))
        )
    except (NotFoundError, UnknownCallerError):
        with caller.guessing():
            raise
    if caller.key is None:
        with caller.guessing():
            return found
    return found


async def change_club(caller: Caller, code: str, command: Callable[[ClubChange], T]) -> T:
    """The club, its games, and the tables and pads that they begin with are one commit."""
    services = caller.services
    await read_club(caller, code, lambda change, revision: None)

    def write(connection: Connection) -> T:
        store = SqlClubs(connection)
        change, revision = _begin(store, caller, code)
        answer = command(change)
        for pad in change.pads:
            SqlPads(connection, services.settings.keep_days).add(pad)
        if change.tables:
            logs = [
                Addition(new.table.code, new.entries, new.table.status) for new in change.tables
            ]
            services.open_tables.store.insert(logs, connection)
        store.put(StoredClub(change.code, revision, change.club))
        return answer

    return await services.database.write(write)
