"""What the order of the prizes in Hol's der Geier was worth to one seat."""

from random import Random
from statistics import fmean

from seeno.bots.dense import dot
from seeno.bots.geier.chances import pot_chances
from seeno.bots.geier.judge import Judge, load_judge
from seeno.bots.geier.mixes import draw_replies, with_own
from seeno.bots.geier.position import OpenPosition, position_of
from seeno.rules.geier import NUMBERS, GeierState

# Every prize that could have come is valued, which is slow in a long hand. There the order matters
# least, unless a pot was carried over. By whether the coach is quick and the game a duel: the
# longest hand that is measured, without a carry-over and with one.
_LONGEST = {
    (False, True): (6, len(NUMBERS)),
    (False, False): (8, len(NUMBERS)),
    (True, True): (4, 10),
    (True, False): (6, len(NUMBERS)),
}
# How many replies of three or more players are drawn, by the full coach and by the quick one.
_DRAWS, _QUICK_DRAWS = 6, 3


def luck_of_prize(state: GeierState, seat: int, *, quick: bool) -> float:
    """The lead to come with the prize just turned up, less its mean over all that could have."""
    position, prize = position_of(state.view(seat)), state.prizes[0]
    if not 1 < position.size <= _LONGEST[quick, position.players == 2][bool(state.carried)]:
        return 0.0
    face_down = position._replace(
        unseen=tuple(sorted((*position.unseen, prize))),
        pot=sum(state.carried),
        pot_best=max((0, *state.carried)),
    )
    judge, draws = load_judge(compiled=not quick), _QUICK_DRAWS if quick else _DRAWS
    leads = {one: _lead(judge, face_down.turned_up(one), seat, draws) for one in face_down.unseen}
    return leads[prize] - fmean(leads.values())


def _lead(judge: Judge, position: OpenPosition, seat: int, draws: int) -> float:
    """If everyone plays the safe mix for points."""
    safe = judge.safe_strategy(position, to_win=False)
    mix = safe.mixes[seat]
    if safe.table is not None:
        return dot(mix, safe.seen_from(seat).mean(safe.mixes[1 - seat]).margins[0])
    replies = draw_replies(safe.mixes, seat, draws, Random(repr(position.hands)))
    margins = judge.outcomes(position, seat, replies, level=True).margins
    # Most of the luck of so few draws is in who takes the pot, and that chance is known exactly.
    took = fmean(
        dot(mix, [position.taker(with_own(reply, seat, own)) == seat for own in range(len(mix))])
        for reply in replies
    )
    takes = dot(mix, pot_chances(position, seat, safe.mixes)[0])
    swing = position.pot * position.players / (position.players - 1)
    return fmean(dot(mix, row) for row in margins) + swing * (takes - took)
