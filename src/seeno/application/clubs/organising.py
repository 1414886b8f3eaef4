"""Commands about the club itself: its founding, its keys, its evenings and its seasons."""

import secrets

from typing_extensions import TypedDict

from seeno.application.clubs.change import ClubChange, ClubStore, StoredClub
from seeno.clubs.club import Club, new_id
from seeno.tables import codes
from seeno.tables.errors import ConflictError, ForbiddenError
from seeno.tables.names import clean_name

# Longer than a table's code and shorter than a pad's, so one field can take any of them.
CODE_LENGTH = 7
LONGEST_NAME = 40
_KEYS_KEPT = 20


class OrganiserToken(TypedDict):
    token: str


class OrganiserKeys(OrganiserToken):
    recovery: str


class NewClub(OrganiserKeys):
    code: str


def found(store: ClubStore, name: str, now: int) -> NewClub:
    """Its first evening begins at once."""
    keys, salt = codes.new_keys(), secrets.token_hex(16)
    club: Club = {
        "name": clean_name(name, LONGEST_NAME),
        "salt": salt,
        "organisers": [codes.digest(keys.token)],
        "recovery": codes.recovery_digest(salt, keys.recovery),
        "last_id": 1,
        "season": 1,
        "evening": {"id": 1, "at": now, "on": True},
        "members": [],
        "claims": [],
        "plan": None,
    }
    while store.get(code := codes.new_code(CODE_LENGTH)):
        pass
    store.put(StoredClub(code, 0, club))
    return {"code": code, "token": keys.token, "recovery": keys.recovery}


def rename_club(change: ClubChange, name: str) -> None:
    """Organiser: change the club's name."""
    change.check_organiser()
    change.club["name"] = clean_name(name, LONGEST_NAME)


def recover(change: ClubChange, recovery: str) -> OrganiserToken:
    """Trade the recovery code for another organiser's token."""
    club, token = change.club, codes.new_token()
    if codes.recovery_digest(club["salt"], recovery) != club["recovery"]:
        raise ForbiddenError("club.wrong_recovery")
    club["organisers"] = [*club["organisers"], codes.digest(token)][-_KEYS_KEPT:]
    return {"token": token}


def replace_keys(change: ClubChange) -> OrganiserKeys:
    """Organiser: end every other organiser's token, and the recovery code."""
    change.check_organiser()
    keys = codes.new_keys()
    change.club["organisers"] = [codes.digest(keys.token)]
    change.club["recovery"] = codes.recovery_digest(change.club["salt"], keys.recovery)
    return {"token": keys.token, "recovery": keys.recovery}


def set_evening(change: ClubChange, on: bool, resume: bool = False) -> None:
    """Organiser: end the evening, begin one, or `resume` the last with those who were there.

    A game that is still on counts when it ends.
    """
    change.check_organiser()
    club = change.club
    if on and not (club["evening"]["on"] or resume):
        club["evening"] = {"id": new_id(club), "at": change.now, "on": True}
        for member in club["members"]:
            member["here"] = False
    club["evening"]["on"] = on
    if not on:
        club["plan"], club["claims"] = None, []


def next_season(change: ClubChange, after: int) -> None:
    """Organiser, between evenings: begin the season that follows season `after`."""
    change.check_organiser()
    club = change.club
    if club["evening"]["on"]:
        raise ConflictError("club.evening_is_on")
    if after == club["season"]:
        if not change.store.games(change.code, season=after):
            raise ConflictError("club.season_is_empty")
        club["season"] += 1
        # So that the last season's evening cannot be resumed in this one.
        club["evening"] = {"id": new_id(club), "at": change.now, "on": False}
        for member in club["members"]:
            member["here"] = False
