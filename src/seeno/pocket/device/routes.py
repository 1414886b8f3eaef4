"""The routes that need no server, under the server's names."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from seeno.application import guide, pads, practice, referee
from seeno.application.pads import StoredPad
from seeno.application.players.counting import count_pad
from seeno.application.tables.commands import ACTIONS
from seeno.pocket.device.calls import LIMITS, Call, Reply
from seeno.records.history import history
from seeno.records.replay import replay
from seeno.rules import Json
from seeno.study.pad import showing
from seeno.study.pad.entries import PadSetup, edit_from_json
from seeno.study.practice.progress import Progress
from seeno.study.practice.puzzle import Setting
from seeno.study.referee import NamesAndRules
from seeno.tables.errors import ForbiddenError

Route = Callable[[Call], object]

ROUTES: dict[str, Route] = {}
_NOTHING = Reply(204)


def route(name: str) -> Callable[[Route], Route]:
    return partial(ROUTES.setdefault, name)


def _late(module: str, name: str) -> Route:
    """Its module is loaded when it is first asked for, so that starting takes less time."""
    return lambda call: getattr(import_module(f"seeno.pocket.device.{module}"), name)(call)


ROUTES |= {
    "GET api/tables/{code}/hint": _late("coach", "hint"),
    "GET api/tables/{code}/review": _late("coach", "review_table"),
    "POST api/advise/nimmt": _late("coach", "advise_on_rows"),
    "POST api/advise/geier": _late("coach", "advise_on_pot"),
    "POST api/review": _late("coach", "review_file"),
    "POST api/play-on": _late("coach", "play_on_from"),
    "POST api/puzzles/question": _late("puzzles", "ask"),
    "POST api/puzzles/answer": _late("puzzles", "answer"),
    "GET api/strategy": _late("strategy", "lessons"),
    "POST api/players": _late("players", "create"),
    "GET api/player": _late("players", "read"),
    "POST api/player": _late("players", "rename"),
    "DELETE api/player": _late("players", "delete"),
    "GET api/player/progress": _late("players", "read_progress"),
    "POST api/player/games": _late("players", "count_file"),
    "GET api/player/games/{id}": _late("players", "read_game"),
    "DELETE api/player/games/{id}": _late("players", "remove_game"),
    "POST api/pads/{code}/player": _late("players", "count_pad"),
    "GET api/player/backup": _late("players", "back_up"),
    "POST api/player/restore": _late("players", "restore"),
    "POST api/import": _late("files", "import_game"),
    "POST api/export": _late("files", "export_game"),
    "POST api/backup": _late("backup", "back_up"),
    "POST api/restore": _late("backup", "restore"),
}


def _carry_out(name: str, call: Call) -> object:
    return call.tables.carry_out(call.code, call.token, name, call.body())


for _name in (*ACTIONS, "rematch"):
    ROUTES[f"POST api/tables/{{code}}/{_name}"] = partial(_carry_out, _name)


@route("POST api/tables")
def _create_table(call: Call) -> object:
    return call.tables.create(call.body())


@route("GET api/tables/{code}")
def _read_table(call: Call) -> object:
    return call.tables.show(call.code, call.token)


@route("DELETE api/tables/{code}")
def _delete_table(call: Call) -> object:
    call.logs.delete(call.code)
    call.tables.forget()
    return _NOTHING


@route("GET api/tables/{code}/record")
def _read_record(call: Call) -> object:
    return call.visit().record()


@route("GET api/tables/{code}/history")
def _read_history(call: Call) -> object:
    visit = call.visit()
    return history(replay(visit.record()), visit.seat)


@route("GET api/tables/{code}/prospects")
def _read_prospects(call: Call) -> object:
    return guide.prospects(call.visit().view())


def _kept(call: Call) -> StoredPad:
    stored = pads.find(call.pads, call.code)
    if call.key != stored.key:
        raise ForbiddenError("pad.not_keeper")
    return stored


def _shown(stored: StoredPad, call: Call) -> object:
    heading = pads.heading(stored, call.key)
    return {**heading, **showing.show(stored.pad(), heading["keeper"])}


@route("POST api/pads")
def _create_pad(call: Call) -> object:
    body = call.body()
    game = body.pop("game")
    return pads.create(call.pads, pads.new_pad(game, PadSetup.from_json(body), LIMITS.name_length))


@route("GET api/pads/{code}")
def _read_pad(call: Call) -> object:
    stored = pads.find(call.pads, call.code)
    return _NOTHING if call.asked("since") == str(stored.revision) else _shown(stored, call)


@route("POST api/pads/{code}/edits")
def _edit_pad(call: Call) -> object:
    edit = edit_from_json(call.body())
    edited = pads.edit(call.pads, _kept(call).code, edit, LIMITS.name_length)
    count_pad(call.players, edited, call.now)
    return _shown(edited, call)


@route("POST api/pads/{code}/preview")
def _preview_edit(call: Call) -> object:
    return _shown(pads.preview(_kept(call), edit_from_json(call.body()), LIMITS.name_length), call)


@route("POST api/pads/{code}/again")
def _play_again(call: Call) -> object:
    return pads.play_again(call.pads, _kept(call).code)


@route("DELETE api/pads/{code}")
def _delete_pad(call: Call) -> object:
    call.pads.delete(_kept(call).code)
    return _NOTHING


@route("GET api/pads/{code}/record")
def _read_pad_record(call: Call) -> object:
    stored = pads.find(call.pads, call.code)
    return showing.record(stored.pad(), call.key == stored.key)


def _names_and_rules(body: Json) -> NamesAndRules:
    given = body.get("names", ()), body.get("rules", {}), body.get("confirmed", ())
    return referee.names_and_rules(*given, LIMITS.name_length)


@route("POST api/judge/geier")
def _rule_on_pot(call: Call) -> object:
    turn = call.body()
    given, is_last = _names_and_rules(turn), turn.get("last_turn", False)
    return referee.rule_on_pot(turn["pot"], turn["cards"], given, is_last)


@route("POST api/judge/nimmt")
def _rule_on_rows(call: Call) -> object:
    turn = call.body()
    given, take = _names_and_rules(turn), turn.get("take", ())
    return referee.rule_on_rows(turn["rows"], turn["cards"], take, given, turn.get("marker"))


@route("POST api/judge/tie")
def _rule_on_totals(call: Call) -> object:
    end = call.body()
    game, given = end.get("game", "geier"), _names_and_rules(end)
    return referee.rule_on_totals(game, end["totals"], end.get("best_prizes"), given)


def _setting(body: Json, call: Call) -> Setting:
    return Setting.checked(call.language, body.get("rules", {}), body.get("confirmed", ()))


def _progress(body: Json) -> Progress:
    return Progress() if body.get("progress") is None else Progress.from_json(body["progress"])


@route("POST api/practice/lessons")
def _list_lessons(call: Call) -> object:
    body = call.body()
    return practice.list_lessons(body["game"], _setting(body, call), _progress(body))


@route("POST api/practice/restart")
def _restart(call: Call) -> object:
    body = call.body()
    game = body["game"]
    return practice.list_lessons(game, _setting(body, call), _progress(body).without(game))


@route("POST api/practice/question")
def _ask(call: Call) -> object:
    body = call.body()
    wanted = body.get("lesson"), body.get("seed")
    return practice.ask(body["game"], _setting(body, call), _progress(body), *wanted)


@route("POST api/practice/answer")
def _answer(call: Call) -> object:
    body = call.body()
    given = body["lesson"], body["seed"], body["choice"], body.get("marked")
    return practice.answer(body["game"], _setting(body, call), _progress(body), *given)


@route("POST api/paper")
def _papers(call: Call) -> object:
    body = call.body()
    wanted = body.get("lesson"), body.get("number")
    return practice.papers(body["game"], _setting(body, call), *wanted)
