"""Commands that seat the next games. The plan is the organiser's draft until it is started."""

import hmac
from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Literal

from typing_extensions import TypedDict

from seeno.application import pads
from seeno.application.clubs.change import ClubChange, member_with
from seeno.application.tables import Sender, playing, setup
from seeno.clubs import seating
from seeno.clubs.club import ClubGame, Member, PlannedTable, SeatingPlan, members_of, new_id
from seeno.clubs.standings import standings
from seeno.errors import SeenoError
from seeno.rules import Json, checked_lines, make_rules
from seeno.rules.names import parse_game
from seeno.study.pad.entries import PadSetup
from seeno.tables import codes
from seeno.tables.errors import ConflictError, NotFoundError, TooManyError
from seeno.tables.log import Change

USUAL_SIZE = 5
# Where someone who has not played yet stands: in the middle.
_NO_POINTS_YET = 50


class PadKey(TypedDict):
    code: str
    token: str


def propose(
    change: ClubChange,
    game: str,
    rules: Json | None = None,
    confirmed: Sequence[str] | None = None,
    size: int = USUAL_SIZE,
    by: Literal["mixing", "standing"] = "mixing",
) -> SeatingPlan:
    """Tables for all who wait. It only reads, and takes a while."""
    change.check_organiser()
    change.check_evening()
    club, waiting, rng = change.club, change.waiting(), Random()
    options = setup.opening(game, rules or {}, None, change.limits)["rules"]
    allowed = make_rules(game, options).seats
    if len(waiting) < allowed[0]:
        raise ConflictError("club.too_few", n=len(waiting), least=allowed[0])
    sizes = seating.table_sizes(len(waiting), size, allowed)
    games = change.store.games(change.code, season=club["season"])
    if by == "standing":
        tables = seating.in_order(_by_standing(change, waiting, games, rng), sizes)
    else:
        tables = seating.mixed(
            waiting, sizes, seating.meetings_in(games, club["evening"]["id"]), rng
        )
    plan: SeatingPlan = {
        "game": parse_game(game),
        "rules": options,
        "confirmed": list(checked_lines(confirmed or (), "server.bad_confirmed")),
        "tables": [],
    }
    for members in tables:
        _add_table(change, plan, members)
    return plan


def _by_standing(
    change: ClubChange, waiting: Sequence[int], games: Sequence[ClubGame], rng: Random
) -> list[int]:
    """Tonight's standing, and among equals the season's."""
    names = {member["id"]: member["name"] for member in change.club["members"]}
    tonight = [game for game in games if game["evening"] == change.club["evening"]["id"]]
    order = rng.sample(waiting, len(waiting))
    for some in (games, tonight):
        points = {row["member"]: row["points"] for row in standings(some, names, rated=False)}
        order.sort(key=lambda member: -points.get(member, _NO_POINTS_YET))
    return order


def _add_table(change: ClubChange, plan: SeatingPlan, members: list[int]) -> PlannedTable:
    used = [game["table"] for game in change.games_in_play()]
    used += [table["number"] for table in plan["tables"]]
    table: PlannedTable = {
        "number": next(number for number in count(1) if number not in used),
        "members": members,
        "cards": any(change.member(member)["key"] is None for member in members),
    }
    plan["tables"].append(table)
    return table


def adopt(change: ClubChange, plan: SeatingPlan | None) -> None:
    """Without anyone who has left, or begun a game, since it was proposed."""
    change.check_organiser()
    waiting = change.waiting()
    for table in plan["tables"] if plan else ():
        table["members"] = [member for member in table["members"] if member in waiting]
    change.club["plan"] = plan


def discard(change: ClubChange) -> None:
    """Organiser: throw the plan away."""
    adopt(change, None)


def _plan(change: ClubChange) -> SeatingPlan:
    change.check_organiser()
    if (plan := change.club["plan"]) is None:
        raise ConflictError("club.no_plan")
    return plan


def _table(plan: SeatingPlan, number: int) -> PlannedTable:
    for table in plan["tables"]:
        if table["number"] == number:
            return table
    raise NotFoundError("club.no_such_table", n=number)


