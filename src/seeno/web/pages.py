"""Every page, by its address."""

from typing_extensions import TypedDict

from seeno.rules import GAMES


class Page(TypedDict):
    """It is run by ``static/js/pages/<script>.js``, and styled by ``static/css/<style>.css``."""

    address: str
    script: str
    styles: list[str]


def _pages(script: str, addresses: list[str], styles: list[str]) -> list[Page]:
    styles = ["base", "controls", "cards", *styles]
    return [{"address": address, "script": script, "styles": styles} for address in addresses]


PAGES = [
    *_pages("home", [""], ["home"]),
    *_pages(
        "table",
        ["t/{code}"],
        ["board", "players", "table", "lobby", "result", "reactions", "how", "coach"],
    ),
    *_pages(
        "review",
        ["t/{code}/replay", "open", "review"],
        ["board", "players", "result", "sheets", "viewer", "coach", "review"],
    ),
    *_pages("how", [f"how/{game}" for game in GAMES], ["how"]),
    *_pages("referee", ["referee"], ["picker", "referee", "coach"]),
    *_pages("pad", ["pad", "pad/{code}"], ["result", "picker", "pad", "pad-editor"]),
    *_pages("practice", ["practice"], ["pictures", "course", "practice"]),
    *_pages("tools", ["cards", "learn"], ["home"]),
    *_pages("club", ["club", "club/{code}"], ["lobby", "club"]),
    *_pages("standings", ["club/{code}/standings"], ["club"]),
    *_pages("you", ["you"], ["result", "you"]),
    *_pages("puzzles", ["puzzles"], ["board", "players", "coach", "review", "puzzles"]),
    *_pages(
        "strategy",
        ["strategy"],
        ["board", "players", "coach", "review", "puzzles", "course", "strategy"],
    ),
    *_pages("paper", ["paper"], ["pictures", "paper"]),
]
