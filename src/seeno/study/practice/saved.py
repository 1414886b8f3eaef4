"""Progress kept in a file."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from stat import S_ISREG

from platformdirs import user_data_path

from seeno.errors import SeenoError
from seeno.records.files import decode, parse_json, read_bytes
from seeno.study.practice.progress import Progress
from seeno.text.typed import printable


def usual_path() -> Path:
    return user_data_path("seeno", appauthor=False) / "practice.json"


class SavedProgress:
    """A file that cannot be read is refused, never overwritten."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.progress = self._read()
        self._unsaved = False

    def change(self, how: Callable[[Progress], Progress]) -> None:
        """Raises OSError if the file cannot be written; ``progress`` is changed all the same."""
        # Read again first, so that two terminals do not undo each other's stars.
        self.progress = how(self.progress if self._unsaved else self._read())
        self._unsaved = True
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f"{self.path.name}.{os.getpid()}.tmp")
        try:
            draft.write_text(json.dumps(self.progress.to_json(), indent=1) + "\n", "utf-8")
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self._unsaved = False

    def _read(self) -> Progress:
        try:
            found = self.path.stat()
        except OSError:
            return Progress()
        if S_ISREG(found.st_mode) and found.st_size == 0:
            return Progress()
        try:
            return Progress.from_json(parse_json(decode(read_bytes(self.path))))
        except SeenoError as error:
            file = printable(str(self.path))
            raise SeenoError("practice.cli_unreadable", file=file, why=error.message) from None
