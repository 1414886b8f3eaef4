"""The HTML shell of every page. The browser draws the rest."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from seeno.bots import LEVELS
from seeno.rules import CHECKLIST, GAMES, Options, Rules, geier, make_rules, nimmt
from seeno.rules.nimmt.variants import VARIANTS
from seeno.text import Language, Message
from seeno.web.pages import PAGES, Page
from seeno.web.pocket_folder import FIND_BASE, POCKET_POLICY

if TYPE_CHECKING:
    from jinja2 import Template


class SwitchFacts(TypedDict):
    needs: Options
    replaces: list[str]
    has_marker: bool


class GameFacts(TypedDict):
    """``choices`` are an option's words; ``spans`` and ``seats`` are lowest and highest."""

    defaults: Options
    choices: dict[str, list[str]]
    spans: dict[str, list[int]]
    switches: dict[str, SwitchFacts]
    seats: list[int]
    fewest_wins: bool
    turns_per_round: int
    highest_card: int
    checklist: list[str]


class PageFacts(TypedDict):
    """What is printed on the cards and the boxes, so that the client need not know a rule.

    In the ``pocket`` site, ``static/`` and ``text/`` lie in the folder ``files``, its version,
    and Pyodide in the folder ``runtime``.
    """

    pocket: bool
    offers_pocket: bool
    files: str
    runtime: str
    pages: list[Page]
    levels: list[str]
    ladder: list[str]  # Every level, also where not all can be played.
    own_bots: dict[str, list[str]]  # By game, the names of those that the owner offers.
    games: dict[str, GameFacts]
    bullheads: list[int]  # By card.
    row_limit: int
    prizes: list[int]
    numbers: list[int]
    checklist: list[str]
    editions: dict[str, Options]


def page_html(page: Page, languages: Sequence[Language], base: str, facts: PageFacts) -> str:
    """``languages`` are for a browser that cannot run the page, and so cannot choose."""
    return _template().render(
        page,
        base=base,
        language=languages[0],
        facts=facts,
        find_base=FIND_BASE,
        policy=POCKET_POLICY,
        too_old=" ".join(Message("ui.too_old").render(each) for each in languages),
        no_script=" ".join(Message("ui.no_script").render(each) for each in languages),
    )


@cache
def _template() -> "Template":
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).parent / "templates")
    environment = Environment(loader=loader, autoescape=True)
    # Jinja would sort the keys, and games and options are shown in the registry's order.
    environment.policies["json.dumps_kwargs"] = {}
    return environment.get_template("page.html")


@cache
def page_facts() -> PageFacts:
    editions = map(str, geier.GeierRules.OPTIONS["edition"].choices)
    return {
        "pocket": False,
        "offers_pocket": False,
        "files": "",
        "runtime": "",
        "pages": PAGES,
        "levels": list(LEVELS),
        "ladder": list(LEVELS),
        "own_bots": {game: [] for game in GAMES},
        "games": {game: _game_facts(make_rules(game)) for game in GAMES},
        "bullheads": [0, *map(nimmt.bullheads, range(1, nimmt.HIGHEST_CARD + 1))],
        "row_limit": nimmt.ROW_LIMIT,
        "prizes": list(geier.PRIZES),
        "numbers": list(geier.NUMBERS),
        "checklist": list(CHECKLIST),
        "editions": {name: make_rules("geier", {"edition": name}).to_json() for name in editions},
    }


def _game_facts(rules: Rules) -> GameFacts:
    options = rules.OPTIONS.items()
    return {
        "defaults": rules.to_json(),
        "choices": {
            name: [choice for choice in option.choices if isinstance(choice, str)]
            for name, option in options
        },
        "spans": {
            name: [option.span[0], option.span[-1]] for name, option in options if option.span
        },
        "switches": {
            name: {
                "needs": dict(option.needs),
                "replaces": list(option.replaces),
                "has_marker": _has_marker(name),
            }
            for name, option in options
            if option.choices == (False, True)
        },
        "seats": [rules.seats[0], rules.seats[-1]],
        "fewest_wins": rules.fewest_wins,
        "turns_per_round": rules.turns_per_round,
        "highest_card": rules.cards(rules.seats[-1])[-1],
        "checklist": list(rules.CHECKLIST),
    }


def _has_marker(switch: str) -> bool:
    rows = VARIANTS[switch].rows if switch in VARIANTS else None
    return rows is not None and rows.has_marker
