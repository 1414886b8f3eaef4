"""Cards and rows as people type them on a command line."""

import re

from seeno.errors import SeenoError
from seeno.text.typed import fold, parse_int, quote

_BETWEEN_NUMBERS = re.compile(r"[\s,、;]+")
_BETWEEN_ROWS = re.compile(r"[/|・]")


def read_numbers(place: str, *texts: str) -> list[int]:
    """``place`` names the argument, should a word in it be no number."""
    numbers = []
    for word in filter(None, _BETWEEN_NUMBERS.split(fold(" ".join(texts)))):
        if (number := parse_int(word)) is None:
            raise SeenoError("referee.not_a_number", place=place, word=quote(word))
        numbers.append(number)
    return numbers


def read_rows(place: str, text: str) -> list[list[int]]:
    return [read_numbers(place, row) for row in _BETWEEN_ROWS.split(fold(text).strip("/"))]
