"""Numbers, cards and rows as people type them on a command line."""

import re
from collections.abc import Sequence
from typing import Any

from seeno.errors import SeenoError
from seeno.text.typed import fold, parse_int, quote

_BETWEEN_NUMBERS = re.compile(r"[\s,、;]+")
_BETWEEN_ROWS = re.compile(r"[/|・]")
_NUMBER_LABELS = ("N", "MS", "SECONDS")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def with_plain_numbers(command: Any, words: Sequence[str]) -> list[str]:
    """The words, with the value of each option that takes a number as Typer can read it."""
    flags = {flag for p in command.params if p.metavar in _NUMBER_LABELS for flag in p.opts}
    plain = list(words)
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if word == "--":
            break
        if flag in flags and equals:
            plain[index] = f"{flag}={_plain_number(value)}"
        elif index and words[index - 1] in flags:
            plain[index] = _plain_number(word)
    return plain


def _plain_number(text: str) -> str:
    """
    >>> [_plain_number(text) for text in ("１，０００", "０．５", "ー３", "1,5")]
    ['1000', '0.5', '-3', '1,5']
    """
    plain = _THOUSANDS.sub("", fold(text))
    return plain if (number := parse_int(plain)) is None else str(number)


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
