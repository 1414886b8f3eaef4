"""Decisions from real play, for the benchmarks that judge a search."""

from collections.abc import Iterator
from random import Random

from seeno.bots import Bot
from seeno.rules import View, new_game


def card_choices(bot: Bot, seed: int, players: int = 4) -> Iterator[View]:
    """One seat's choices between cards, in single rounds among such bots."""
    dealer = Random(seed)
    while True:
        state = new_game("nimmt", [str(seat) for seat in range(players)], {"rounds": 1})
        state = state.deal(state.shuffle(dealer))
        while not state.finished:
            if state.ask == "card" and len(state.hand(0)) > 1:
                yield state.view(0)
            state, _ = state.play({seat: bot.move(state.view(seat)) for seat in state.actors})
