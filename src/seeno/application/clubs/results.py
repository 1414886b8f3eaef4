"""How a club's games get their results, and how those are corrected. Each change leaves a trace."""

from collections.abc import Sequence
from typing import Literal

from seeno.application.clubs.change import ClubChange, ClubStore, StoredClub
from seeno.application.pads import StoredPad
from seeno.clubs.club import ClubGame, ClubSeat, PlayedWith, still_at
from seeno.errors import SeenoError
from seeno.rules import State, make_rules
from seeno.rules.geier import GeierRules
from seeno.rules.geier.settling import settle_game
from seeno.study.pad.reckoning import reckon
from seeno.tables.errors import ConflictError, ForbiddenError, TooManyError
from seeno.tables.log import Entry
from seeno.tables.names import likeness
from seeno.text.typed import printable

MOST_CHANGES = 50
LONGEST_REASON = 200


def count_club_table(store: ClubStore, entries: Sequence[Entry]) -> None:
    """Within the commit of these entries, if they end a club's game."""
    for entry in entries:
        table = entry.table
        ends_it = entry.body["do"] == "pick" and table.status == "finished"
        if ends_it and (found := _game_at(store, "phones", table.code)):
            stored, game = found
            if not game["finished"]:
                members = [seat["member"] for seat in game["seats"]]
                game["seats"] = _seats(table.started(), members, finished=True)
                game["finished"] = True
                _save(store, stored, game)


def count_club_pad(store: ClubStore, pad: StoredPad, now: int) -> None:
    """Within the commit of each edit: who is at the table, and the result if there is one.

    A result is the organiser's alone once they have corrected it, or the evening is over.
    """
    if not (found := _game_at(store, "cards", pad.code)):
        return
    stored, game = found
    evening = stored.club["evening"]
    is_tonight = evening["on"] and evening["id"] == game["evening"]
    is_corrected = any(change["what"] == "corrected" for change in game["changes"])
    is_settled = is_corrected or not is_tonight or len(game["changes"]) >= MOST_CHANGES
    if game["finished"] and is_settled:
        return
    reckoning = reckon(pad.pad())
    state = reckoning.sound if reckoning.sound.finished else reckoning.latest
    members = _members_on_pad(stored, game, state.players)
    seats = _seats(state, members, finished=reckoning.sound.finished)
    if seats != game["seats"]:
        if game["finished"]:
            _trace(game, now, "pad_changed")
        game["seats"], game["finished"] = seats, reckoning.sound.finished
        _save(store, stored, game)


def check_not_a_clubs(store: ClubStore, pad: StoredPad) -> None:
    if store.playing_at("cards", pad.code):
        raise ForbiddenError("club.decides")


def _game_at(
    store: ClubStore, played_with: PlayedWith, code: str
) -> tuple[StoredClub, ClubGame] | None:
    found = store.playing_at(played_with, code)
    stored = found and store.get(found[0])  # The lock comes first, and then the game as it is.
    game = found and store.game(*found)
    return (stored, game) if stored and game else None


def _members_on_pad(stored: StoredClub, game: ClubGame, names: Sequence[str]) -> list[int | None]:
    """By name. A line whose name nobody has is a guest's."""
    roster = {likeness(member["name"]): member["id"] for member in stored.club["members"]}
    seated = {likeness(seat["name"]): seat["member"] for seat in game["seats"] if seat["member"]}
    members: list[int | None] = []
    for name in map(likeness, names):
        member = seated.get(name) or roster.get(name)
        members.append(None if member in members else member)
    return members


def _seats(state: State, members: Sequence[int | None], *, finished: bool) -> list[ClubSeat]:
    """Without anyone whom a pad has dropped before their first round."""
    places = state.places if finished else None
    return [
        {
            "member": members[seat],
            "name": state.players[seat],
            "score": state.scores[seat] if places else None,
            "place": places[seat] if places else None,
            "left": seat in state.absent,
        }
        for seat in state.seats
        if state.rounds_of(seat) or seat not in state.absent
    ]


def _save(store: ClubStore, stored: StoredClub, game: ClubGame) -> None:
    # A pad may have taken in a member who had not played before.
    for member in stored.club["members"]:
        member["is_guarded"] |= any(seat["member"] == member["id"] for seat in game["seats"])
    store.put_games(stored.code, [game])
    store.put(stored)


def correct(
    change: ClubChange,
    game: int,
    scores: Sequence[int],
    winner: int | None = None,
    reason: str = "",
    changes: int | None = None,
) -> None:
    """Organiser: give a game its scores, by seat. Its tie rule decides, unless a `winner` is named.

    It is refused if the game no longer has so many `changes`.
    """
    change.check_organiser()
    found = change.game(game)
    if len(scores) != len(found["seats"]):
        raise SeenoError("rules.one_each", n=len(scores), players=len(found["seats"]))
    if winner not in (None, *range(len(scores))):
        raise SeenoError("server.no_such_seat")
    sign = 1 if make_rules(found["game"]).fewest_wins else -1
    winners = _by_tie_rule(found, scores) if winner is None else [winner]
    ranks = [
        (seat not in winners, found["seats"][seat]["left"], sign * score)
        for seat, score in enumerate(scores)
    ]
    seats: list[ClubSeat] = [
        {**seat, "score": score, "place": 1 + sum(other < rank for other in ranks)}
        for seat, score, rank in zip(found["seats"], scores, ranks, strict=True)
    ]
    if seats != found["seats"]:
        if changes not in (None, len(found["changes"])):
            raise ConflictError("club.changed_meanwhile")
        _trace(found, change.now, "corrected", reason)
        found["seats"], found["finished"] = seats, True
        change.store.put_games(change.code, [found])


def _by_tie_rule(game: ClubGame, scores: Sequence[int]) -> list[int]:
    """The winners, in a game where they need not have the best score."""
    rules = make_rules(game["game"], game["rules"])
    if not isinstance(rules, GeierRules):
        return []
    stayed = [seat for seat, one in enumerate(game["seats"]) if not one["left"]]
    totals, unknown = [scores[seat] for seat in stayed], [None] * len(stayed)
    return [
        stayed[at] for at in settle_game(totals, unknown, rules.final_tie, rules.rounds).winners
    ]


def strike(change: ClubChange, game: int, struck: bool, reason: str = "") -> None:
    """Organiser: strike a game out, or let it count again. Its players are free at once."""
    change.check_organiser()
    found = change.game(game)
    if found["struck"] and not (struck or found["finished"]):
        playing = {member for other in change.games_in_play() for member in still_at(other)}
        if playing & {*still_at(found)}:
            raise ConflictError("club.seated_again")
    if struck != found["struck"]:
        _trace(found, change.now, "struck" if struck else "restored", reason)
        found["struck"] = struck
        change.store.put_games(change.code, [found])


def _trace(
    game: ClubGame,
    now: int,
    what: Literal["corrected", "pad_changed", "struck", "restored"],
    reason: str = "",
) -> None:
    # A pad stops earlier, so that it cannot use up the organiser's changes.
    if len(game["changes"]) >= 2 * MOST_CHANGES:
        raise TooManyError("club.too_many_changes")
    reason = printable(reason.strip())
    if len(reason) > LONGEST_REASON:
        raise SeenoError("club.reason_too_long", most=LONGEST_REASON)
    game["changes"].append({"at": now, "what": what, "reason": reason, "before": game["seats"]})
