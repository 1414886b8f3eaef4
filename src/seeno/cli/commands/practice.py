"""``seeno practice``: endless questions about the rules."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from seeno.cli.language import language, say
from seeno.cli.options import RuleOption, SeedOption, parse_rules
from seeno.errors import SeenoError
from seeno.rules import GAMES
from seeno.rules.names import parse_game
from seeno.text.typed import fold


def register(app: typer.Typer) -> None:
    @app.command("practice", help=say("practice.cli_help"))
    def practice(
        game: Annotated[str | None, typer.Argument(metavar="GAME", help=say("cli.game"))] = None,
        lesson: Annotated[
            str | None, typer.Option("--lesson", metavar="N", help=say("practice.cli_lesson"))
        ] = None,
        count: Annotated[
            int | None, typer.Option("--count", metavar="N", help=say("practice.cli_count"))
        ] = None,
        show: Annotated[bool, typer.Option("--list", help=say("practice.cli_list"))] = False,
        restart: Annotated[
            bool, typer.Option("--restart", help=say("practice.cli_restart"))
        ] = False,
        progress: Annotated[
            str | None,
            typer.Option("--progress", metavar="FILE", help=say("practice.cli_progress")),
        ] = None,
        rule: RuleOption = None,
        confirmed: Annotated[
            list[str] | None,
            typer.Option("--confirmed", metavar="RULE", help=say("practice.cli_confirmed")),
        ] = None,
        seed: SeedOption = None,
    ) -> None:
        from seeno.cli.practice_screen import Session, choose_game
        from seeno.study.practice.puzzle import Setting
        from seeno.study.practice.questions import find_lesson
        from seeno.study.practice.saved import SavedProgress, usual_path

        if count is not None and count < 1:
            raise SeenoError("practice.cli_bad_count", count=count)
        chosen = choose_game() if game is None else parse_game(game)
        if rule and not GAMES[chosen].CHECKLIST:
            raise SeenoError("practice.cli_no_options")
        checked = [fold(name).lower() for name in confirmed or ()]
        setting = Setting.checked(language(), parse_rules(rule), checked)
        only = None if lesson is None else find_lesson(chosen, lesson, setting)
        saved = SavedProgress(usual_path() if progress is None else Path(progress))
        session = Session(chosen, setting, saved)
        if restart:
            session.restart()
        if not show:
            session.practise(Random(seed), only, count)
        session.list_lessons()
