"""Run in Pyodide while a site is built: compiles Seeno, and what it uses of Python's library."""

import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

_SEENO = "/seeno.zip"
# The flags of a .pyc that is never checked against its source, and the digest that it then omits.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def _import_everything() -> None:
    sys.path.insert(0, _SEENO)
    for name in zipfile.ZipFile(_SEENO).namelist():
        if name.startswith("seeno/") and name.endswith(".py") and "__main__" not in name:
            with suppress(ModuleNotFoundError):  # It is for a computer, and needs NumPy or such.
                import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))


def _compile(source: str, target: str, used: Collection[str]) -> None:
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            files = {name: old.read(name)}
            if f"{source}/{name}" in used and name.endswith(".py"):
                code = compile(files[name], name, "exec", dont_inherit=True)
                # The coach's `engine` is a digest of Seeno's source, so that stays.
                files = files if name.startswith("seeno/") else {}
                files[f"{name}c"] = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            for path, content in files.items():
                new.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    _import_everything()
    _used = {str(getattr(module, "__file__", None)) for module in list(sys.modules.values())}
    _library = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    _compile(_library, "/python.zip", _used)
    _compile(_SEENO, "/compiled.zip", _used)
