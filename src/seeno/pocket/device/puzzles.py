"""Puzzles. The bank's answers are the full coach's; any others are the quick coach's."""

from seeno.application import puzzles
from seeno.pocket.device.calls import Call
from seeno.study.puzzles.schedule import GivenAnswer


def ask(call: Call) -> puzzles.PuzzleQuestion:
    store, key = call.players, call.key
    planned = puzzles.plan(store, key, puzzles.PuzzleRequest(**call.body()), call.now)
    found = puzzles.question(planned, quick=True)
    if planned.code and found["puzzle"] is None:
        puzzles.keep(store, key, puzzles.aside(store, key, planned.code, call.now))
    return found


def answer(call: Call) -> puzzles.PuzzleReceipt:
    body = call.body()
    step = body.pop("step", 0)
    receipt, changed = puzzles.receipt(call.players, call.key, GivenAnswer(**body), step, call.now)
    if changed:
        puzzles.keep(call.players, call.key, changed)
    return receipt
