"""Logs as lines of JSON on standard error."""

import logging
from datetime import UTC, datetime

import orjson

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class _JsonLines(logging.Formatter):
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
        return orjson.dumps(line, default=str).decode()


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Libraries stay quiet at every level: their debugging lines hold headers and queries.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("seeno").setLevel(level.upper())
