"""The one way to compile a kernel: `@njit` or `@njit(inline="always", fastmath=True)`.

Kernels release the GIL, so that plain threads spread them over cores, and are cached on disk.
Numba's own cache is not enough for that. It raises where no folder is writable, it does not notice
that a callee or a constant in another file has changed, and it hands unchecked code to a
bounds-checked run.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.core import caching, config

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNELS = Path(__file__).parent
# Windows opens no path over 259 characters, and Store Python's packages begin about 150 in.
_DIGEST_LENGTH = 8


@overload
def njit(function: Function, /) -> Function: ...
@overload
def njit(**options: Any) -> Callable[[Function], Function]: ...
def njit(function: Any = None, /, **options: Any) -> Any:
    """Compile a function on its first call. `options` are those of `numba.njit`."""

    def decorate(function: Function) -> Function:
        # Kernels never divide by zero, and the check for it stops loops from being vectorised.
        kernel = numba.njit(**{"nogil": True, "error_model": "numpy", **options})(function)
        # Without a writable folder or a source file, every process compiles for itself.
        with contextlib.suppress(RuntimeError, OSError, KeyError):
            kernel._cache = _Cache(function)
        return cast(Function, kernel)

    return decorate if function is None else decorate(function)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        mode = "checked" if config.BOUNDSCHECK else "fast"
        name = (
            f"{function.__module__}.{function.__qualname__} {sys.implementation.cache_tag} {mode}"
        )
        sources = _sources(function.__module__)
        self._cache_file = _Files(Path(self.cache_path), _digest(name.encode()), sources)


class _Files:
    """A file for each signature, named by what is compiled, so processes cannot mix them up."""

    def __init__(self, folder: Path, name: str, sources: dict[str, bytes]) -> None:
        self._folder, self._name, self._sources = folder, name, sources

    @functools.cached_property
    def _fingerprint(self) -> str:
        """Taken at the first call, when the kernel's own module has set all its constants."""
        constants = sorted(constant for module in self._sources for constant in _constants(module))
        return _digest(b"\0".join([*sorted(self._sources.values()), *constants]))

    def _file(self, key: object) -> Any:
        name = f"{self._name}-{self._fingerprint}-{_digest(repr(key).encode())}"
        return caching.IndexDataCacheFile(str(self._folder), name, self._fingerprint)

    def load(self, key: object) -> Any:
        try:
            return self._file(key).load(key)
        except Exception:  # A damaged file costs one compilation.
            with contextlib.suppress(OSError):
                self._file(key).flush()
            return None

    def save(self, key: object, code: object) -> None:
        with contextlib.suppress(OSError):
            for path in self._folder.glob(f"{self._name}-*.nb[ic]"):
                if self._fingerprint not in path.name:
                    path.unlink(missing_ok=True)
            self._file(key).save(key, code)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def _constants(module: str) -> Iterator[bytes]:
    """Numba freezes these into the code, wherever the module took or computed them from."""
    for name, value in vars(sys.modules[module]).items():
        if name.isupper():
            yield name.encode() + b"=" + _frozen(value)


def _frozen(value: object) -> bytes:
    """Empty for a value that compiled code cannot hold."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.shape}".encode() + value.tobytes()
    if isinstance(value, tuple):
        return b"(" + b",".join(map(_frozen, value)) + b")"
    is_plain = isinstance(value, int | float | str | np.generic | np.dtype)
    return repr(value).encode() if is_plain else b""


@functools.cache
def _sources(module: str) -> dict[str, bytes]:
    """The source of the module and of every kernel module that it rests on."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _read(name)
            waiting += imported
    return sources


@functools.cache
def _read(module: str) -> tuple[bytes, list[str]]:
    """A module's source, and the modules that it imports from here or from beside itself."""
    path = Path(sys.modules[module].__file__ or "")
    source = path.read_bytes()
    imported = []
    for name in _imports(source, sys.modules[module].__package__):
        file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
        if file.suffix == ".py" and (file.is_relative_to(_KERNELS) or file.parent == path.parent):
            imported.append(name)
    return source, imported


def _imports(source: bytes, package: str | None) -> Iterator[str]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield parent
            yield from (f"{parent}.{alias.name}" for alias in node.names)
