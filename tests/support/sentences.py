"""A check for each sentence of the coach about one decision, against the position and the rules.

An estimate cannot be proved, so its check is that the rules allow it and that it is the very
figure of the table beside it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random

from benchmarks.geier_solver import MOST_CARDS, Solver
from seeno.kernels.support import NETWORKS
from seeno.rules import State
from seeno.rules.events import MustChoose, TookRow
from seeno.rules.geier import settle_pot
from seeno.rules.nimmt import bullheads
from seeno.study.advice.figures import NOISE, Advice

CHECKS = {}
MOST_REPLIES = 4000


def checks(*keys):
    def register(check):
        CHECKS.update(dict.fromkeys(keys, check))
        return check

    return register


def number(text):
    return float(text.replace("−", "-"))


def is_about(amount, figure):
    return abs(number(amount) - figure) < 0.051


def chances(often):
    """The least and the most that a phrase for a chance can mean."""
    tenths = {"coach.never": 0, "coach.always": 10}.get(often.key, often.params.get("n"))
    return (tenths - 0.501) / 10, (tenths + 0.501) / 10


def means(often, chance):
    least, most = chances(often)
    return least <= chance <= most


def move_of(name):
    return name.params["card"] if name.key == "coach.the_card" else name.params["n"] - 1


@dataclass
class Moment:
    """Seat 0's decision. `about` is the move whose reason is being read, if any."""

    record: dict
    state: State
    advice: Advice
    about: int | None = None

    def __getitem__(self, move):
        return self.advice.option(move)

    @property
    def hand(self):
        return self.state.hand(0)

    @property
    def first(self):
        """The move at the head of the table."""
        if self.advice.game == "geier":
            return max(self.advice.options, key=lambda o: (o.weight, o.value))
        return max(self.advice.options, key=lambda o: (o.verdict == "best", o.value))

    @property
    def pot(self):
        return sum(self.state.pot)

    @property
    def to_come(self):
        return self.state.prizes[1:]

    @cached_property
    def winning(self):
        assert len(self.state.rounds) == self.state.rules.rounds
        assert len(self.hand) <= MOST_CARDS[len(self.state.players)], "too long for the solver"
        return Solver(self.record, len(self.state.rounds[-1].turns), 0).winning_cards()

    def may_take_pot(self, card):
        """The truth values that "it takes the pot" can have."""
        found = set()
        for others in product(*self.state.hands[1:]):
            found.add(settle_pot(self.state.pot, [card, *others], self.state.rules).taker == 0)
            if len(found) == 2:
                break
        return found

    def may_come(self, card, *fates):
        """Whether cards that seat 0 cannot rule out lead to a reason to take, or to None."""
        state, rng = self.state, Random(0)
        now = state.rounds[-1]
        unseen = sorted(
            {*state.deck}.difference(
                now.start, self.hand, *state.rows, *(t.cards for t in now.turns)
            )
        )
        for _ in range(MOST_REPLIES):
            if state.open_hands:
                others = [rng.choice(hand) for hand in state.hands[1:]]
            else:
                others = rng.sample(unseen, len(state.players) - 1)
            cards, take = [card, *others], []
            while (placed := state.rows.place(cards, take)).chooser is not None:
                take.append(rng.randrange(len(state.rows)))
            takes = [e for e in placed.events if isinstance(e, MustChoose | TookRow)]
            if {*([e.why for e in takes if e.card == card] or [None])} & {*fates}:
                return True
        return False


# Both games.


@checks("coach.would_play")
def _(at, move):
    return move_of(move) == at.first.move


def is_by_network(at):
    return at.advice.game == "nimmt" and at.state.rules.are_within(NETWORKS)


@checks("coach.assumes_nimmt")
def _(at):
    return is_by_network(at) and not at.advice.quick


@checks("coach.assumes_quick_nimmt")
def _(at):
    return is_by_network(at) and at.advice.quick


@checks("coach.assumes_random")
def _(at):
    return not at.state.rules.are_within(NETWORKS)


@checks("coach.assumes_duel")
def _(at):
    return at.advice.game == "geier" and len(at.state.players) == 2


@checks("coach.assumes_crowd")
def _(at):
    return at.advice.game == "geier" and len(at.state.players) > 2


# 6 nimmt!


def shown(chance):
    return 100 * min(max(chance, 0.01), 0.99)


def equals(at):
    def is_as_good(o):
        wins_more = o.win is not None and shown(o.win) > shown(at.first.win) + 1
        return wins_more or at.first.value - o.value <= max(NOISE * o.error, 0.05)

    others = (o for o in at.advice.options if o is not at.first and not o.win_loss)
    return [option.move for option in others if is_as_good(option)]


