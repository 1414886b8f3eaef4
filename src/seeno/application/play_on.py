"""Playing on from a position of a record, against bots. Nothing is kept between exchanges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.application.review import SceneFrom
from seeno.bots import check_level, make_bot
from seeno.errors import SeenoError
from seeno.records.replay import Replay, replay
from seeno.records.scenes import GameResult, Scene, result, scene
from seeno.records.writing import GameRecord, write_record
from seeno.rules import Board, Json, State
from seeno.rules.events import Events
from seeno.rules.geier import PRIZES, GeierState
from seeno.rules.nimmt import NimmtState
from seeno.rules.ruleset import MOST_ROUNDS
from seeno.study.review.decisions import knows_hand, with_hands

# Where a round's cards come from. The page has a sentence for each: ``review.WORD_deal``.
DealSource: TypeAlias = Literal["same", "sampled", "later", "drafted", "passed"]


class PlayedOn(TypedDict):
    """``scenes`` are the steps just played, and ``last`` is the latest turn as far as it got."""

    played: list[list[int]]
    scenes: list[SceneFrom]
    last: Scene | None
    board: Board
    hand: list[int]
    sampled: bool
    deal: DealSource
    result: GameResult | None
    record: GameRecord | None


def play_on(
    record: Json,
    seat: int,
    step: int,
    *,
    level: str,
    seed: int,
    played: Sequence[Sequence[int]] = (),
    move: int | None = None,
    most_rounds: int = MOST_ROUNDS,
) -> PlayedOn:
    """Make ``move``, and let the bots play until the seat is asked again.

    The game branches off before ``step``. ``played`` lists the moves of each step since, as the
    previous answer gave them, and ``seed`` must stay the same: it decides every unseen card.
    """
    game = replay(record, most_rounds=most_rounds)
    game.state.check_seat(seat)
    check_level(level)
    if step not in range(len(game.steps)):
        raise SeenoError("review.no_such_step", step=step, last=len(game.steps) - 1)
    branch = _Branch(game, step, seed)
    for moves in played:
        if len(moves) != len(branch.state.actors):
            raise SeenoError("rules.one_each", n=len(moves), players=len(branch.state.actors))
        branch.play(dict(zip(branch.state.actors, moves, strict=True)))
    scenes: list[SceneFrom] = []
    steps = [list(moves) for moves in played]
    if move is not None:
        branch.state.check(seat, move)
    while (state := branch.state).ask and (move is not None or seat not in state.actors):
        by_seat = {
            actor: make_bot(level, seed=hash((seed, state.step))).move(state.view(actor))
            if move is None or actor != seat
            else move
            for actor in state.actors
        }
        told = branch.play(by_seat)
        scenes.append({"scene": scene(branch.opening, branch.events), "from": told})
        steps.append(list(by_seat.values()))
        move = None
    return {
        "played": steps,
        "scenes": scenes,
        "last": scene(branch.opening, branch.events) if branch.events else None,
        "board": state.board(),
        "hand": list(state.hand(seat)),
        "sampled": branch.sampled,
        "deal": branch.deal_source(),
        "result": result(state, game.confirmed),
        "record": write_record(state, confirmed=game.confirmed) if state.finished else None,
    }


class _Branch:
    """``opening`` is the state in which the latest turn began, and ``events`` are all since."""

    def __init__(self, game: Replay, step: int, seed: int) -> None:
        self._seed, self._first = seed, game.steps[step].before
        rng, round = Random(seed), game.steps[step].round
        known = with_hands(game)
        self.sampled = not all(knows_hand(known, round, seat) for seat in game.state.seats)
        steps = with_hands(known, rng).steps
        first = step
        while steps[first].before.ask == "row":
            first -= 1
        self.state: State = steps[first].before
        if isinstance(self.state, GeierState):
            listed = {turn.prize for turn in game.state.rounds[round].turns}
            rest = [prize for prize in rng.sample(PRIZES, len(PRIZES)) if prize not in listed]
            self.state = replace(self.state, prizes=(*self.state.prizes, *rest))
            self.sampled = bool(rest)
        self.opening, self.events = self.state, Events()
        for earlier in steps[first:step]:
            self.play(earlier.moves)

    def deal_source(self) -> DealSource:
        state, is_later = self.state, self.state.round > self._first.round
        if isinstance(state, NimmtState) and (is_later or self._first.ask == "draft"):
            if state.rules.dealing.is_drafted(state.round):
                return "drafted"
            if state.rules.dealing.fixed_deal(state.rounds[: state.round]):
                return "passed"
        return "later" if is_later else "sampled" if self.sampled else "same"

    def play(self, moves: Mapping[int, int]) -> int:
        """Answers with how many of ``events`` came before this step."""
        if self.state.ask != "row":
            self.opening, self.events = self.state, ()
        told = len(self.events)
        state, news = self.state.play(moves)
        if state.needs_deal:
            state = state.deal(state.shuffle(Random(f"{self._seed}/{len(state.rounds)}")))
        self.state, self.events = state, self.events + news
        return told
