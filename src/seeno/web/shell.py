"""The HTML shell of every page. The browser draws the rest."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import Request
from fastapi.responses import HTMLResponse

from seeno.bots import LEVELS
from seeno.rules import GAMES, Json, geier, make_rules, nimmt
from seeno.text import Language, Message

if TYPE_CHECKING:
    from jinja2 import Template


def page(request: Request, script: str, *styles: str) -> HTMLResponse:
    """A page run by ``static/js/pages/<script>.js``, with ``static/css/<style>.css`` added."""
    wanted = request.headers.get("accept-language", "")
    language: Language = "ja" if wanted.startswith("ja") else "en"
    html = _template().render(
        base=request.scope.get("root_path", "").rstrip("/"),
        script=script,
        styles=("base", "controls", "cards", *styles),
        language=language,
        facts=_facts(),
        too_old=Message("ui.too_old").render(language),
        no_script=Message("ui.no_script").render(language),
    )
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


@cache
def _template() -> "Template":
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).parent / "templates")
    return Environment(loader=loader, autoescape=True).get_template("page.html")


@cache
def _facts() -> Json:
    """What is printed on the cards and the boxes, so that the client need not know a rule."""
    editions = geier.GeierRules.OPTIONS["edition"].choices
    by_edition = {edition: make_rules("geier", {"edition": edition}) for edition in editions}
    return {
        "levels": LEVELS,
        "games": {
            game: {
                "defaults": make_rules(game).to_json(),
                "choices": {name: option.choices for name, option in rules.OPTIONS.items()},
                "spans": {
                    name: [option.span[0], option.span[-1]]
                    for name, option in rules.OPTIONS.items()
                    if option.span
                },
                "switches": {
                    name: {"needs": dict(option.needs), "replaces": option.replaces}
                    for name, option in rules.OPTIONS.items()
                    if option.choices == (False, True)
                },
                "seats": [make_rules(game).seats[0], make_rules(game).seats[-1]],
            }
            for game, rules in GAMES.items()
        },
        "bullheads": [0, *map(nimmt.bullheads, range(1, nimmt.HIGHEST_CARD + 1))],
        "row_limit": nimmt.ROW_LIMIT,
        "prizes": geier.PRIZES,
        "numbers": geier.NUMBERS,
        "checklist": geier.CHECKLIST,
        "editions": {edition: rules.to_json() for edition, rules in by_edition.items()},
    }
