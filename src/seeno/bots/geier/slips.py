"""How a beaten side plays on: for a slip.

Against a leader who makes no mistake every card loses, so an equilibrium may as well throw away
the lowest. People play the card that would win if the leader slipped, and the coach expects that.
"""

from collections.abc import Sequence

from seeno.bots.geier.judge import Aim, Grid, Outcomes
from seeno.bots.geier.mixes import Mix, Places, blend, in_proportion
from seeno.bots.geier.plain.matrix import equilibrium

# From this chance for the leader on, the others play for a slip more and more; at 1, wholly.
FAR_AHEAD = 0.8
# With less of a chance than this, the coach itself plays for a slip.
ALL_BUT_LOST = 0.02
# A card is a slip if some reply takes this much off the chance of winning.
SLIP = 0.05


def hoping_for_slips(
    mixes: Sequence[Mix], seat: int, win: float, replies: Sequence[Places], harms: Grid
) -> Sequence[Mix]:
    """The others' mixes against a seat that wins so often. `harms` is `[slip][reply]`.

    They allow for each slip equally, and answer it with each reply by the harm that it does.
    """
    answers = [in_proportion(harm) for harm in harms if any(harm)]
    if not answers:
        return mixes
    hoping = [[0.0] * len(mix) for mix in mixes]
    for reply, weight in zip(
        replies, blend([1 / len(answers)] * len(answers), answers), strict=True
    ):
        for other, place in enumerate(reply):
            hoping[other][place] += weight
    hoping[seat] = list(mixes[seat])
    share = (win - FAR_AHEAD) / (1 - FAR_AHEAD)
    return [blend((1 - share, share), both) for both in zip(mixes, hoping, strict=True)]


def best_try(table: Outcomes) -> Mix | None:
    """A beaten duellist's best mix if the leader slips, or None if no card is a slip."""
    # Rounded, so that a processor's last digit does not choose between cards that play alike.
    values = [[round(value, 5) for value in row] for row in table.values(Aim.of(to_win=True))]
    slips = [row for row, wins in zip(values, table.wins, strict=True) if max(wins) > SLIP]
    return equilibrium(slips)[0] if slips else None
