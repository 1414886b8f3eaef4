"""The templates, in one language. Whatever they print is escaped, and cannot steer the page."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from seeno.contest.site import addresses
from seeno.contest.site.assets import data_url, picture
from seeno.records.writing import GameRecord, record_bytes
from seeno.rules import GameId
from seeno.text import LANGUAGES, Language, Message
from seeno.text.typed import printable
from seeno.web.shell import page_facts


@cache
def templates(language: Language) -> Environment:
    def as_text(value: object) -> object:
        if isinstance(value, Message):
            value = value.render(language)
        return value if isinstance(value, Markup) else printable(str(value))

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "figure": figure,
        "amount": _amount,
        "score": _score,
        "count": "{:,}".format,
        "counted": addresses.shown_number,
        "page": lambda stem: addresses.page_in(stem, language),
        "record_url": _record_url,
    }
    environment.globals |= {
        "t": Message,
        "language": language,
        "other_language": next(other for other in LANGUAGES if other != language),
        "addresses": addresses,
        "logo": picture("art/logo.svg"),
        "facts": page_facts(),
    }
    return environment


def figure(value: float, decimals: int | None = 2) -> str:
    """Without `decimals`, as many as it has.

    >>> figure(-1.5), figure(-0.001), figure(0.1 * 3, None), figure(-4, None)
    ('−1.50', '0.00', '0.3', '−4')
    """
    return (f"{value:zg}" if decimals is None else f"{value:z.{decimals}f}").replace("-", "−")


def _amount(mean: float, game: GameId) -> Message:
    return Message(f"review.amount_{game}", amount=figure(mean))


def _score(score: int, game: GameId) -> Message:
    return Message(f"progress.score_{game}", n=score, score=figure(score, 0))


def _record_url(record: GameRecord) -> str:
    """A browser would show a file on the disk instead of saving it."""
    return data_url("application/json", record_bytes(record))
