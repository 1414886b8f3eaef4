"""Players, their games and their progress, as the server's routes have them."""

from seeno.application import pads
from seeno.application.players import backup, counting, identity, progress
from seeno.pocket.device.calls import LIMITS, Call, Reply
from seeno.rules.names import parse_game

_NOTHING = Reply(204)


def _own_id(call: Call) -> str:
    return identity.known(call.players, call.key).id


def create(call: Call) -> object:
    body = call.body()
    return identity.create(call.players, body["name"], LIMITS.name_length, body.get("key"))


def read(call: Call) -> object:
    return identity.named(identity.known(call.players, call.key))


def rename(call: Call) -> object:
    return identity.change(call.players, call.key, LIMITS.name_length, call.body().get("name"))


def delete(call: Call) -> object:
    call.players.delete(_own_id(call))
    return _NOTHING


def read_progress(call: Call) -> object:
    player, game = identity.known(call.players, call.key), call.asked("game")
    results, listed = call.players.results(player.id), int(call.asked("listed") or progress.LISTED)
    return progress.player_progress(
        player.name, results, parse_game(game) if game else None, listed
    )


def count_file(call: Call) -> object:
    at = counting.past_time(int(call.asked("at") or call.now), call.now)
    game = counting.read_file(call.data, int(call.every("seat")[0]), at, LIMITS.rounds)
    return counting.count_file(call.players, _own_id(call), *game, LIMITS.games_per_player)


def read_game(call: Call) -> object:
    return progress.own_game(call.players, _own_id(call), call.code)


def remove_game(call: Call) -> object:
    counting.remove(call.players, _own_id(call), call.code)
    return _NOTHING


def count_pad(call: Call) -> object:
    body, pad = call.body(), pads.find(call.pads, call.code)
    at = counting.past_time(body.get("at"), call.now)
    counting.join_pad(call.players, pad, _own_id(call), body["name"], at)
    return _NOTHING


def back_up(call: Call) -> object:
    return backup.back_up(call.players, [call.token or ""])


def restore(call: Call) -> object:
    body = call.body()
    part = backup.checked_part(body.get("games", ()), body.get("puzzles", ()), call.now, LIMITS)
    return backup.restore(call.players, call.key, part, LIMITS)
