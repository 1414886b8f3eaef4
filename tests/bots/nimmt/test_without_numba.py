"""`normal` and `hard` use the standard library alone, and agree with the kernels."""

import json
import math
import subprocess
import sys
from functools import cache
from random import Random

import numpy as np
import pytest

from seeno.bots.base import Effort
from seeno.bots.nimmt import samplers
from seeno.bots.nimmt.budget import SearchBudget
from seeno.bots.nimmt.estimates import estimate
from seeno.bots.nimmt.features import describe
from seeno.bots.nimmt.goal import lead
from seeno.bots.nimmt.instinct import INSTINCTS, InstinctBot
from seeno.bots.nimmt.network import SIMPLE, SKILLED, network
from seeno.bots.nimmt.position import Position
from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.nimmt_search import network as kernel
from seeno.kernels.nimmt_search.features import FEATURES, MERIT_ROW, TABLE_ROW
from seeno.kernels.nimmt_search.lanes import matrix
from seeno.kernels.nimmt_search.table import card_set, pack_rows
from seeno.kernels.rng import seeded
from tests.support.nimmt_bots import DRAFT, decisions, typed_view
from tests.support.variants_of_rules import NIMMT, lasting

# The whole numbers of a packed layer cost up to this many bullheads.
ROUNDING = 0.025
DEAREST_ROWS = [[11, 22, 33, 44, 55], [60, 66, 70, 77, 80], [85, 88, 90, 95, 99], [100]]


@cache
def card_views():
    games = (
        decisions(players, {"deck": deck, "rounds": 1}, seed=players)
        for players in range(2, 11)
        for deck in ("full", "tactics")
    )
    views = [view for game in games for view in game if view["ask"] == "card"]
    return [*views, typed_view(DEAREST_ROWS, [*range(1, 11)], 8)]


@pytest.mark.parametrize("which", [SKILLED, SIMPLE])
def test_the_features_and_outputs_are_those_of_the_kernel(which):
    net, scratch = load_networks()[1 + which], matrix(kernel.SCRATCH_ROWS)
    for position in map(Position.from_view, card_views()):
        rows, hand, unseen, rivals = (
            position.rows,
            position.hand,
            position.unseen,
            position.players - 1,
        )
        sets = card_set(hand), card_set(unseen)
        kernel.think(net, pack_rows(rows), *sets, rivals, scratch)
        merits = scratch[MERIT_ROW, : len(hand)]

        table, cards = describe(rows, hand, unseen, rivals)
        assert abs(scratch[TABLE_ROW, :FEATURES] - table).max() < 1e-5
        assert abs(scratch[: len(hand), :FEATURES] - cards).max() < 1e-5
        assert abs(merits - network(which).merits(rows, hand, unseen, rivals)).max() < ROUNDING
        outlook = network(which).outlook(rows, hand, unseen, rivals)
        expected = pytest.approx(kernel.outlook(net, len(hand), scratch), abs=ROUNDING)
        assert (outlook.lead, outlook.own) == expected


@pytest.mark.parametrize("level", INSTINCTS)
def test_a_level_draws_the_card_that_the_kernel_would(level):
    instinct, differing = INSTINCTS[level], 0
    for seed, view in enumerate(card_views()):
        merits = samplers.merits(Position.from_view(view), load_networks().skilled).tolist()
        odds = [math.exp(merit / instinct.temperature) for merit in merits]
        (expected,) = Random(seed).choices(view["legal"], odds)
        differing += InstinctBot(instinct, Random(seed)).move(view) != expected
    # Rounding can tip a draw that falls on the line between two cards.
    assert differing <= 1


@pytest.fixture
def same_network(monkeypatch):
    """The kernels search with the network that the plain path has."""
    nets = load_networks()
    monkeypatch.setattr(samplers, "load_networks", lambda: nets._replace(sharp=nets.skilled))


def beside_the_kernels(rules, ask, cards, deals):
    """For a decision with so many cards in hand: `own` and `others` by move, both ways."""
    views = (view for seed in range(20) for view in decisions(4, {**rules, "rounds": 1}, seed))
    view = next(view for view in views if (view["ask"], len(view["hand"])) == (ask, cards))
    position = Position.from_view(view)
    no_reading = SearchBudget(Effort(0, by_clock=False))
    points = samplers.make_sampler(position, seeded(1), no_reading).sample(position.moves, 640)
    compiled = np.transpose([points[:, :, 0].mean(axis=0), points[:, :, 1:].mean(axis=(0, 2))])
    return np.array(estimate(position, Random(1), deals)), compiled


@pytest.mark.parametrize(
    ("rules", "ask", "cards", "deals"),
    [
        ({}, "row", 6, 1),
        (DRAFT, "draft", 3, 20),
        ({"both_ends": True}, "card", 6, 100),
        ({"even_odd": True}, "row", 2, 100),
    ],
    ids=str,
)
def test_the_estimates_follow_the_experts_search(rules, ask, cards, deals, same_network):
    plain, compiled = beside_the_kernels(rules, ask, cards, deals)
    gaps = [np.diff(bullheads).ravel() for bullheads in (plain, compiled)]
    assert abs(plain - compiled).mean() < 0.7
    assert np.std(gaps[0] - gaps[1]) < 0.5 * np.std(gaps[1])


@pytest.mark.parametrize("level", INSTINCTS)
def test_a_draft_pick_is_among_the_kernels_better_ones(level, same_network):
    for seed, view in enumerate(list(decisions(3, {**DRAFT, "rounds": 1}))[:20:4]):
        position = Position.from_view(view)
        leads = lead(samplers.Drafts(position, seeded(1)).sample(position.moves, 200)).mean(axis=0)
        pick = InstinctBot(INSTINCTS[level], Random(seed)).move(view)
        assert leads[position.moves.index(pick)] > leads.mean()


WITHOUT_NUMPY = """
import json, sys
sys.modules["numpy"] = sys.modules["numba"] = None
from seeno import make_bot

for view in json.load(sys.stdin):
    print(all(make_bot(level).move(view) in view["legal"] for level in ("normal", "hard")))
"""


def test_every_option_is_played_where_numpy_and_numba_cannot_be_imported():
    views = []
    for players, rules in NIMMT:
        if players in (2, 10):
            # A late one of each kind of decision, since those are cheap.
            game = list(decisions(players, lasting(1, rules)))[: -2 * players]
            views += {view["ask"]: view for view in game}.values()
    command = [sys.executable, "-c", WITHOUT_NUMPY]
    said = subprocess.check_output(command, input=json.dumps(views), text=True)
    assert said.split() == ["True"] * len(views)
