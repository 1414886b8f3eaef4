"""Asking for a puzzle, and answering one.

Each is in parts, so that a server can read its store, think and write in three different places.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from seeno.application.players import identity
from seeno.application.players.store import PlayerStore
from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.records.writing import GameRecord
from seeno.rules import GameId
from seeno.study.advice import advise
from seeno.study.advice.figures import is_fault
from seeno.study.progress.mistakes import KINDS, MistakeKind
from seeno.study.puzzles import schedule
from seeno.study.puzzles.bank import BankEntry, GradedPuzzle, bank
from seeno.study.puzzles.choosing import OwnMistake, PuzzleHistory, Wanted, next_code
from seeno.study.puzzles.codes import game_of, view_of
from seeno.study.puzzles.posing import PosedPuzzle, posed_by_coach
from seeno.study.puzzles.schedule import GivenAnswer
from seeno.study.puzzles.tries import GRADES, PuzzleTry
from seeno.study.review.report import Review
from seeno.text.typed import quote

# A worker mines for about so long, and the page then asks again.
MINING_SECONDS = 1.0

PuzzleSource: TypeAlias = Literal["new", "own", "again", "link"]


class PuzzleStanding(TypedDict):
    """The difficulty that a player has reached: ``step`` counts from 0, and ``grade`` from 1."""

    step: int
    grade: int
    grades: int


class PuzzleQuestion(TypedDict):
    """Without a ``puzzle`` none was found yet: ask again.

    A mined one has a ``grade``, and the ``habit`` asked for if it tempts to that. In an ``own``
    mistake the player ``played`` that move.
    """

    puzzle: PosedPuzzle | None
    source: PuzzleSource
    grade: int | None
    habit: MistakeKind | None
    played: int | None
    standing: PuzzleStanding


class PuzzleReceipt(TypedDict):
    """``back_in`` is the days until the puzzle comes back, if it will."""

    standing: PuzzleStanding
    back_in: int | None


@dataclass(frozen=True, slots=True)
class PuzzleRequest:
    """A link's ``code``, or the next puzzle of a ``game``. The rest is the sitting's so far."""

    game: GameId = "nimmt"
    code: str | None = None
    habit: str | None = None
    step: int | None = None
    seen: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class PuzzlePlan:
    """What to pose. Without a ``code`` it must be mined, and without an ``entry`` judged."""

    wanted: Wanted
    step: int
    source: PuzzleSource
    code: str | None
    entry: BankEntry | None
    own: OwnMistake | None
    record: GameRecord | None
    is_link: bool


def plan(
    store: PlayerStore, key: str | None, asked: PuzzleRequest, now: int, rng: Random | None = None
) -> PuzzlePlan:
    """It only reads. ``key`` is the digest of a player's key, or None for a guest."""
    game = asked.game if asked.code is None else game_of(asked.code)
    habit = next((kind for kind in KINDS[game] if kind == asked.habit), None)
    if habit != asked.habit:
        raise SeenoError("puzzles.unknown_habit", habit=quote(asked.habit))
    history = PuzzleHistory()
    if key is not None:
        player = identity.known(store, key).id
        history = PuzzleHistory.of(store.tries(player), store.results(player, game))
    step = schedule.step_of(history.tries.values(), game) if asked.step is None else asked.step
    wanted = Wanted(game, schedule.grade_at(step), habit)
    code = asked.code or next_code(wanted, history, asked.seen, now, rng or Random())
    own = history.mistakes.get(code or "")
    record = store.record(player, own.result) if own else None
    source: PuzzleSource = (
        "own" if own else "link" if asked.code else "again" if code in history.tries else "new"
    )
    entry = bank(game).get(code or "")
    return PuzzlePlan(wanted, step, source, code, entry, own, record, bool(asked.code))


