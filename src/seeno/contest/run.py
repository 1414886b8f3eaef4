"""A contest from start to finish: check, play, rank, review, and write the site."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Protocol

from seeno.arena.run import writing
from seeno.contest.beginning import begin, forget_scratch, go_on
from seeno.contest.check import Checked, check_entries
from seeno.contest.coaching import games_to_review, review_game
from seeno.contest.entries import find_entries, with_landmarks
from seeno.contest.entry_files import EntryFiles
from seeno.contest.plan import Plan, fewest_games, make_plan
from seeno.contest.referee import GamesPlayed, PlayedSitting, play_sitting
from seeno.contest.result import ContestResult, Fault
from seeno.contest.settings import Contest
from seeno.contest.site import write_site
from seeno.contest.store import STORE_NAME, ContestStore, fault_from_json, fault_to_json, open_store
from seeno.contest.summing_up import sum_up
from seeno.contest.workers import Workers
from seeno.errors import SeenoError
from seeno.kernels.counts import check_counts
from seeno.records.writing import GameRecord
from seeno.text.typed import printable

_SITE_FILES = ("index.html", "games.csv", "pages")


class Onlooker(Protocol):
    """Who is told how the contest is getting on."""

    def found(self, passed_over: Sequence[str]) -> None: ...

    def checked(self, checks: Mapping[str, Checked]) -> None: ...

    def going_on(self, done: int, of: int) -> None: ...

    def progress(self, stage: Literal["check", "play", "review"], done: int, of: int) -> None: ...


def run_contest(contest: Contest, workers: Workers, onlooker: Onlooker) -> ContestResult:
    """Whatever the out folder already holds of this contest is not done again."""
    check_counts(games=contest.games)
    found = find_entries(contest.folder, contest.out)
    entries = with_landmarks(found.entries, contest.landmarks)
    if contest.games < (fewest := fewest_games(len(entries), contest.settings.seats)):
        raise SeenoError("contest.too_few_games", fewest=fewest)
    _make_out_folder(contest)
    onlooker.found(found.passed_over)
    with open_store(contest.out) as store:
        files = EntryFiles(contest.folder, found.used)
        check = partial(
            check_entries,
            contest.settings,
            workers=workers,
            progress=partial(onlooker.progress, "check"),
        )
        kept = 0 if contest.restart else store.count_games()
        seed, checks = (go_on if kept else begin)(contest, entries, files, store, check)
        onlooker.checked(checks)
        if kept:
            onlooker.going_on(kept, contest.games)
        playing = {
            index: entry.entrant
            for index, entry in enumerate(entries)
            if entry.entrant and (entry.is_landmark or checks[entry.name].may_play)
        }
        plan = make_plan(contest.settings, playing, contest.games, seed)
        examples = _play(plan, files, store, workers, onlooker) if playing else []
        result = sum_up(plan, entries, checks, examples, store, contest.ranked_by)
        result = replace(result, coached_rounds=contest.review)
        reviews = _review(result, store, workers, onlooker)
        with writing(contest.out):
            write_site(result, contest.out, contest.language, reviews)
        return result


def _make_out_folder(contest: Contest) -> None:
    out, folder = contest.out, contest.folder.resolve()
    if folder == out.resolve() or folder.is_relative_to(out.resolve() / "pages"):
        raise SeenoError("contest.out_is_entries", folder=printable(str(out)))
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        in_the_way = [name for name in _SITE_FILES if (out / name).exists()]
        if in_the_way and not (out / STORE_NAME).exists():
            raise SeenoError("contest.out_in_use", folder=printable(str(out)), names=in_the_way)


def _play(
    plan: Plan, files: EntryFiles, store: ContestStore, workers: Workers, onlooker: Onlooker
) -> list[tuple[int, Fault]]:
    """The examples of faults from every sitting, each with its entry."""
    done = store.count_games()
    sittings = plan.sittings()

    def receive(letter: GamesPlayed | PlayedSitting) -> None:
        nonlocal done
        if isinstance(letter, GamesPlayed):
            done += letter.games
            onlooker.progress("play", done, plan.games)
        else:
            examples = [(entry, fault_to_json(fault)) for entry, fault in letter.examples]
            store.keep(f"sitting {letter.number}", examples, letter.games)
            forget_scratch(files, store)

    onlooker.progress("play", done, plan.games)
    unplayed = [each for each in sittings if store.get(f"sitting {each.number}") is None]
    try:
        workers.do([partial(play_sitting, plan, each) for each in unplayed], receive)
    finally:
        forget_scratch(files, store)
    return [
        (entry, fault_from_json(fault))
        for each in sittings
        for entry, fault in store.get(f"sitting {each.number}")
    ]


def _review(
    result: ContestResult, store: ContestStore, workers: Workers, onlooker: Onlooker
) -> dict[tuple[int, int], Any]:
    names = {wanted: "review {} {}".format(*wanted) for wanted in games_to_review(result)}
    reviews = {wanted: kept for wanted, name in names.items() if (kept := store.get(name))}

    def receive(letter: tuple[tuple[int, int], Any]) -> None:
        wanted, review = letter
        store.keep(names[wanted], review)
        reviews[wanted] = store.get(names[wanted])
        onlooker.progress("review", len(reviews), len(names))

    onlooker.progress("review", len(reviews), len(names))
    missing = [wanted for wanted in names if wanted not in reviews]
    workers.do([partial(_reviewed, each, result.record(each[0])) for each in missing], receive)
    return {wanted: reviews[wanted] for wanted in names}


def _reviewed(
    wanted: tuple[int, int], record: GameRecord, _: Callable[[], bool]
) -> Generator[tuple[tuple[int, int], Any], None, None]:
    yield wanted, review_game(record, wanted[1])
