"""A match in the terminal: its progress, its tables, and why it stopped."""

import contextlib
import json
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table

from seeno.arena.result import ArenaResult, Gap
from seeno.arena.run import StoppedError, writing
from seeno.cli.app import BAD_INPUT
from seeno.cli.language import language, say
from seeno.cli.options import print_json
from seeno.errors import SeenoError
from seeno.extras import require
from seeno.records.narration import unconfirmed_note
from seeno.rules import Json
from seeno.text import Message
from seeno.text.typed import printable

INTERRUPTED = 130
_PICTURES = (".png", ".svg", ".pdf")
_FEW_SAMPLES = 30
_MOST_BOTS_FOR_ALL_GAPS = 4


@contextlib.contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.update(task, completed=done)


@contextlib.contextmanager
def termination_as_ctrl_c() -> Iterator[None]:
    """A job that runs out of time keeps its finished games too."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


class MatchOutputs:
    """The outputs asked for. They are checked first, so that no long match is played in vain."""

    def __init__(self, as_json: bool, csv: Path | None, plot: Path | None) -> None:
        self._as_json, self._csv, self._plot = as_json, csv, plot
        if plot is not None:
            require("matplotlib", "plot")
            if plot.suffix.lower() not in _PICTURES:
                raise SeenoError("arena.bad_picture", path=str(plot), known=", ".join(_PICTURES))
        for path in filter(None, (csv, plot)):
            with writing(path):
                existed = path.exists()
                path.open("ab").close()
                if not existed:
                    path.unlink()

    def show(self, result: ArenaResult, stopped: Json | None = None) -> None:
        if not result.games:
            return
        try:
            if self._as_json:
                print_json({**result.to_json(), "stopped": stopped})
            else:
                _print_tables(result)
        finally:  # A closed pipe, as after `| head`, must not cost the files.
            self._write_files(result)

    def _write_files(self, result: ArenaResult) -> None:
        if self._csv is not None:
            with writing(self._csv):
                result.write_csv(self._csv)
        if self._plot is not None:
            with writing(self._plot):
                result.write_plot(self._plot, language())

    def interrupted(self, result: ArenaResult) -> int:
        message = say("arena.interrupted", n=result.games)
        self.show(result, {"error": "interrupted", "message": message})
        print(f"seeno: {message}", file=sys.stderr)
        return INTERRUPTED

    def failed(self, error: StoppedError) -> int:
        message = error.explain(language())
        stopped: Json = {"error": error.code, "message": message}
        lines = [f"seeno: {message}"]
        if (failure := error.failure) is not None:
            stopped["error"] = failure.cause.key.partition(".")[2]
            stopped |= {key: getattr(failure, key) for key in ("bot", "game", "view", "output")}
            lines += [f"  {line}" for line in failure.output.expandtabs(4).splitlines()]
            if failure.in_play:
                lines += [say("arena.its_view", seed=error.result.seed), json.dumps(failure.view)]
        self.show(error.result, stopped)
        print("\n".join(map(printable, lines)), file=sys.stderr)
        return BAD_INPUT


def _print_tables(result: ArenaResult) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    game = Message(f"game.{result.game}")
    games, samples = f"{result.games:,}", f"{result.samples:,}"
    heading = f"arena.heading_{result.sample}"
    console.print(say(heading, game=game, games=games, samples=samples, seed=result.seed))
    ranked = sorted(result.bots, key=lambda bot: bot.mean, reverse=not result.fewest_wins)
    bots = _table("bot", f"score_{result.game}", "interval", "win_share", "interval")
    for bot in ranked:
        score, wins = f"{bot.mean:.2f}", f"{bot.win_share:.1%}"
        scores = say("arena.range", low=f"{bot.low:.2f}", high=f"{bot.high:.2f}")
        shares = say("arena.range", low=f"{bot.win_low:.1%}", high=f"{bot.win_high:.1%}")
        bots.add_row(bot.label, score, scores, wins, shares)
    console.print(bots)
    console.print(_gaps(result, [bot.label for bot in ranked]))
    if result.samples < _FEW_SAMPLES:
        console.print(say("arena.few_samples"))
    if result.series and result.series > 1 and result.sample == "deal":
        console.print(say("arena.few_series"))
    if result.unconfirmed:
        console.print(unconfirmed_note(result.unconfirmed).render(language()))


def _gaps(result: ArenaResult, ranked: list[str]) -> Table:
    """Each bot against those below it; in a large field, against the next one only."""
    table = _table("pair", "lead", "interval", "verdict")
    gaps: dict[frozenset[str], Gap] = {frozenset((g.first, g.second)): g for g in result.gaps}
    reach = len(ranked) if len(ranked) <= _MOST_BOTS_FOR_ALL_GAPS else 1
    for place, better in enumerate(ranked):
        for worse in ranked[place + 1 : place + 1 + reach]:
            gap = gaps[frozenset((better, worse))]
            sign = 1 if (gap.first == better) != result.fewest_wins else -1
            low, high = sorted((sign * gap.low, sign * gap.high))
            table.add_row(
                say("arena.versus", first=better, second=worse),
                f"{abs(gap.mean):.2f}",
                say("arena.range", low=f"{low:z.2f}", high=f"{high:z.2f}"),
                say("arena.noise" if gap.noise else "arena.real"),
            )
    return table


def _table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(say(f"arena.{first}"), overflow="fold")
    for column in others:
        table.add_column(say(f"arena.{column}"), justify="right", overflow="fold")
    return table
