"""Writing the site into a folder that may hold an older version, and other people's files."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from seeno.errors import SeenoError
from seeno.text.typed import printable

# The paths that Seeno wrote. It replaces and removes those alone.
_WRITTEN = ".seeno-files.json"


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SeenoError("pocket.not_a_folder", folder=printable(str(folder)))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        _write(folder, files)
    except OSError as error:
        place = printable(str(error.filename or folder))
        raise SeenoError("pocket.cannot_write", file=place, why=error.strerror or "") from None


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    ours = _written_before(folder)
    for path in sorted(files.keys() - ours):
        file = folder / path
        if file.exists() and (file.is_dir() or file.read_bytes() != files[path]):
            raise SeenoError("pocket.in_the_way", file=printable(str(file)))
    folder.mkdir(parents=True, exist_ok=True)
    # Listed first, so that a build which is cut off can be run again.
    (folder / _WRITTEN).write_text(json.dumps(sorted(ours | files.keys())))
    # The folder may be on offer meanwhile, so what leads to the other files comes last.
    for path in sorted(files, key=lambda path: (path == "sw.js", path.endswith("index.html"))):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(files[path])
    for path in ours - files.keys():
        (folder / path).unlink(missing_ok=True)
        for parent in Path(path).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (folder / parent).rmdir()
    (folder / _WRITTEN).write_text(json.dumps(sorted(files)))


def _written_before(folder: Path) -> set[str]:
    try:
        paths = set(json.loads((folder / _WRITTEN).read_bytes()))
        root = folder.resolve()
        return {path for path in paths if (root / path).resolve().is_relative_to(root)}
    except (FileNotFoundError, ValueError, TypeError):
        return set()
