import pytest

from seeno.errors import SeenoError
from seeno.records.replay import replay
from seeno.tables import snapshot
from seeno.tables.limits import Limits
from tests.support.tables import lobby, started


def test_a_game_to_the_highest_score_that_a_table_allows_gives_a_record_that_the_server_reads():
    with pytest.raises(SeenoError, match="at most 1000"):
        lobby(end_score=1001)
    # Each fills two rows with cheap cards, and takes only one of them.
    plays = [12, 13, 14, 16, 17, 18, 19, 21, 23, 31], [61, 62, 63, 64, 67, 68, 69, 71, 72, 81]
    turns = [{"cards": list(cards)} for cards in zip(*plays, strict=True)]
    most = Limits().rounds
    record = snapshot.record(started(end_score=1000).table, None)
    record["rounds"] = [{"start": [9, 29, 59, 79], "turns": turns}] * (most + 1)
    assert replay(record, most_rounds=most).state.scores == (5 * (most + 1),) * 2
