"""One cell: where it is, and the numbers or the text that a person meant by it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from seeno.errors import RecordError
from seeno.text import Message
from seeno.text.typed import fold, is_printable, parse_sum, printable, quote

MOST_CELLS = 500_000
# Only a note is longer, and a note is kept as it is, never searched for words or numbers.
_LONGEST_VALUE = 1000

_UNITS = re.compile(
    r"^(?:第|round|runde|game|deal|turn|row|ラウンド|ゲーム|no\.|#|r(?=\d))\s*"
    r"|\s*(?:点|頭|枚|(?:[回列局戦]|回戦|ラウンド|ターン|ゲーム|試合)[目め]?"
    r"|(?<=\d)(?:r|(?:st|nd|rd|th)(?: round)?)|pts?|points?)$"
)
_DRESSED = re.compile(r"""^'|^="(?=.*"$)|"$|,0{1,2}$|\.$""")
_EXPONENT = re.compile(r"[+-]?[0-9](?:\.[0-9]+)?e\+0?[0-9]")
_MINUS_WORD = re.compile(r"^(?:minus|マイナス|[▼▽─━➖])\s*")
_PLUS_WORD = re.compile(r"^(?:plus|プラス|➕)\s*")
_KANJI_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_KANJI_DIGIT = "[一二三四五六七八九]"
_KANJI = re.compile(rf"(?=百|{_KANJI_DIGIT}?十)(百)?(?:({_KANJI_DIGIT})?(十))?({_KANJI_DIGIT})?")
_BETWEEN_NUMBERS = re.compile(r"[\s,;/|、・→>&\[\]]+|(?<=\d)[-ー–](?=\d)")
_TWO_TERMS = re.compile(rf"(?:[0-9十]|{_KANJI_DIGIT}) ?[-+−ー] ?\S")
_DASH = re.compile(r"[-‐‑‒–—―−ー─/×x]*|なし|無し|none|n/?a|null|nan")
_ABSENT = ("absent", "sat out", "did not play", "不参加", "欠席", "休み", "お休み")


@dataclass(frozen=True, slots=True)
class Cell:
    """``row`` and ``column`` count from 0."""

    text: str
    row: int
    column: int

    @property
    def name(self) -> str:
        """
        >>> Cell("", 4, 27).name
        'AB5'
        """
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"

    @property
    def is_blank(self) -> bool:
        return not _plain(self.text)

    @property
    def is_void(self) -> bool:
        """Blank, or a dash or a word that says so."""
        return _DASH.fullmatch(_plain(self.text)) is not None or self.says_absent

    @property
    def says_absent(self) -> bool:
        return _plain(self.text) in _ABSENT

    @property
    def number(self) -> int | None:
        return _number(self.text)

    @property
    def is_sum(self) -> bool:
        return self.number is not None and _TWO_TERMS.search(_plain(self.text)) is not None

    def required_number(self) -> int:
        if (number := self.number) is None:
            raise self.error(Message("sheet.not_a_number", value=quote(self.text.strip())))
        return number

    @property
    def parts(self) -> list[str]:
        return [part for part in _BETWEEN_NUMBERS.split(_plain(self.text)) if part]

    def numbers(self) -> list[int]:
        """
        >>> Cell("５８、74 / 6-65", 0, 0).numbers()
        [58, 74, 6, 65]
        """
        if self.is_void:
            return []
        if self.number is not None or self.parts == [_plain(self.text)]:
            return [self.required_number()]
        return [Cell(part, self.row, self.column).required_number() for part in self.parts]

    def any_numbers(self) -> list[int]:
        """A column that is only checked may hold remarks in place of numbers."""
        try:
            return self.numbers()
        except RecordError:
            return []

    def about(self, cause: Message) -> Message:
        return Message("sheet.in_cell", cell=self.name, cause=cause)

    def error(self, cause: Message) -> RecordError:
        return RecordError("sheet.in_cell", cell=self.name, cause=cause)


Grid: TypeAlias = list[list[str]]


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    if len(text.strip()) > _LONGEST_VALUE:
        return "…"
    return " ".join(fold(text).casefold().split())


@lru_cache(maxsize=1024)
def _number(text: str) -> int | None:
    """
    >>> [_number(text) for text in ("マイナス３", "3-", "+6点", "第2回", "'7", "7,0", "7,5")]
    [-3, -3, 6, 2, 7, 7, None]
    >>> [_number(text) for text in ("プラス八", "▲五", "百四", "二十", "五＋十二", "=A1+2")]
    [8, -5, 104, 20, 17, None]
    """
    plain = _MINUS_WORD.sub("-", _UNITS.sub("", _DRESSED.sub("", _plain(text))))
    plain = _PLUS_WORD.sub("+", plain)
    plain = _KANJI.sub(_in_digits, plain).translate(_KANJI_DIGITS)
    if _EXPONENT.fullmatch(plain):
        plain = f"{float(plain):f}"
    if plain[:1].isdigit() and plain.endswith(("-", "−")):
        plain = "-" + plain[:-1]
    return parse_sum(plain.removeprefix("±") if plain == "±0" else plain)


def _in_digits(kanji: re.Match[str]) -> str:
    """A number with 百 or 十 in it. Others are written digit by digit."""
    hundred, tens, ten, units = (part.translate(_KANJI_DIGITS) for part in kanji.groups(""))
    return str(100 * len(hundred) + 10 * int(tens or len(ten)) + int(units or 0))


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Text as it is compared: without case, width, spaces or punctuation.

    >>> key(" Ａki's_Note ")
    'akisnote'
    """
    return "".join(c for c in _plain(text) if unicodedata.category(c)[0] not in "PZC")


def storable(text: str) -> str:
    """Text without the characters that XML cannot hold or a terminal would obey."""
    text = text.replace("\r\n", "\n").replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return "".join(c if c in "\n\t" or is_printable(c) else printable(c) for c in text)
