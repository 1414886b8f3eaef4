"""Players' names."""

import secrets
import unicodedata
from collections.abc import Iterable

import regex

from seeno.errors import SeenoError
from seeno.text import Language, Message
from seeno.text.typed import is_printable

# A family emoji is seven code points. Far more on one letter is only there to cover the page.
_MOST_POINTS_PER_CHARACTER = 12
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")


def clean_name(typed: str, longest: int) -> str:
    """A name without spare spaces, its length counted as people count it.

    >>> clean_name("  Aki   👨‍👩‍👧 ", 5) == "Aki 👨‍👩‍👧"
    True
    """
    if not all(map(is_printable, typed.strip())):
        raise SeenoError("server.name_unprintable")
    name = regex.sub(r"(\s)\s+", r"\1", unicodedata.normalize("NFC", typed.strip()))
    if not likeness(name):
        raise SeenoError("server.name_empty")
    characters = regex.findall(r"\X", name)
    if len(characters) > longest or max(map(len, characters)) > _MOST_POINTS_PER_CHARACTER:
        raise SeenoError("server.name_too_long", most=longest)
    return name


def likeness(name: str) -> str:
    """Equal for names that people would take for the same one."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).casefold().split())


def bot_name(language: Language, taken: Iterable[str]) -> str:
    used = set(map(likeness, taken))
    names = Message("server.bot_names").render(language).split(",")
    return secrets.choice([name for name in names if likeness(name) not in used])
