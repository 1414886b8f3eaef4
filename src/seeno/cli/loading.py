"""The game that a FILE argument holds."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from seeno.cli.language import language
from seeno.cli.options import parse_rules
from seeno.cli.streams import read_input
from seeno.text.typed import printable

if TYPE_CHECKING:
    from seeno.records.replay import Replay


def load_game(file: str, game: str | None = None, rule: Iterable[str] | None = None) -> "Replay":
    """Read a record or a sheet. What the sheet misjudged is listed on standard error."""
    from seeno.records.reading import read_game

    reading = read_game(read_input(file), game, parse_rules(rule))
    for finding in reading.findings:
        print(printable(finding.render(language())), file=sys.stderr)
    return reading.replay
