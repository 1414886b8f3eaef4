"""Counting tables, pads and files towards a player. No game counts twice."""

from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from seeno.application.pads import StoredPad
from seeno.application.players.store import PlayerStore
from seeno.errors import SeenoError
from seeno.records.reading import read_game
from seeno.records.writing import GameRecord, write_record
from seeno.study.pad.reckoning import reckon
from seeno.study.progress.results import result_of
from seeno.study.progress.shapes import KeptResult
from seeno.tables import snapshot
from seeno.tables.errors import NotFoundError, TooManyError
from seeno.tables.log import Entry
from seeno.tables.names import likeness
from seeno.tables.table import Table
from seeno.text.typed import quote

# Each edit of a finished pad writes a result for every one of them.
MOST_AT_A_PAD = 20
# A pad may be corrected, so its result goes by its code and not by its cards.
_PAD = "pad-"


class Counted(TypedDict):
    """``added`` is false if the game counted already."""

    id: str
    added: bool


def count_table(store: PlayerStore, entries: Sequence[Entry]) -> None:
    """Within the commit of these entries: the results that they end the game for, or claim."""
    for entry in entries:
        table, body = entry.table, entry.body
        if not table.players or table.status != "finished":
            continue
        if body["do"] == "pick":
            for id in table.players:
                _count_seat(store, table, id)
        elif body["do"] == "player":
            _count_seat(store, table, body["id"])


def _count_seat(store: PlayerStore, table: Table, id: int) -> None:
    player, seat = table.players[id], table.seat_of(id)
    if seat is not None and store.get(player):
        record, bots = snapshot.record(table, seat), [one.bot for one in table.seats]
        result = result_of(table.started(), record, seat, "table", table.played_at, bots)
        _replace(store, player, result, record)


def join_pad(store: PlayerStore, pad: StoredPad, player: str, name: str, at: int) -> None:
    """From now on the line with this name counts for the player, corrections and all."""
    if likeness(name) not in map(likeness, pad.pad().players):
        raise NotFoundError("you.not_on_pad", name=quote(name))
    if len({*store.at_pad(pad.code), player}) > MOST_AT_A_PAD:
        raise TooManyError("you.pad_is_full", most=MOST_AT_A_PAD)
    store.put_at_pad(pad.code, player, name)
    count_pad(store, pad, at)


def count_pad(store: PlayerStore, stored: StoredPad, at: int) -> None:
    """Within the commit of each edit. A game that is no longer finished no longer counts."""
    if not (joined := store.at_pad(stored.code)):
        return
    pad, id = stored.pad(), _PAD + stored.code
    state = reckon(pad).sound
    names = list(map(likeness, state.players))
    record = write_record(state, confirmed=pad.setup.confirmed)
    for player, name in joined.items():
        before = store.result(player, id)
        # A correction may end the game before a late player had joined it.
        seat = _seat_on_pad(names, name, before) if state.finished else None
        if seat is None:
            store.delete_result(player, id)
        else:
            result = result_of(state, record, seat, "pad", before["at"] if before else at)
            store.delete_result(player, result["fingerprint"])  # The same game, from a file.
            _replace(store, player, {**result, "id": id, "changed_at": at}, record)


def _seat_on_pad(names: list[str], name: str, before: KeptResult | None) -> int | None:
    if likeness(name) in names:
        return names.index(likeness(name))
    # A name that is gone was most likely corrected.
    return before["seat"] if before and len(before["seats"]) == len(names) else None


def past_time(given: int | None, now: int) -> int:
    """When a game was played, as far as a device's word for it can be true."""
    return given if given is not None and 0 <= given <= now else now


def read_file(data: bytes, seat: int, at: int, most_rounds: int) -> tuple[KeptResult, GameRecord]:
    """Other seats' private notes are not this player's to keep."""
    game = read_game(data, most_rounds=most_rounds).replay
    if not game.state.finished:
        raise SeenoError("you.not_finished")
    notes = {
        turn: tuple(note for note in written if note["seat"] == seat or note.get("shared"))
        for turn, written in game.notes.items()
    }
    record = replace(game, notes=notes).record()
    return result_of(game.state, record, seat, "file", at), record


def count_file(
    store: PlayerStore, player: str, result: KeptResult, record: GameRecord, most: int
) -> Counted:
    """Opening a file again as another seat corrects the first choice."""
    same = store.result_like(player, result["fingerprint"])
    if same and (same["origin"] != "file" or same["seat"] == result["seat"]):
        return {"id": same["id"], "added": False}
    if same is None:
        check_room(store, player, most)
    store.put_result(player, result, record)
    return {"id": result["id"], "added": True}


def check_room(store: PlayerStore, player: str, most: int) -> None:
    if store.count_results(player) >= most:
        raise TooManyError("you.too_many_games", most=most)


def remove(store: PlayerStore, player: str, id: str) -> None:
    if not (id.isascii() and id.isprintable()):
        return
    store.delete_result(player, id)
    if id.startswith(_PAD):
        store.put_at_pad(id.removeprefix(_PAD), player, None)


def _replace(store: PlayerStore, player: str, result: KeptResult, record: GameRecord) -> None:
    """A game is reviewed once, unless the moves or their rules have changed."""
    before = store.result(player, result["id"])
    if before and before["review"] and before["seat"] == result["seat"]:
        old = store.record(player, result["id"])
        if old and _judged_part(old) == _judged_part(record):
            result = {**result, "review": before["review"]}
    store.put_result(player, result, record)


def _judged_part(record: GameRecord) -> list[object]:
    return [record["rules"], record["rounds"], record.get("covered"), record.get("hinted")]
