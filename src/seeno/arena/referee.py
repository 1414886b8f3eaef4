"""Plays a sitting by the rules, a view and a move at a time."""

import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from seeno.arena.match import WHOLE_WIN, Failure, Match, Played, Sitting, seated
from seeno.arena.players import START_UP_FACTOR, Conditions, Player, legal_move, make_player
from seeno.arena.process import MisbehaviourError, Process, Watch
from seeno.records.writing import write_record
from seeno.rules import Json, State, new_game

_REPORT_SECONDS = 0.2


class _StoppedError(Exception):
    """The match was called off."""


class Referee:
    """Each rotation has players of its own, so that none of them meets a deal twice."""

    def __init__(self, match: Match, sitting: Sitting, stop_wanted: Callable[[], bool]) -> None:
        self._match, self._sitting = match, sitting
        loading = match.timeout * START_UP_FACTOR
        conditions = Conditions(match.effort, match.timeout, loading, match.verbose)
        self._lineups = [seated(sitting.bots, rotation) for rotation in range(match.seats)]
        self._players = [
            [make_player(conditions, match.entrants[bot]) for bot in lineup]
            for lineup in self._lineups
        ]
        self._watch = Watch(self._processes, stop_wanted)
        self._counts = np.zeros((len(sitting.deals), 3, len(match.entrants)), np.int64)
        self._records: dict[int, Json] = {}
        self._reported = 0
        # Whose turn it is to be blamed: the game's number, the rotation, the seat and the state.
        self._asking: tuple[int, int, int, State]

    def play(self) -> Generator[Played, None, None]:
        """Yield finished games every now and then, and whatever is finished when play stops."""
        fault = None
        with self._watch.kept():
            try:
                yield from self._play_deals()
            except MisbehaviourError as error:
                fault = None if self._watch.stopped else error
            except _StoppedError:
                pass
        rest = self._report(len(self._counts))
        yield rest if fault is None else replace(rest, failure=self._failure(fault))

    def _play_deals(self) -> Iterator[Played]:
        due = time.monotonic() + _REPORT_SECONDS
        for index, deal in enumerate(self._sitting.deals):
            for rotation in range(self._match.seats):
                number = self._match.number(deal, rotation, self._sitting.table)
                if number < self._match.games:
                    self._count(index, rotation, number, self._play_game(deal, rotation, number))
            if time.monotonic() > due:
                yield self._report(index + 1)
                due = time.monotonic() + _REPORT_SECONDS

    def _play_game(self, deal: int, rotation: int, number: int) -> State:
        match, players = self._match, self._players[rotation]
        names = [match.entrants[bot].label for bot in self._lineups[rotation]]
        dealer = Random(f"{match.seed}/deal/{deal}")
        state = new_game(match.game, names, match.rules)
        state = state.deal(state.shuffle(dealer))
        if not match.series or deal == self._sitting.deals[0]:
            for seat, player in enumerate(players):
                self._asking = number, rotation, seat, state
                player.renew(match.seed_for("bot", number, seat))
        while not state.finished:
            if state.needs_deal:
                state = state.deal(state.shuffle(dealer))
            moves = {}
            for seat in state.actors:
                self._asking = number, rotation, seat, state
                moves[seat] = self._move(players[seat], state, seat)
            state, _ = state.play(moves)
        for seat, player in enumerate(players):
            self._asking = number, rotation, seat, state
            player.game_over(state.view(seat))
        return state

    def _move(self, player: Player, state: State, seat: int) -> int:
        if self._watch.stopped:
            raise _StoppedError
        return legal_move(player, state, seat)

    def _count(self, index: int, rotation: int, number: int, state: State) -> None:
        winners = state.outcome.winners if state.outcome else ()
        for seat, bot in enumerate(self._lineups[rotation]):
            won = WHOLE_WIN // len(winners) if seat in winners else 0
            self._counts[index, :, bot] += 1, state.scores[seat], won
        if self._match.keep_records:
            self._records[number] = dict(write_record(state))

    def _report(self, upto: int) -> Played:
        first, self._reported = self._reported, upto
        records, self._records = self._records, {}
        return Played(self._sitting.deals.start + first, self._counts[first:upto], records)

    def _failure(self, fault: MisbehaviourError) -> Failure:
        number, rotation, seat, state = self._asking
        bot, output = self._lineups[rotation][seat], self._players[rotation][seat].output
        return Failure(bot, number, fault.message, state.view(seat), output)

    def _processes(self) -> list[Process]:
        return [player.process for row in self._players for player in row if player.process]


def play_sitting(
    match: Match, sitting: Sitting, stop_wanted: Callable[[], bool]
) -> Generator[Played, None, None]:
    if not match.compiled:
        yield from Referee(match, sitting, stop_wanted).play()
        return
    from seeno.arena.compiled import play_compiled  # Only these matches wait for Numba.

    for played in play_compiled(match, sitting):
        yield played
        if stop_wanted():
            break
