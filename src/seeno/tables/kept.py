"""Results that cost much to work out again, kept within a fixed amount of memory."""

from collections import OrderedDict
from collections.abc import Hashable


class Kept:
    """Those used longest ago make way.

    >>> kept = Kept(most_bytes=4)
    >>> kept.put("a", b"12"); kept.put("b", b"34"); _ = kept.get("a"); kept.put("c", b"5")
    >>> kept.get("a"), kept.get("b"), kept.get("c")
    (b'12', None, b'5')
    """

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._values: OrderedDict[Hashable, bytes] = OrderedDict()

    def get(self, key: Hashable) -> bytes | None:
        if key in self._values:
            self._values.move_to_end(key)
        return self._values.get(key)

    def put(self, key: Hashable, value: bytes) -> None:
        self._room += len(self._values.pop(key, b"")) - len(value)
        self._values[key] = value
        while self._room < 0:
            self._room += len(self._values.popitem(last=False)[1])
