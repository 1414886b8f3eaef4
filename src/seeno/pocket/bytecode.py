"""Run in Pyodide while a site is built: compiles Seeno, and what it uses of Python's library."""

import marshal
import sys
import zipfile
from collections.abc import Collection
from importlib import import_module
from importlib.util import MAGIC_NUMBER

_SEENO = "/seeno.zip"
# The flags of a .pyc that is never checked against its source, and the digest that it then omits.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
# The largest parts of the library that have no use here.
_UNNEEDED = {
    *("_pyrepl", "ctypes", "doctest", "email", "http", "imaplib", "multiprocessing", "pdb"),
    *("pickletools", "pydoc", "unittest", "wsgiref", "xmlrpc", "_pydatetime", "_pyio", "bdb"),
    *("compileall", "ftplib", "mailbox", "modulefinder", "optparse", "plistlib", "profile"),
    *("pstats", "smtplib", "socketserver", "timeit", "tomllib", "trace", "wave"),
}
# The coach's `engine` is a digest of this source, so it stays beside its bytecode.
_DIGESTED = ("seeno/rules/", "seeno/bots/", "seeno/kernels/", "seeno/study/advice/")


def _import_everything() -> None:
    sys.path.insert(0, _SEENO)
    for name in zipfile.ZipFile(_SEENO).namelist():
        if name.startswith("seeno/") and name.endswith(".py") and "__main__" not in name:
            try:
                import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
            except ModuleNotFoundError as error:
                # A module that needs NumPy or such is for a computer, and so is the builder.
                is_builder = name.rpartition("/")[0] == "seeno/pocket"
                if str(error.name).startswith("seeno.") and not is_builder:
                    raise


def _compile(source: str, target: str, used: Collection[str]) -> None:
    """Not compressed: as a whole it packs better, and a start has nothing to unpack."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            is_used = f"{source}/{name}" in used
            if is_used and name.endswith(".py"):
                code = marshal.dumps(compile(old.read(name), name, "exec", dont_inherit=True))
                new.writestr(zipfile.ZipInfo(f"{name}c"), MAGIC_NUMBER + _UNCHECKED + code)
            is_unneeded = name.partition("/")[0].removesuffix(".py") in _UNNEEDED
            if name.startswith(_DIGESTED) or not (is_used or is_unneeded):
                new.writestr(zipfile.ZipInfo(name), old.read(name))


if __name__ == "__main__":
    _import_everything()
    _used = {str(getattr(module, "__file__", None)) for module in list(sys.modules.values())}
    _library = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    _compile(_library, "/python.zip", _used)
    _compile(_SEENO, "/compiled.zip", _used)
