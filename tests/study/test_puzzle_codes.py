"""A puzzle's code holds its position, for every ruleset, and a bad one is refused in words."""

from collections.abc import Iterator
from random import Random

import pytest

from seeno.errors import SeenoError
from seeno.rules import Json, View, new_game
from seeno.study.advice.typed import nimmt_position
from seeno.study.puzzles import codes
from seeno.study.puzzles.codes import LONGEST_CODE, code_of, view_of

DRAFT = {"deck": "tactics", "draft": True}
TABLES = [
    ("nimmt", 4, {"end_score": 30}),
    ("nimmt", 10, {"rounds": 2}),
    ("nimmt", 3, {"both_ends": True, "rounds": 2}),
    ("nimmt", 5, {"even_odd": True, "rounds": 2}),
    ("nimmt", 3, {**DRAFT, "rounds": 2}),
    ("nimmt", 2, {**DRAFT, "tournament": True}),
    ("geier", 2, {"edition": "amigo", "used_cards": "hidden", "final_tie": "best_prize"}),
    ("geier", 6, {"rounds": 2, "no_taker": "discard", "zero_pot": "lowest"}),
]


def views_of(game: str, players: int, rules: Json) -> Iterator[View]:
    rng = Random(players)
    state = new_game(game, [f"P{seat}" for seat in range(players)], rules)
    while not state.finished:
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
        yield state.view(rng.choice(state.actors))
        state, _ = state.play({seat: rng.choice(state.legal(seat)) for seat in state.actors})


@pytest.mark.parametrize(("game", "players", "rules"), TABLES)
def test_a_code_gives_back_what_its_player_saw(game: str, players: int, rules: Json) -> None:
    for view in views_of(game, players, rules):
        code, seat = code_of(view), view["seat"]
        if view["ask"] == "draft" or len(view["legal"]) == 1:
            assert code is None
            continue
        assert code
        assert code.isalnum()
        assert len(code) <= LONGEST_CODE
        again = view_of(code)
        for key in ("rules", "round", "ask", "legal", "hand", "rows", "marker", "pot", "start"):
            assert again.get(key) == view.get(key)
        assert again["scores"] == view["scores"][seat:] + view["scores"][:seat]
        assert [turn["cards"] for turn in again["turns"]] == [
            turn["cards"][seat:] + turn["cards"][:seat] for turn in view["turns"]
        ]


def test_a_typed_position_has_no_code() -> None:
    assert code_of(nimmt_position(4, [[12], [37], [43], [58]], [3, 44, 90])) is None


def refusal(code: str) -> str:
    with pytest.raises(SeenoError) as caught:
        view_of(code)
    return caught.value.code


def test_a_link_that_is_cut_or_mistyped_is_refused() -> None:
    code = code_of(list(views_of("nimmt", 4, {"rounds": 1}))[3])
    assert code
    cut = [code[:end] for end in range(len(code))]
    mistyped = [code[:at] + "_" + code[at + 1 :] for at in range(len(code))]
    others = [code.swapcase(), code + "0", code * 20, "ｎ１２３４５６"]
    assert {refusal(bad) for bad in (*cut, *mistyped, *others)} == {"damaged_link"}


def test_a_later_version_asks_for_an_update() -> None:
    assert refusal("n2abc" + codes._check("n2abc")) == "newer_link"


@pytest.mark.parametrize("letter", "ng")
def test_any_number_is_a_position_or_is_refused(letter: str) -> None:
    rng, refusals = Random(1), []
    for _ in range(400):
        body = f"{letter}1{codes._in_letters(rng.getrandbits(rng.randrange(1, 400)))}"
        try:
            assert code_of(view_of(code := body + codes._check(body))) == code
        except SeenoError as error:
            refusals.append(error.code)
    assert set(refusals) == {"impossible_link"}
