"""A position and its answers as JSON, for ``Exercise`` in ``js/coach/puzzles.js``.

With the coach's verdicts, reasons and table of options::

    posed_by_coach(code, advise(view_of(code), quick=True))

With answers of one's own, as in a lesson, one for each legal move::

    posed(code, [{"move": 44, "right": True, "loss": 0.0, "why": [Message(…)]}, …])

``codes.code_of(view)`` gives the code. Nothing here reads or changes a player's schedule.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from seeno.records.scenes import Scene, scene
from seeno.rules import Board, GameId, Options, State
from seeno.rules.geier import PRIZES, GeierState
from seeno.study.advice.figures import Advice, is_fault, tidy
from seeno.study.advice.shapes import Figures, Said
from seeno.study.puzzles.codes import reached_by

# They change no move's worth.
_NOT_TOLD = ("edition", "used_cards")


class MoveAnswer(TypedDict):
    """``loss`` is the lead that a wrong move gives up, or 0 to name none."""

    move: int
    right: bool
    loss: float
    why: list[Said]


class CoachFigures(Figures):
    """What the coach's table of options shows. ``quick_error`` is null for the full coach."""

    game: GameId
    mixes: bool
    assumes: Said
    quick_error: float | None


class PosedPuzzle(TypedDict):
    """The player has seat 0, and ``scene`` is the turn that led here.

    The first right one of ``answers`` is shown as the answer. The ``tempting`` move is explained
    if no wrong one was tried. ``rules`` has the options that are not the usual ones, and
    ``unconfirmed`` the rules that led here and that nobody has checked against the leaflet.
    """

    code: str
    game: GameId
    rules: Options
    unconfirmed: list[str]
    players: list[str]
    board: Board
    scene: Scene | None
    hand: list[int]
    answers: list[MoveAnswer]
    tempting: int | None
    figures: CoachFigures | None
    # 6 nimmt!: the cards that were shown in this round and have left the table
    gone: NotRequired[list[int]]
    # Hol's der Geier: every hand, and the prizes to come
    hands: NotRequired[list[list[int]]]
    prizes: NotRequired[list[int]]


def posed(code: str, answers: Sequence[MoveAnswer], tempting: int | None = None) -> PosedPuzzle:
    state, before, events = reached_by(code)
    rules = state.rules.changed().items()
    puzzle: PosedPuzzle = {
        "code": code,
        "game": state.game,
        "rules": {name: value for name, value in rules if name not in _NOT_TOLD},
        "unconfirmed": list(state.rests_on()),
        "players": list(state.players),
        "board": _board(state),
        "scene": {**scene(before, events), "before": _board(before)} if events else None,
        "hand": list(state.hand(0)),
        "answers": list(answers),
        "tempting": tempting,
        "figures": None,
    }
    if isinstance(state, GeierState):
        shown = {*state.pot, *(turn.prize for turn in state.rounds[-1].turns)}
        puzzle["hands"] = [list(hand) for hand in state.hands]
        puzzle["prizes"] = [prize for prize in PRIZES if prize not in shown]
    else:
        puzzle["gone"] = sorted(card for pile in puzzle["board"]["taken"] for card in pile)
    return puzzle


def posed_by_coach(code: str, advice: Advice, tempting: int | None = None) -> PosedPuzzle:
    """Any move that is no fault is right. ``tempting`` is by default the best of the others."""
    favourite = advice.favourite
    ranked = sorted(advice.options, key=lambda one: (one is not favourite, -one.value))
    answers: list[MoveAnswer] = [
        {"move": o.move, "right": not is_fault(o.verdict), "loss": tidy(o.loss), "why": list(o.why)}
        for o in ranked
    ]
    if tempting is None:
        tempting = next((answer["move"] for answer in answers if not answer["right"]), None)
    figures: CoachFigures = {
        **advice.figures(),
        "game": advice.game,
        "mixes": advice.mixes,
        "assumes": advice.assumes,
        "quick_error": advice.quick_error,
    }
    return {**posed(code, answers, tempting), "figures": figures}


def _board(state: State) -> Board:
    """With the spent cards in sight, and without earlier rounds: a code has only their totals."""
    if isinstance(state, GeierState):
        state = replace(state, rules=replace(state.rules, used_cards="open"))
    return {**state.board(), "past_rounds": []}
