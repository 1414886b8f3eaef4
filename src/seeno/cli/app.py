"""Gathers the commands, and turns bad input into one message and exit status 2."""

import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import typer

from seeno.cli import commands
from seeno.cli.language import language, say, take_language
from seeno.cli.streams import prepare_streams
from seeno.cli.usage import (
    HELP_FLAGS,
    explain_usage_error,
    find_command,
    help_page,
    with_plain_numbers,
)
from seeno.errors import SeenoError
from seeno.text.typed import printable

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
_ABOUT_A_KEYWORD = ("bots.bad_effort", "engine.bad_count")


def build(wanted: str = "") -> typer.Typer:
    """Every command, or for a quicker start only ``wanted``, if a module has its name."""
    app = typer.Typer(
        help=say("cli.about"),
        epilog=say("cli.epilog"),
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": []},  # usage.py draws the help pages.
    )
    app.callback()(lambda: None)
    modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in modules:
        if name == wanted or wanted not in modules:
            import_module(f"{commands.__name__}.{name}").register(app)
    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    prepare_streams()
    try:
        status = _run(take_language(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except SeenoError as error:
        status = _fail(_by_flag(error).explain(language()), BAD_INPUT)
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except OSError as error:
        with suppress(OSError):
            sys.stdout.flush()
        # Python flushes once more on its way out, and would report the same failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = FAILED
        if not isinstance(error, BrokenPipeError):
            _fail(say("cli.system_error", why=str(error)), FAILED)
    sys.exit(status)


def _run(words: list[str]) -> int:
    if words[:1] in (["--version"], ["-V"]):
        from importlib.metadata import version

        print(f"seeno {version('seeno')}")
        return 0
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if not words or (words[0].startswith("-") and words[0] not in HELP_FLAGS):
        words = ["serve", *words]
    root = typer.main.get_command(build(words[0]))
    if words[0] not in (*getattr(root, "commands", ()), *HELP_FLAGS):
        root = typer.main.get_command(build())
    if (page := help_page(root, words)) is not None:
        print(page)
        return 0
    words = with_plain_numbers(find_command(root, words)[0], words)
    try:
        status = root.main(words, prog_name="seeno", standalone_mode=False)
    except typer.TyperException as error:
        return _fail(explain_usage_error(error, root, words), BAD_INPUT)
    return status if isinstance(status, int) else 0


def _by_flag(error: SeenoError) -> SeenoError:
    """The library names a keyword argument, such as think_ms, where the user typed a flag."""
    key, params = error.message.key, error.message.params
    if key not in _ABOUT_A_KEYWORD:
        return error
    return SeenoError(key, **{**params, "name": f"--{params['name']}".replace("_", "-")})


def _fail(message: str, status: int) -> int:
    print(f"seeno: {printable(message)}", file=sys.stderr)
    return status
