"""`expert` at a terminal game. As at a web table, `hard` moves for it while it compiles."""

from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial

from seeno.bots import Bot, make_bot
from seeno.rules import State, View
from seeno.server import thinking
from seeno.server.workers import BOT_NICENESS, Worker
from seeno.tables.table import STAND_INS


class ExpertWorker:
    """A process in which all of one game's experts think."""

    def __init__(self, state: State) -> None:
        self.process = Worker(BOT_NICENESS)
        options, players = state.rules.to_json(), len(state.players)
        self._warm_up = partial(thinking.warm_up, state.game, options, players)
        self._warming = self.process.submit(self._warm_up)

    def is_ready(self) -> bool:
        try:
            self._warming.result(timeout=0)
        except TimeoutError:
            return False
        except BrokenExecutor:
            self.start_again()
            return False
        return True

    def start_again(self) -> None:
        self.process.stop()
        self._warming = self.process.submit(self._warm_up)


@dataclass(frozen=True, slots=True)
class ExpertInWorker:
    worker: ExpertWorker
    think_ms: float
    stand_in: Bot = field(default_factory=partial(make_bot, STAND_INS["expert_cold"]))

    def move(self, view: View) -> int:
        if self.worker.is_ready():
            work = partial(thinking.think, str(view["seat"]), "expert", view, self.think_ms)
            try:
                return self.worker.process.submit(work).result()
            except BrokenExecutor:
                self.worker.start_again()
        return self.stand_in.move(view)
