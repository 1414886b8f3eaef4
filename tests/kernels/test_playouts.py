"""The vector kernels against the rules."""

import itertools
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from seeno.arena.compiled import follow
from seeno.errors import IllegalMoveError, RulesError
from seeno.kernels import geier_playouts, nimmt_playouts
from seeno.kernels.batch import Batch
from seeno.kernels.lanes import LANES, stripes
from seeno.kernels.playouts import mean_points
from seeno.kernels.rng import seeded
from seeno.kernels.support import ONE_ROUND
from seeno.kernels.winners import winners
from seeno.rules import make_rules, new_game
from seeno.rules.geier import TIE_RULES, GeierRules, settle_game
from seeno.rules.nimmt import NimmtRules, Rows, cheapest_row, cost
from tests.support.games import names, random_steps
from tests.support.variants_of_rules import GEIER, NIMMT, NIMMT_OPTIONS

COMPILED = [table for table in NIMMT if make_rules("nimmt", table[1]).are_within(ONE_ROUND)]


def place(rows, cards):
    take = []
    while (turn := rows.place(cards, take)).chooser is not None:
        take.append(cheapest_row(turn.rows))
    return turn


def describe(rows):
    return [value for f in (min, max, len, cost) for value in map(f, rows)]


def test_nimmt_rows_and_points_match_the_rules_after_every_turn():
    for seed, (players, options) in enumerate(COMPILED):
        rules, rng = make_rules("nimmt", options), seeded(seed)
        blocks = stripes(1, 4 + 10 * players)
        nimmt_playouts.deal(rng, blocks, rules.cards(players)[-1], rules.dealing.is_drafted(0))
        points = nimmt_playouts.replay(rng, blocks, rules)
        both_ends = options.get("both_ends", False)
        start, hands = blocks[0, :4], blocks[0, 4:].reshape(players, 10, LANES)
        tables = [rules.kind_of_rows.start(lane) for lane in start.T.tolist()]
        table = stripes(nimmt_playouts.POINTS + players)
        table[:16] = np.array([describe(rows) for rows in tables]).T
        totals = np.zeros((LANES, players), int)
        for turn in range(10):
            cards = np.concatenate([start, hands[:, turn]])
            nimmt_playouts.play(table, cards, players, 1, both_ends)
            for lane in range(seed % 4, LANES, 4):
                placed = place(tables[lane], cards[4:, lane].tolist())
                tables[lane] = placed.rows
                totals[lane] += placed.points
                first = 0 if both_ends else nimmt_playouts.BACK
                expected = [*describe(placed.rows), *totals[lane]]
                assert table[first:, lane].tolist() == expected[first:], (players, options)
        assert (points == table[16:]).all()
        assert blocks.min() >= 1
        assert blocks.max() <= rules.cards(players)[-1]


def test_geier_points_and_best_prizes_match_the_rules_after_every_turn():
    carried_zero_pots = 0
    for seed, (players, options) in enumerate(GEIER):
        rules, rng = make_rules("geier", options), seeded(seed)
        blocks = stripes(1, 15 * (players + 1))
        geier_playouts.deal(rng, blocks)
        geier_playouts.replay(rng, blocks, rules)
        cards = blocks[0].reshape(players + 1, 15, LANES)
        # Lanes 0 to 15 open with everyone level on a prize, and then its opposite.
        cards[0, :, :16] = np.array([3, -3, 1, -1, 2, -2, 4, -4, 5, -5, 6, 7, 8, 9, 10])[:, None]
        for hand, lane in itertools.product(cards[1:], range(16)):
            hand[:, lane] = np.roll(hand[:, lane], -hand[:, lane].argmax())
        tables = stripes(16, 2 * players)
        for turns in range(1, 16):
            some = np.array(cards[:, :turns]).reshape(-1, LANES)
            geier_playouts.play(
                tables[turns], some, players, turns, *geier_playouts.switches(rules)
            )
        for lane in range(seed % 2, LANES, 2):
            prizes, *hands = cards[..., lane].view(np.int8).tolist()
            state = new_game("geier", names(players), options).deal({"prizes": prizes})
            for turn, moves in enumerate(zip(*hands, strict=True), 1):
                carried_zero_pots += sum(state.pot) == 0
                state, _ = state.play(dict(enumerate(moves)))
                found = tables[turn, :, lane].view(np.int8).tolist()
                assert found == [*state.scores, *state.best_prizes], (players, options)
    assert carried_zero_pots > 50


