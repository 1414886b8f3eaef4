"""A game from any file that can hold one: a record, a sheet or a play from BG Stats."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from seeno.errors import RecordError
from seeno.records.files import Source, decode, is_workbook, parse_json, read_bytes
from seeno.records.other_files import is_bg_stats, refuse_other_format, refuse_other_json
from seeno.records.replay import Replay, replay
from seeno.records.sheets.understanding import Understanding
from seeno.rules.names import parse_game
from seeno.rules.ruleset import MOST_ROUNDS
from seeno.text import Message

# A sheet's title may stand in brackets, and a pasted record may have a line or two above it.
_LIKE_JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])|.{0,200}"format"\s*:', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Reading:
    """``findings`` are where a sheet misjudged, and what in it was left aside or assumed.

    Only a sheet has to be ``understood``.
    """

    replay: Replay
    findings: tuple[Message, ...] = ()
    understood: Understanding | None = field(default=None, compare=False)


def read_game(
    source: Source,
    game: str | None = None,
    rules: Mapping[str, Any] | None = None,
    *,
    most_rounds: int = MOST_ROUNDS,
    told: Understanding | None = None,
) -> Reading:
    """``game`` must agree with the file. ``rules`` override the options that the file names.

    What a person has ``told`` about a sheet is not guessed.
    """
    data = read_bytes(source)
    told = told or Understanding()
    wanted = told.game if game is None else parse_game(game)
    if is_bg_stats(data):
        from seeno.records.bgstats.games import import_play

        return Reading(*import_play(data, wanted, told.counting, rules or {}, most_rounds))
    refuse_other_format(data)
    text = "" if is_workbook(data) else decode(data)
    if _LIKE_JSON.match(text):
        refuse_other_json(text)
        record = parse_json(text)
        if rules and isinstance(record, dict) and isinstance(record.get("rules") or {}, dict):
            record["rules"] = {**(record.get("rules") or {}), **rules}
        played = replay(record, most_rounds=most_rounds)
        if wanted not in (None, found := played.state.game):
            raise RecordError(
                "record.other_game",
                found=Message(f"game.{found}"),
                wanted=Message(f"game.{wanted}"),
            )
        return Reading(played)
    # Only sheets need these modules, and `seeno replay` must start quickly.
    from seeno.records.sheets.importing import import_sheet

    return Reading(*import_sheet(data, replace(told, game=wanted), rules or {}, most_rounds))
