"""A file as people save it, turned into text or JSON, within bounds."""

import codecs
import json
import os
import re
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from seeno.errors import RecordError
from seeno.records.other_files import refuse_other_format
from seeno.text.typed import printable, quote

Source: TypeAlias = bytes | str | os.PathLike[str]

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_DEPTH = 32

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_WESTERN = re.compile(r"[^\x00-\x7fÀ-ÿ’“”–—…€\xa0]|[^\x00-\x7f]{3}")
_ACCENT_IN_WORD = re.compile(r"[A-Za-z][À-ÿ’]|[À-ÿ][A-Za-z]{2}")


def read_bytes(source: Source) -> bytes:
    """The bytes given, or those of the file at a path."""
    if isinstance(source, bytes):
        return _within_bounds(source)
    name = printable(os.fspath(source))
    path = Path(source)
    try:
        if path.is_dir():
            raise RecordError("record.is_folder", file=name)
        with path.open("rb") as stream:
            return read_stream(stream)
    except FileNotFoundError:
        raise RecordError("record.no_such_file", file=name) from None
    except OSError as error:
        raise RecordError("record.unreadable", file=name, why=error.strerror or "") from None


def read_stream(stream: BinaryIO) -> bytes:
    return _within_bounds(stream.read(MOST_BYTES + 1))


def _within_bounds(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        refuse_other_format(data)  # Most photos are this large.
        raise RecordError("record.too_big", megabytes=MOST_BYTES // MEGABYTE)
    return data


def is_workbook(data: bytes) -> bool:
    """Whether the file starts as a ZIP archive (xlsx) or as an older Office file does."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16, UTF-32, CP932 or Windows-1252.

    >>> decode("あき".encode("cp932")), decode("Renée".encode("cp1252"))
    ('あき', 'Renée')
    """
    for encoding in _likely_encodings(data):
        try:
            # Old programs end a file with Ctrl-Z, and some copies pad it with zeros.
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise RecordError("record.empty")
        if "\0" not in text:
            return text
        if _are_few(text.count("\0"), len(text)):
            raise RecordError("record.stray_nul", line=text.count("\n", 0, text.index("\0")) + 1)
    raise RecordError("record.not_text")


def _are_few(zeros: int, length: int) -> bool:
    return zeros <= max(1, length // 20)


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # In UTF-16 every digit and separator has a zero byte, so a few alone are strays.
    if not _are_few(data.rstrip(b"\0").count(0), len(data)):
        big_endian = data[0::2].count(0) > data[1::2].count(0)
        return ("utf-16-be" if big_endian else "utf-16-le",)
    # Many bytes are valid in both code pages. A lone accent inside a word tells them apart.
    western = data.decode("cp1252", "replace")
    if _NOT_WESTERN.search(western):
        return ("utf-8", "cp932")
    return ("utf-8", "cp1252") if _ACCENT_IN_WORD.search(western) else ("utf-8", "cp932", "cp1252")


def parse_json(text: str) -> Any:
    """One JSON value, with no key given twice and no deep nesting."""
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise RecordError("record.cut_short") from None
        near = quote(text[error.pos : error.pos + 12].splitlines()[0])
        raise RecordError(
            "record.not_json", line=error.lineno, column=error.colno, near=near
        ) from None
    except RecursionError:
        raise RecordError("record.too_deep", most=MOST_DEPTH) from None
    level = [value]
    for _ in range(MOST_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise RecordError("record.too_deep", most=MOST_DEPTH)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise RecordError("record.key_twice", name=quote(key))
        result[key] = value
    return result


def _integer(digits: str) -> int | float:
    # Python refuses to read thousands of digits, and no field wants even twenty.
    return int(digits) if len(digits) < 20 else float(digits)
