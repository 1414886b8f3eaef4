"""Where a database is: a file, or PostgreSQL in any form that libpq takes.

A place may hold a password anywhere, so one that is refused is never quoted.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import parse_qs, unquote

from platformdirs import user_data_path
from sqlalchemy import URL, exc, make_url

from seeno.errors import SeenoError
from seeno.text.typed import printable

_POSTGRES_URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?:", re.IGNORECASE)
_KEYWORDS = re.compile(r"(?:^|[\s;])(?:host|hostaddr|port|dbname|user|password|service)\s*=", re.I)
# People leave @, / and ? unescaped in passwords, so only a ? before a keyword starts the query.
_QUERY = re.compile(r"\?(?=[a-z_]{4,}=|$)")
_LOGIN = re.compile(r"(?P<user>[^:/]*)(?::(?P<password>[^@]*(?:@[^@/]*)*))?@")
_SERVER = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>[^:@?]*))(?::(?P<port>\d*))?")


def data_folder() -> Path:
    return user_data_path("seeno", appauthor=False)


def is_path(place: str) -> bool:
    is_keywords = _KEYWORDS.search(place) and re.match(r"\s*\w+\s*=", place)
    return not ("://" in place or _POSTGRES_URL.match(place) or is_keywords)


def locate(place: str | None, name: str = "--db") -> URL:
    """By default, a file in the user's data folder. ``name`` is the setting that gave the place."""
    if not place or is_path(place):
        path = Path(place or data_folder() / "seeno.db")
        return URL.create("sqlite", database=str(path.expanduser().absolute()))
    try:
        if scheme := _POSTGRES_URL.match(place):
            return _postgres(_read_url(place[scheme.end() :]))
        if not re.match(r"\S*://", place.partition("=")[0]):
            return _postgres(_read_keywords(place))
        url = make_url(place)
        if url.get_backend_name() == "sqlite" and url.database:
            return locate(url.database, name)
    except ImportError:
        raise SeenoError("server.no_postgres_driver") from None
    except (exc.ArgumentError, ValueError):
        pass
    raise SeenoError("serve.bad_database", name=name)


def describe(url: URL) -> str:
    """For messages and logs, so without a password."""
    if url.get_backend_name() == "sqlite":
        return printable(url.database or "")
    hosts, ports = (",".join(url.normalized_query.get(key, ())) for key in ("host", "port"))
    user = f"{url.username}@" if url.username else ""
    server = f"{hosts}:{ports}" if ports.strip(",") else hosts
    return printable(f"postgresql://{user}{server}/{url.database or ''}")


def _read_url(rest: str) -> dict[str, list[str]]:
    """libpq's own reader refuses a space, and SQLAlchemy's knows only one host."""
    if not rest.startswith("//"):
        raise ValueError
    address, query = [*_QUERY.split(rest[2:], maxsplit=1), ""][:2]
    parts = {}
    if login := _LOGIN.match(address):
        parts, address = login.groupdict(""), address[login.end() :]
    listed, _, parts["dbname"] = address.partition("/")
    servers = [_SERVER.fullmatch(server) for server in listed.split(",")]
    # What follows a stray @ or ? may be the rest of a password.
    if not all(servers) or "?" in address or ("@" in address and parts.get("password")):
        raise ValueError
    parts["host"] = ",".join(server["ipv6"] or server["host"] for server in servers if server)
    parts["port"] = ",".join(server["port"] or "" for server in servers if server)
    return {key: [unquote(value)] for key, value in parts.items() if value} | parse_qs(query)


def _read_keywords(place: str) -> dict[str, list[str]]:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        return {key: [str(value)] for key, value in conninfo_to_dict(place).items()}
    except ProgrammingError:
        raise ValueError from None


def _postgres(given: Mapping[str, Sequence[str]]) -> URL:
    query = {key: values[0] if len(values) == 1 else values for key, values in given.items()}
    user, password, database = (
        given[key][-1] if query.pop(key, None) else None for key in ("user", "password", "dbname")
    )
    hosts, port = query.get("host"), query.get("port")
    if isinstance(hosts, str) and re.search(r"[;=]", hosts):
        raise ValueError  # Another driver's way of listing keywords, password and all.
    if isinstance(hosts, str) and isinstance(port, str) and "," not in port:
        # One port serves every host in libpq, but SQLAlchemy wants one for each.
        query["port"] = ",".join(port for _ in hosts.split(","))
    url = URL.create("postgresql+psycopg", user, password, database=database, query=query)
    url.get_dialect()().create_connect_args(url)  # Refuses ports that do not fit the hosts.
    return url
