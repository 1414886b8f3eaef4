"""Players' names."""

import re
import secrets
import sys
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from seeno.errors import SeenoError
from seeno.text import Language, Message
from seeno.text.typed import is_printable

# A family emoji is seven code points. Far more on one letter is only there to cover the page.
_MOST_POINTS_PER_CHARACTER = 12
# Unicode's Default_Ignorable_Code_Point, and the blank Braille cell.
_IGNORABLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def clean_name(typed: str, longest: int) -> str:
    """A name without spare spaces, its length counted as people count it.

    >>> clean_name("  Aki   👨‍👩‍👧 ", 5) == "Aki 👨‍👩‍👧"
    True
    """
    if not all(map(is_printable, typed.strip())):
        raise SeenoError("server.name_unprintable")
    name = re.sub(r"(\s)\s+", r"\1", unicodedata.normalize("NFC", typed.strip()))
    if not likeness(name):
        raise SeenoError("server.name_empty")
    characters = _characters(name)
    if len(characters) > longest or max(map(len, characters)) > _MOST_POINTS_PER_CHARACTER:
        raise SeenoError("server.name_too_long", most=longest)
    return name


def likeness(name: str) -> str:
    """Equal for names that people would take for the same one."""
    shown = _IGNORABLE.sub("", unicodedata.normalize("NFKC", name))
    letters = "".join(point for point in shown if unicodedata.category(point) != "Cf")
    return " ".join(letters.casefold().split())


def _characters(name: str) -> list[str]:
    if sys.platform != "emscripten":
        import regex

        return regex.findall(r"\X", name)
    # A browser has no `regex`, and knows the same rules itself. Firefox has since 2024.
    from js import Intl

    if not hasattr(Intl, "Segmenter"):
        return list(name)
    return [part.segment for part in Intl.Segmenter.new().segment(name)]


def numbered(name: str, taken: Iterable[str]) -> str:
    """
    >>> numbered("Robo", ["Aki"]), numbered("Robo", ["ROBO", "Robo 2"])
    ('Robo', 'Robo 3')
    """
    used = set(map(likeness, taken))
    options = chain([name], (f"{name} {number}" for number in count(2)))
    return next(option for option in options if likeness(option) not in used)


def bot_name(language: Language, taken: Iterable[str]) -> str:
    used = set(map(likeness, taken))
    names = Message("server.bot_names").render(language).split(",")
    return secrets.choice([name for name in names if likeness(name) not in used])
