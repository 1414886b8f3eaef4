"""``seeno bot``: a built-in bot that speaks in lines of JSON."""

import sys
from typing import Annotated

import typer

from seeno.bots import make_bot, tell_game_over
from seeno.cli.language import say
from seeno.cli.options import SeedOption, ThinkOption
from seeno.errors import SeenoError
from seeno.records.files import MOST_BYTES, decode, parse_json, read_bytes
from seeno.text.typed import fold


def register(app: typer.Typer) -> None:
    @app.command("bot", help=say("cli.bot_about"))
    def bot(
        level: Annotated[str, typer.Argument(metavar="LEVEL", help=say("cli.bot_level"))],
        seed: SeedOption = None,
        think_ms: ThinkOption = None,
        work: Annotated[
            int | None, typer.Option("--work", metavar="N", help=say("cli.bot_work"))
        ] = None,
    ) -> None:
        from seeno.records.views import read_view

        player = make_bot(fold(level).lower(), seed=seed, think_ms=think_ms, work=work)
        lines = iter(lambda: sys.stdin.buffer.readline(MOST_BYTES + 1), b"")
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                view = read_view(parse_json(decode(read_bytes(line))))
                if view["ask"] is not None:
                    print(player.move(view), flush=True)
                elif view["finished"]:
                    tell_game_over(player, view)
            except SeenoError as error:
                if error.message.key == "record.not_json":  # It names a line of its own.
                    where = {**error.message.params, "line": number}
                    raise SeenoError("cli.in_json_line", **where) from None
                raise SeenoError("cli.in_line", line=number, cause=error.message) from None
