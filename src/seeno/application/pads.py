"""Keeping score pads. The code lets anyone follow a pad; its token lets the keeper write."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from typing_extensions import TypedDict

from seeno.errors import SeenoError
from seeno.rules.geier import GeierState
from seeno.study.pad.entries import (
    MOST_ENTRIES,
    Entry,
    JoinEntry,
    Pad,
    PadSetup,
    SetupChange,
    Splice,
    StaleEditError,
)
from seeno.study.pad.reckoning import reckon
from seeno.study.pad.showing import PadContent
from seeno.tables import codes
from seeno.tables.errors import ConflictError, NotFoundError
from seeno.tables.names import clean_name, likeness

# Longer than a table's: a pad lasts, and its code is passed on as a link rather than typed.
CODE_LENGTH = 10
MOST_CHARACTERS = 65_536


@dataclass(frozen=True, slots=True)
class StoredPad:
    """``key`` is the digest of the keeper's token."""

    code: str
    key: str
    revision: int
    body: str

    def pad(self) -> Pad:
        return decoded(self.body)


class PadStore(Protocol):
    """Nobody else changes a pad between an action's ``get`` and its end."""

    def get(self, code: str) -> StoredPad | None: ...

    def add(self, stored: StoredPad) -> None: ...

    def replace(self, stored: StoredPad) -> None: ...


class PadCode(TypedDict):
    code: str


class CreatedPad(PadCode):
    token: str


class PadHeading(PadCode):
    revision: int
    keeper: bool


class ShownPad(PadHeading, PadContent):
    """``heading`` and ``showing.show`` together."""


def new_pad(game: str, setup: PadSetup, longest_name: int) -> Pad:
    return Pad(game, _with_clean_names(setup, longest_name).spelled_out(game))


def create(store: PadStore, pad: Pad) -> CreatedPad:
    token = codes.new_token()
    return {"code": _add(store, pad, codes.digest(token)), "token": token}


def find(store: PadStore, typed_code: str) -> StoredPad:
    stored = store.get(codes.read_code(typed_code))
    if stored is None:
        raise NotFoundError("pad.no_such_pad")
    return stored


def heading(stored: StoredPad, key: str | None) -> PadHeading:
    return {"code": stored.code, "revision": stored.revision, "keeper": key == stored.key}


def preview(stored: StoredPad, change: Splice | SetupChange, longest_name: int) -> StoredPad:
    """The pad as this edit would leave it, at the revision that it has."""
    if isinstance(change, SetupChange):
        change = replace(change, new=_with_clean_names(change.new, longest_name))
    else:
        # An undo names the entry as its writer typed it.
        was, now = (_with_clean_joins(each, longest_name) for each in (change.was, change.now))
        change = replace(change, was=was, now=now)
    before = stored.pad()
    try:
        after = before.edited(change)
    except StaleEditError as stale:
        raise ConflictError(stale.message.key) from None
    if after.players != before.players:
        _check_unlike(after.players)
    if isinstance(change, SetupChange) and after.setup.best_prizes != before.setup.best_prizes:
        end = reckon(after).sound
        if isinstance(end, GeierState):
            end.check_named_prizes()
    return stored if after is before else replace(stored, body=encoded(after))


def edit(store: PadStore, code: str, change: Splice | SetupChange, longest_name: int) -> StoredPad:
    stored = find(store, code)
    edited = preview(stored, change, longest_name)
    return stored if edited is stored else _save(store, edited)


def next_game(store: PadStore, code: str) -> PadCode | None:
    """The pad that these players went on to, if it is still there."""
    following = find(store, code).pad().next
    return {"code": following} if following and store.get(following) else None


def play_again(store: PadStore, code: str) -> PadCode:
    """The next pad for those still playing, made if there is none. It has the same token."""
    if made := next_game(store, code):
        return made
    stored = find(store, code)
    pad = stored.pad()
    following = _add(store, pad.again(reckon(pad).latest.playing), stored.key)
    _save(store, replace(stored, body=encoded(replace(pad, next=following))))
    return {"code": following}


def encoded(pad: Pad) -> str:
    return json.dumps(pad.to_json(defaults=False), ensure_ascii=False, separators=(",", ":"))


def decoded(body: str) -> Pad:
    return Pad.from_json(json.loads(body))


def _add(store: PadStore, pad: Pad, key: str) -> str:
    code = codes.new_code(CODE_LENGTH)
    store.add(StoredPad(code, key, 0, encoded(pad)))
    return code


def _save(store: PadStore, changed: StoredPad) -> StoredPad:
    if len(changed.body) > MOST_CHARACTERS:
        raise SeenoError("pad.pad_full", most=MOST_ENTRIES)
    saved = replace(changed, revision=changed.revision + 1)
    store.replace(saved)
    return saved


def _with_clean_names(setup: PadSetup, longest: int) -> PadSetup:
    names = [clean_name(name, longest) for name in setup.players]
    _check_unlike(names)
    return replace(setup, players=tuple(names))


def _with_clean_joins(entries: Sequence[Entry], longest: int) -> tuple[Entry, ...]:
    return tuple(
        replace(entry, name=clean_name(entry.name, longest))
        if isinstance(entry, JoinEntry)
        else entry
        for entry in entries
    )


def _check_unlike(names: Sequence[str]) -> None:
    alike = [likeness(name) for name in names]
    for seat, name in enumerate(names):
        if alike[seat] in alike[:seat]:
            raise SeenoError("pad.same_name", name=name)
