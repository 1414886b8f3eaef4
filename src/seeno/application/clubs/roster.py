"""Commands about who belongs, who is here, and whose phone has which name."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from seeno.application.clubs.change import ClubChange, member_with
from seeno.clubs.club import Club, Member, new_id, still_at
from seeno.errors import SeenoError
from seeno.tables import codes
from seeno.tables.errors import ConflictError, NotFoundError, TooManyError
from seeno.tables.names import clean_name, likeness
from seeno.text.typed import quote

MOST_HERE = 60
_CLAIMS_KEPT = 100


class MemberToken(TypedDict):
    token: str


def join(change: ClubChange, name: str) -> MemberToken:
    """Say that you are here. For a guarded name, the token opens nothing until it is approved."""
    change.check_evening()
    club, name = change.club, clean_name(name, change.limits.name_length)
    once = change.idempotency_key
    token = codes.repeatable_keys(club["salt"], once, name).token if once else codes.new_token()
    key = codes.digest(token)
    if member_with(club, key) or any(claim["key"] == key for claim in club["claims"]):
        return {"token": token}
    member = named(club, name) or enrol(change, name)
    if member["is_guarded"] or member["key"]:
        club["claims"].append(
            {"id": new_id(club), "member": member["id"], "key": key, "denied": False}
        )
        del club["claims"][:-_CLAIMS_KEPT]
    else:
        member["key"], member["removed"] = key, False
        _arrive(club, member)
    return {"token": token}


def named(club: Club, name: str) -> Member | None:
    alike = likeness(name)
    return next((one for one in club["members"] if likeness(one["name"]) == alike), None)


def enrol(change: ClubChange, name: str) -> Member:
    club = change.club
    if len(club["members"]) >= change.limits.club_members:
        raise TooManyError("club.roster_full", most=change.limits.club_members)
    member: Member = {
        "id": new_id(club),
        "name": name,
        "key": None,
        "is_guarded": False,
        "here": False,
        "removed": False,
    }
    club["members"].append(member)
    return member


def _arrive(club: Club, member: Member) -> None:
    if not member["here"] and sum(one["here"] for one in club["members"]) >= MOST_HERE:
        raise TooManyError("club.evening_full", most=MOST_HERE)
    member["here"] = True
    # Someone who is here without a phone could not defend their name.
    member["is_guarded"] |= member["key"] is None


def _leave(club: Club, member: Member) -> None:
    member["here"] = False
    for table in club["plan"]["tables"] if club["plan"] else ():
        table["members"] = [id for id in table["members"] if id != member["id"]]


def attend(change: ClubChange, member: int, here: bool) -> None:
    """Oneself, or anyone if one is the organiser: arrive or leave. A game in play goes on."""
    who = change.member(member)
    if change.key is None or who["key"] != change.key:
        change.check_organiser()
    if here:
        change.check_evening()
        _arrive(change.club, who)
    else:
        _leave(change.club, who)


def release(change: ClubChange) -> None:
    """Give up the token's name, or its request for one."""
    club = change.club
    club["claims"] = [claim for claim in club["claims"] if claim["key"] != change.key]
    if member := member_with(club, change.key):
        _check_not_playing(change, member)
        member["key"] = None
        _leave(club, member)


def _check_not_playing(change: ClubChange, member: Member) -> None:
    if any(member["id"] in still_at(game) for game in change.games_in_play()):
        raise ConflictError("club.is_playing", name=member["name"])


def answer_claim(change: ClubChange, id: int, approve: bool) -> None:
    """Organiser: give a name to the phone that asks for it. Its earlier phone loses it."""
    change.check_organiser()
    club = change.club
    claim = next((one for one in club["claims"] if one["id"] == id and not one["denied"]), None)
    if claim is None:
        raise NotFoundError("server.no_such_claim")
    claim["denied"] = not approve
    if approve:
        member = next(one for one in club["members"] if one["id"] == claim["member"])
        member["key"], member["removed"] = claim["key"], False
        _arrive(club, member)
        club["claims"].remove(claim)


def add_members(change: ClubChange, names: Sequence[str], here: bool = False) -> None:
    """Organiser: put names on the roster. With `here`, they have come without a phone."""
    change.check_organiser()
    if here:
        change.check_evening()
    listed: set[str] = set()
    for typed in names:
        try:
            name = clean_name(typed, change.limits.name_length)
        except SeenoError as error:
            raise SeenoError("club.bad_name", name=quote(typed), cause=error.message) from None
        if likeness(name) in listed:
            raise SeenoError("club.listed_twice", name=name)
        listed.add(likeness(name))
        member = named(change.club, name) or enrol(change, name)
        member["removed"] = False
        if here:
            _arrive(change.club, member)


def rename_member(change: ClubChange, member: int, name: str) -> None:
    """Organiser: correct a name, in the standings of every season too."""
    change.check_organiser()
    who, name = change.member(member), clean_name(name, change.limits.name_length)
    if named(change.club, name) not in (None, who):
        raise SeenoError("club.name_taken", name=name)
    who["name"] = name


def remove_member(change: ClubChange, member: int) -> None:
    """Organiser: take a name off the roster. Its results stay, and come back with it."""
    change.check_organiser()
    club, who = change.club, change.member(member)
    _check_not_playing(change, who)
    _leave(club, who)
    club["claims"] = [claim for claim in club["claims"] if claim["member"] != member]
    who["key"], who["removed"] = None, True
    if not who["is_guarded"]:  # So it has played no game, and takes up no room.
        club["members"].remove(who)
