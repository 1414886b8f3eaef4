"""`games.csv`: every seat of every game, for a spreadsheet."""

import csv
import io
from collections.abc import Mapping

from seeno.contest.result import ContestResult
from seeno.contest.site.addresses import shown_number
from seeno.records.sheets.quoting import guarded
from seeno.text.typed import printable

_COLUMNS = "game deal seat entry place score counted_place counted_score fault page"


def games_csv(result: ContestResult, pages: Mapping[tuple[int, int], str]) -> bytes:
    """`pages` are by game and seat. The byte order mark makes Excel read Japanese names."""
    names = [guarded(printable(standing.name)) for standing in result.standings]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS.split())
    writer.writerows(
        (
            shown_number(game.number),
            shown_number(game.deal),
            seat + 1,
            "" if entry is None else names[entry],
            game.places[seat],
            game.scores[seat],
            result.players if fault else game.places[seat],
            result.forfeit if fault else game.scores[seat],
            fault and fault.rpartition(".")[2],
            pages.get((game.number, seat)),
        )
        for game in result.games
        for seat, (entry, fault) in enumerate(zip(game.entries, game.faults, strict=True))
    )
    return text.getvalue().encode("utf-8-sig")
