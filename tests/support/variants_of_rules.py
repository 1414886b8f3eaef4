"""Every player count under every combination of the options that change play."""

NIMMT_OPTIONS = [
    {**deck, "both_ends": both_ends}
    for deck in ({}, {"deck": "tactics"}, {"deck": "tactics", "draft": True})
    for both_ends in (False, True)
]
GEIER_OPTIONS = [
    {"no_taker": no_taker, "zero_pot": zero_pot}
    for no_taker in ("carry", "discard")
    for zero_pot in ("highest", "lowest")
]
NIMMT = [(players, options) for players in range(2, 11) for options in NIMMT_OPTIONS]
GEIER = [(players, options) for players in range(2, 7) for options in GEIER_OPTIONS]
