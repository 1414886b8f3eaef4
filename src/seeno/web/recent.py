"""What the server keeps in memory for a few minutes, such as answers that may have been lost."""

from collections import OrderedDict
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

KEPT_SECONDS = 600
# What a key and its bookkeeping take, so that many tiny values are bounded too.
_ENTRY_BYTES = 1024


class _Kept(NamedTuple, Generic[T]):
    value: T
    size: int
    until: float


class Recent(Generic[T]):
    """Values by key. The oldest go when their time is up, or when their room is needed."""

    def __init__(self, most_bytes: int, seconds: float = KEPT_SECONDS) -> None:
        self._room = most_bytes
        self._seconds = seconds
        self._kept: OrderedDict[str, _Kept[T]] = OrderedDict()

    def get(self, key: str) -> T | None:
        self._forget_old()
        return self._kept[key].value if key in self._kept else None

    def put(self, key: str, value: T, size: int) -> None:
        if key in self._kept:
            self._room += self._kept.pop(key).size
        self._kept[key] = _Kept(value, size + _ENTRY_BYTES, monotonic() + self._seconds)
        self._room -= self._kept[key].size
        self._forget_old()

    def _forget_old(self) -> None:
        while self._kept:
            oldest = next(iter(self._kept.values()))
            if self._room >= 0 and oldest.until > monotonic():
                return
            self._room += self._kept.popitem(last=False)[1].size