def question(planned: PuzzlePlan, *, quick: bool = False) -> PuzzleQuestion:
    """The slow part. A puzzle that is not in the bank is judged by today's coach."""
    found: PuzzleQuestion = {
        "puzzle": None,
        "source": planned.source,
        "grade": None,
        "habit": None,
        "played": None,
        "standing": _standing(planned.step),
    }
    if planned.code and not planned.entry:
        return _with_judged(found, planned, planned.code, quick)
    wanted = planned.wanted
    graded = planned.entry.unpacked(wanted.game) if planned.entry else _mined(wanted, quick)
    if graded is None:
        return found
    habit = wanted.habit if wanted.habit in graded.kinds else None
    tempting = graded.kinds[habit] if habit else graded.tempting
    puzzle = posed_by_coach(graded.code, graded.advice, tempting)
    return {**found, "puzzle": puzzle, "grade": graded.grade, "habit": habit}


def _with_judged(
    found: PuzzleQuestion, planned: PuzzlePlan, code: str, quick: bool
) -> PuzzleQuestion:
    """A link is always shown. Any other puzzle must still have the fault that it comes back for."""
    if not planned.is_link and not _is_readable(code):
        return found
    advice, played = advise(view_of(code), quick=quick), _played(planned)
    faults = [option.move for option in advice.options if is_fault(option.verdict)]
    if planned.is_link:
        played = played if played in faults else None
        return {**found, "puzzle": posed_by_coach(code, advice), "played": played}
    if not faults or (played is not None and played not in faults):
        return found
    habit = planned.wanted.habit
    return {**found, "puzzle": posed_by_coach(code, advice), "played": played, "habit": habit}


def aside(store: PlayerStore, key: str | None, code: str, now: int) -> PuzzleTry:
    """For a planned code that gave no puzzle. It only reads, and gives what to ``keep``."""
    tries = store.tries(identity.known(store, key).id)
    return schedule.put_aside(next((one for one in tries if one["code"] == code), None), code, now)


def receipt(
    store: PlayerStore, key: str | None, answer: GivenAnswer, step: int, now: int
) -> tuple[PuzzleReceipt, PuzzleTry | None]:
    """It only reads, and gives what to ``keep``. ``step`` is the sitting's, for a guest."""
    game = view_of(answer.code)["game"]
    tries = [] if key is None else store.tries(identity.known(store, key).id)
    history = PuzzleHistory.of(tries, [])
    if key is None or not history.has_room_for(answer.code):
        step = schedule.step_after(step, answer.grade, answer.right)
        return {"standing": _standing(step), "back_in": None}, None
    before = history.tries.get(answer.code)
    tried = schedule.after_answer(before, answer, now)
    step = schedule.step_of({**history.tries, answer.code: tried}.values(), game)
    changed = None if tried == before else tried
    return {"standing": _standing(step), "back_in": schedule.days_until(tried, now)}, changed


def keep(store: PlayerStore, key: str | None, tried: PuzzleTry) -> None:
    store.put_try(identity.known(store, key).id, tried)


def _standing(step: int) -> PuzzleStanding:
    return {"step": step, "grade": schedule.grade_at(step), "grades": len(GRADES)}


def _mined(wanted: Wanted, quick: bool) -> GradedPuzzle | None:
    from seeno.study.puzzles.mining import mine  # Most players never need its bots and searches.

    def misfit(puzzle: GradedPuzzle) -> int:
        return wanted.misfit(puzzle.grade, puzzle.kinds)

    return mine(wanted.game, Random(), MINING_SECONDS, misfit, quick=quick)


def _played(planned: PuzzlePlan) -> int | None:
    if planned.own is None or planned.record is None:
        return None
    decisions = Review.of(replay(planned.record), planned.own.seat).decisions
    place = planned.own.decision
    return decisions[place].played if 0 <= place < len(decisions) else None


def _is_readable(code: str) -> bool:
    """A backup may bring the codes of a later version."""
    try:
        view_of(code)
    except SeenoError:
        return False
    return True
