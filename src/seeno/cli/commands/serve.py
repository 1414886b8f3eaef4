"""``seeno serve``: the web table."""

import dataclasses
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from seeno.cli.language import language, say
from seeno.cli.options import blaming_variables
from seeno.errors import SeenoError
from seeno.text import Message
from seeno.text.typed import fold, parse_int, quote

if TYPE_CHECKING:
    from seeno.tables.limits import Limits
    from seeno.web.services import Services
    from seeno.web.tunnel import Tunnel

_LOG_LEVELS = ("debug", "info", "warning", "error")
_LIMIT_PREFIX = "SEENO_LIMIT_"
_HIGHEST_PORT, _HIGHEST_LIMIT, _MOST_DAYS = 65_535, 10**9, 36_500


def _option(name: str, metavar: str | None = None) -> Any:
    """Each setting is a flag, or a variable of the same name in the environment."""
    key = name.replace("-", "_")
    variable = f"SEENO_{key.upper()}"
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, help=say(f"serve.{key}"))


def register(app: typer.Typer) -> None:
    @app.command("serve", help=say("serve.about"))
    def serve(
        context: typer.Context,
        port: Annotated[str | None, _option("port", "N")] = None,
        db: Annotated[str | None, _option("db", "PATH_OR_URL")] = None,
        lan: Annotated[bool, _option("lan")] = False,
        share: Annotated[bool, _option("share")] = False,
        no_browser: Annotated[bool, _option("no-browser")] = False,
        no_warm_up: Annotated[bool, _option("no-warm-up")] = False,
        host: Annotated[str | None, _option("host", "ADDRESS")] = None,
        public_url: Annotated[str | None, _option("public-url", "URL")] = None,
        allow_host: Annotated[list[str] | None, _option("allow-host", "NAME")] = None,
        proxy: Annotated[list[str] | None, _option("proxy", "ADDRESS")] = None,
        bot: Annotated[
            list[str] | None, typer.Option("--bot", "--bots", metavar="BOT", help=say("serve.bot"))
        ] = None,
        keep_days: Annotated[str | None, _option("keep-days", "N")] = None,
        pocket: Annotated[str | None, _option("pocket", "FOLDER")] = None,
        metrics_token: Annotated[str | None, _option("metrics-token", "TOKEN")] = None,
        log_level: Annotated[str | None, _option("log-level", "LEVEL")] = None,
        limit: Annotated[
            list[str] | None, typer.Option("--limit", metavar="NAME=N", help=say("serve.limit"))
        ] = None,
    ) -> None:
        _end_at_once_on_a_signal()
        from seeno.web import garbage, logs
        from seeno.web.settings import EVERYWHERE, LOOPBACK, Settings

        with blaming_variables(context):
            settings = Settings(
                db=db,
                host=host or (EVERYWHERE if lan else LOOPBACK),
                port=None if port is None else _port(port),
                public_url=public_url,
                allowed_hosts=tuple(allow_host or ()),
                proxies=tuple(proxy or (LOOPBACK, "::1")),
                metrics_token=metrics_token,
                pocket=Path(pocket).expanduser() if pocket else None,
                keep_days=None
                if keep_days is None
                else _number("--keep-days", keep_days, 1, _MOST_DAYS),
                resumes_invitation=not (host or lan or public_url),
                shares=share,
                warms_up=not no_warm_up,
                limits=_limits(limit or ()),
            )
            logs.configure(_log_level(log_level), language())
            # One a line: a path or a command line has spaces, at which Typer would split them.
            if bots := bot or os.environ.get("SEENO_BOT", "").strip().splitlines():
                from seeno.cli.offered_bots import bots_to_offer

                offered = bots_to_offer(bots, settings.limits)
                settings = dataclasses.replace(settings, own_bots=offered)

            with garbage.uncollected_until_scheduled():
                from seeno.web.server import serve

                serve(settings, lambda services: _announce(services, with_browser=not no_browser))


def _end_at_once_on_a_signal() -> None:
    """Until the server takes the signals over, nothing is under way that must be finished.

    An exception would not do: one raised inside an import or a finalizer may be swallowed.
    """
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))


