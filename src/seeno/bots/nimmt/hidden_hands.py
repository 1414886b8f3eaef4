"""What the rivals' hands were worth to a seat. It needs hindsight, so no bot or verdict uses it."""

from collections.abc import Sequence

from seeno.bots.nimmt.findings import seed_of
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.rivals import RivalReader
from seeno.bots.nimmt.samplers import Lookahead, merits
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.rng import seeded
from seeno.rules.events import Cards

# A round is played out so many times, divided by the number of players.
_PLAYOUTS = 1000


def worth_of_hands(position: Position, hands: Sequence[Cards]) -> float:
    """The lead when the round is played out against these hands, less that against any hands.

    `position` is the round's first. Only there is every deal of the unseen cards equally likely,
    whoever the rivals are, so that the result averages zero.
    """
    rng = seeded(seed_of(position))
    blind = Lookahead(position, rng, RivalReader(position, load_networks(), rng).rivals())
    card, deals = position.hand[int(merits(position).argmax())], _PLAYOUTS // position.players
    expected, real = (
        float(lead(search.turns([card], deals, len(position.hand)).deep_points).mean())
        for search in (blind, blind.knowing(hands))
    )
    return real - expected
