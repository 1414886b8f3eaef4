import shutil
import zipfile
from pathlib import Path

import pytest

import seeno
from seeno.bots.nimmt.findings import MoveAnalysis, NimmtAnalysis
from seeno.errors import SeenoError
from seeno.rules.nimmt import NimmtRules
from seeno.rules.nimmt.variants import VARIANTS, Variant
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import LEAST_LOSS, NOISE
from seeno.study.advice.typed import geier_position, nimmt_position
from seeno.text import LANGUAGES
from tests.support.coach import DRAFT, words
from tests.support.games import random_steps

FULL_ROW = [[10, 20, 22, 30, 33], [50], [70], [90]]


@pytest.mark.parametrize(
    ("lead", "win", "win_error", "times"),
    [(-0.5, 0.42, 0.05, 0), (-3.0, 0.42, 0.05, 1), (-0.5, 0.415, 0.001, 1), (-3.0, 0.6, 0.001, 1)],
    ids=["all noise", "excused", "a little better", "the coach's own"],
)
def test_a_gamble_is_told_once_and_not_on_noise_alone(monkeypatch, lead, win, win_error, times):
    state, *_ = next(random_steps("nimmt", 2))
    view = state.view(0)
    safe, bold = view["hand"][:2]
    options = (
        MoveAnalysis(safe, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, win=0.4, win_error=0.0),
        MoveAnalysis(bold, lead, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, win=win, win_error=win_error),
    )
    found = NimmtAnalysis("card", options, by_network=True)
    monkeypatch.setattr("seeno.study.advice.nimmt.analyse_quickly", lambda _: found)
    advice = advise(view, quick=True)
    told = words([*advice.option(bold).why, *advice.why_first])
    assert (told.count("wins the game more often"), advice.option(bold).loss) == (times, 0)


def test_a_card_that_lands_on_a_full_row_is_faulted_for_just_that():
    advice = advise(nimmt_position(3, FULL_ROW, [34, 51, 71, 91]))
    doomed = advice.option(34)
    assert (doomed.verdict, doomed.weight) == ("miss", 0)
    assert doomed.loss == pytest.approx(advice.value - doomed.value)
    assert doomed.takes > 0.4 > advice.option(91).takes
    assert words(doomed.why).startswith("The 34 lands on a full row")
    assert "for about 19 bullheads" in words(doomed.why)


def test_cards_that_were_taken_earlier_are_known_to_be_gone():
    # With every lower card gone, nobody can clear the full row first.
    lower = [card for card in range(1, 34) if card not in FULL_ROW[0]]
    assert advise(nimmt_position(3, FULL_ROW, [34, 51], seen=lower)).option(34).takes == 1


def test_the_advice_on_a_row_names_what_each_costs():
    advice = advise(nimmt_position(2, FULL_ROW, [], revealed=[3, 91]))
    assert [option.move for option in advice.options] == [0, 1, 2, 3]
    assert words(advice.option(0).why).startswith("Row 1 costs 19 bullheads.")


@pytest.mark.parametrize("quick", [False, True])
def test_a_dear_row_that_ends_the_game_in_ones_favour_is_no_slip(quick):
    """Taking the 55 costs 7, and sends the 56 to a full row that costs 5."""
    rows = [[55], [41, 42, 43, 46, 47], [71], [91]]
    view = {**nimmt_position(2, rows, [], revealed=[3, 56]), "start": [41, 55, 71, 91]}
    early, late = (advise({**view, "scores": s}, quick=quick) for s in ([0, 0], [55, 62]))
    assert (early.option(0).verdict, early.option(0).loss) == ("slip", 1)
    assert (late.favourite.move, late.option(0).verdict, late.option(0).full_loss) == (0, "best", 0)
    assert (late.option(2).verdict, late.option(2).loss) == ("for_points", 0)
    assert words(late.why_first).startswith("The lead is better with row 3, but row 1 wins")


