"""The options that a sheet is read under, and the variants to try where they do not fit."""

import re
from collections.abc import Iterator
from itertools import combinations

from seeno.errors import SeenoError
from seeno.records.sheets.cells import Cell
from seeno.records.sheets.layout import Layout
from seeno.rules import GAMES, Options, Rules, checked_lines
from seeno.rules.names import parse_options
from seeno.text.typed import fold

_ALL_OPTIONS = {name: option for rules in GAMES.values() for name, option in rules.OPTIONS.items()}
_MOST_VARIANTS_AT_ONCE = 2


def written_options(layout: Layout) -> Options:
    """A filled column that is named after an option switches it on."""
    options: Options = {name: True for name in _ALL_OPTIONS if layout.filled(name)}
    for cell in layout.filled("rules"):
        try:
            given = parse_options(_words(cell))
            options.update(GAMES[layout.game].checked(given) if layout.game else given)
        except SeenoError as error:
            raise cell.error(error.message) from None
    return options


def confirmed_lines(layout: Layout) -> list[str]:
    confirmed: list[str] = []
    for cell in layout.filled("confirmed"):
        try:
            confirmed += checked_lines(_words(cell), "record.bad_confirmed")
        except SeenoError as error:
            raise cell.error(error.message) from None
    return confirmed


def with_needs(options: Options) -> Options:
    """A variant brings along the options that it needs, unless they are given."""
    needs: Options = {}
    for name, value in options.items():
        if value is True and name in _ALL_OPTIONS:
            needs |= with_needs({n: v for n, v in _ALL_OPTIONS[name].needs.items() if v})
    return needs | options


def open_variants(rules: type[Rules], options: Options) -> Iterator[tuple[str, ...]]:
    """The variants of which nothing was said, alone and then together."""
    unsaid = [
        n for n, option in rules.OPTIONS.items() if True in option.choices and n not in options
    ]
    for count in range(1, _MOST_VARIANTS_AT_ONCE + 1):
        yield from combinations(unsaid, count)


def _words(cell: Cell) -> list[str]:
    text = " ".join(fold(cell.text).split()).replace(" =", "=").replace("= ", "=")
    return re.findall(r"[^\s,;、]+", text)
