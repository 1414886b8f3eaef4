"""Begins a contest with the check, or makes sure that the one in the store is the one asked for."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from seeno.contest.check import Checked
from seeno.contest.entries import ContestEntry
from seeno.contest.entry_files import EntryFiles
from seeno.contest.settings import Contest, changed_settings, describe, some_of
from seeno.contest.store import ContestStore, fault_from_json, fault_to_json
from seeno.errors import SeenoError
from seeno.text import Message
from seeno.text.typed import printable

Check = Callable[[Sequence[ContestEntry]], dict[str, Checked]]


class Begun(NamedTuple):
    """`checks` are by name. Landmarks have none."""

    seed: int
    checks: Mapping[str, Checked]


def begin(
    contest: Contest,
    entries: Sequence[ContestEntry],
    files: EntryFiles,
    store: ContestStore,
    check: Check,
) -> Begun:
    checks = check([entry for entry in entries if not entry.is_landmark])
    seed = secrets.randbelow(10**9) if contest.seed is None else contest.seed
    written = {
        name: {"may_play": one.may_play, "faults": [*map(fault_to_json, one.faults)]}
        for name, one in checks.items()
    }
    store.clear()
    store.keep("files", files.without_scratch(files.digests))
    store.keep("contest", {**describe(contest, entries, seed), "checks": written})
    return Begun(seed, checks)


def go_on(
    contest: Contest,
    entries: Sequence[ContestEntry],
    files: EntryFiles,
    store: ContestStore,
    check: Check,
) -> Begun:
    kept, folder = store.get("contest"), printable(str(contest.out))
    seed = kept["flags"]["--seed"] if contest.seed is None else contest.seed
    if change := changed_settings(kept, describe(contest, entries, seed)):
        raise SeenoError("contest.another_contest", folder=folder, change=change)
    checks = {
        name: Checked(tuple(map(fault_from_json, one["faults"])), one["may_play"])
        for name, one in kept["checks"].items()
    }
    left_out = [one for one in entries if one.name in checks and not checks[one.name].may_play]
    if not contest.ignore_changes and (change := _changed_entries(left_out, files, store, check)):
        raise SeenoError("contest.entries_differ", folder=folder, change=change)
    return Begun(seed, checks)


def _changed_entries(
    left_out: Sequence[ContestEntry], files: EntryFiles, store: ContestStore, check: Check
) -> Message | None:
    before = store.get("files")
    if changed := [name for name, digest in before.items() if files.digests.get(name) != digest]:
        return Message("contest.files_changed", names=some_of(changed))
    # Compiling it, or installing what it needs, mends an entry and changes none of its files.
    if mended := [name for name, checked in check(left_out).items() if checked.may_play]:
        return Message("contest.entries_mended", names=some_of(mended))
    return None


def forget_scratch(files: EntryFiles, store: ContestStore) -> None:
    before = store.get("files")
    if (steady := files.without_scratch(before)) != before:
        store.keep("files", steady)
