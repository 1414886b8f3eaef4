"""A turn and a result as a screen plays them: boards, events and their sentences, in JSON."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NotRequired, TypeAlias, Union, get_args, get_type_hints

from typing_extensions import TypedDict

from seeno.records.narration import announce, narrate, summary
from seeno.records.replay import PlayedTurn, Replay
from seeno.rules import Board, Json, State
from seeno.rules.events import Event, Revealed, event_json
from seeno.rules.shapes import Note
from seeno.text import Sentence

# An event's fields and its sentence. The events' own classes declare them, once.
if TYPE_CHECKING:
    ToldEvent: TypeAlias = Json
else:
    ToldEvent = Union[  # noqa: UP007
        tuple(
            TypedDict(kind.__name__, {**get_type_hints(kind), "say": Sentence})
            for kind in get_args(Event)
        )
    ]


class Scene(TypedDict):
    """``rests_on`` has the unconfirmed rules that decided it; ``notes`` are the shared ones."""

    before: Board
    events: list[ToldEvent]
    summary: list[Sentence]
    rests_on: list[str]
    notes: NotRequired[list[Note]]


class GameResult(TypedDict):
    """``say`` is its headline and then its reasons. ``by_hand`` is by seat and first holder."""

    winners: list[int]
    scores: list[int]
    fewest_wins: bool
    unconfirmed: list[str]
    say: list[Sentence]
    by_hand: list[list[int | None]] | None


def scene(before: State, events: Sequence[Event]) -> Scene:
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
        "rests_on": list(before.turn_rests_on(first.cards)) if isinstance(first, Revealed) else [],
    }


def unconfirmed_in(game: Replay, turn: PlayedTurn) -> list[str]:
    """The rules that decided this turn and were never checked against the players' box."""
    reveal = turn.events[0]
    rules = turn.before.turn_rests_on(reveal.cards) if isinstance(reveal, Revealed) else ()
    return [rule for rule in rules if rule not in game.confirmed]


def result(state: State, confirmed: Collection[str] = ()) -> GameResult | None:
    if state.outcome is None:
        return None
    return {
        "winners": list(state.outcome.winners),
        "scores": list(state.scores),
        "fewest_wins": state.fewest_wins,
        "unconfirmed": [rule for rule in state.rests_on() if rule not in confirmed],
        "say": [line.to_json() for line in announce(state, confirmed)],
        "by_hand": state.scores_by_hand,
    }
