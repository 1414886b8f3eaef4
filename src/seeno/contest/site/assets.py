"""The site's one style sheet and one script, put together from the browser client's own files.

A page that is opened from a disk may load neither modules nor the pictures of CSS masks from
other files. So both are carried inline.
"""

import json
import posixpath
import re
from base64 import b64encode
from importlib.resources import files

from seeno.text import LANGUAGES, Language, Message, catalogue

_PACKAGE = files("seeno")
_OWN, _CLIENT = "contest/site/static", "web/static"
_STYLES = ("base", "controls", "cards", "board", "players", "viewer", "coach", "review")
_AREAS = ("ui", "game", "board", "coach", "review", "viewer")
_IMPORT = re.compile(r'^((?:import [^;]*?|\} )from )"(\.[^"]+)";$', re.MULTILINE)
_PICTURE = re.compile(r'url\("\.\./(art/[\w-]+\.svg)"\)')


def style_sheet() -> str:
    paths = [f"{_CLIENT}/css/{name}.css" for name in _STYLES]
    paths += [f"{_OWN}/contest.css", f"{_OWN}/leaderboard.css"]
    return _PICTURE.sub(lambda found: f'url("{picture(found[1])}")', "\n".join(map(_read, paths)))


def script() -> str:
    """`loader.js`, after what it loads."""
    main = f"{_OWN}/main.js"
    modules: dict[str, str] = {}
    _collect(main, modules)
    words = {language: _words(language) for language in LANGUAGES}
    carried = json.dumps({"main": main, "modules": modules, "words": words})
    return f"window.carried = {carried};\n\n{_read(f'{_OWN}/loader.js')}"


def picture(path: str) -> str:
    return data_url("image/svg+xml", _read(f"{_CLIENT}/{path}").encode())


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _collect(path: str, modules: dict[str, str]) -> None:
    """Add a module and all that it imports. Each is named by its path within the package."""

    def resolved(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
        if imported not in modules:
            _collect(imported, modules)
        return f'{found[1]}"{imported}";'

    modules[path] = _IMPORT.sub(resolved, _read(path))


def _words(language: Language) -> dict[str, object]:
    # The board marks one seat as "you". Here that is the entry whose page it is.
    its_seat = Message("contest_site.its_seat").render(language)
    board = {**catalogue(language, "board"), "you": its_seat}
    return {**{area: catalogue(language, area) for area in _AREAS}, "board": board}


def _read(path: str) -> str:
    return _PACKAGE.joinpath(path).read_text("utf-8")
