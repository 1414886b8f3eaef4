"""Standard streams that survive any console encoding, and the files named on a command line."""

import codecs
import io
import sys
import unicodedata
from pathlib import Path

from seeno.errors import RecordError, SeenoError
from seeno.records.files import read_bytes, read_stream
from seeno.text.typed import printable

STANDARD_STREAM = "-"
_PLAIN = {"−": "-", "–": "-", "—": "-", "─": "-", "·": "-", "’": "'", "“": '"', "”": '"'}


def prepare_streams() -> None:
    codecs.register_error("seeno", _nearest)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "seeno"), (sys.stderr, "seeno")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """What a narrow console shows for a character that it lacks. A minus must stay a minus."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _PLAIN.get(character) or bare or "?", error.start + 1


def read_input(file: str) -> bytes:
    """The bytes of a file, or of standard input for ``-``."""
    if file != STANDARD_STREAM:
        return read_bytes(file)
    if sys.stdin is None:
        raise RecordError("record.empty")
    return read_stream(sys.stdin.buffer)


def write_output(file: str, data: bytes) -> None:
    """Write to a file, or to standard output for ``-``."""
    if file == STANDARD_STREAM:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        Path(file).write_bytes(data)
    except OSError as error:
        raise _unwritable(file, error) from None


def check_writable(file: str) -> None:
    """Fail before long work rather than after it. What the file holds is left as it is."""
    if file == STANDARD_STREAM:
        return
    path = Path(file)
    try:
        is_new = not path.exists()
        path.open("ab").close()
        if is_new:
            path.unlink()
    except OSError as error:
        raise _unwritable(file, error) from None


def _unwritable(file: str, error: OSError) -> SeenoError:
    return SeenoError("cli.unwritable", file=printable(file), why=error.strerror or "")
