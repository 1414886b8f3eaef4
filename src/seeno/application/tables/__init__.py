"""What can be done at a table. A command is a function of a ``Change`` and its ``Sender``."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from seeno.tables.limits import Limits
from seeno.text import Language


class Sender(NamedTuple):
    """``key`` is the digest of their token. ``online`` has the ids of all who are present.

    ``own_bots`` has, by name, the games of each bot that the server's owner offers.
    """

    key: str | None
    limits: Limits = Limits()
    language: Language = "en"
    online: Collection[int] = ()
    idempotency_key: str = ""
    own_bots: Mapping[str, Collection[str]] = MappingProxyType({})