def test_the_only_sure_card_is_kept_for_the_prize_still_to_come():
    spent = advise(geier_position(2, 1, [[9, 1, 15]])).option(15)
    assert spent.verdict == "miss"
    assert words(spent.why).startswith("The 15 is the hand's only sure card for the +10")


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("prize", [-4, 6])
def test_a_first_geier_hint_is_a_mix(players, prize):
    advice = advise(geier_position(players, prize))
    assert max(option.weight for option in advice.options) < 0.8
    assert words(advice.say).startswith("There is no single right card")


def test_geier_advice_names_the_pot_that_it_is_for():
    advice = advise(geier_position(2, 8, [[6, 5, 5]], pot=[8, 6]))
    assert words(advice.say).endswith("This is for a pot of +14.")


def test_a_typed_geier_position_carries_a_pot_that_nobody_took():
    view = geier_position(2, -3, [[4, 9, 2], [6, 7, 7]])
    assert (view["pot"], view["scores"], len(view["hand"])) == ([6, -3], [4, 0], 13)


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("nimmt", 4, {}),
        ("nimmt", 2, {**DRAFT, "both_ends": True}),
        ("geier", 2, {}),
        ("geier", 3, {"zero_pot": "lowest"}),
    ],
)
def test_every_move_is_valued_and_only_a_clear_gap_is_a_fault(game, players, rules):
    verdicts = set()
    for state, moves, _, _ in random_steps(game, players, {"rounds": 1, **rules}):
        if 0 not in moves:
            continue
        advice = advise(state.view(0))
        assert tuple(option.move for option in advice.options) == state.legal(0)
        assert sum(option.weight for option in advice.options) == pytest.approx(1)
        for option in advice.options:
            verdicts.add(option.verdict)
            gap = advice.value - option.value
            assert option.loss == 0 or option.loss == gap > NOISE * option.error
            is_costly = option.loss > 0 or option.certain_win == "gives_up"
            assert is_costly == (option.verdict in ("slip", "miss"))
            assert game == "nimmt" or not (option.weight and option.loss)
            is_noise = gap <= max(NOISE * option.error, LEAST_LOSS)
            assert game == "geier" or option.loss or is_noise or option.win > advice.win + 0.01
            for language in LANGUAGES:
                assert "{" not in words([*option.why, *advice.say, advice.assumes], language)
            assert option.why or not option.loss
    assert {"forced", "equal", "slip", "miss"} <= verdicts


@pytest.mark.parametrize(
    ("file", "games"),
    [
        ("rules/state.py", {"nimmt", "geier"}),
        ("rules/nimmt/variants/even_odd.py", {"nimmt"}),
        ("kernels/rng.py", {"nimmt", "geier"}),
        ("kernels/nimmt_playouts.py", {"nimmt", "geier"}),
        ("study/advice/figures.py", {"nimmt", "geier"}),
        ("kernels/nimmt_search/turn.py", {"nimmt"}),
        ("bots/nimmt/weights.npy", {"nimmt"}),
        ("kernels/nimmt_search/sharp.npy", {"nimmt"}),
        ("kernels/geier_search/certainty.py", {"geier"}),
        ("bots/geier/duel.npz", {"geier"}),
        ("errors.py", set()),
    ],
)
def test_the_engine_version_follows_each_file_behind_the_figures(
    tmp_path, monkeypatch, file, games
):
    before = {game: engine(game) for game in ("nimmt", "geier")}
    ignore = shutil.ignore_patterns("__pycache__", "web", "text")
    copy = shutil.copytree(Path(seeno.__file__).parent, tmp_path / "seeno", ignore=ignore)
    monkeypatch.setattr("seeno.study.advice._PACKAGE", copy)
    (copy / file).write_bytes((copy / file).read_bytes() + b"#")
    assert {game for game in before if engine.__wrapped__(game) != before[game]} == games


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_the_quick_engine_is_its_own_and_the_same_in_a_zip_with_bytecode(
    tmp_path, monkeypatch, game
):
    installed, package = engine(game, quick=True), Path(seeno.__file__).parent
    assert installed.partition("+")[0] == f"{game}-quick" != engine(game).partition("+")[0]
    with zipfile.ZipFile(tmp_path / "seeno.zip", "w") as archive:
        for file in package.rglob("*"):
            if file.suffix in (".py", ".npy", ".npz"):
                archive.write(file, file.relative_to(package.parent))
            if file.suffix == ".py":
                archive.writestr(f"{file.relative_to(package.parent).as_posix()}c", "bytecode")
        monkeypatch.setattr("seeno.study.advice._PACKAGE", zipfile.Path(archive, "seeno/"))
        assert engine.__wrapped__(game, quick=True) == installed