@checks("coach.wins_more")
def wins_more(at, move, other, win, other_win):
    figures = tuple(round(shown(at[move_of(name)].win)) for name in (move, other))
    return (win, other_win) == figures and win > other_win


@checks("coach.gamble")
def _(at, move, other, **said):
    return wins_more(at, move, other, **said) and at[move_of(other)].value > at[move_of(move)].value


@checks("coach.also_good")
def _(at, moves):
    return list(map(move_of, moves)) == equals(at)


@checks("coach.many_as_good")
def _(at, n):
    return n == len(equals(at))


@checks("coach.row_costs")
def _(at, row, cost):
    return cost.params["n"] == sum(map(bullheads, at.state.rows[row - 1]))


@checks("coach.safe_now")
def _(at, card):
    return at[card].takes < 0.05 and at.may_come(card, None)


def takes_row(at, card, often, cost):
    on_table = [sum(map(bullheads, row)) for row in at.state.rows]
    most = max(on_table) + 7 * (len(at.state.players) - 1)
    return means(often, at[card].takes) and 1 <= cost.params["n"] <= most


@checks("coach.takes_row")
def _(at, card, **said):
    return (
        takes_row(at, card, **said) and at.may_come(card, "sixth") and at.may_come(card, "chosen")
    )


@checks("coach.lands_on_full")
def _(at, card, **said):
    return (
        takes_row(at, card, **said) and said["cost"].params["n"] >= 5 and at.may_come(card, "sixth")
    )


@checks("coach.too_low")
def _(at, card, **said):
    is_below = all(card < row[-1] for row in at.state.rows)
    return takes_row(at, card, **said) and is_below and at.may_come(card, "too_low")


@checks("coach.fits_nowhere")
def _(at, card, **said):
    return takes_row(at, card, **said) and at.may_come(card, "fits_nowhere", "no_row_takes")


@checks("coach.kept_out")
def _(at, card, row):
    rows = at.state.rows
    without_marker = replace(rows, marker=None).find_spot(card)
    return rows.marker == row - 1 == without_marker.row and rows.find_spot(card) != without_marker


@checks("coach.hands_go_round")
def _(at):
    played = at.record["rounds"]
    held = [sorted(hand) for entry in played for hand in entry["hands"][:1]]
    is_fair = not any(option.loss for option in at.advice.options)
    return at.state.ask == "draft" and is_fair and sorted(held) == sorted(played[0]["hands"])


@checks("coach.fills_row")
def _(at, card, row):
    spot = at.state.rows.find_spot(card)
    return card in at.hand and spot.row == row - 1 and len(at.state.rows[spot.row]) == 4


@checks("coach.presses_others")
def _(at, better, amount):
    theirs, instead = (o.value + o.own for o in (at[move_of(better)], at[at.about]))
    return number(amount) > 0 and is_about(amount, theirs - instead)


@checks("coach.row_later")
def _(at, better, amount):
    later, instead = (
        at[row].own - sum(map(bullheads, at.state.rows[row])) for row in (move_of(better), at.about)
    )
    return bool(at.hand) and number(amount) > 0 and is_about(amount, instead - later)


@checks("coach.draft_later")
def _(at, better, amount):
    return at.state.ask == "draft" and is_about(amount, at[at.about].own - at[move_of(better)].own)


@checks("coach.pay_now")
def _(at, card, now, later):
    saved = at[at.about].own - at[card].own
    adds_up = abs(number(later) - number(now) - saved) < 0.11
    return card == at.first.move and at[card].takes > 0 and number(now) > 0 and adds_up


@checks("coach.keep_for_later")
def _(at, card, best, amount):
    is_kept = (card, best) == (at.about, at.first.move) and {card, best} <= {*at.hand}
    # No more than a little of the gap in one's own bullheads is paid back in this turn.
    return is_kept and 0 < number(amount) < at[card].own - at[best].own + 0.36


@checks("coach.first_despite_risk")
def _(at, move):
    return move_of(move) == at.first.move and any(
        o.takes < at.first.takes for o in at.advice.options
    )


@checks("coach.first_despite_own")
def _(at, move):
    return move_of(move) == at.first.move and any(o.own < at.first.own for o in at.advice.options)


# Hol's der Geier.


def mix(at):
    return sorted((o for o in at.advice.options if o.weight), key=lambda option: -option.weight)


@checks("coach.for_pot")
def _(at, pot):
    return number(pot) == at.pot


