"""Commands that set a table up: its creation, its rules, and its rematch."""

import secrets
from collections.abc import Collection, Sequence

from seeno.errors import RulesError
from seeno.rules import Json, Rules, make_rules
from seeno.rules.geier import CHECKLIST
from seeno.rules.ruleset import POINTS_PER_ROUND
from seeno.tables import access
from seeno.tables.errors import ConflictError
from seeno.tables.limits import Limits
from seeno.tables.log import Change
from seeno.tables.table import SCREEN, Table
from seeno.text.typed import quote

# The next game's clock waits this long after the last one's end, so that its result can be read.
_RESULT_MS = 30_000


def opening(game: str, options: Json, screen_key: str | None, limits: Limits) -> Json:
    """The first entry of a new table's log."""
    rules = _checked_rules(game, options, limits).to_json()
    entry: Json = {"do": "open", "game": game, "rules": rules, "salt": secrets.token_hex(16)}
    if screen_key is not None:
        entry |= {"host": SCREEN, "tokens": {screen_key: SCREEN}}
    return entry


def rematch_opening(table: Table, online: Collection[int]) -> Json:
    """Whoever left and has not come back stays covered, so that nobody waits for them."""
    seats = [
        seat._replace(covered=seat.covered and seat.id not in online)._asdict()
        for seat in table.seats
        if not seat.removed
    ]
    return {
        "do": "open",
        "game": table.game,
        "rules": table.rules.to_json(),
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
    }


def check_rematch(table: Table, key: str | None) -> None:
    access.member(table, key)
    if table.status != "finished":
        raise ConflictError("server.not_finished")


def point_to_rematch(change: Change, code: str) -> str:
    if change.table.next is None:
        change.add({"do": "rematch", "code": code})
    return change.table.next or code


def configure(
    change: Change,
    key: str | None,
    options: Json | None,
    settings: Json,
    confirmed: Sequence[str] | None,
    limits: Limits,
) -> None:
    table = change.table
    access.host(table, key)
    fields = dict(settings)
    if options is not None:
        access.check_lobby(table)
        rules = _checked_rules(table.game, options, limits)
        if len(table.seats) > rules.seats[-1]:
            raise ConflictError("server.too_many_seated", most=rules.seats[-1], n=len(table.seats))
        fields["rules"] = rules.to_json()
    if confirmed is not None:
        for rule in confirmed:
            if rule not in CHECKLIST:
                known = ", ".join(CHECKLIST)
                raise RulesError("server.bad_confirmed", value=quote(rule), known=known)
        fields["confirmed"] = [rule for rule in CHECKLIST if rule in confirmed]
    if fields:
        change.add({"do": "settings", **fields})


def _checked_rules(game: str, options: Json, limits: Limits) -> Rules:
    rules = make_rules(game, options)
    bounds = {"rounds": limits.rounds, "end_score": limits.rounds * POINTS_PER_ROUND}
    for name, most in bounds.items():
        if (options.get(name) or 0) > most:
            raise RulesError("server.game_too_long", name=name, most=most)
    return rules
