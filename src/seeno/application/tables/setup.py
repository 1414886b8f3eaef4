"""Commands that set a table up: its creation, its rules, and its rematch."""

import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from typing_extensions import TypedDict

from seeno.application.tables import Sender, queueing, seating
from seeno.errors import RulesError
from seeno.rules import CHECKLIST, Json, Options, Rules, checked_lines, make_rules
from seeno.rules.ruleset import POINTS_PER_ROUND
from seeno.tables import codes, names
from seeno.tables.entries import ClockAndHints, KeptSeat, OpenEntry, SettingsEntry
from seeno.tables.errors import ConflictError, ForbiddenError
from seeno.tables.limits import Limits
from seeno.tables.log import Change
from seeno.tables.table import SCREEN, Latecomer, Table
from seeno.text import Message

# The next game's clock waits this long after the last one's end, so that its result can be read.
_RESULT_MS = 30_000


class NewTable(TypedDict):
    code: str
    seat: int | None
    token: str
    recovery: str | None


class Rematch(TypedDict):
    code: str


def new_table(
    sender: Sender,
    game: str,
    name: str | None,
    rules: Json | None = None,
    settings: ClockAndHints | None = None,
    confirmed: Sequence[str] | None = None,
    bots: Sequence[str] | None = None,
) -> tuple[OpenEntry, Callable[[Change], NewTable]]:
    """A log's first entry and its first command. Whoever stores them chooses the code."""
    keys = codes.new_keys()
    host = sender._replace(key=codes.digest(keys.token))
    name = None if name is None else names.clean_name(name, sender.limits.name_length)

    def seat_everyone(change: Change) -> NewTable:
        if name is not None:
            seating.seat_person(change, name, keys)
        configure(change, host, settings=settings, confirmed=confirmed)
        for level in bots or ():
            seating.add_bot(change, host, level)
        return {
            "code": change.table.code,
            "seat": change.table.seat_held_by(host.key),
            "token": keys.token,
            "recovery": None if name is None else keys.recovery,
        }

    screen_key = host.key if name is None else None
    return opening(game, rules or {}, screen_key, sender.limits), seat_everyone


def opening(game: str, options: Json, screen_key: str | None, limits: Limits) -> OpenEntry:
    rules = _checked_rules(game, options, limits).to_json()
    entry: OpenEntry = {"do": "open", "game": game, "rules": rules, "salt": secrets.token_hex(16)}
    if screen_key is not None:
        entry["host"], entry["tokens"] = SCREEN, {screen_key: SCREEN}
    return entry


def rematch_opening(table: Table, online: Collection[int]) -> OpenEntry:
    """Whoever left and has not come back stays covered, so that nobody waits for them."""
    seats: list[KeptSeat] = [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "recovery": seat.recovery,
            "covered": seat.covered and seat.id not in online,
            "removed": False,
            "wins": seat.wins,
        }
        for seat in table.seats
        if not seat.removed
    ]
    return {
        "do": "open",
        "game": table.game,
        "rules": _for_any_number(table.rules),
        "salt": table.salt,
        "first_code": table.first_code,
        "seats": seats,
        "host": table.host,
        "last_id": table.last_id,
        "tokens": dict(table.tokens),
        "clock": table.clock,
        "hints": table.hints,
        "confirmed": list(table.confirmed),
        "earlier_games": table.earlier_games + 1,
        "previous": table.code,
        "ready_at": table.ready_at + _RESULT_MS,
        "players": [{"id": id, "player": player} for id, player in table.players.items()],
        "queue": [{"id": id, "name": name, "recovery": code} for id, name, code in table.queue],
    }


def new_rematch(
    table: Table,
    sender: Sender,
    game: str | None = None,
    rules: Json | None = None,
    confirmed: Sequence[str] | None = None,
) -> tuple[OpenEntry, Callable[[Change], str]]:
    """As ``new_table``. Its command answers with the code."""

    def seat_everyone(change: Change) -> str:
        if game not in (None, table.game) or rules is not None or confirmed is not None:
            # By the old table's word: with a TV, who shares its powers may be about to change.
            table.check_host(sender.key)
            _configure(change, sender.limits, game, rules, None, confirmed)
        queueing.drop_surplus_bots(change, change.table.rules.seats[-1])
        queueing.fill_free_seats(change, sender.online)
        return change.table.code

    return rematch_opening(table, sender.online), seat_everyone


def check_rematch(table: Table, key: str | None) -> None:
    if table.is_queued(table.member(key)):
        raise ForbiddenError("server.no_seat")
    table.check_no_club()
    if table.status != "finished":
        raise ConflictError("server.not_finished")


def point_to_rematch(change: Change, code: str, queue: tuple[Latecomer, ...]) -> None:
    """Only if the ``queue`` that went there is still the queue: nobody may be left behind."""
    if change.table.next is None and change.table.queue == queue:
        change.add({"do": "rematch", "code": code})


def configure(
    change: Change,
    sender: Sender,
    rules: Json | None = None,
    settings: ClockAndHints | None = None,
    confirmed: Sequence[str] | None = None,
    game: str | None = None,
) -> None:
    """Host: replace the game or rules (in the lobby), merge settings, or tick the checklist."""
    change.table.check_host(sender.key)
    _configure(change, sender.limits, game, rules, settings, confirmed)


def _configure(
    change: Change,
    limits: Limits,
    game: str | None,
    rules: Json | None,
    settings: ClockAndHints | None,
    confirmed: Sequence[str] | None,
) -> None:
    table = change.table
    entry: SettingsEntry = {"do": "settings"}
    if settings and "clock" in settings:
        entry["clock"] = settings["clock"]
    if settings and "hints" in settings:
        entry["hints"] = settings["hints"]
    if game is not None and game != table.game:
        table.check_lobby()
        checked = _checked_rules(game, rules or {}, limits)
        if len(table.people) > (most := checked.seats[-1]):
            title = Message(f"game.{game}")
            raise ConflictError(
                "server.too_many_people", game=title, most=most, n=len(table.people)
            )
        queueing.drop_surplus_bots(change, most)
        entry["game"], entry["rules"], entry["confirmed"] = game, checked.to_json(), []
    elif rules is not None:
        table.check_lobby()
        checked = _checked_rules(table.game, rules, limits)
        if len(table.seats) > (most := checked.seats[-1]):
            raise ConflictError("server.too_many_seated", most=most, n=len(table.seats))
        entry["rules"] = checked.to_json()
    if confirmed is not None:
        ticked = checked_lines(confirmed, "server.bad_confirmed")
        entry["confirmed"] = sorted(ticked, key=CHECKLIST.index)
    if entry != {"do": "settings"}:
        change.add(entry)


def _checked_rules(game: str, options: Json, limits: Limits) -> Rules:
    rules = make_rules(game, options)
    bounds = {"rounds": limits.rounds, "end_score": limits.rounds * POINTS_PER_ROUND}
    for name, most in bounds.items():
        if (options.get(name) or 0) > most:
            raise RulesError("server.game_too_long", name=name, most=most)
    if not _possible_numbers(rules):
        rules.for_players(rules.seats[0])  # It says why.
    return rules


def _possible_numbers(rules: Rules) -> list[int]:
    """How many could start. Where that number fixes the rounds, given rounds narrow it."""
    numbers = []
    for count in rules.seats:
        with suppress(RulesError):
            rules.for_players(count)
            numbers.append(count)
    return numbers


def _for_any_number(rules: Rules) -> Options:
    """Other people may sit down for a rematch."""
    if _possible_numbers(rules) == list(rules.seats):
        return rules.to_json()
    return {**rules.to_json(), "rounds": None}