def test_four_random_players_average_12_13_bullheads():
    def play(rng, games):
        return nimmt_playouts.play_out(
            rng, games, NimmtRules(), Rows(), [[]] * 4, range(1, 105), 10
        )

    assert mean_points(play, 2_000_000, 1, 1) == pytest.approx(np.full((1, 4), 12.13), abs=0.025)


def exact_points(state, seat, move):
    """The rest of the round by the rules, over every way that the known hands can be played."""
    if state.ask is None:
        return np.zeros(len(state.seats))
    choices = [
        [move] if other == seat else [cheapest_row(state.rows)] if state.ask == "row" else legal
        for other in state.actors
        for legal in [state.legal(other)]
    ]
    outcomes = []
    for moves in itertools.product(*choices):
        after, _ = state.play(dict(zip(state.actors, moves, strict=True)))
        piles = itertools.permutations(after.prizes) if state.game == "geier" else [None]
        for pile in piles:
            world = after if pile is None else replace(after, prizes=pile)
            outcomes.append(np.subtract(after.scores, state.scores) + exact_points(world, None, 0))
    return np.mean(outcomes, axis=0)


def late_positions(game, players, options, left):
    for seed in range(6):
        for state, *_ in random_steps(game, players, {**options, "rounds": 1}, seed):
            if state.ask != "draft" and len(state.hand(0)) <= left:
                yield state, state.actors[seed % len(state.actors)]


@pytest.mark.parametrize(
    ("game", "players", "options", "left"),
    [
        ("nimmt", 3, {"deck": "tactics", "draft": True}, 2),
        ("nimmt", 4, {"deck": "tactics", "draft": True, "both_ends": True}, 2),
        ("nimmt", 2, {"deck": "tactics"}, 3),
        ("geier", 2, {}, 3),
        ("geier", 3, {"no_taker": "discard", "zero_pot": "lowest"}, 2),
    ],
)
def test_playouts_from_a_view_approach_the_exact_expectation(game, players, options, left):
    asks = set()
    for state, seat in late_positions(game, players, options, left):
        asks.add(state.ask)
        for move, means in Batch.playouts(state.view(seat), 50_000, seed=1).items():
            assert means == pytest.approx(exact_points(state, seat, move), abs=0.12)
    assert asks == ({"card", "row"} if game == "nimmt" else {"card"})


@pytest.mark.parametrize("options", [o for o in NIMMT_OPTIONS if o.get("draft")], ids=str)
def test_playouts_are_exact_on_the_last_turn_of_open_hands(options):
    checked = set()
    for seed in range(4):
        for state, *_ in random_steps("nimmt", 3, options, seed):
            if len(state.rounds[-1].turns) == 9:
                seat = state.actors[0]
                for move, means in Batch.playouts(state.view(seat), 2, seed=1).items():
                    assert means == pytest.approx(exact_points(state, seat, move))
                checked.add(state.ask)
            if state.round:
                break
    assert "card" in checked


def test_plain_playouts_approach_the_exact_expectation():
    options = {"deck": "tactics", "even_odd": True}
    for state, seat in list(late_positions("nimmt", 2, options, 3))[::3]:
        for move, means in Batch.playouts(state.view(seat), 1500, seed=1).items():
            assert means == pytest.approx(exact_points(state, seat, move), abs=0.6)