def _log_level(typed: str | None) -> str:
    # Someone at a terminal wants the link and no more. A service manager wants a log.
    level = (typed or ("warning" if sys.stderr.isatty() else "info")).lower()
    if level not in _LOG_LEVELS:
        known = ", ".join(_LOG_LEVELS)
        raise SeenoError("serve.bad_level", name="--log-level", value=quote(level), known=known)
    return level


def _port(typed: str) -> int:
    if typed.startswith("tcp://"):
        raise SeenoError("serve.injected_port", name="--port", value=quote(typed))
    return _number("--port", typed, 0, _HIGHEST_PORT)


def _number(name: str, typed: str, low: int, high: int) -> int:
    number = parse_int(typed)
    if number is None or not low <= number <= high:
        raise SeenoError("serve.bad_number", name=name, value=quote(typed), low=low, high=high)
    return number


def _limits(flags: Iterable[str]) -> "Limits":
    from seeno.tables.limits import Limits

    known = [field.name for field in dataclasses.fields(Limits)]
    settings = [
        (variable, f"{variable.removeprefix(_LIMIT_PREFIX)}={value}")
        for variable, value in os.environ.items()
        if variable.startswith(_LIMIT_PREFIX)
    ]
    given = {}
    for variable, setting in [*settings, *((None, flag) for flag in flags)]:
        name, _, value = fold(setting).lower().partition("=")
        name = name.strip().replace("-", "_")
        if name not in known:
            shown = quote(variable or name)
            raise SeenoError("serve.unknown_limit", name=shown, known=", ".join(known))
        given[name] = _number(variable or name, value, 1, _HIGHEST_LIMIT)
    return Limits(**given)


def _announce(services: "Services", *, with_browser: bool) -> None:
    from seeno.web import cloudflared
    from seeno.web.network import url_of
    from seeno.web.settings import EVERYWHERE, LOOPBACK

    network = services.network
    here = url_of({EVERYWHERE: LOOPBACK, "::": "::1"}.get(network.host, network.host), network.port)
    bots = [
        say(
            "own_bots.offered", name=bot.name, games=[Message(f"game.{game}") for game in bot.games]
        )
        for bot in services.settings.own_bots
    ]
    if network.public_url:
        listening = say("serve.behind_proxy", url=here, public=network.public_url)
        print(listening, *bots, sep="\n", flush=True)
        return
    # A server that is always open needs the key only for sharing, so a service's log has none.
    needs_key = not network.is_always_open or services.settings.shares or sys.stdout.isatty()
    link = f"{here}/#owner={services.owner_key}" if needs_key else f"{here}/"
    lines = [say("serve.ready", url=link)]
    lines += [say("serve.still_invited")] if network.is_invited else []
    urls = network.home_urls()
    lines += [say("serve.phones", url=url) for url in urls[:1]]
    lines += [say("serve.other_address", url=url) for url in urls[1:]]
    lines += [say("serve.firewall")] if network.is_open else []
    print(*lines, *bots, say("serve.how_to_stop"), sep="\n", flush=True)
    services.tunnel.on_change = _tell_of_sharing
    if services.settings.shares and not cloudflared.is_installed():
        print(say("share.no_cloudflared", url=cloudflared.DOWNLOADS), flush=True)
    if with_browser and _has_screen():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _tell_of_sharing(tunnel: "Tunnel") -> None:
    if tunnel.problem:
        lines = [tunnel.problem.render(language())]
    elif tunnel.url:
        cautions = ("share.anyone", "share.kept_private", "share.cloudflare", "share.no_promise")
        lines = [say("share.link", url=tunnel.url), *(f"- {say(key)}" for key in cautions)]
        lines.append(say("share.may_take_a_moment"))
    else:
        lines = [say("share.starting" if tunnel.state == "starting" else "share.stopped")]
    with suppress(OSError):  # Whoever read the first link may have closed the pipe since.
        print(*lines, sep="\n", flush=True)


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))
