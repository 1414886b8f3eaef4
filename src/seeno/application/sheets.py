"""A file as a game, and a game as a sheet."""

from typing_extensions import TypedDict

from seeno.application.refusals import describe
from seeno.errors import RecordError
from seeno.records.history import History, history
from seeno.records.page_wording import for_a_page
from seeno.records.reading import read_game
from seeno.records.replay import Summary, replay
from seeno.records.sheets.checking import is_difference
from seeno.records.sheets.export import Format, export_sheet
from seeno.records.sheets.understanding import (
    SheetError,
    SheetQuestion,
    Understanding,
    Understood,
)
from seeno.records.writing import GameRecord
from seeno.rules import GameId, Options
from seeno.text import Language, Sentence


class Finding(Sentence):
    """Unless the sheet ``differs`` from the rules there, it is only a remark."""

    differs: bool


class ImportedGame(Summary):
    """Only a sheet has to be ``understood``."""

    record: GameRecord
    findings: list[Finding]
    understood: Understood | None
    history: History


class ImportRefusal(TypedDict):
    """``plain`` is the ``message`` without the words that only a programmer knows."""

    error: str
    message: str
    plain: str
    understood: Understood | None
    question: SheetQuestion | None


def import_game(data: bytes, told: Understanding, rules: Options, most_rounds: int) -> ImportedGame:
    reading = read_game(data, rules=rules, most_rounds=most_rounds, told=told)
    played = reading.replay
    return {
        **played.summary(),
        "record": played.record(),
        "findings": [{**f.to_json(), "differs": is_difference(f)} for f in reading.findings],
        "understood": reading.understood.to_json() if reading.understood else None,
        "history": history(played, whole=True),
    }


def explain_refusal(error: RecordError, language: Language) -> ImportRefusal:
    """How far the file was understood, and what a person could settle."""
    sheet = error if isinstance(error, SheetError) else SheetError.of(error.message)
    return {
        "error": error.code,
        "message": describe(error, language)["message"],
        "plain": describe(SheetError.of(for_a_page(error.message)), language)["message"],
        "understood": sheet.understood.to_json() if sheet.understood else None,
        "question": sheet.question,
    }


def export_record(record: GameRecord, format: Format, language: Language) -> bytes:
    return export_sheet(replay(record), format, language)


def export_file(
    data: bytes, most_rounds: int, format: Format, language: Language
) -> tuple[GameId, bytes]:
    game = read_game(data, most_rounds=most_rounds).replay
    return game.state.game, export_sheet(game, format, language)
