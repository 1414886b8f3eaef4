"""Text as people type it, and text that is safe to show back to them."""

import json
import re
import unicodedata

# Japanese books write a minus as ▲ or △, and an IME turns the hyphen key into ー.
_MINUS = "-‐‑‒–—―−ー▲△"
_NUMBER = re.compile(rf"(?:([{_MINUS}])|\+)?\s*([0-9]{{1,15}})(?:\.0*)?")
_TERM = re.compile(rf"[{_MINUS}+]?[0-9]{{1,3}}")
_SUM = re.compile(rf"=?{_TERM.pattern}(?:[{_MINUS}+][0-9]{{1,3}}){{0,103}}")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(text: str) -> str:
    """Full-width forms as plain ones, without invisible characters or outer spaces."""
    plain = unicodedata.normalize("NFKC", text)
    return "".join(c for c in plain if unicodedata.category(c) != "Cf").strip()


def parse_int(text: str) -> int | None:
    """A whole number in any usual spelling, or None.

    >>> [parse_int(text) for text in ("１２", "▲３", "(5)", "+4", "7.0", "7.5", "x")]
    [12, -3, -5, 4, 7, None, None]
    """
    plain = fold(text)
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    match = _NUMBER.fullmatch(plain)
    if match is None:
        return None
    return -int(match[2]) if match[1] else int(match[2])


def parse_sum(text: str) -> int | None:
    """A whole number, or several added up. A bare 3-4 may be a date or two cards, and is no sum.

    >>> [parse_sum(text) for text in ("5+3+1", "＝１０－２", "6 + (-2)", "-5-3", "3-4", "=2*3")]
    [9, 8, 4, -8, None, None]
    """
    plain = re.sub(r" ?([^0-9 ]) ?", r"\1", " ".join(fold(text).split()))
    terms = re.sub(rf"\+\(([{_MINUS}][0-9]+)\)|\+(?=[{_MINUS}])", r"\1", plain)
    if _SUM.fullmatch(terms) and ("+" in plain or not plain[0].isdigit()):
        return sum(parse_int(term) or 0 for term in _TERM.findall(terms))
    return parse_int(text)


def is_printable(character: str) -> bool:
    """False for what could steer a terminal, break a line or turn its neighbours around."""
    return (
        unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")
        and character not in _DIRECTION_MARKS
    )


def printable(text: str) -> str:
    r"""Text with every steering character spelled out.

    >>> printable("Aki\x1b[2J")
    'Aki\\x1b[2J'
    """
    return "".join(c if is_printable(c) else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """A bad value, short and harmless, for an error message."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    text = printable(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 40 else text[:39] + "…"
