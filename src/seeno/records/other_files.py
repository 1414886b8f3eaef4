"""Files that hold no record and no sheet, refused by what they are."""

import io
import json
import re

from seeno.errors import RecordError
from seeno.text import Message

_SIGNATURES = {
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP"
    rb"|.{4}ftyp(?:hei|hev|mif1|avif)",
    "pdf": rb"%PDF-",
    "media": rb"\0.{3}ftyp|ID3[\2-\4]|OggS\0|\x1aE\xdf\xa3|RIFF.{4}(?:WAVE|AVI )",
    "archive": rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ",
    "database": rb"SQLite format 3\0",
    "document": rb"\{\\rtf",
    "web_page": rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|body|table|\?xml|svg))",
}
# What a ZIP archive holds tells which program wrote it.
_ENTRIES = {
    "word/document.xml": "document",
    "ppt/presentation.xml": "document",
    "Index/Document.iwa": "other_spreadsheet",
    "xl/workbook.bin": "other_spreadsheet",
    "content.xml": "other_spreadsheet",
}
# Found even in a file that is cut short. Inside a JSON string these quotes would be escaped.
_BG_STATS_KEY = re.compile(rb'"(?:gameRefId|playerRefId|highestWins)"\s*:')
_OWN_FORMAT = re.compile(rb'"format"\s*:\s*"seeno-')
_SENTENCE = re.compile(r"[^\s,;] [^\s,;]+ [^\s,;]|[はが].*[をにで]|ました")
_LINES_LOOKED_AT = 50


def is_bg_stats(data: bytes) -> bool:
    narrow = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")  # As UTF-16 too.
    if not narrow.startswith(b"{") or _OWN_FORMAT.search(narrow):
        return False
    return bool(_BG_STATS_KEY.search(narrow))


def refuse_other_format(data: bytes) -> None:
    if is_bg_stats(data):
        raise RecordError("file.too_big")  # A smaller one is read, and never comes here.
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            key = "file.no_header" if kind == "web_page" else "file.not_text"
            raise RecordError(key, what=Message(f"file.{kind}"))
    if data.startswith(b"PK\x03\x04") and (packed := _in_archive(data)):
        raise RecordError("file.not_xlsx", what=Message(f"file.{packed}"))


def _in_archive(data: bytes) -> str | None:
    import zipfile  # Slow to load, and seldom needed.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # Perhaps a damaged workbook, and its reader says so.
    if "xl/workbook.xml" in names:
        return None
    if b"opendocument.text" in data[:100]:
        return "document"
    return next((kind for name, kind in _ENTRIES.items() if name in names), "archive")


def refuse_other_json(text: str) -> None:
    """JSON that nowhere calls itself a record of ours. What is merely broken is let through."""
    if "seeno-record" in text and '"seeno-backup"' not in text[:200]:
        return
    try:
        value, end = json.JSONDecoder().raw_decode(text.strip())
    except (ValueError, RecursionError):
        return
    kind = "log" if text.strip()[end:] else "export"
    if isinstance(value, dict) and value.get("format") == "seeno-backup":
        raise RecordError("file.backup")
    if isinstance(value, dict) and {"games", "players", "plays"} <= value.keys():
        raise RecordError("bgstats.no_plays")
    if isinstance(value, dict) and {"game", "rounds"} <= value.keys():
        return  # A record written by hand, which is told what it lacks.
    raise RecordError("file.not_a_record", what=Message(f"file.{kind}"))


def refuse_prose(text: str) -> None:
    lines = [line[:200] for line in text.splitlines() if line.strip()][:_LINES_LOOKED_AT]
    sentences = sum(bool(_SENTENCE.search(line)) for line in lines)
    words = sum(c.isalpha() for line in lines for c in line)
    if 2 * sentences >= len(lines) and words > sum(c.isdigit() for line in lines for c in line):
        raise RecordError("file.no_header", what=Message("file.log"))
