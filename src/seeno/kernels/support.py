"""The options that compiled code knows. Under any other, callers take a plain path or refuse.

An option is added here only once the kernels play it; the parity tests then hold them to it.
"""

_NIMMT = ("end_score", "rounds", "deck", "draft", "both_ends")
_GEIER = ("edition", "rounds", "no_taker", "zero_pot", "final_tie", "used_cards")

WHOLE_GAMES = frozenset({*_NIMMT, *_GEIER})
# A tournament changes nothing inside a round.
ONE_ROUND = WHOLE_GAMES | {"tournament"}
# What the shipped networks, and the searches around them, have learnt.
NETWORKS = ONE_ROUND - {"both_ends"}
