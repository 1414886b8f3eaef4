"""A replayed game as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from seeno.cli import drawing
from seeno.records.narration import (
    changes_before,
    comings_and_goings,
    one_by_one,
    round_name,
    unconfirmed_note,
)
from seeno.records.replay import PlayedTurn, Replay
from seeno.records.scenes import unconfirmed_in
from seeno.rules import State
from seeno.rules.shapes import Note
from seeno.text import Message

BLANK = Text()


def title(state: State) -> Text:
    """The game, with the options that differ from its defaults."""
    changed = [f"{name}={str(value).lower()}" for name, value in state.rules.changed().items()]
    options = f"  ({', '.join(changed)})" if changed else ""
    return Text.assemble(drawing.line(f"game.{state.game}", "bold"), (options, "dim"))


def transcript(game: Replay, *, turns: bool = True) -> Iterator[Text]:
    state = game.state
    yield title(state)
    yield drawing.line("cli.players", names=list(state.players))
    if turns:
        by_round: list[list[PlayedTurn]] = [[] for _ in state.rounds]
        for turn in game.turns:
            by_round[turn.round].append(turn)
        for index, played in enumerate(by_round):
            yield from _round(game, index, played)
    else:
        yield from map(drawing.sentence, comings_and_goings(state))
    yield from (BLANK, drawing.scores(state), BLANK)
    for seat, moves in sorted(Counter(seat for _, seat in game.covered).items()):
        yield drawing.line("cli.covered", "yellow", name=state.players[seat], n=moves)
    if state.finished:
        yield drawing.result(state, game.confirmed)
        return
    yield drawing.line("cli.unfinished", "yellow")
    if game.unconfirmed:
        yield drawing.sentence(unconfirmed_note(game.unconfirmed))


def _round(game: Replay, index: int, turns: list[PlayedTurn]) -> Iterator[Text]:
    state, played = game.state, game.state.rounds[index]
    yield from (BLANK, drawing.sentence(round_name(state.game, index), "bold reverse"))
    yield from map(drawing.sentence, changes_before(state, index))
    if not played.played:
        yield drawing.line("cli.totals_only")
    for seat, name in enumerate(state.players):
        if played.draft and played.hands:
            cards = " ".join(map(str, played.hands[seat] or ()))
            yield drawing.line("cli.drafted", name=name, cards=cards)
    for turn in turns:
        yield from (BLANK, drawing.line("game.turn", "bold cyan", n=turn.turn + 1))
        yield Text.assemble("  ", drawing.at_stake(turn.before.board()))
        for told in drawing.told(turn.events, state.players, state.game):
            yield Text.assemble("  ", told)
        if rules := unconfirmed_in(game, turn):
            yield Text.assemble("  ", drawing.sentence(unconfirmed_note(rules), "yellow"))
        for note in game.notes.get((index, turn.turn), ()):
            yield from (Text.assemble("  ", said) for said in _note(note, state))
    if turns or not played.played:
        each = [
            Message("game.play", name=name, card=drawing.points(state, score))
            for name, score in zip(state.players, state.scores_in(index), strict=True)
            if score is not None
        ]
        yield drawing.line(
            "cli.round_scores", round=round_name(state.game, index), scores=one_by_one(each)
        )


def _note(note: Note, state: State) -> Iterator[Text]:
    writer = state.players[note["seat"]]
    guesses = [
        Message("game.play", name=name, card=card)
        for name, card in zip(state.players, note.get("guess", ()), strict=False)
        if card is not None
    ]
    if guesses:
        yield drawing.line("cli.guessed", "italic dim", name=writer, guesses=one_by_one(guesses))
    if text := " ".join(note.get("text", "").split()):
        yield drawing.line("cli.noted", "italic dim", name=writer, text=text)
