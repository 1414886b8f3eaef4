"""What counts as a puzzle, and whether the shipped ones and those mined on the spot are such."""

import gzip
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from itertools import chain, islice
from random import Random

import pytest

from seeno.study.advice import advise
from seeno.study.advice.figures import NOISE, Advice, JudgedMove, is_fault
from seeno.study.progress.mistakes import kinds_of
from seeno.study.puzzles import mining
from seeno.study.puzzles.bank import BankEntry, bank
from seeno.study.puzzles.clarity import is_clear, is_clear_mistake, is_proved, wrong_moves
from seeno.study.puzzles.codes import code_of, reached_by, view_of
from seeno.study.puzzles.deeper import Opinion, full_opinion, plain_opinion
from seeno.study.puzzles.positions import position_in
from seeno.study.puzzles.tries import GRADES
from seeno.text import LANGUAGES, Message
from tests.support import sentences

both_games = pytest.mark.parametrize("game", ["nimmt", "geier"])
# These state no estimate, so the rules alone can check them.
FACTS = ("row_costs", "sure_to_take", "cannot_take", "must_take", "escapes", "fills_row")


def advice_with(*moves, game="nimmt", win=None):
    """Each move is its value and its weight. The noise is 1."""
    mean = sum(value * weight for value, weight in moves)
    options = []
    for move, (value, weight) in enumerate(moves):
        loss = 0 if weight or mean - value <= 1 else mean - value
        verdict = "best" if weight == 1 else "mix" if weight else "miss" if loss else "equal"
        options.append(JudgedMove(move, value, 1 / NOISE, weight, loss, loss, verdict, 0, 0, ()))
    return Advice(game, "card", tuple(options), mean, (), Message(""), (), win, game == "geier")


def test_every_other_move_must_be_three_noises_behind():
    assert is_clear(advice_with((0, 1), (-3.1, 0), (-9, 0)))
    assert not is_clear(advice_with((0, 1), (-2.9, 0), (-9, 0)))
    assert not is_clear(advice_with((0, 1), (-0.5, 0), (-9, 0)))


def test_a_guess_or_a_decided_game_is_no_puzzle():
    assert not is_clear(advice_with((0, 1), (-9, 0)))
    assert not is_clear(advice_with((0, 0.5), (0, 0.5), (-9, 0), game="geier"))
    assert not is_clear(advice_with((0, 1), (-9, 0), (-9, 0), game="geier", win=0.99))


def test_any_card_of_the_mix_is_right_and_none_like_it_is_wrong():
    mixed = advice_with((1, 0.9), (-2, 0.1), (-4, 0), (-5, 0), game="geier")
    assert is_clear(mixed)
    assert [one.move for one in wrong_moves(mixed)] == [2, 3]
    assert not is_clear(advice_with((1, 0.9), (-3.8, 0.1), (-4, 0), (-5, 0), game="geier"))


def test_an_own_mistake_must_be_two_noises_behind():
    advice = advice_with((0, 1), (-1.9, 0), (-2.1, 0))
    assert [is_clear_mistake(advice, move) for move in range(3)] == [False, False, True]
    assert not is_clear_mistake(replace(advice, matters=False), 2)


def test_a_deeper_search_must_keep_each_wrong_move_behind():
    advice = advice_with((0, 1), (-4, 0), (-9, 0))
    assert Opinion({0: 0, 1: -2.1, 2: -5}, frozenset({0})).agrees(advice)
    assert not Opinion({0: 0, 1: -1.9, 2: -5}, frozenset({0})).agrees(advice)
    assert not Opinion({0: 0, 1: -4, 2: -9}, frozenset({0, 1})).agrees(advice)


@both_games
def test_each_shipped_puzzle_is_clear_and_is_explained_in_both_languages(game):
    for entry in bank(game).values():
        advice = entry.unpacked(game).advice
        wrong = [one.move for one in wrong_moves(advice)]
        assert is_clear(advice)
        assert wrong == [one.move for one in advice.options if is_fault(one.verdict)]
        assert {entry.tempting, *entry.kinds.values()} <= {*wrong}
        for option in advice.options:
            assert option.why
            assert all(said.render(language) for said in option.why for language in LANGUAGES)


