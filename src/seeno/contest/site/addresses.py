"""What the site's files are called. A name gives an address no more than a few ASCII letters."""

import re

from seeno.contest.coaching import Seating
from seeno.text import Language

FOLDER = "pages"
INDEX = "index.html"
GAMES_INDEX = "games.csv"
_LONGEST_HINT = 24


def index_in(language: Language) -> str:
    """The leaderboard in the language that `INDEX` is not in."""
    return page_in("index", language)


def page_in(stem: str, language: Language) -> str:
    return f"{stem}.{language}.html"


def entry_stem(entry: int, name: str) -> str:
    """The number alone tells entries apart.

    >>> entry_stem(0, "Aki's Bot"), entry_stem(1, "../CON"), entry_stem(2, "はげたか")
    ('entry-1-aki-s-bot', 'entry-2-con', 'entry-3')
    """
    hint = "-".join(re.findall("[a-z0-9]+", name.lower()))[:_LONGEST_HINT]
    return f"entry-{entry + 1}-{hint}".rstrip("-")


def game_stem(seating: Seating) -> str:
    return f"game-{shown_number(seating.game.number)}-seat-{seating.seat + 1}"


def shown_number(number: int) -> int:
    """A game's or a deal's number as people count."""
    return number + 1
