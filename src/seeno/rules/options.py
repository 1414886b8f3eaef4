"""A game's options: what may be set, and the check of what someone did set."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from seeno.errors import RulesError
from seeno.text.typed import quote

MOST_ROUNDS = 1000
# Under a limit on rounds, a game to a score may aim this much higher for each of them.
POINTS_PER_ROUND = 10


@dataclass(frozen=True, slots=True)
class Option:
    """Either one of ``choices`` or a whole number in ``span``."""

    choices: tuple[str | bool | None, ...] = ()
    span: range | None = None

    def allows(self, value: object) -> bool:
        # Types are compared because True == 1 in Python.
        if type(value) is int:
            return self.span is not None and value in self.span
        return any(type(value) is type(choice) and value == choice for choice in self.choices)


SWITCH = Option((False, True))


def checked(options: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    for name, value in given.items():
        option = options.get(name)
        if option is None:
            raise RulesError("rules.unknown_option", name=quote(name), known=", ".join(options))
        if option.allows(value):
            continue
        if option.span is None:
            known = ", ".join(map(quote, option.choices))
            raise RulesError("rules.bad_choice", name=name, value=quote(value), known=known)
        low, high = option.span[0], option.span[-1]
        raise RulesError("rules.bad_number", name=name, value=quote(value), low=low, high=high)
    return dict(given)