@both_games
def test_shipped_codes_still_give_the_positions_that_were_judged(game):
    for entry in list(bank(game).values())[::5]:
        state, advice = reached_by(entry.code).state, entry.unpacked(game).advice
        assert state.legal(0) == tuple(option.move for option in advice.options)
        for kind, move in entry.kinds.items():
            assert kind in kinds_of(state.view(0), advice, move)
        for option in advice.options:
            at = sentences.Moment({}, state, advice, option.move)
            facts = [said for said in option.why if said.key.removeprefix("coach.") in FACTS]
            assert all(sentences.CHECKS[said.key](at, **said.params) for said in facts)


def test_the_banks_are_small_and_have_every_grade():
    folder = files("seeno.study.puzzles") / "banks"
    assert sum(len(gzip.compress(file.read_bytes())) for file in folder.iterdir()) < 400_000
    for game in ("nimmt", "geier"):
        grades = Counter(entry.grade for entry in bank(game).values())
        assert min(grades[grade] for grade in GRADES) >= 50


@pytest.mark.parametrize(
    ("game", "ask"), [("nimmt", "card"), ("nimmt", "row"), ("geier", "card")], ids=str
)
def test_both_deeper_searches_find_a_shipped_answer_and_refuse_a_false_one(game, ask):
    def suits(puzzle):
        advice, crowd = puzzle.advice, len(view_of(puzzle.code)["players"]) > 2
        is_plain = min(one.loss for one in wrong_moves(advice)) > 4 and not is_proved(advice)
        return advice.ask == ask and crowd and is_plain and len(view_of(puzzle.code)["hand"]) > 2

    puzzle = next(filter(suits, (entry.unpacked(game) for entry in bank(game).values())))
    advice, position = puzzle.advice, position_in(view_of(puzzle.code))
    right, *others = advice.options[::-1] if advice.options[0].weight else advice.options
    false = (replace(one, weight=0, verdict="miss") for one in others)
    false = replace(advice, options=(replace(right, weight=1, verdict="best"), *false))
    twins = [full_opinion(position, 1, twin) for twin in (0, 7)]
    assert twins[0].values != twins[1].values
    for opinion in (*twins, plain_opinion(position)):
        assert opinion.agrees(advice, 1)
        assert not opinion.agrees(false, 0)


@both_games
def test_the_quick_coach_mines_puzzles_that_the_full_one_agrees_with(game):
    entries = (entry.unpacked(game) for entry in bank(game).values())
    plain = (one for one in entries if min(o.loss for o in wrong_moves(one.advice)) > 6)
    played = filter(None, islice(mining.candidates(game, Random(3), quick=True), 30))
    views = chain(played, (view_of(one.code) for one in plain))
    clear = filter(None, (mining.clear_puzzle(view, quick=True) for view in views))
    puzzle = next(filter(mining.is_confirmed, clear))
    view, wrong = view_of(puzzle.code), [one.move for one in wrong_moves(puzzle.advice)]
    assert code_of(view) == puzzle.code
    assert puzzle.advice.quick
    assert advise(view).favourite.move not in wrong
    assert BankEntry.of(puzzle).unpacked(game).advice.option(wrong[0]).why == (
        puzzle.advice.option(wrong[0]).why
    )


def test_mining_gives_nothing_that_the_deeper_search_refuses(monkeypatch):
    entry = next(iter(bank("nimmt").values()))
    monkeypatch.setattr(mining, "candidates", lambda *_, quick: [view_of(entry.code)])
    assert mining.mine("nimmt", Random(0), 0, lambda _: 0, quick=False).code == entry.code
    monkeypatch.setattr(mining, "is_confirmed", lambda _: False)
    for misfit in (0, 1):
        assert mining.mine("nimmt", Random(0), 0, lambda _, m=misfit: m, quick=False) is None
