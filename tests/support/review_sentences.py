"""A check for each sentence of the coach about a whole game, counted afresh from its steps."""

from dataclasses import dataclass
from statistics import fmean

from seeno.records.replay import Replay
from tests.support.sentences import number, shown

CHECKS = {}


def checks(*names):
    def register(check):
        CHECKS.update(dict.fromkeys((n if "." in n else f"review.{n}" for n in names), check))
        return check

    return register


def is_shared_pick(state):
    return state.ask == "draft" and state.rules.dealing.passes_hands


@dataclass
class Reviewed:
    """Seat 0's report. `seat` is the player whom the sentence is about."""

    game: Replay
    report: dict
    seat: int

    @property
    def steps(self):
        """Those in which the seat had a move and its hand is known."""
        known = [r.hands is None or r.hands[self.seat] is not None for r in self.game.state.rounds]
        return [step for step in self.game.steps if self.seat in step.moves and known[step.round]]

    def is_covered(self, step):
        return (step.before.step, self.seat) in self.game.covered

    def real_choices(self, *, hinted):
        """The report's entries for the player's own real choices, with a hint or without."""
        pairs = zip(self.steps, self.report["decisions"], strict=True)
        pairs = [(s, d) for s, d in pairs if not is_shared_pick(s.before)]
        pairs = [(s, d) for s, d in pairs if ((s.before.step, 0) in self.game.hinted) == hinted]
        return [d for s, d in pairs if len(s.before.legal(0)) > 1 and not self.is_covered(s)]

    @property
    def choices(self):
        return self.real_choices(hinted=False)

    @property
    def faults(self):
        return [d for d in self.choices if d["loss"] or d["win_loss"] or self.gave_up(d)]

    def gave_up(self, decision):
        played = next(o for o in decision["options"] if o["move"] == decision["played"])
        return played["certain_win"] == "gives_up"

    @property
    def interval(self):
        """As it is shown, like the levels."""
        return tuple(round(self.report["loss_per_decision"][end], 2) for end in ("low", "high"))

    @property
    def levels(self):
        """What each level loses, by the key of its name."""
        levels = self.report["loss_per_decision"]["levels"]
        return {f"game.level_{bot['level']}": round(bot["mean"], 2) for bot in levels}

    @property
    def fitting(self):
        low, high = self.interval
        return sorted(mean for mean in self.levels.values() if low <= mean <= high)

    @property
    def guesses(self):
        """Seat 0's, each with the position and the card that came."""
        return [
            (step.before, guess, step.moves[other])
            for step in self.game.steps
            if step.before.ask == "card"
            for note in self.game.notes.get((step.round, step.turn), ())
            for other, guess in enumerate(note["guess"])
            if guess is not None and guess > 0
        ]


@checks("play_flawless")
def _(at):
    return at.choices and not at.faults


@checks("coach.win_given_up")
def _(at, n):
    return n == sum(map(at.gave_up, at.choices)) > 0


@checks("play_none")
def _(at):
    return not at.choices and any(map(at.is_covered, at.steps))


@checks("no_choices")
def _(at):
    return not at.choices


def mean_loss(at):
    return fmean(
        next(o["full_loss"] for o in d["options"] if o["move"] == d["played"]) for d in at.choices
    )


@checks("loss_per_choice")
def _(at, amount):
    is_in_unit = amount.key == f"review.amount_{at.report['game']}"
    is_in_full = mean_loss(at) >= fmean(d["loss"] for d in at.choices)
    is_the_mean = abs(number(amount.params["amount"]) - mean_loss(at)) < 0.0051
    return is_in_unit and is_in_full and is_the_mean


@checks("loss_range")
def _(at, n, low, high):
    return n == len(at.choices) and 0 <= number(low) <= round(mean_loss(at), 2) < number(high)


@checks("level_like")
def _(at, level):
    return at.fitting == [at.levels[level.key]]


@checks("level_range")
def _(at, weaker, stronger):
    ends = at.levels[stronger.key], at.levels[weaker.key]
    return weaker != stronger and ends == (at.fitting[0], at.fitting[-1])


@checks("level_between")
def _(at, weaker, stronger):
    return not at.fitting and at.levels[stronger.key] < mean_loss(at) < at.levels[weaker.key]


@checks("level_below")
def _(at):
    return at.interval[0] > max(at.levels.values())


@checks("level_above")
def _(at):
    return at.interval[1] < min(at.levels.values())


@checks("level_unknown")
def _(at):
    rules = at.game.state.rules
    return not at.levels and (rules.variants or rules.deck != "full")


@checks("win_course")
def _(at, course):
    told = [int(step.removesuffix("%")) for step in course.split(" → ")]
    chances = [round(shown(decision["win"])) for decision in at.report["decisions"]]
    later = iter(chances)
    has_ends = (told[0], told[-1]) == (chances[0], chances[-1])
    return has_ends and {min(chances), max(chances)} <= {*told} and all(n in later for n in told)


def check_ending(name, is_among_winners, sizes):
    @checks(f"ending_{name}")
    def _(at):
        state = at.game.state
        winners, is_reached = state.outcome.winners, at.steps[-1].round == len(state.rounds) - 1
        return is_reached and (0 in winners) == is_among_winners and len(winners) in sizes


check_ending("won", True, [1])
check_ending("shared", True, range(2, 11))
check_ending("lost", False, range(1, 10))
check_ending("no_winner", False, [0])


