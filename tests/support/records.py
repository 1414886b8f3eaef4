"""Small records, every kind of table, and the command run in this process."""

import io
import sys
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from seeno.cli.app import build, main
from seeno.errors import SeenoError
from seeno.records.writing import write_record
from tests.support.games import random_game
from tests.support.variants_of_rules import NIMMT_OPTIONS, lasting, seatings

NIMMT_RULES = [
    {"end_score": 25},
    # The draft's first picker changes with the round.
    *(lasting(2 if options.get("draft") else 1, options) for options in NIMMT_OPTIONS),
]
GEIER_RULES = [
    {},
    {"edition": "amigo", "final_tie": "best_prize"},
    {"rounds": 2, "no_taker": "discard", "used_cards": "open"},
    {"zero_pot": "lowest", "final_tie": "shared"},
]
TABLES = [
    *(("nimmt", *seating) for seating in seatings("nimmt", NIMMT_RULES)),
    *(("geier", *seating) for seating in seatings("geier", GEIER_RULES)),
]


def table_name(table):
    game, players, rules = table
    return f"{game}-{players}-" + ",".join(f"{name}={value}" for name, value in rules.items())


def record(game, *rounds, players=("Aki", "Ben"), **rules):
    return {
        "format": "seeno-record",
        "version": 1,
        "game": game,
        "rules": rules,
        "players": list(players),
        "rounds": list(rounds),
    }


def random_record(game, players, rules=None, seed=0):
    return write_record(random_game(game, players, rules, seed))


def refused(action, *arguments, **options):
    """The error that an action ends in. It must have words in both languages."""
    with pytest.raises(SeenoError) as caught:
        action(*arguments, **options)
    assert caught.value.explain("ja") != caught.value.explain("en")
    return caught.value


@dataclass
class Ran:
    status: int
    data: bytes
    errors: str

    @property
    def text(self):
        return self.data.decode()


def run(*arguments, input=""):
    """``seeno`` in English, without the cost of a process."""
    typed = input if isinstance(input, bytes) else input.encode()
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="", write_through=True)
        for data in (typed, b"", b"")
    )
    with (
        patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.dict("os.environ", SEENO_LANG="en", COLUMNS="80", FORCE_COLOR=""),
        patch("seeno.cli.language._chosen", None),
    ):
        # Help texts are put into words on import, which must not happen in another language.
        build()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
    return Ran(ended.value.code, stdout.buffer.getvalue(), stderr.buffer.getvalue().decode())
