"""A turn and a result as a screen plays them: boards, events and their sentences, in JSON."""

from collections.abc import Collection, Sequence

from seeno.records.narration import announce, narrate, summary
from seeno.records.replay import PlayedTurn, Replay
from seeno.rules import Json, State
from seeno.rules.events import Event, Revealed, event_json


def scene(before: State, events: Sequence[Event]) -> Json:
    """``before`` is the state in which the cards were picked; ``events`` are all since then."""
    sentences = narrate(events, before.players, before.game)
    first = events[0]
    return {
        "before": before.board(),
        "events": [
            {**event_json(event), "say": sentence.to_json()}
            for event, sentence in zip(events, sentences, strict=True)
        ],
        "summary": [line.to_json() for line in summary(events, before.players, before.game)],
        "rests_on": before.turn_rests_on(first.cards) if isinstance(first, Revealed) else (),
    }


def unconfirmed_in(game: Replay, turn: PlayedTurn) -> list[str]:
    """The rules that decided this turn and were never checked against the players' box."""
    reveal = turn.events[0]
    rules = turn.before.turn_rests_on(reveal.cards) if isinstance(reveal, Revealed) else ()
    return [rule for rule in rules if rule not in game.confirmed]


def result(state: State, confirmed: Collection[str] = ()) -> Json | None:
    """How a finished game ended. ``say`` is its headline and then its reasons."""
    if state.outcome is None:
        return None
    return {
        "winners": list(state.outcome.winners),
        "scores": list(state.scores),
        "fewest_wins": state.fewest_wins,
        "unconfirmed": [rule for rule in state.rests_on() if rule not in confirmed],
        "say": [line.to_json() for line in announce(state, confirmed)],
    }
