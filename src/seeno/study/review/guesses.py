"""What players expected and thought, set beside what happened. It never touches a figure."""

from collections.abc import Sequence

from seeno.records.replay import Replay, Step
from seeno.rules import State
from seeno.rules.nimmt import HIGHEST_CARD, NimmtState
from seeno.rules.shapes import Note
from seeno.study.advice.figures import NOISE, amount
from seeno.study.review.hits import HitCount
from seeno.study.review.shapes import ReviewedNote
from seeno.text import Message

_FEWEST_TO_JUDGE = 5


def notes_for(game: Replay, seat: int) -> list[ReviewedNote]:
    """The seat's own notes, and those that others have shared."""
    return [
        {
            "round": step.round,
            "turn": step.turn,
            "seat": note["seat"],
            "text": note.get("text"),
            "shared": note.get("shared", False),
            "guesses": [
                {
                    "seat": other,
                    "guess": guess,
                    "played": step.moves[other],
                    "mark": _mark(step.before, guess, step.moves[other]),
                }
                for other, guess in _guesses(note)
            ],
        }
        for step, note in _written(game)
        if (note["seat"] == seat or note.get("shared")) and (note.get("text") or _guesses(note))
    ]


def reading(game: Replay, seat: int) -> list[Message]:
    """How well the seat read the others, against guessing blindly."""
    exact, near = 0, HitCount()
    for step, note in _written(game):
        for other, guess in _guesses(note) if note["seat"] == seat else ():
            state, played = step.before, step.moves[other]
            cards = _could_hold(state, seat, other)
            blind = sum(_mark(state, card, played) != "off" for card in cards) / len(cards)
            near.add(_mark(state, guess, played) != "off", blind)
            exact += guess == played
    if not near.tries:
        return []
    if near.tries < _FEWEST_TO_JUDGE:
        verdict = "review.reading_few"
    else:
        verdict = "review.reading_good" if near.surprise > NOISE else "review.reading_chance"
    counts = {"n": near.tries, "exact": exact, "near": near.hits - exact}
    return [
        Message(f"review.guessed_{game.state.game}", **counts),
        Message("review.blind_guessing", hits=amount(near.by_chance)),
        Message(verdict),
    ]


def _written(game: Replay) -> list[tuple[Step, Note]]:
    return [
        (step, note)
        for step in game.steps
        if step.before.ask == "card"
        for note in game.notes.get((step.round, step.turn), ())
    ]


def _guesses(note: Note) -> list[tuple[int, int]]:
    """A record does not check opinions, so a number that is on no card is passed over here."""
    by_seat, cards = enumerate(note.get("guess") or ()), range(1, HIGHEST_CARD + 1)
    return [(seat, n) for seat, n in by_seat if n and n in cards and seat != note["seat"]]


def _mark(state: State, guess: int, played: int) -> str:
    """A guess is near if it aims at the same row, or is the next number."""
    if guess == played:
        return "exact"
    if not isinstance(state, NimmtState):
        return "near" if abs(guess - played) == 1 else "off"
    spots = [state.rows.find_spot(card) for card in (guess, played)]
    aimed, landed = (spot and spot.row for spot in spots)
    return "near" if aimed == landed and guess in state.deck else "off"


def _could_hold(state: State, seat: int, other: int) -> Sequence[int]:
    """The cards that ``other`` might have had, as far as ``seat`` could tell."""
    if not isinstance(state, NimmtState) or (state.open_hands and state.hand(other)):
        return state.hand(other)
    now = state.rounds[-1]
    known = {*(now.start or ()), *state.hand(seat)}.union(*(turn.cards for turn in now.turns))
    return [card for card in state.deck if card not in known]
