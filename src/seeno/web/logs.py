"""Logs as lines of JSON on standard error."""

import logging
import sys
from datetime import UTC, datetime

import orjson

from seeno.text import Language, Message
from seeno.text.typed import printable

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class _JsonLines(logging.Formatter):
    def __init__(self, language: Language, *, is_terminal: bool) -> None:
        super().__init__()
        self._language, self._is_terminal = language, is_terminal

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage().strip(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info:
            trace = self.formatException(record.exc_info)
            line["traceback"] = trace.encode(errors="replace").decode()
        # Nobody can read a bot's traceback inside a JSON string.
        output = line.pop("output", "") if self._is_terminal else ""
        below = [f"  {printable(each)}" for each in output.expandtabs(4).splitlines()]
        return "\n".join([orjson.dumps(line, default=self._spell).decode(), *below])

    def _spell(self, value: object) -> str:
        return value.render(self._language) if isinstance(value, Message) else str(value)


def configure(level: str, language: Language = "en") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(language, is_terminal=sys.stderr.isatty()))
    # Libraries stay quiet at every level: their debugging lines hold headers and queries.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("seeno").setLevel(level.upper())