@checks("coach.one_card")
def _(at, card):
    return [option.move for option in mix(at)] == [card]


@checks("coach.no_single_card")
def _(at, cards):
    return len(cards) > 1 and cards == [option.move for option in mix(at)[: len(cards)]]


@checks("coach.in_mix")
def _(at, card, share):
    return 0 < share < 100 and abs(share - 100 * at[card].weight) <= 0.5


def takes_pot(key, sign, possible):
    """`possible` are the truth values that "it takes the pot" must be able to have."""

    @checks(key)
    def _(at, card, pot, often=None):
        if often:
            is_the_figure = means(often, at[card].takes)
        else:
            is_the_figure = abs(at[card].takes - (possible == {True})) < 0.05
        is_the_pot = number(pot) == at.pot and (at.pot < 0) == (sign == "minus")
        return is_the_pot and is_the_figure and at.may_take_pot(card) == possible


takes_pot("coach.takes_pot", "plus", {True, False})
takes_pot("coach.misses_pot", "plus", {True, False})
takes_pot("coach.sure_to_take", "plus", {True})
takes_pot("coach.cannot_take", "plus", {False})
takes_pot("coach.takes_minus", "minus", {True, False})
takes_pot("coach.avoids_minus", "minus", {True, False})
takes_pot("coach.must_take", "minus", {True})
takes_pot("coach.escapes", "minus", {False})


@checks("coach.lets_go")
def _(at, card, pot):
    return number(pot) == at.pot >= 0 and at[card].takes < 0.05 and card < max(at.hand)


@checks("coach.left_out")
def _(at, card, often):
    is_held = any(card in hand for hand in at.state.hands[1:])
    return is_held and chances(often)[0] <= 1 - at[card].takes


@checks("coach.only_sure_card")
def _(at, card, prize):
    unbeaten = [own for own in at.hand if all(own > max(hand) for hand in at.state.hands[1:])]
    return unbeaten == [card] and number(prize) in at.to_come and number(prize) > abs(at.pot)


@checks("coach.spent_for_little")
def _(at, card, usual):
    return at[card].takes < 0.5 and card > usual == at.first.move


def too_much(at, card, pot, prizes, usual):
    are_bigger = all(prize in at.to_come and prize > abs(at.pot) for prize in map(number, prizes))
    return number(pot) == at.pot and prizes and are_bigger and card > usual == at.first.move


@checks("coach.too_much")
def _(at, **said):
    return too_much(at, **said) and at.pot >= 0


@checks("coach.too_much_to_dodge")
def _(at, **said):
    return too_much(at, **said) and (at.pot < 0 or at.state.rules.zero_pot == "lowest")


@checks("coach.better_hand")
def _(at, amount):
    return len(at.hand) > 1 and is_about(amount, at.advice.value - at[at.about].value)


@checks("coach.win_chance")
def _(at, card, often, usually):
    wins = [option.win for option in mix(at)]
    least, most = chances(usually)
    is_the_mixes = least <= max(wins) and min(wins) <= most
    return means(often, at[card].win) and is_the_mixes and chances(often) < chances(usually)


@checks("coach.already_won")
def _(at):
    return at.winning == list(at.hand)


@checks("coach.certain_win")
def _(at, cards, n):
    return cards == at.winning and n == len(cards)


@checks("coach.gives_up_win")
def _(at, card):
    return at.winning and card not in at.winning


def is_all_but_lost(at):
    return len(at.state.players) == 2 and at.first.win < 0.05


@checks("coach.hopes_for_slip")
def _(at, card):
    return is_all_but_lost(at) and at[card].weight > 0


def shows_more(at, other, card=None):
    return at[other].value > at.first.value and card in (None, at.first.move)


@checks("coach.first_for_certain")
def _(at, card, other):
    return shows_more(at, other, card) and card in at.winning and other not in at.winning


@checks("coach.first_for_win")
def _(at, card, other, win, other_win):
    are_the_figures = (win, other_win) == (round(shown(at[card].win)), round(shown(at[other].win)))
    return shows_more(at, other, card) and are_the_figures and win > other_win


@checks("coach.first_for_slip")
def _(at, card, other):
    return shows_more(at, other, card) and is_all_but_lost(at)


@checks("coach.first_within_noise")
def _(at, other):
    gap = at[other].value - at.first.value
    return 0 < gap <= max(NOISE * at[other].error, 0.05)


@checks("coach.first_for_safety")
def _(at, other):
    return shows_more(at, other) and at[other].verdict == "equal"
