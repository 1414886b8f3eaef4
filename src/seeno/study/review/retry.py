"""Playing on from a position of a record, against bots. Nothing is kept between exchanges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from seeno.bots import check_level, make_bot
from seeno.errors import SeenoError
from seeno.records.replay import Replay
from seeno.records.scenes import result, scene
from seeno.records.writing import write_record
from seeno.rules import Json, State
from seeno.rules.events import Events
from seeno.rules.geier import PRIZES, GeierState
from seeno.study.review.decisions import knows_hand, with_hands


def play_on(
    game: Replay,
    seat: int,
    step: int,
    *,
    level: str,
    seed: int,
    played: Sequence[Sequence[int]] = (),
    move: int | None = None,
) -> Json:
    """Make ``move``, and let the bots play until the seat is asked again.

    The game branches off before ``step``. ``played`` lists the moves of each step since, as the
    previous answer gave them, and ``seed`` must stay the same: it decides every unseen card.
    """
    game.state.check_seat(seat)
    check_level(level)
    if step not in range(len(game.steps)):
        raise SeenoError("review.no_such_step", step=step, last=len(game.steps) - 1)
    branch = _Branch(game, step, seed)
    for moves in played:
        if len(moves) != len(branch.state.actors):
            raise SeenoError("rules.one_each", n=len(moves), players=len(branch.state.actors))
        branch.play(dict(zip(branch.state.actors, moves, strict=True)))
    scenes, steps = [], [list(moves) for moves in played]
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
        "hand": state.hand(seat),
        "sampled": branch.sampled,
        "result": result(state, game.confirmed),
        "record": write_record(state, confirmed=game.confirmed) if state.finished else None,
    }


class _Branch:
    """``opening`` is the state in which the latest turn began, and ``events`` are all since."""

    def __init__(self, game: Replay, step: int, seed: int) -> None:
        self._seed = seed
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
