"""The one way to compile a kernel: `@njit` or `@njit(inline="always", fastmath=True)`.

Kernels release the GIL, so that plain threads spread them over cores, and are cached on disk.
Numba's own cache is not enough for that. It raises where no folder is writable, it does not notice
that a callee in another file has changed, and it hands unchecked code to a bounds-checked run.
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
from numba.core import caching, config

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNELS = Path(__file__).parent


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
        source = Path(function.__code__.co_filename)
        name = f"{source.stem}.{function.__qualname__}".replace("<", "").replace(">", "")
        mode = "checked" if config.BOUNDSCHECK else "fast"
        self._cache_file = _Files(
            Path(self.cache_path),
            f"{name}-{sys.implementation.cache_tag}-{mode}",
            _fingerprint(function.__module__),
        )


class _Files:
    """A file for each signature, named by the sources, so that processes cannot mix them up."""

    def __init__(self, folder: Path, name: str, fingerprint: str) -> None:
        self._folder, self._name, self._fingerprint = folder, name, fingerprint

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
    return hashlib.sha256(data).hexdigest()[:12]


@functools.cache
def _fingerprint(module: str) -> str:
    """Changes with the module's source and with that of every kernel module that it rests on."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _read(name)
            waiting += imported
    return _digest(b"\0".join(sorted(sources.values())))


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
