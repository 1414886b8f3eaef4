"""`run_arena`: checks what was asked for, plays it, and keeps what was finished."""

import contextlib
import json
import math
import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from seeno.arena.entrants import enter
from seeno.arena.match import Failure, Match, Played
from seeno.arena.referee import play_sitting
from seeno.arena.result import ArenaResult
from seeno.arena.spread import spread
from seeno.arena.tally import Tally
from seeno.bots import choose_effort
from seeno.errors import SeenoError
from seeno.kernels.counts import check_counts
from seeno.rules import make_rules, new_game
from seeno.text import Message
from seeno.text.typed import quote

DEFAULT_GAMES = 1000
TIMEOUT_SECONDS = 10.0


class StoppedError(SeenoError):
    """The match ended early. `result` holds the finished games, and `failure` any bot's fault."""

    result: ArenaResult
    failure: Failure | None = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` holds the finished games."""

    result: ArenaResult


def run_arena(
    game: str,
    bots: Sequence[object],
    games: int = DEFAULT_GAMES,
    *,
    rules: Mapping[str, Any] | None = None,
    players: int | None = None,
    seed: int | None = None,
    series: int | None = None,
    work: int | None = None,
    think_ms: float | None = None,
    timeout: float = TIMEOUT_SECONDS,
    workers: int | None = None,
    scheduler: str | None = None,
    records: str | PathLike[str] | None = None,
    verbose: bool = False,
    progress: Callable[[int], object] | None = None,
) -> ArenaResult:
    """Play `games` games, each deal in every rotation of the seats.

    A bot is a level, `"module:attribute"`, `"cmd:…"`, or a class, factory, instance or function.
    `progress` is called with the number of finished games. A bot that fails raises a `SeenoError`
    and Ctrl-C a `KeyboardInterrupt`; both have the finished games as their `result`.

    >>> result = run_arena("geier", ["easy", "random"], 40, seed=1, workers=1)
    >>> result.bots[0].mean > result.bots[1].mean, result.gaps[0].noise
    (True, False)
    """
    given = {"games": games, "players": players, "series": series, "workers": workers}
    check_counts(**{name: count for name, count in given.items() if count is not None})
    if not 0 < timeout < math.inf:
        raise SeenoError("bots.bad_effort", name="timeout", value=quote(timeout))
    options = make_rules(game, rules)
    entrants = enter([bots] if isinstance(bots, str) else bots)
    seats = int(players or min(len(entrants), options.seats[-1]))
    if len(entrants) < max(seats, options.seats[0]):
        raise SeenoError("arena.too_few_bots", n=len(entrants), seats=max(seats, options.seats[0]))
    new_game(game, [""] * seats, rules)
    seed = secrets.randbelow(10**9) if seed is None else int(seed)
    match = Match(
        game=game,
        rules=options.to_json(),
        entrants=entrants,
        seats=seats,
        games=int(games),
        seed=seed,
        series=series and int(series),
        effort=choose_effort(seed, think_ms, work),
        timeout=timeout,
        keep_records=records is not None,
        verbose=verbose,
    )
    if games < match.tables:
        raise SeenoError("arena.too_few_games", tables=match.tables, deal=match.games_per_deal)
    folder = None if records is None else _records_folder(Path(records))
    return _play(match, workers, scheduler, folder, progress)


def _records_folder(folder: Path) -> Path:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.json")):
        raise SeenoError("arena.records_exist", folder=str(folder))
    return folder


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = error.strerror or str(error)
        raise SeenoError("arena.cannot_write", path=str(path), why=why) from error


def _play(
    match: Match,
    workers: int | None,
    scheduler: str | None,
    folder: Path | None,
    progress: Callable[[int], object] | None,
) -> ArenaResult:
    tally = Tally(match)

    def receive(played: Played | None) -> bool:
        if played is not None:
            tally.add(played)
            if folder is not None:
                _save_records(played, folder, digits=len(str(match.games)))
            if progress is not None:
                progress(tally.games)
        return tally.failure is None and not interrupted.is_set()

    tasks = (partial(play_sitting, match, sitting) for sitting in match.sittings())
    trouble = None
    with deferred_interrupt() as interrupted:
        try:
            # Kernels release the GIL, and threads start at once.
            count, in_threads = match.sitting_count, match.compiled
            spread(tasks, count, workers, scheduler, receive, in_threads=in_threads)
        except SeenoError as error:
            if not (tally.games or tally.failure or interrupted.is_set()):
                raise
            trouble = error
    stop: Interrupted | StoppedError
    if interrupted.is_set():
        stop = Interrupted()
    elif tally.failure is not None:
        stop = _blame(match, tally.failure)
    elif trouble is not None:
        stop = StoppedError(trouble.message.key, **trouble.message.params)
    else:
        return tally.result()
    stop.result = tally.result()
    raise stop from trouble


def _save_records(played: Played, folder: Path, digits: int) -> None:
    for number, record in played.records.items():
        path = folder / f"game-{number + 1:0{digits}}.json"
        with writing(path):
            path.write_text(json.dumps(record, ensure_ascii=False) + "\n", "utf-8")


@contextlib.contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C only sets the event, so that it cannot land in the middle of a sum."""
    interrupted = threading.Event()
    ours = [
        number
        for number in (signal.SIGINT, signal.SIGTERM)
        if threading.current_thread() is threading.main_thread()
        and signal.getsignal(number) is signal.default_int_handler
    ]

    def defer(number: int, _: object) -> None:
        interrupted.set()
        signal.signal(number, signal.default_int_handler)

    for number in ours:
        signal.signal(number, defer)
    try:
        yield interrupted
    finally:
        for number in ours:
            signal.signal(number, signal.default_int_handler)


def _blame(match: Match, failure: Failure) -> StoppedError:
    view, entrant = failure.view, match.entrants[failure.bot]
    place = Message(
        "arena.place_end" if view["finished"] else f"arena.place_{match.game}",
        game=failure.game + 1,
        round=view["round"] + 1,
        turn=len(view["turns"]) + 1,
        seat=view["seat"] + 1,
    )
    key = "arena.failed" if failure.in_play else "arena.failed_early"
    error = StoppedError(
        key, number=failure.bot + 1, bot=entrant.name, place=place, cause=failure.cause
    )
    error.failure = failure
    if failure.output:
        error.add_note(failure.output)
    return error
