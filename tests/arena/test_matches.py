import json
from collections import Counter

import pytest
from distributed import LocalCluster

from seeno import make_bot
from seeno.arena.run import run_arena
from seeno.errors import SeenoError
from seeno.records.replay import replay
from tests.support import arena as bots

ONE_ROUND = {"rounds": 1}


def records_in(folder):
    return [json.loads(path.read_bytes()) for path in sorted(folder.iterdir())]


@pytest.mark.parametrize("first", ["easy", "random"])
def test_each_deal_is_played_in_every_rotation(first, tmp_path):
    result = run_arena(
        "nimmt", [first, "random", "random"], 8, rules={"rounds": 2}, workers=1, records=tmp_path
    )
    records = records_in(tmp_path)
    deals = [str([(r["start"], r["hands"]) for r in record["rounds"]]) for record in records]
    assert list(Counter(deals).values()) == [3, 3, 2]
    labels = [bot.label for bot in result.bots]
    assert [record["players"] for record in records[3:6]] == [
        labels[turn:] + labels[:turn] for turn in range(3)
    ]
    assert (result.games, result.samples) == (8, 3)


@pytest.mark.parametrize(
    ("game", "entrants", "options"),
    [
        ("nimmt", ["random"] * 4, {}),
        ("nimmt", ["random"] * 3, {"rules": {"deck": "tactics", "draft": True, "end_score": 30}}),
        ("nimmt", ["random"] * 4, {"rules": {"both_ends": True, "rounds": 1}, "players": 2}),
        ("nimmt", ["easy", "random"], {"rules": ONE_ROUND}),
        ("geier", ["random"] * 6, {}),
        ("geier", ["random"] * 5, {"rules": {"final_tie": "best_prize", "rounds": 2}}),
        ("geier", ["easy", "random", "easy", "random"], {"players": 3}),
    ],
)
def test_the_figures_are_those_of_the_records_replayed(game, entrants, options, tmp_path):
    result = run_arena(game, entrants, 41, seed=1, workers=1, records=tmp_path, **options)
    games, points, wins = Counter(), Counter(), Counter()
    for record in records_in(tmp_path):
        state = replay(record).state
        for seat, name in enumerate(state.players):
            games[name] += 1
            points[name] += state.scores[seat]
            wins[name] += 1 / len(state.outcome.winners) if seat in state.outcome.winners else 0
    assert games.total() == 41 * result.players
    for bot in result.bots:
        assert bot.games == games[bot.label]
        assert bot.mean == pytest.approx(points[bot.label] / bot.games)
        assert bot.win_share == pytest.approx(wins[bot.label] / bot.games)
    assert result == run_arena(game, entrants, 41, seed=1, workers=1, **options)


def test_more_bots_than_seats_play_a_round_robin(tmp_path):
    entrants = ["easy", "random", "random", "random"]
    result = run_arena("geier", entrants, 120, players=2, seed=1, workers=1, records=tmp_path)
    seatings = Counter(tuple(record["players"]) for record in records_in(tmp_path))
    assert list(seatings.values()) == [10] * 12
    assert result.samples == 10
    assert [gap.noise for gap in result.gaps] == [False] * 3 + [True] * 3


def test_a_seed_gives_the_same_result_on_any_workers_and_on_a_dask_cluster():
    def play(seed=7, **how):
        entrants = [f"{bots.NAME}:any_card", "easy"]
        return (
            run_arena("geier", entrants, 45, seed=seed, **how),
            run_arena("nimmt", ["random"] * 2, 40_000, seed=seed, **how),
        )

    alone = play(workers=1)
    assert play(workers=2) == alone
    with LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False},
        n_workers=2,
        threads_per_worker=1,
    ) as cluster:
        assert play(scheduler=cluster.scheduler_address) == alone
        with pytest.raises(SeenoError, match="not a legal move") as caught:
            run_arena(
                "geier",
                [bots.Faulty("repeats"), "easy"],
                20,
                series=10,
                scheduler=cluster.scheduler_address,
            )
        assert caught.value.result.games == 4
    assert all(a.bots != b.bots for a, b in zip(play(8, workers=1), alone, strict=True))


@pytest.mark.parametrize(
    "bot",
    [
        *(f"{bots.NAME}:{name}" for name in ("lowest", "Lowest", "instance", "factory")),
        f"{bots.__file__}:Lowest",
        bots.Lowest,
        lambda view: min(view["legal"]),
    ],
    ids=["function", "class", "instance", "factory", "file", "object", "lambda"],
)
def test_python_bots_come_in_every_form(bot, tmp_path):
    run_arena("geier", [bot, "easy"], 1, records=tmp_path)
    turns = records_in(tmp_path)[0]["rounds"][0]["turns"]
    assert [turn["cards"][0] for turn in turns] == list(range(1, 16))


@pytest.mark.parametrize("bot", [bots.Seeded, make_bot("random", seed=1)], ids=["class", "level"])
def test_each_game_seeds_its_bots_anew(bot, tmp_path):
    run_arena("geier", [bot, "easy"], 5, seed=1, records=tmp_path)
    games = [record["rounds"][0]["turns"] for record in records_in(tmp_path)[::2]]
    assert len({tuple(turn["cards"][0] for turn in turns) for turns in games}) == 3


@pytest.mark.parametrize(("series", "fresh"), [(None, [True] * 4), (3, [True, False, False, True])])
def test_only_a_series_keeps_bots_alive_and_none_meets_a_deal_twice(series, fresh, tmp_path):
    entrants = [bots.Remembering, "easy"]
    run_arena("nimmt", entrants, 8, rules=ONE_ROUND, series=series, workers=1, records=tmp_path)
    for seat in range(2):
        rounds = [record["rounds"][0] for record in records_in(tmp_path)[seat::2]]
        assert [r["turns"][0]["cards"][seat] == max(r["hands"][seat]) for r in rounds] == fresh


def test_with_enough_series_a_series_is_the_sample():
    few, many = (run_arena("geier", ["easy"] * 2, n, series=3, workers=1) for n in (30, 62))
    assert (few.sample, few.samples, many.sample, many.samples) == ("deal", 15, "series", 11)


def test_a_single_deal_claims_nothing():
    result = run_arena("geier", ["easy", "random"], 2)
    assert [(b.low, b.high, b.win_low, b.win_high) for b in result.bots] == [(-15, 55, 0, 1)] * 2
    assert result.gaps[0].noise


def test_progress_counts_up_and_an_error_in_it_ends_the_match():
    counts = []
    run_arena("geier", ["easy"] * 2, 30, workers=1, progress=counts.append)
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] == 30
    with pytest.raises(ZeroDivisionError):
        run_arena("geier", ["random"] * 2, 10**10, progress=lambda _: 1 / 0)
