import numpy as np
import pytest

from seeno.arena.run import run_arena
from seeno.arena.statistics import Moments, Ratio, mean_interval, student_t


@pytest.mark.parametrize(
    ("freedom", "confidence", "t"),
    [(1, 0.95, 12.706), (2, 0.95, 4.303), (5, 0.99, 4.032), (30, 0.95, 2.042), (1000, 0.95, 1.962)],
)
def test_students_t_matches_the_printed_tables(freedom, confidence, t):
    assert student_t(freedom, confidence) == pytest.approx(t, abs=6e-4)


def test_samples_of_equal_size_give_the_textbook_intervals():
    a, b = np.random.default_rng(1).integers(0, 90, (2, 40))
    moments = Moments(3)
    moments.add(np.column_stack([a, b, np.full(40, 4)]))
    assert moments.mean(Ratio(0, 2)) == pytest.approx(mean_interval(a / 4))
    assert moments.gap(Ratio(0, 2), Ratio(1, 2)) == pytest.approx(mean_interval((a - b) / 4))


def test_huge_samples_stay_exact():
    moments = Moments(2)
    moments.add(np.array([[10**12 + n, 1] for n in (1, 2, 3, 4)]))
    assert moments.mean(Ratio(0, 1)).margin == pytest.approx(2.054, abs=1e-3)


def test_a_bot_that_won_every_game_may_still_be_beatable():
    moments = Moments(2)
    moments.add(np.ones((20, 2), np.int64))
    assert moments.share(Ratio(0, 1)) == pytest.approx((1, 0.82, 1), abs=0.005)


def test_the_intervals_really_cover():
    """In 1,000 small matches among equals, whose true figures are known."""
    results = [
        run_arena("nimmt", ["random"] * 4, 122, rules={"rounds": 1}, seed=seed, workers=1)
        for seed in range(1000)
    ]
    firsts = [result.bots[0] for result in results]
    # Three standard errors of a 95% rate in 1,000 trials are 0.02.
    assert 0.93 < np.mean([bot.low <= 12.13 <= bot.high for bot in firsts]) < 0.97
    assert 0.93 < np.mean([bot.win_low <= 0.25 <= bot.win_high for bot in firsts]) < 0.975
    assert 0.93 < np.mean([all(gap.noise for gap in result.gaps) for result in results]) < 0.98
