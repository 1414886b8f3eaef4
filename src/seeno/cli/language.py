"""The terminal's language: ``--lang``, then ``SEENO_LANG``, then the system's."""

import locale
import os
from collections.abc import Sequence

from seeno.errors import SeenoError
from seeno.text import LANGUAGES, Language, Message, Param
from seeno.text.typed import quote

_chosen: Language | None = None


def language() -> Language:
    if _chosen is not None:
        return _chosen
    names = ("SEENO_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), None) or locale.getlocale()[0] or ""
    return "ja" if setting.lower().startswith("ja") else "en"


def take_language(arguments: Sequence[str]) -> list[str]:
    """Remove ``--lang`` from anywhere on the line. It is read first because help depends on it."""
    global _chosen
    _chosen = None
    rest = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word == "--lang" or word.startswith("--lang="):
            wanted = word.partition("=")[2] if "=" in word else next(words, "")
            _chosen = next((known for known in LANGUAGES if known == wanted), None)
            if _chosen is None:
                raise SeenoError("cli.unknown_language", language=quote(wanted))
        else:
            rest.append(word)
    return rest


def say(key: str, /, **params: Param) -> str:
    return Message(key, **params).render(language())
