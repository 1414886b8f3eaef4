"""Hol's der Geier: its options, who takes a pot and who wins, and a whole game."""

from seeno.rules.geier.options import CHECKLIST, NUMBERS, PRIZES, TIE_RULES, GeierRules
from seeno.rules.geier.settling import (
    Settling,
    check_prizes,
    pot_goes_to,
    settle_game,
    settle_pot,
    taker_of,
)
from seeno.rules.geier.state import GeierState

__all__ = [
    "CHECKLIST",
    "NUMBERS",
    "PRIZES",
    "TIE_RULES",
    "GeierRules",
    "GeierState",
    "Settling",
    "check_prizes",
    "pot_goes_to",
    "settle_game",
    "settle_pot",
    "taker_of",
]