def test_an_added_option_at_its_default_changes_no_figure(monkeypatch):
    view = nimmt_position(3, FULL_ROW, [34, 51, 71, 91])
    before = advise(view)

    monkeypatch.setitem(VARIANTS, "added", Variant())
    monkeypatch.setitem(NimmtRules.OPTIONS, "added", NimmtRules.OPTIONS["both_ends"])
    view = nimmt_position(3, FULL_ROW, [34, 51, 71, 91])
    assert NimmtRules.from_json(view["rules"]).to_json()["added"] is False
    assert advise(view) == before


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (lambda: nimmt_position(11, FULL_ROW, [1]), "11"),
        (lambda: nimmt_position(3, FULL_ROW[:3], [1]), "rows"),
        (lambda: nimmt_position(3, FULL_ROW, [50]), "50"),
        (lambda: nimmt_position(3, FULL_ROW, [105]), "105"),
        (lambda: nimmt_position(3, FULL_ROW, []), "1 to 10 cards, not 0"),
        (lambda: nimmt_position(2, FULL_ROW, [], revealed=[91, 3]), "your own card first"),
        (lambda: geier_position(2, 8, pot=[6, 8]), "holds a carry-over"),
        (lambda: geier_position(2, 8, [[6, 5, 4]], pot=[6, 8]), r"holds \+8, but .* \+6 and \+8"),
        (lambda: geier_position(2, 8, [[6, 5, 5]], pot=[8]), r"holds \+6 and \+8, but .* \+8"),
        (lambda: geier_position(7, 5), "7"),
        (lambda: geier_position(2, 5, [[5, 1, 2]]), r"\+5"),
        (lambda: geier_position(2, 5, [[4, 1]]), "Turn 1 needs its prize and then 2 numbers"),
        (lambda: geier_position(2, 5, [[4, 1, 2], [3, 1, 3]]), "Turn 2: A .*1"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_its_cause(position, cause):
    with pytest.raises(SeenoError, match=cause):
        position()


def test_letting_a_pot_go_is_praised_only_in_a_card_that_is_not_faulted():
    # Both hold 8, 14 and 15 for the +9, with only small prizes to come.
    prizes, cards = (10, 8, 7, 6, 5, 4, 3, -5, -4, -3, -2, -1), (*range(1, 8), *range(9, 14))
    turns = [(prize, cards[at], cards[at - 1]) for at, prize in enumerate(prizes)]
    too_low = advise(geier_position(2, 9, turns)).option(8)
    assert (too_low.verdict, too_low.why[0].key) == ("miss", "coach.cannot_take")
    cheap = advise(geier_position(2, 1)).option(1)
    assert (cheap.loss, cheap.why[0].key) == (0, "coach.lets_go")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_pot_is_never_shown_as_certain_while_another_card_could_change_it(players):
    shown = [f"{option.takes:.0%}" for option in advise(geier_position(players, 4)).options]
    assert "100%" not in shown
    # Against one opponent the 1 can at best be left out.
    assert shown.count("0%") == (1 if players == 2 else 0)
