"""Every message for people, once per language, shared by the server, the client and the CLI.

A catalogue is ``<language>/<area>.json`` and a key is ``area.name``. In a template, ``{name}`` is a
parameter and ``[漢字|かんじ]`` is a word with furigana. A template with plural forms is
``{"one": …, "other": …}``, chosen by the parameter ``n``.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypeAlias, get_args

from typing_extensions import TypedDict

Language: TypeAlias = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
Param: TypeAlias = "str | int | Message | Sequence[Param]"
Catalogue: TypeAlias = dict[str, str | dict[str, str]]

_FOLDER = files(__name__)  # In a browser it lies in a zip file.
_FURIGANA = re.compile(r"\[([^|\]]+)\|[^\]]+\]")
_NUMBER = re.compile(r"[+−]?[0-9]+")
_PARAM = re.compile(r"\{(\w+)\}")


@cache
def areas() -> tuple[str, ...]:
    names = sorted(file.name for file in (_FOLDER / "en").iterdir())
    return tuple(name.removesuffix(".json") for name in names if name.endswith(".json"))


@cache
def catalogue(language: Language, area: str) -> Catalogue:
    entries: Catalogue = json.loads((_FOLDER / language / f"{area}.json").read_bytes())
    return entries


class Sentence(TypedDict):
    """A message as the browser's ``say`` renders it."""

    key: str
    params: dict[str, Any]


class Message:
    """A sentence that is not yet in any language.

    >>> Message("game.bullheads", n=1).render("en")
    '1 bullhead'
    """

    __slots__ = ("key", "params")

    def __init__(self, key: str, /, **params: Param) -> None:
        self.key = key
        self.params = params

    def render(self, language: Language = "en") -> str:
        area, _, name = self.key.partition(".")
        template = catalogue(language, area)[name]
        if isinstance(template, dict):
            template = template["one" if self.params["n"] == 1 else "other"]
        # One pass, after the furigana: what a parameter holds is never read as markup.
        plain = _FURIGANA.sub(r"\1", template)
        return _PARAM.sub(lambda match: _spell(self.params[match[1]], language), plain)

    def to_json(self) -> Sentence:
        return {"key": self.key, "params": {k: _to_json(v) for k, v in self.params.items()}}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.params) == (other.key, other.params)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.params!r})"


def signed(points: int) -> str:
    """Points with their sign always shown.

    >>> signed(6), signed(-3), signed(0)
    ('+6', '−3', '0')
    """
    return f"{points:+}".replace("-", "−") if points else "0"


def _spell(value: Param, language: Language) -> str:
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, str | int):
        return str(value)
    *most, last = [_spell(item, language) for item in value] or [""]
    if not most:
        return last
    comma = Message("game.comma").render(language)
    key = "game.and" if len(most) == 1 else "game.and_last"
    # Japanese sets a number off by a space on both sides, and a name by none.
    if len(most) == 1 and _NUMBER.fullmatch(most[0]) and _NUMBER.fullmatch(last):
        key = "game.and_numbers"
    return Message(key, most=comma.join(most), last=last).render(language)


def _to_json(value: Param) -> object:
    if isinstance(value, Message):
        return value.to_json()
    return value if isinstance(value, str | int) else [_to_json(item) for item in value]
