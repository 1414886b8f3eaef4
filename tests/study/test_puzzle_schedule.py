"""Which puzzle comes when: the difficulty, the growing intervals, and a player's own mistakes."""

from random import Random

import pytest

from seeno.application import puzzles
from seeno.application.players import identity
from seeno.application.puzzles import PuzzleRequest
from seeno.pocket.device.player_rows import PlayerRows
from seeno.pocket.device.rows import StoredRows
from seeno.records.replay import replay
from seeno.study.advice import advise
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.puzzles import choosing
from seeno.study.puzzles.bank import bank
from seeno.study.puzzles.codes import code_of
from seeno.study.puzzles.schedule import DAY, GivenAnswer, after_answer
from seeno.study.puzzles.tries import checked_try
from seeno.tables import codes
from tests.support.coach import record_of


class Solver:
    """A player with a store of their own, and a clock."""

    def __init__(self, game="geier"):
        self.store, self.game, self.now = PlayerRows(StoredRows()), game, 0
        self.key = codes.digest(identity.create(self.store, "Aki", 24)["key"])

    def plan(self, **asked):
        request = PuzzleRequest(self.game, **asked)
        return puzzles.plan(self.store, self.key, request, self.now, Random(self.now))

    def ask(self, **asked):
        return puzzles.question(self.plan(**asked), quick=True)

    def answer(self, asked, right):
        self.now += 1
        own = asked["source"] == "own"
        given = GivenAnswer(asked["puzzle"]["code"], right, asked["grade"], own)
        receipt, changed = puzzles.receipt(self.store, self.key, given, 0, self.now)
        if changed:
            puzzles.keep(self.store, self.key, changed)
        return receipt

    def count(self, record, review):
        result = result_of(replay(record).state, record, 0, "file", 0)
        self.store.put_result(self.key, {**result, "review": review}, record)


@pytest.fixture(scope="module")
def played():
    record = record_of("geier", 3, 2)
    decisions = decisions_to_judge(replay(record), 0)
    advice = [advise(decision.view, quick=True) for decision in decisions]
    return record, kept_review("geier", decisions, advice, quick=True), decisions, advice


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_right_answers_raise_the_grade_and_misses_lower_it(game):
    aki, asked = Solver(game), []
    for right in [True] * 13 + [False] * 3:
        asked.append(aki.ask())
        aki.answer(asked[-1], right)
    assert [one["grade"] for one in asked] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 4, 4]
    assert len({one["puzzle"]["code"] for one in asked}) == len(asked)
    aki.game = "nimmt" if game == "geier" else "geier"
    assert aki.ask()["grade"] == 1


def test_a_missed_puzzle_comes_back_at_growing_intervals_and_a_miss_starts_them_again():
    aki = Solver()
    asked = aki.ask()
    code, days = asked["puzzle"]["code"], [aki.answer(asked, False)["back_in"]]
    for right in (True, True, False, True, True, True, True, True):
        aki.now += (days[-1] - 0.5) * DAY
        assert aki.plan().code != code
        aki.now += 0.5 * DAY
        asked = aki.ask()
        assert (asked["source"], asked["puzzle"]["code"]) == ("again", code)
        days.append(aki.answer(asked, right)["back_in"])
    assert days == [1, 3, 7, 1, 3, 7, 21, 60, None]
    assert aki.ask()["standing"]["step"] == 0


def test_an_answer_sent_twice_counts_once():
    aki = Solver()
    for right in (True, True, True, False):
        asked = aki.ask()
        first, kept = aki.answer(asked, right), aki.store.tries(aki.key)
        assert aki.answer(asked, right) == aki.answer(asked, not right) == first
        assert aki.store.tries(aki.key) == kept


def test_own_mistakes_come_between_new_puzzles_and_come_back_even_when_solved(played):
    record, review, decisions, _ = played
    aki, seen = Solver(), []
    aki.count(record, review)
    costliest = next(one for one in review["mistakes"] if one["puzzle"])
    first = aki.ask()
    assert first["puzzle"]["code"] == costliest["puzzle"]
    assert first["played"] == decisions[costliest["decision"]].played
    assert {one["move"]: one["right"] for one in first["puzzle"]["answers"]}[
        first["played"]
    ] is False
    for source, back_in in (("own", 3), ("new", None), ("own", 3)):
        asked = aki.ask(seen=seen)
        seen.append(asked["puzzle"]["code"])
        assert (asked["source"], aki.answer(asked, True)["back_in"]) == (source, back_in)


def test_a_habit_has_own_mistakes_first_and_then_puzzles_that_tempt_to_it(played):
    record, review, *_ = played
    aki, seen = Solver(), []
    aki.count(record, review)
    clear = [one for one in review["mistakes"] if one["puzzle"]]
    habit = clear[-1]["kinds"][-1]
    own = [one["puzzle"] for one in clear if habit in one["kinds"]]
    for _ in range(len(own) + 3):
        asked = aki.ask(habit=habit, seen=seen)
        seen.append(asked["puzzle"]["code"])
        assert asked["habit"] == habit
    assert seen[: len(own)] == own
    assert asked["puzzle"]["tempting"] == bank("geier")[seen[-1]].kinds[habit]
    assert aki.ask(habit="predictable")["habit"] is None


def test_a_mistake_that_todays_coach_does_not_fault_is_put_aside(played):
    record, review, decisions, advice = played
    place = next(at for at, one in enumerate(decisions) if not one.loss(advice[at]))
    code = code_of(decisions[place].view)
    by_another = {**review["mistakes"][0], "decision": place, "puzzle": code}
    aki = Solver()
    aki.count(record, {**review, "mistakes": [by_another]})
    assert aki.plan().code == code
    assert aki.ask()["puzzle"] is None
    puzzles.keep(aki.store, aki.key, puzzles.aside(aki.store, aki.key, code, aki.now))
    assert aki.ask()["source"] == "new"
    assert aki.ask(code=code)["puzzle"]["code"] == code


def test_with_a_full_store_puzzles_go_on_and_none_is_added(monkeypatch):
    monkeypatch.setattr(choosing, "MOST_TRIES", 2)
    aki = Solver()
    assert [aki.answer(aki.ask(), False)["back_in"] for _ in range(3)] == [1, 1, None]
    assert len(aki.store.tries(aki.key)) == 2


def test_a_bank_that_is_used_up_leaves_the_puzzle_to_be_mined():
    near = [entry.code for entry in bank("geier").values() if entry.grade <= 2]
    assert Solver().plan(seen=near[:-1]).code == near[-1]
    assert Solver().plan(seen=near).code is None


@pytest.mark.parametrize(
    "damage",
    [
        {"code": "../player"},
        {"game": "nimmt"},
        {"at": True},
        {"at": 2**63},
        {"first_at": "0"},
        {"first_right": 1},
        {"grade": 6},
        {"streak": -1},
        {"due": 1.5},
    ],
    ids=str,
)
def test_a_damaged_try_is_refused(damage):
    tried = after_answer(None, GivenAnswer(next(iter(bank("geier"))), False, 1), 5)
    assert checked_try({**tried, "more": 1}) == tried
    with pytest.raises(ValueError, match=r"try|link"):
        checked_try({**tried, **damage})
