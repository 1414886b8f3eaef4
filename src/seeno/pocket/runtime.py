"""Pyodide, the Python that a browser runs: one exact release, from npm or from a folder."""

import hashlib
import shutil
import subprocess
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from seeno.errors import SeenoError
from seeno.text.typed import printable

VERSION = "314.0.8"
# SHA-256. The site needs these files of the package, and no others.
DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_NPM_SECONDS = 600


def runtime_files(folder: Path | None) -> dict[str, bytes]:
    """Without a folder it is downloaded, once for each user."""
    if folder is not None:
        inside = [folder / name for name in ("package", "pyodide", "node_modules/pyodide")]
        return _read(next((path for path in inside if path.is_dir()), folder))
    kept = user_cache_path("seeno") / f"pyodide-{VERSION}"
    with suppress(SeenoError):
        return _read(kept)
    files = _download()
    with suppress(OSError):
        kept.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (kept / name).write_bytes(content)
    return files


def _read(folder: Path) -> dict[str, bytes]:
    files, place = {}, printable(str(folder))
    for name in DIGESTS:
        try:
            files[name] = (folder / name).read_bytes()
        except OSError:
            raise SeenoError(
                "pocket.lacks_file", folder=place, file=name, version=VERSION
            ) from None
    return _checked(files, place)


def _download() -> dict[str, bytes]:
    if (npm := shutil.which("npm")) is None:
        raise SeenoError("pocket.no_runtime", version=VERSION)
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error"]
        try:
            subprocess.run(
                command, cwd=scratch, capture_output=True, timeout=_NPM_SECONDS, check=True
            )
            with tarfile.open(Path(scratch) / f"pyodide-{VERSION}.tgz") as package:
                members = {name: package.extractfile(f"package/{name}") for name in DIGESTS}
                files = {name: file.read() if file else b"" for name, file in members.items()}
        except (subprocess.SubprocessError, OSError, tarfile.TarError, KeyError) as error:
            said = getattr(error, "stderr", None) or str(error).encode()
            why = printable(said.decode(errors="replace").strip().partition("\n")[0])
            raise SeenoError("pocket.npm_failed", version=VERSION, why=why) from None
    return _checked(files, "npm")


def _checked(files: dict[str, bytes], source: str) -> dict[str, bytes]:
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != DIGESTS[name]:
            raise SeenoError("pocket.wrong_file", source=source, file=name, version=VERSION)
    return files