@checks("some_covered")
def _(at, n):
    return n == sum(at.is_covered(s) for s in at.steps if not is_shared_pick(s.before)) > 0


@checks("some_hinted")
def _(at, n):
    return n == len(at.real_choices(hinted=True)) > 0


@checks("all_hinted")
def _(at):
    return not at.choices and at.real_choices(hinted=True)


@checks("covered")
def _(at):
    told = [any(said.key == "review.covered" for said in d["why"]) for d in at.report["decisions"]]
    return told == list(map(at.is_covered, at.steps))


@checks("telltale")
def _(at):
    is_named = at.report["say"][-1].key.startswith("review.habit_")
    return at.report["split"]["total"]["others"] < 0 and is_named


@checks("totals_only")
def _(at, rounds):
    kept = [n for n, entry in enumerate(at.game.record()["rounds"], 1) if "turns" not in entry]
    return [name.params["n"] for name in rounds] == kept


@checks("hand_missing")
def _(at, round, name):
    last = at.game.state.rounds[round.params["n"] - 1]
    return name == at.report["players"][0] and not last.over and last.hands[0] is None


def counts_guesses(at, is_near, n, exact, near):
    guesses = at.guesses
    hits = sum(guess == card for _, guess, card in guesses)
    close = sum(guess != card and is_near(state, guess, card) for state, guess, card in guesses)
    return (n, exact, near) == (len(guesses), hits, close)


def row_of(state, card):
    spot = state.rows.find_spot(card)
    return spot and spot.row


@checks("guessed_geier")
def _(at, **said):
    return counts_guesses(at, lambda _, guess, card: abs(guess - card) == 1, **said)


@checks("guessed_nimmt")
def _(at, **said):
    return counts_guesses(at, lambda s, guess, card: row_of(s, guess) == row_of(s, card), **said)


@checks("blind_guessing")
def _(at, hits):
    if at.report["game"] == "nimmt":
        return 0 < number(hits) < len(at.guesses)
    shares = [
        sum(abs(held - card) <= 1 for held in state.hand(1)) / len(state.hand(1))
        for state, _, card in at.guesses
    ]
    return abs(number(hits) - sum(shares)) < 0.051


def beats_chance_by(at):
    counted, blind, _ = (said.params for said in at.report["reading"])
    return counted["exact"] + counted["near"] - number(blind["hits"])


@checks("reading_few")
def _(at):
    return len(at.guesses) < 5


@checks("reading_good")
def _(at):
    return beats_chance_by(at) > 1


@checks("reading_chance")
def _(at):
    # No count of so many guesses has a standard deviation above half their root.
    return beats_chance_by(at) < len(at.guesses) ** 0.5


def third(state, hand, which):
    size = round(len(hand) / 3)
    top = len(hand) - size
    return {"low": hand[:size], "middle": hand[size:top], "high": hand[top:]}[which]


def by_pot(pots, which):
    return lambda state, hand, _: third(state, hand, which) if sum(state.pot) in pots else []


def least(measure):
    def cards(state, hand, _):
        spots = {card: state.rows.find_spot(card) for card in hand}
        sizes = {card: measure(state, spot) for card, spot in spots.items() if spot}
        return [card for card, size in sizes.items() if size == min(sizes.values())]

    return cards


def pot_plus(state, hand, more):
    return [card for card in hand if sum(state.pot) > 0 and card == sum(state.pot) + more]


BIG, SMALL, MINUS = range(7, 56), range(1, 5), range(-15, 0)
# The cards of a hand that follow each habit.
HABITS = {
    "big_high": by_pot(BIG, "high"),
    "big_low": by_pot(BIG, "low"),
    "small_high": by_pot(SMALL, "high"),
    "small_low": by_pot(SMALL, "low"),
    "minus_high": by_pot(MINUS, "high"),
    "minus_middle": by_pot(MINUS, "middle"),
    "minus_low": by_pot(MINUS, "low"),
    "prize": pot_plus,
    "prize_plus": pot_plus,
    "lowest": lambda state, hand, _: [min(hand)],
    "highest": lambda state, hand, _: [max(hand)],
    "snug": least(lambda state, spot: spot.gap),
    "short_row": least(lambda state, spot: len(state.rows[spot.row])),
    "takes_early": lambda state, hand, _: [card for card in hand if row_of(state, card) is None],
    "puts_off": lambda state, hand, _: [card for card in hand if row_of(state, card) is not None],
}


def tally(at, habit, more=0):
    """How often the habit was followed, of the turns in which the player had that choice."""
    followed = []
    for step in at.steps:
        hand = step.before.hand(at.seat)
        if step.before.ask == "card" and not at.is_covered(step):
            cards = HABITS[habit](step.before, hand, more)
            followed += [step.moves[at.seat] in cards] * (0 < len(cards) < len(hand))
    return sum(followed), len(followed)


def check_habit(habit):
    @checks(f"habit_{habit}")
    def _(at, hits, tries, more):
        return (hits, tries) == tally(at, habit, more) and 2 * hits >= tries


for habit in HABITS:
    check_habit(habit)


@checks("no_habit")
def _(at):
    tallies = [tally(at, habit) for habit in ("lowest", "highest")]
    return all(hits < 0.8 * tries for hits, tries in tallies if tries >= 9)
