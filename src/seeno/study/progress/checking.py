"""A kept review from a file, which anyone may have edited. Damage is a ``ValueError``."""

from typing import Any

from seeno.rules import GameId
from seeno.study.progress.mistakes import KINDS
from seeno.study.progress.predictability import RULES
from seeno.study.progress.shapes import KeptReview, Mistake, OpenPick

_LARGEST = 1e8
_LONGEST = 1000


def checked_review(game: GameId, stored: Any) -> KeptReview:
    try:
        return {
            "engine": _word(stored["engine"]),
            "quick": bool(stored["quick"]),
            "decisions": int(_size(stored["decisions"])),
            "left_out": int(_size(stored["left_out"])),
            "loss": _size(stored["loss"]),
            "loss_squares": _size(stored["loss_squares"]),
            "slips": _size(stored["slips"]),
            "blind": _size(stored["blind"]),
            "blind_squares": _size(stored["blind_squares"]),
            "slips_by_blind": _size(stored["slips_by_blind"]),
            "mistakes": [_mistake(game, mistake) for mistake in stored["mistakes"]],
            "picks": list(map(_pick, stored["picks"])),
        }
    except (LookupError, TypeError) as error:
        raise ValueError(error) from None


def _mistake(game: GameId, stored: Any) -> Mistake:
    return {
        "decision": int(_size(stored["decision"])),
        "round": int(_size(stored["round"])),
        "turn": int(_size(stored["turn"])),
        "kinds": [kind for kind in KINDS[game] if kind in stored["kinds"]],
        "loss": _size(stored["loss"]),
        "puzzle": None if stored["puzzle"] is None else _word(stored["puzzle"]),
    }


def _pick(stored: Any) -> OpenPick:
    hand = [int(_size(card)) for card in stored["hand"]]
    if stored["card"] not in hand or _size(stored["top"]) > 1:
        raise ValueError("no such pick")
    _size(abs(stored["pot"]))
    return {
        "pot": int(stored["pot"]),
        "card": int(stored["card"]),
        "hand": hand,
        "top": stored["top"],
        "rules": [rule for rule in RULES if rule in stored["rules"]],
    }


def _size(figure: object) -> float:
    if isinstance(figure, int | float) and 0 <= figure < _LARGEST:
        return float(figure)
    raise ValueError("not a size")


def _word(text: object) -> str:
    if isinstance(text, str) and text.isascii() and text.isprintable() and len(text) < _LONGEST:
        return text
    raise ValueError("not a word")
