"""What is printed for an evening without a server: worksheet, ruling card, set-up, score sheet."""

from dataclasses import replace
from random import Random

from seeno.rules import Json, geier, new_game, nimmt
from seeno.rules.events import Cards
from seeno.rules.nimmt import Rows
from seeno.study.practice.pots import WhoTakesPot
from seeno.study.practice.puzzle import Lesson, Puzzle, Setting
from seeno.study.practice.questions import SEEDS, Question, course, make_question
from seeno.study.practice.rows import WhoTakesRow
from seeno.text import Message, Param, signed

WORKSHEET_LENGTH = 12
# The lessons whose rules stand on the ruling card, below its steps.
CARD_LESSONS = {
    "nimmt": ("low_card_first", "bullheads"),
    "geier": ("number_not_score", "zero_pot", "last_turn", "final_tie"),
}


def worksheet(lessons: list[Lesson], number: int, setting: Setting) -> list[Question]:
    """Every lesson equally often, easiest first. A sheet's number always gives the same sheet."""
    rng = Random(number)
    each = max(WORKSHEET_LENGTH // len(lessons), 1)
    questions = []
    for lesson in lessons:
        # Each way of asking comes once before chance may repeat one.
        ways = [replace(lesson, drills=(drill,)) for drill in lesson.drills] + [lesson] * each
        questions += [make_question(way, rng.choice(SEEDS), setting) for way in ways[:each]]
    return questions


def ruling_card(game: str, setting: Setting) -> Json:
    lessons = {lesson.name: lesson for lesson in course(game, setting)}
    if game == "nimmt":
        names = ("placing_order", "which_row", "sixth_card", "too_low")
        steps = [lessons[name].to_json(setting) for name in names]
        last = [_entry("end", end_score=nimmt.NimmtRules().end_score)]
    else:
        steps = [_entry(name) for name in ("read_pot", "leave_out", "compare")]
        steps.append(lessons["nobody_left"].to_json(setting))
        last = []
    cases = [lessons[name] for name in CARD_LESSONS[game] if name in lessons]
    return {
        "steps": steps,
        "cases": [*(lesson.to_json(setting) for lesson in cases), *last],
        "examples": [_worked(example) for example in _examples(game, setting)],
    }


def setup(game: str, setting: Setting) -> Json:
    if game == "nimmt":
        seats, about = nimmt.NimmtRules().seats, "nimmt"
        layout: Puzzle = WhoTakesRow(setting, Rows.start([12, 37, 43, 58]), (14, 61))
        steps = [
            _entry("shuffle", n=nimmt.HIGHEST_CARD),
            _entry("deal", n=nimmt.HAND_SIZE),
            _entry("rows", n=nimmt.ROW_COUNT, limit=nimmt.ROW_LIMIT),
            _entry("reveal"),
            _entry("taken"),
            _entry("end", end_score=nimmt.NimmtRules().end_score),
        ]
    else:
        rules = setting.rules
        seats, about = rules.seats, rules.edition
        layout = WhoTakesPot(setting, (6,), (4, 9, 13, 7))
        low, high = signed(min(geier.PRIZES)), signed(max(geier.PRIZES))
        steps = [
            _entry("hands", n=max(geier.NUMBERS)),
            _entry("prizes", n=len(geier.PRIZES), low=low, high=high),
            _entry("turn_up"),
            _entry("reveal"),
            _entry(f"used_{rules.used_cards}", setting.in_doubt(["used_cards"])),
            _entry("count_up", setting.in_doubt(["last_turn"]), n=len(geier.PRIZES)),
        ]
    return {
        "about": Message(f"paper.about_{about}", low=seats[0], high=seats[-1]).to_json(),
        "layout": layout.picture(),
        "steps": steps,
        "checklist": list(setting.in_doubt(geier.CHECKLIST)) if game == "geier" else [],
    }


def score_sheet(game: str, setting: Setting) -> Json:
    state = new_game(game, setting.names(2), setting.rules.to_json() if game == "geier" else {})
    return {
        "seats": list(state.rules.seats),
        "turns": state.turns_per_round,
        "end_score": state.rules.to_json().get("end_score"),
        "unconfirmed": list(setting.in_doubt(["last_turn"])) if game == "geier" else [],
    }


def _examples(game: str, setting: Setting) -> list[Puzzle]:
    if game == "nimmt":
        rows = ((12, 14, 15, 21), (30, 36), (43, 44), (58, 61))
        return [
            WhoTakesRow(setting, Rows(rows), (27, 26, 62)),
            WhoTakesRow(setting, Rows(rows), (47, 3), take=(2,)),
        ]
    turns: list[tuple[Cards, Cards]] = [
        ((7,), (14, 14, 10, 10, 5)),
        ((-3,), (2, 2, 2, 15)),
        ((6,), (9, 9, 4, 4)),
    ]
    if setting.rules.no_taker == "carry":
        turns.append(((-5, 2), (8, 4, 11, 15)))
    return [WhoTakesPot(setting, pot, cards) for pot, cards in turns]


def _worked(example: Puzzle) -> Json:
    return {
        "before": example.picture(),
        "after": example.picture(solved=True),
        "steps": [step.to_json() for step in example.steps()],
        "unconfirmed": list(example.setting.in_doubt(example.rests_on())),
    }


def _entry(name: str, unconfirmed: tuple[str, ...] = (), **params: Param) -> Json:
    title, text = Message(f"paper.{name}"), Message(f"paper.{name}_text", **params)
    return {"title": title.to_json(), "text": text.to_json(), "unconfirmed": list(unconfirmed)}
