"""One player's decisions in a record, each with the view that they had at that moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from seeno.errors import SeenoError
from seeno.records.narration import round_name
from seeno.records.replay import Replay, Step, replay
from seeno.rules import View
from seeno.rules.nimmt import NimmtState
from seeno.rules.shapes import RecordedRound
from seeno.study.advice.figures import Advice
from seeno.text import Message
from seeno.text.typed import fold, parse_int, quote


@dataclass(frozen=True, slots=True)
class Decision:
    """It is ``covered`` if a bot made it for the player, and ``hinted`` if the coach helped."""

    step: Step
    seat: int
    covered: bool
    hinted: bool = False

    @property
    def played(self) -> int:
        return self.step.moves[self.seat]

    @property
    def view(self) -> View:
        return self.step.before.view(self.seat)

    def loss(self, advice: Advice) -> float:
        """What the player gave up. What a bot gave up for them is not their loss."""
        return 0.0 if self.covered else advice.option(self.played).loss

    def is_real(self, advice: Advice) -> bool:
        """Whether the player had a choice that mattered, and made it."""
        return advice.matters and len(advice.options) > 1 and not self.covered

    def shows_skill(self, advice: Advice) -> bool:
        return self.is_real(advice) and not self.hinted


def find_seat(game: Replay, player: str) -> int:
    """The seat of a name as people type it, or of a seat's number from 1."""
    names = game.state.players
    for same in (str, lambda name: fold(name).casefold()):
        seats = [seat for seat, name in enumerate(names) if same(name) == same(player)]
        if len(seats) == 1:
            return seats[0]
        if seats:
            numbers = [seat + 1 for seat in seats]
            raise SeenoError("review.same_name", name=quote(player), seats=numbers)
    if (number := parse_int(player)) is not None and 1 <= number <= len(names):
        return number - 1
    raise SeenoError("review.no_such_player", name=quote(player), names=names)


def with_hands(game: Replay, rng: Random | None = None) -> Replay:
    """The game with the hands that its finished rounds give away.

    With ``rng``, the hands of an unfinished round are made up from the cards that nobody has seen.
    """
    state = game.state
    if not isinstance(state, NimmtState) or all(all(r.hands or ()) for r in state.rounds):
        return game
    record = game.record()
    for entry in record["rounds"]:
        if "turns" in entry and (rng or len(entry["turns"]) == state.turns_per_round):
            entry["hands"] = [*_hands(entry, state, rng)]
    return replay(record)


def _hands(entry: RecordedRound, state: NimmtState, rng: Random | None) -> list[list[int]]:
    given = entry.get("hands") or [None] * len(state.players)
    hands = [
        given[seat] or [turn["cards"][seat] for turn in entry["turns"]] for seat in state.seats
    ]
    unseen = sorted({*state.deck}.difference(entry["start"], *hands))
    if rng:
        rng.shuffle(unseen)
    for hand in hands:
        hand += [unseen.pop() for _ in range(state.turns_per_round - len(hand))]
    return hands


def decisions_of(game: Replay, seat: int) -> Iterator[Decision]:
    """Those of every round in which the seat's hand is known."""
    for step in game.steps:
        if seat in step.moves and knows_hand(game, step.round, seat):
            move = step.before.step, seat
            yield Decision(step, seat, move in game.covered, move in game.hinted)


def knows_hand(game: Replay, round: int, seat: int) -> bool:
    hands = game.state.rounds[round].hands
    return hands is None or hands[seat] is not None


def missing_rounds(game: Replay, seat: int) -> list[Message]:
    """Why some rounds cannot be reviewed."""
    state, lines = game.state, []
    own = state.rounds_of(seat)
    if missed := sorted({*range(len(state.rounds))}.difference(own)):
        rounds = [round_name(state.game, index) for index in missed]
        lines.append(Message("game.missed", name=state.players[seat], rounds=rounds))
    totals_only = [round_name(state.game, index) for index in own if not state.rounds[index].played]
    if totals_only:
        lines.append(Message("review.totals_only", rounds=totals_only))
    if state.rounds and state.rounds[-1].turns and not knows_hand(game, state.round, seat):
        last, name = round_name(state.game, state.round), state.players[seat]
        lines.append(Message("review.hand_missing", round=last, name=name))
    return lines
