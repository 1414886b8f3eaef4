"""Players' games are reviewed a decision at a time, between the page's requests."""

from collections.abc import Iterator

from seeno.application.players import reviewing
from seeno.pocket.device.coach import kept_advice
from seeno.pocket.device.player_rows import PlayerRows
from seeno.records.replay import replay
from seeno.study.progress.reviewing import decisions_to_judge, kept_review


def review_in_steps(store: PlayerRows, player: str, id: str) -> Iterator[None]:
    """Each step is within a transaction of its own, and only the last one writes."""
    if due := reviewing.due(store, player, id):
        decisions, advice = decisions_to_judge(replay(due.record), due.seat), []
        for decision in decisions:
            yield
            advice.append(kept_advice(decision.view))
        yield
        reviewing.keep(store, due, kept_review(due.record["game"], decisions, advice, quick=True))
