"""Text that a spreadsheet would run or convert, and the leading quote that keeps it text."""

import re

from seeno.text.typed import fold

# What a spreadsheet would run as a formula, behind any quotes that already guard it.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_CONSTANT = re.compile(r"true|false|wahr|falsch|vrai|faux|#[a-z/0]+[!?]|#n/a")
# The only letters that a date, a time, an amount or a number may hold.
_LETTERS_OF_A_VALUE = re.compile(
    r"(?<![a-z])(?:(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]"
    r"|mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|[ap]m?(?!\S))"
    r"|(?<=\d)(?:[et](?=[-+]?\d)|st|nd|rd|th|z)|^[mtshr](?=\d+[./-])"
    r"|令和|平成|昭和|午前|午後|[年月日時分秒円]"
)
# Cards with spaces between them stay text, unless the spaces could be those of thousands.
_CARDS = re.compile(r"(?!\d+(?: \d{3})+$)[−\d?]{1,3}(?: [−\d?]{1,3})+")
_LONGEST_VALUE = 255


def is_formula(text: str) -> bool:
    return _FORMULA.match(text) is not None


def is_converted(text: str) -> bool:
    """Whether a spreadsheet may turn it into a number, a date, a time, a truth or an error.

    >>> [is_converted(text) for text in ("True", "Mar 3", "3-4", "7/8", "007", "３月４日", "1e5")]
    [True, True, True, True, True, True, True]
    >>> [is_converted(text) for text in ("May", "Ben 15", "12 37 43 58", "3回目")]
    [False, False, False, False]
    """
    plain = fold(text).lstrip("' ").casefold()
    if len(plain) > _LONGEST_VALUE or _CARDS.fullmatch(plain):
        return False
    rest = _LETTERS_OF_A_VALUE.sub("", plain)
    is_value = any(map(str.isdigit, rest)) and not any(map(str.isalpha, rest))
    return is_value or _CONSTANT.fullmatch(plain) is not None


def guarded(text: str) -> str:
    return f"'{text}" if is_formula(text) or is_converted(text) else text


def unguarded(text: str, *, values_too: bool) -> str:
    """In a sheet that does not say that it quotes ``values_too``, '90 is the writer's own."""
    is_guard = is_formula(text) or (values_too and is_converted(text))
    return text[1:] if text.startswith("'") and is_guard else text
