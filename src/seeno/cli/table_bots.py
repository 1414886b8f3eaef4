"""Own bots at a terminal game. As at a web table, `easy` makes the moves that they cannot."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random

from seeno.arena.entrants import Entrant
from seeno.arena.seated import OwnBotFault, OwnBotSeat
from seeno.bots import make_bot
from seeno.cli import own_bots
from seeno.cli.app import INTERRUPTED
from seeno.cli.table_screen import Screen
from seeno.rules import GAMES, State, View
from seeno.tables.table import STAND_INS
from seeno.text import Message


@contextmanager
def seated_own_bots(
    entrants: Mapping[int, Entrant],
    seconds: float,
    seed: int | None,
    screen: Screen,
    current_state: Callable[[], State],
) -> "Iterator[dict[int, OwnBotAtTerminal]]":
    """By seat. Each is tried first, and its process ends however the game does."""
    state, bots = current_state(), {}
    with ExitStack() as stack:
        if entrants:
            stack.enter_context(own_bots.unwinding_on_signals(INTERRUPTED))
        for entrant, seat in {entrants[seat]: seat for seat in reversed(list(entrants))}.items():
            _check_it_plays(state.players[seat], entrant, state.game, seconds)
        for seat, entrant in entrants.items():
            its_seed = None if seed is None else seed + seat
            bots[seat] = OwnBotAtTerminal(entrant, seconds, its_seed, screen, current_state)
            stack.callback(bots[seat].close)
        yield bots


def _check_it_plays(name: str, entrant: Entrant, game: str, seconds: float) -> None:
    """One that fails in every game may need these very rules, so it gets its chance."""
    if fault := own_bots.try_games(name, entrant, [game], seconds).get(game):
        others = [other for other in GAMES if other != game]
        if len(own_bots.try_games(name, entrant, others, seconds)) < len(others):
            title = Message(f"game.{game}")
            own_bots.refuse(Message("own_bots.not_this_game", name=name, game=title), fault)
        own_bots.check_program_runs(name, entrant, fault)


class OwnBotAtTerminal:
    def __init__(
        self,
        entrant: Entrant,
        seconds: float,
        seed: int | None,
        screen: Screen,
        current_state: Callable[[], State],
    ) -> None:
        self._bot = OwnBotSeat(entrant, seconds, Random(seed).getrandbits(32))
        self._stand_in = make_bot(STAND_INS["own_failed"], seed=seed)
        self._screen, self._current_state = screen, current_state
        self._kinds: set[str] = set()
        self._unreported: list[tuple[Message, OwnBotFault]] = []
        # It loads while the person looks at their first hand.
        thread = ThreadPoolExecutor(1)
        self._loading = thread.submit(self._bot.load)
        thread.shutdown(wait=False)

    def move(self, view: View) -> int:
        self._loading.result()
        answer = self._bot.move(self._current_state(), view["seat"])
        if not isinstance(answer, OwnBotFault):
            return answer
        name = view["players"][view["seat"]]
        key = "own_bots.sits_out" if self._bot.sits_out else "own_bots.stood_in"
        what = Message(key, name=name)
        self._screen.warn(Message("own_bots.because", what=what, cause=answer.cause))
        self._report_once(what, answer)
        return self._stand_in.move(view)

    def game_over(self, view: View) -> None:
        if fault := self._bot.game_over(view):
            name = view["players"][view["seat"]]
            self._unreported.append((Message("own_bots.failed_at_end", name=name), fault))

    def close(self) -> None:
        """Once the game's own screen has gone, which would have taken the tracebacks with it."""
        if not self._loading.done():
            self._bot.interrupt()
        self._loading.result()
        self._bot.close()
        self._report()

    def _report_once(self, what: Message, fault: OwnBotFault) -> None:
        if fault.kind not in self._kinds:
            self._kinds.add(fault.kind)
            self._unreported.append((what, fault))
        if not self._screen.is_live:
            self._report()

    def _report(self) -> None:
        while self._unreported:
            own_bots.report(*self._unreported.pop(0))
