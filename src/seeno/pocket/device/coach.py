"""Hints and reviews by the quick coach, and playing on from a review."""

import json
from collections.abc import Iterator
from functools import lru_cache

from seeno.application.advice import Hint, hint_for
from seeno.application.play_on import PlayedOn, play_on
from seeno.application.review import ReviewEvent, staged_report, views_to_judge
from seeno.pocket.device.calls import LIMITS, Call, Reply, as_json
from seeno.records.reading import read_game
from seeno.records.replay import replay
from seeno.records.writing import GameRecord
from seeno.rules import View
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice
from seeno.study.advice.typed import geier_position, nimmt_position


def hint(call: Call) -> Hint:
    view = call.visit().view_for_hint()
    call.tables.note_hint(call.code, view["step"], view["seat"])
    return hint_for(view, quick=True)


def advise_on_rows(call: Call) -> Hint:
    return hint_for(nimmt_position(**call.body()), quick=True)


def advise_on_pot(call: Call) -> Hint:
    return hint_for(geier_position(**call.body()), quick=True)


def play_on_from(call: Call) -> PlayedOn:
    return play_on(**call.body(), most_rounds=LIMITS.rounds)


def review_table(call: Call) -> Reply:
    visit, named = call.visit(), call.asked("seat")
    seat = visit.seat_to_review(None if named is None else int(named))
    return _review(visit.record(), seat)


def review_file(call: Call) -> Reply:
    record = read_game(call.data, most_rounds=LIMITS.rounds).replay.record()
    return _review(record, int(call.every("seat")[0]))


def _review(record: GameRecord, seat: int) -> Reply:
    views = views_to_judge(replay(record), seat)
    events = (f"data: {as_json(event)}\n\n" for event in _events(record, seat, views))
    return Reply(200, media_type="text/event-stream", events=events)


def _events(record: GameRecord, seat: int, views: list[View]) -> Iterator[ReviewEvent]:
    advice: list[Advice] = []
    for view in views:
        yield {"progress": {"done": len(advice), "of": len(views)}}
        advice.append(kept_advice(view))
    yield {"review": staged_report(record, seat, advice)}


def kept_advice(view: View) -> Advice:
    return _kept_advice(json.dumps(view))


# A few games' worth, so that coming back to a review takes no time.
@lru_cache(maxsize=512)
def _kept_advice(view: str) -> Advice:
    return advise(json.loads(view), quick=True)