def move(change: ClubChange, member: int, table: int | Literal["new"] | None) -> None:
    """Organiser: move someone to a table of the plan, to a new one, or with null to none."""
    plan, who = _plan(change), change.member(member)
    if member not in change.waiting():
        raise ConflictError("club.not_waiting", name=who["name"])
    target = _table(plan, table) if isinstance(table, int) else None
    for other in plan["tables"]:
        other["members"] = [id for id in other["members"] if id != member]
    if target:
        target["members"].append(member)
        target["cards"] |= who["key"] is None
    plan["tables"] = [other for other in plan["tables"] if other["members"]]
    if table == "new":
        _add_table(change, plan, [member])


def set_table(change: ClubChange, table: int, cards: bool) -> None:
    """Organiser: whether a table of the plan plays with real cards, or on phones."""
    _table(_plan(change), table)["cards"] = cards


def start(change: ClubChange) -> None:
    """Organiser: deal at the tables that play on phones, and lay out a pad for the others."""
    plan, club, games = _plan(change), change.club, []
    tables = [table for table in plan["tables"] if table["members"]]
    check_room(change, len(tables))
    for table in tables:
        members = list(map(change.member, table["members"]))
        try:
            make_rules(plan["game"], plan["rules"]).for_players(len(members))
            code = (_lay_out_pad if table["cards"] else _deal)(change, plan, members)
        except SeenoError as error:
            raise ConflictError("club.at_table", n=table["number"], cause=error.message) from None
        game: ClubGame = {
            "id": new_id(club),
            "season": club["season"],
            "evening": club["evening"]["id"],
            "at": change.now,
            "table": table["number"],
            "game": plan["game"],
            "rules": plan["rules"],
            "played_with": "cards" if table["cards"] else "phones",
            "code": code,
            "finished": False,
            "struck": False,
            "seats": [
                {
                    "member": one["id"],
                    "name": one["name"],
                    "score": None,
                    "place": None,
                    "left": False,
                }
                for one in members
            ],
            "changes": [],
        }
        games.append(game)
        for member in members:
            member["is_guarded"] = True
    change.store.put_games(change.code, games)
    club["plan"] = None


def check_room(change: ClubChange, more: int) -> None:
    if change.store.count_games(change.code) + more > change.limits.club_games:
        raise TooManyError("club.too_many_games", most=change.limits.club_games)


def _deal(change: ClubChange, plan: SeatingPlan, members: Sequence[Member]) -> str:
    """A member's token in the club is their seat's too, so no secret has to be handed out."""
    opening = setup.opening(plan["game"], plan["rules"], None, change.limits)
    opening["confirmed"], opening["club"] = plan["confirmed"], change.code
    code = codes.new_code()
    while change.store.has_table(code) or any(new.table.code == code for new in change.tables):
        code = codes.new_code(codes.CODE_LENGTH + 1)
    table = Change.opening(code, opening, change.now)
    for id, member in enumerate(members, 1):
        if member["key"] is None:
            raise SeenoError("club.has_no_phone", name=member["name"])
        table.add({"do": "sit", "id": id, "name": member["name"], "token": member["key"]})
    playing.start(table, Sender(members[0]["key"]))
    change.tables.append(table)
    return code


def add_keys(table: Change, keys: Sequence[str | None]) -> None:
    """Let the members' present tokens, by seat, and no others open a table that was dealt."""
    for seat, key in zip(table.table.seats, keys, strict=True):
        if key and key not in table.table.tokens:
            table.add({"do": "token", "id": seat.id, "token": key, "only": True})


def _lay_out_pad(change: ClubChange, plan: SeatingPlan, members: Sequence[Member]) -> str:
    names = tuple(member["name"] for member in members)
    written = PadSetup(names, plan["rules"], tuple(plan["confirmed"]))
    pad = pads.new_pad(plan["game"], written, change.limits.name_length)
    code = codes.new_code(pads.CODE_LENGTH)
    key = codes.digest(_pad_token(change, code))
    change.pads.append(pads.StoredPad(code, key, 0, pads.encoded(pad)))
    return code


def _pad_token(change: ClubChange, code: str) -> str:
    """Not anyone's own token, since a pad's keeper may pass its link on."""
    return hmac.new(change.club["salt"].encode(), f"pad {code}".encode(), "sha256").hexdigest()[:48]


def pad_key(change: ClubChange, game: int) -> PadKey:
    """For the organiser and for those at that table: the token that writes on its pad."""
    found, member = change.game(game), member_with(change.club, change.key)
    if member is None or member["id"] not in members_of(found):
        change.check_organiser()
    if found["played_with"] != "cards":
        raise NotFoundError("pad.no_such_pad")
    return {"code": found["code"], "token": _pad_token(change, found["code"])}
