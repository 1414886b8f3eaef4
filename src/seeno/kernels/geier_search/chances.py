"""The exact chances of one turn, given how everyone mixes."""

import numpy as np

from seeno.kernels.geier_search.position import CARDS, Doubles, Ints, goes_to_lowest


def chances(position: Ints, seat: int, hands: Ints, mixes: Doubles) -> tuple[Doubles, Doubles]:
    """For each place in the seat's hand, the chance of taking the pot and of being left out.

    A card takes the pot if each opponent plays a worse number, or shares a better one with another.
    """
    by_number = np.zeros((len(hands), CARDS))
    np.put_along_axis(by_number, hands, mixes, axis=1)
    others = np.delete(by_number, seat, axis=0)
    # A group is a set of opponents, as a bit mask.
    groups = np.arange(1 << len(others))
    members = (groups[:, None] >> np.arange(len(others)) & 1).astype(bool)
    alone = members.sum(axis=1) == 1
    inside = groups[:, None] & groups == groups
    # The chance that all of a group have played better numbers than this one, and are left out.
    out = (groups == 0).astype(np.float64)
    worse, takes = others.sum(axis=1), np.zeros(CARDS)
    for pick in range(CARDS) if goes_to_lowest(position) else reversed(range(CARDS)):
        worse -= others[:, pick]
        takes[pick] = out @ np.where(members, 1.0, worse).prod(axis=1)
        together = np.where(members, others[:, pick], 1.0).prod(axis=1) * ~alone
        out = (inside * together[groups[:, None] ^ groups]) @ out
    left_out = 1 - (1 - others).prod(axis=0)
    return takes[hands[seat]].clip(0, 1), left_out[hands[seat]].clip(0, 1)