@pytest.mark.parametrize("options", NIMMT_OPTIONS, ids=str)
def test_a_kernel_plays_the_options_that_it_declares_and_refuses_the_rest(options):
    rules = make_rules("nimmt", options)
    rows = rules.kind_of_rows.start([1, 2, 3, 4])

    def play():
        return nimmt_playouts.play_out(seeded(1), 1, rules, rows, [[5], [6]], [], 1)

    if rules.are_within(ONE_ROUND):
        assert not play().any()
    else:
        with pytest.raises(RulesError, match="compiled engine cannot play"):
            play()


def test_playouts_deal_only_the_cards_that_the_seat_has_not_seen():
    state = next(s for s, _ in late_positions("nimmt", 2, {}, 1) if s.ask == "card")
    view = state.view(1)
    seen = {*view["start"], *view["hand"], *(c for turn in view["turns"] for c in turn["cards"])}
    turns = [place(state.rows, [c, *view["hand"]]) for c in range(1, 105) if c not in seen]
    (means,) = Batch.playouts(view, 400_000, seed=1).values()
    assert means == pytest.approx(np.mean([turn.points for turn in turns], axis=0), abs=0.02)


def test_a_draft_pick_is_valued_as_the_rules_would_play_it_out():
    options = {"deck": "tactics", "draft": True, "rounds": 1}
    state = next(s for s, *_ in random_steps("nimmt", 2, options) if len(s.pool) == 7)
    seat, move, rng = state.actors[0], state.pool[0], np.random.default_rng(1)
    scores = []
    for _ in range(400):
        rest = rng.permutation(state.pool[1:]).tolist()
        hands = [[*state.hand(s), *[move] * (s == seat)] for s in state.seats]
        hands = [rng.permutation(h + [rest.pop() for _ in range(10 - len(h))]) for h in hands]
        cards = [*sorted(rest), *np.concatenate(hands).tolist()]
        scores.append(follow(new_game("nimmt", names(2), options), cards).scores)
    means = Batch.playouts(state.view(seat), 20_000, seed=1)[move]
    assert means == pytest.approx(np.mean(scores, axis=0), abs=1.0)


def test_every_view_of_every_variant_can_be_played_out():
    for options, end in itertools.product(NIMMT_OPTIONS, (0, -1)):
        players = make_rules("nimmt", options).seats[end]
        for state, *_ in itertools.islice(random_steps("nimmt", players, options), 0, 130, 13):
            view = state.view(state.actors[-1])
            points = Batch.playouts(view, 3, seed=1)
            assert list(points) == view["legal"]
            assert all(0 <= sum(means) <= 171 for means in points.values())


def test_playouts_are_the_same_on_any_number_of_threads_and_in_flat_memory():
    view = next(random_steps("nimmt", 4))[0].view(2)
    results, peaks = [], []
    for games, threads in ((140_000, 3), (140_000, 1), (1_000_000, 1)):
        tracemalloc.start()
        results.append(Batch.playouts(view, games, seed=5, threads=threads))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert results[0] == results[1] != results[2]
    assert peaks[2] < 1.1 * peaks[1]


def test_impossible_positions_never_reach_compiled_code():
    state, *_ = next(random_steps("nimmt", 4))
    with pytest.raises(IllegalMoveError):
        Batch.playouts({**state.view(0), "ask": None})
    with pytest.raises(ValueError, match="do not make a deal"):
        nimmt_playouts.play_out(seeded(1), 1, NimmtRules(), Rows(), [[], []], range(1, 9), 10)
    with pytest.raises(ValueError, match="a card for each prize"):
        geier_playouts.play_out(seeded(1), 1, [3], [[1], [1, 2]], [], GeierRules())


@pytest.mark.parametrize("tie_rule", TIE_RULES)
def test_winners_match_the_rules(tie_rule):
    rng = np.random.default_rng(1)
    for players in range(2, 7):
        scores, best = rng.integers(-2, 2, (players, 200)), rng.integers(0, 3, (players, 200))
        won = winners(GeierRules(final_tie=tie_rule), scores, best)
        for game in range(200):
            outcome = settle_game(scores[:, game].tolist(), best[:, game].tolist(), tie_rule)
            assert tuple(np.flatnonzero(won[:, game])) == outcome.winners
