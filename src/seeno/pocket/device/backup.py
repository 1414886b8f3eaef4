"""One file with all that a device holds. Restoring it adds, and never takes anything away."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.application import pads
from seeno.application.pads import StoredPad
from seeno.application.players import backup as player_backup
from seeno.application.players.backup import FORMAT, VERSION
from seeno.application.tables.local import table_after
from seeno.errors import RecordError
from seeno.pocket.device.calls import Call
from seeno.records.files import decode, parse_json
from seeno.rules import Json
from seeno.study.pad import showing
from seeno.study.pad.entries import Pad
from seeno.tables import codes
from seeno.tables.entries import LogEntry

_DAMAGE = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, AssertionError)

Log: TypeAlias = list[tuple[int, LogEntry]]
# How what is in the file stands to what the device has under the same code.
Standing: TypeAlias = Literal["newer", "known", "apart"]


class Restored(TypedDict):
    """``copies`` has the new code of each game that went on differently here, by its old one."""

    added: int
    known: int
    damaged: int
    copies: dict[str, str]
    browser: Json


def back_up(call: Call) -> Json:
    """The body is what the pages keep for themselves, such as settings and the games' keys."""
    stored = filter(None, map(call.pads.get, call.pads.codes()))
    keys = [player["key"] for player in call.body().get("players", ())]
    known = [key for key in keys if call.players.get(codes.digest(key))]
    return {
        **player_backup.back_up(call.players, known),
        "tables": {code: call.logs.read(code, 0) for code in call.logs.codes()},
        "pads": {
            pad.code: {"key": pad.key, "revision": pad.revision, "pad": json.loads(pad.body)}
            for pad in stored
        },
        "browser": call.body(),
    }


def restore(call: Call) -> Restored:
    """Its players are restored apart, as on a server."""
    backup = _read(call.data)
    done: Restored = {
        "added": 0,
        "known": 0,
        "damaged": 0,
        "copies": {},
        "browser": backup["browser"],
    }
    for part, merge in (("tables", _merge_table), ("pads", _merge_pad)):
        for code, content in backup[part].items():
            try:
                if not code or codes.read_code(code) != code:
                    raise ValueError(code)
                place, standing = merge(call, code, content)
            # Nothing is written until it has been played through, and that may fail in any way.
            except _DAMAGE:
                done["damaged"] += 1
                continue
            done["known" if standing == "known" else "added"] += 1
            if place != code:
                done["copies"][code] = place
    return done


def _read(data: bytes) -> Json:
    try:
        backup = parse_json(decode(data))
    except RecordError as error:
        raise RecordError(
            "pocket.backup_cut_short" if error.code == "cut_short" else "pocket.not_a_backup"
        ) from None
    match backup:
        case {"format": str(name), "version": int(version)} if name == FORMAT and version > VERSION:
            raise RecordError("pocket.backup_too_new")
        case {"format": str(name), "tables": dict(), "pads": dict(), "browser": dict()} if (
            name == FORMAT
        ):
            return dict(backup)
    raise RecordError("pocket.not_a_backup")


def _merge_table(call: Call, code: str, content: Any) -> tuple[str, Standing]:
    log: Log = [(int(at), body) for at, body in content]

    def standing(place: str) -> Standing:
        here = call.logs.read(place, 0)
        if here[: len(log)] == log:
            return "known"
        return "newer" if log[: len(here)] == here else "apart"

    if not log:
        raise ValueError(code)
    place, found = _place(code, standing)
    if found == "newer":
        table_after(None, place, log)
        call.logs.replace(place, log)
    return place, found


def _merge_pad(call: Call, code: str, content: Any) -> tuple[str, Standing]:
    pad = Pad.from_json(content["pad"])
    given = StoredPad(code, str(content["key"]), int(content["revision"]), pads.encoded(pad))

    def standing(place: str) -> Standing:
        here = call.pads.get(place)
        if here is None:
            return "newer"
        if _follows(here, given):
            return "known"
        return "newer" if _follows(given, here) else "apart"

    place, found = _place(code, standing)
    if found == "newer":
        showing.show(pad, keeper=True)
        call.pads.add(replace(given, code=place))
    return place, found


def _follows(later: StoredPad, earlier: StoredPad) -> bool:
    """A pad remembers its latest edits, and so whether it has been through the other's last."""
    has_last_edit = set(earlier.pad().edits[-1:]) <= set(later.pad().edits)
    return later.key == earlier.key and later.revision >= earlier.revision and has_last_edit


def _place(code: str, standing: Callable[[str], Standing]) -> tuple[str, Standing]:
    """Its own code, or a copy's. A second restore finds the same copy."""
    place = code
    while (found := standing(place)) == "apart":
        noise = hashlib.sha512(place.encode()).digest()[: len(code)]
        place = "".join(codes.ALPHABET[byte % len(codes.ALPHABET)] for byte in noise)
    return place, found
