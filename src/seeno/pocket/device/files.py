"""Opening and saving records and sheets."""

from dataclasses import replace

from seeno.application import sheets
from seeno.errors import RecordError
from seeno.pocket.device.calls import LIMITS, Call, Reply, as_json
from seeno.records.sheets.export import MEDIA_TYPES, Format
from seeno.records.sheets.understanding import parse_understanding
from seeno.rules.names import parse_options


def import_game(call: Call) -> object:
    explains = call.asked("explain") is not None
    corrections = call.asked("game"), call.asked("counting"), call.asked("direction")
    told = replace(parse_understanding(*corrections, call.every("column")), can_answer=explains)
    try:
        return sheets.import_game(call.data, told, parse_options(call.every("rule")), LIMITS.rounds)
    except RecordError as error:
        if not explains:
            raise
        return Reply(400, as_json(sheets.explain_refusal(error, call.language)).encode())


def export_game(call: Call) -> Reply:
    format: Format = "xlsx" if call.asked("format") == "xlsx" else "csv"
    _, sheet = sheets.export_file(call.data, LIMITS.rounds, format, call.language)
    return Reply(200, sheet, MEDIA_TYPES[format])
