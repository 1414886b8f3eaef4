"""A note that the owner invited phones, so that a restart in mid-game lets them back in.

It lies outside the database, so that no backup opens another machine. It counts only for the same
evening, address and port: otherwise the phones' links are dead, or the network is somebody else's.
"""

import hashlib
import logging
import time
from contextlib import suppress
from pathlib import Path

import orjson
from sqlalchemy import URL

from seeno.server.places import data_folder, describe
from seeno.web.addresses import home_addresses

_LIFE_SECONDS = 12 * 3600
_log = logging.getLogger("seeno.server")


class Invitation:
    def __init__(self, database: URL) -> None:
        if database.get_backend_name() == "sqlite":
            self._path = Path(f"{database.database}-phones")
        else:
            name = hashlib.sha256(describe(database).encode()).hexdigest()[:16]
            self._path = data_folder() / f"{name}-phones"

    def port(self) -> int | None:
        """Where phones were invited, if that still counts."""
        with suppress(OSError, ValueError):
            match orjson.loads(self._path.read_bytes()):
                case {"port": int(port), "at": int(at), "address": address}:
                    is_recent = 0 <= time.time() - at < _LIFE_SECONDS
                    if is_recent and address == _address() and 0 < port < 1 << 16:
                        return port
        return None

    def keep(self, port: int) -> None:
        note = {"port": port, "at": int(time.time()), "address": _address()}
        draft = self._path.with_name(f"{self._path.name}.new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(orjson.dumps(note))
            draft.replace(self._path)
        except OSError as error:
            _log.warning("invitation not kept", extra={"why": error.strerror})

    def withdraw(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            _log.warning("invitation not withdrawn", extra={"why": error.strerror})


def _address() -> str | None:
    return next((str(address.ip) for address in home_addresses()), None)
