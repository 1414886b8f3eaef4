"""A contest in the terminal: its progress, the faults that the check found, and its leaderboard."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeRemainingColumn
from rich.table import Table

from seeno.arena.statistics import Estimate
from seeno.cli.language import language, say
from seeno.contest.check import Checked
from seeno.contest.result import ContestResult, EntryStanding, Fault
from seeno.records.narration import unconfirmed_note
from seeno.rules import Json
from seeno.text import Message
from seeno.text.typed import printable

_LINES_OF_OUTPUT = 8
_LONGEST_LINE = 200
# A heading wraps, to leave the names their room.
_NARROW_COLUMN = 12


class ContestScreen:
    """All of it goes to standard error."""

    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._tasks: dict[str, TaskID] = {}

    def found(self, passed_over: Sequence[str]) -> None:
        if passed_over:
            self._bar.console.out(say("contest.passed_over", names=passed_over))

    def checked(self, checks: Mapping[str, Checked]) -> None:
        faulty = {name: checked for name, checked in checks.items() if checked.faults}
        for name, checked in faulty.items():
            self._bar.console.out("\n".join(_fault_lines(name, checked, with_views=False)))
        playing = sum(checked.may_play for checked in checks.values())
        told = say("contest.checked", entries=len(checks), faulty=len(faulty), playing=playing)
        self._bar.console.out(told)

    def going_on(self, done: int, of: int) -> None:
        counts = {"done": f"{done:,}", "of": f"{of:,}"}
        self._bar.console.out(say("contest.going_on" if done < of else "contest.over", **counts))

    def progress(self, stage: str, done: int, of: int) -> None:
        if done == of and stage not in self._tasks:
            return
        if stage not in self._tasks:
            for earlier in self._tasks.values():
                self._bar.update(earlier, visible=False)
            words = say(f"contest.stage_{stage}")
            self._tasks[stage] = self._bar.add_task(words, total=of, completed=done)
        self._bar.update(self._tasks[stage], completed=done)


@contextlib.contextmanager
def watching() -> Iterator[ContestScreen]:
    console = Console(stderr=True, highlight=False)
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar:
        yield ContestScreen(bar)


def print_checks(checks: Mapping[str, Checked], timeout: float) -> None:
    for name, checked in checks.items():
        if checked.faults:
            print("\n".join(_fault_lines(name, checked, with_views=True)))
        else:
            times = {"slowest": f"{checked.slowest:.3f}", "seconds": f"{timeout:g}"}
            print(
                say("contest.passed", name=name, moves=checked.moves, games=checked.games, **times)
            )


def _fault_lines(name: str, checked: Checked, *, with_views: bool) -> Iterator[str]:
    key = "contest.plays_with_faults" if checked.may_play else "contest.cannot_play"
    yield say(key, name=name)
    for fault in checked.faults:
        yield "  " + printable(say("contest.fault", place=fault.place, cause=fault.cause))
        for line in fault.output.expandtabs(4).splitlines()[-_LINES_OF_OUTPUT:]:
            yield f"    | {printable(line[:_LONGEST_LINE])}"
        if with_views and fault.view is not None:
            yield f"    {say('contest.its_view')} {json.dumps(fault.view)}"
    yield ""


def checks_as_json(checks: Mapping[str, Checked]) -> Json:
    return {
        "entries": [
            {"name": name, "may_play": one.may_play, "faults": [*map(_fault_json, one.faults)]}
            for name, one in checks.items()
        ]
    }


def _fault_json(fault: Fault) -> Json:
    return {"error": fault.code, "message": fault.cause, "view": fault.view, "output": fault.output}


def as_json(result: ContestResult) -> Json:
    return {
        "game": result.game,
        "rules": result.rules,
        "players": result.players,
        "seed": result.seed,
        "games": len(result.games),
        "deals": result.deals,
        "fewest_wins": result.fewest_wins,
        "ranked_by": result.ranked_by,
        "forfeit": result.forfeit,
        "unconfirmed": list(result.unconfirmed),
        "entries": list(map(_standing_json, result.ranked)),
    }


def _standing_json(standing: EntryStanding) -> Json:
    nothing = None, None, None
    first = next(iter((*standing.examples, *standing.check_faults)), None)
    return {
        "name": standing.name,
        "place": standing.place,
        "games": standing.games,
        "faults": standing.faults,
        **dict(zip(("mean", "low", "high"), standing.score or nothing, strict=True)),
        **dict(
            zip(("points", "points_low", "points_high"), standing.points or nothing, strict=True)
        ),
        "likely_places": standing.likely_places,
        "landmark": standing.is_landmark,
        "fault": first and first.cause,
    }


def print_leaderboard(result: ContestResult) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if result.games:
        game, games, deals = Message(f"game.{result.game}"), len(result.games), result.deals
        counts = {"games": f"{games:,}", "samples": f"{deals:,}"}
        console.print(say("arena.heading_deal", game=game, seed=result.seed, **counts))
        console.print(_table(result))
    for standing in result.ranked:
        if standing.why_out is not None:
            told = say("contest.never_played", name=standing.name, why=standing.why_out)
            console.out(printable(told))
    for note in result.notes:
        console.print(note.render(language()))
    if result.unconfirmed:
        console.print(unconfirmed_note(result.unconfirmed).render(language()))


def _table(result: ContestResult) -> Table:
    by_points = result.ranked_by == "points"
    measure = "contest_site.points" if by_points else f"arena.score_{result.game}"
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(say("contest.place"), justify="right")
    table.add_column(say("contest.entry"), overflow="fold")
    table.add_column(say(measure), justify="right", max_width=_NARROW_COLUMN)
    table.add_column(say("arena.interval"), justify="right", no_wrap=True)
    table.add_column(say("contest_site.likely_places"), justify="right", max_width=_NARROW_COLUMN)
    for key in ("contest.games", "contest.faults"):
        table.add_column(say(key), justify="right", no_wrap=True)
    for one in result.ranked:
        figure = one.points if by_points else one.score
        if figure is not None and one.likely_places is not None:
            name = say("contest.landmark", name=one.name) if one.is_landmark else one.name
            likely = "–".join(map(str, dict.fromkeys(one.likely_places)))
            counts = f"{one.games:,}", f"{one.faults:,}"
            table.add_row(str(one.place), name, *_figures(figure), likely, *counts)
    return table


def _figures(figure: Estimate) -> tuple[str, str]:
    low, high = f"{figure.low:z.2f}", f"{figure.high:z.2f}"
    return f"{figure.mean:z.2f}", say("arena.range", low=low, high=high)
