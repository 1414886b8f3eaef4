"""What a screen needs, besides the report, to walk through a review on the real board."""

from collections.abc import Sequence
from dataclasses import replace

from seeno.records.replay import Replay, replay
from seeno.records.scenes import scene
from seeno.records.writing import GameRecord
from seeno.rules import Json, State
from seeno.rules.geier import PRIZES, GeierState
from seeno.study.advice.figures import Advice
from seeno.study.review.report import Review, worst_first

MOST_PUZZLES = 5


def staged(review: Review, advice: Sequence[Advice]) -> Json:
    """The report, with a board for each decision, the puzzles, and the record to play on from."""
    report, record = review.report(advice), _study_copy(review.game)
    game = replay(record)
    turns = {(turn.round, turn.turn): turn for turn in game.turns}

    def stage(index: int) -> Json:
        step = game.steps[index]
        if step.before.ask == "draft":
            before, events, after = step.before, step.events, step.before.play(step.moves)[0]
        else:
            turn = turns[step.round, step.turn]
            before, events, after = turn.before, turn.events, turn.after
        return {
            "step": index,
            "board": step.before.board(),
            "hand": step.before.hand(review.seat),
            "scene": scene(before, events),
            # A row choice comes in the middle of its turn's events.
            "from": sum(len(earlier.events) for earlier in game.steps[before.step : index]),
            "after": after.board(),
            **_to_come(step.before),
        }

    puzzles = [
        {"decision": place, "why": [option.why for option in advice[place].options]}
        for place in worst_first(report["decisions"])[:MOST_PUZZLES]
    ]
    stages = [stage(decision.step.before.step) for decision in review.decisions]
    return {**report, "stages": stages, "puzzles": puzzles, "record": record}


def _to_come(state: State) -> Json:
    """The others' hands and the prizes, where anyone can work them out. Never their order."""
    if not isinstance(state, GeierState):
        return {}
    shown = {*state.pot, *(turn.prize for turn in state.rounds[-1].turns)}
    return {"hands": state.hands, "prizes": [prize for prize in PRIZES if prize not in shown]}


def _study_copy(game: Replay) -> GameRecord:
    """Without notes, and with the spent cards in sight: nobody remembers them a day later."""
    record = replace(game, notes={}).record()
    if "used_cards" in record["rules"]:
        record["rules"]["used_cards"] = "open"
    return record
