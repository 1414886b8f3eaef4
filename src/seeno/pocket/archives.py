"""The two zip files from which the browser's Python imports: its own library, and Seeno."""

import io
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from seeno.errors import SeenoError
from seeno.text.typed import printable

# Each is plain Python, so the copy that is installed here runs there too.
LIBRARIES = ("typing_extensions", "openpyxl", "et_xmlfile", "defusedxml")
_PACKAGE = Path(__file__).parents[1]
_LEFT_OUT = {"application/clubs", "arena", "cli", "clubs", "contest", "envs", "server", "web"}
# Catalogues that only a package which is left out reads.
UNREAD_AREAS = ("contest", "contest_site")
_ENDINGS = {".py", ".json", ".npy", ".npz"}
# Only the compiled search reads it, and a browser has no Numba.
_EXPERT_NETWORK = _PACKAGE / "kernels/nimmt_search/sharp.npy"
_NODE_SECONDS = 600


def seeno_archive() -> bytes:
    files = {}
    for file in _PACKAGE.rglob("*"):
        path = file.relative_to(_PACKAGE)
        is_left_out = file == _EXPERT_NETWORK or any(map(path.is_relative_to, _LEFT_OUT))
        is_unread = path.is_relative_to("text") and path.stem in UNREAD_AREAS
        if file.suffix in _ENDINGS and not is_left_out and not is_unread:
            files[f"seeno/{path.as_posix()}"] = file.read_bytes()
    for library in LIBRARIES:
        for listed in distribution(library).files or ():
            if listed.suffix == ".py":
                files[listed.as_posix()] = listed.read_binary()
    return zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, so that a site which has not changed keeps its version."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def with_bytecode(runtime: Mapping[str, bytes], seeno: bytes) -> tuple[bytes, bytes] | None:
    """Python's library and Seeno's archive, compiled so that no phone need do it at each start.

    Only Pyodide itself can make its bytecode, and only Node can run it here. None without Node.
    """
    if (node := shutil.which("node")) is None:
        return None
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in {**runtime, "seeno.zip": seeno}.items():
            (folder / name).write_bytes(content)
        command = [node, str(Path(__file__).with_name("compile.mjs")), scratch]
        ran = subprocess.run(command, capture_output=True, timeout=_NODE_SECONDS, check=False)
        if ran.returncode:
            lines = ran.stderr.decode(errors="replace").strip().splitlines() or [""]
            raise SeenoError("pocket.node_failed", why=printable(lines[-1][:300]))
        return (folder / "python.zip").read_bytes(), (folder / "compiled.zip").read_bytes()
