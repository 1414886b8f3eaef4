"""Every player count under every combination of the options that change play, from the registry."""

from itertools import product

from seeno.errors import RulesError
from seeno.rules import GAMES, make_rules


def combinations(game, names):
    """Each way to set these options that the rules allow, as its differences from the defaults."""
    found = []
    for values in product(*(GAMES[game].OPTIONS[name].choices for name in names)):
        try:
            found.append(make_rules(game, dict(zip(names, values, strict=True))).changed())
        except RulesError:
            continue
    return found


def seatings(game, combined):
    return [(players, rules) for rules in combined for players in make_rules(game, rules).seats]


def lasting(rounds, options):
    """These options for a short game, unless they settle its length themselves."""
    replaced = {name for on in options for name in GAMES["nimmt"].OPTIONS[on].replaces}
    return options if "rounds" in replaced else {**options, "rounds": rounds}


NIMMT_OPTIONS = combinations(
    "nimmt", [name for name, option in GAMES["nimmt"].OPTIONS.items() if option.span is None]
)
GEIER_OPTIONS = combinations("geier", ["no_taker", "zero_pot"])
NIMMT = seatings("nimmt", NIMMT_OPTIONS)
GEIER = seatings("geier", GEIER_OPTIONS)
