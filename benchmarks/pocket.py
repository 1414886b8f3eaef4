"""The pocket site in Chromium: its download, its start, its answers and its memory.

    python -m benchmarks.pocket [--starts N]

The exit status is 1 if a figure misses its mark.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from seeno.pocket.runtime import runtime_files
from tests.support.browser import launch_options
from tests.support.pocket import Host, wait_for_python, wait_until_stored

_NOTE_TIMES = """window.reached = {};
new MutationObserver(() => {
  if (document.querySelector("main h1")) reached.page ??= performance.now();
  if (document.documentElement.dataset.python === "started") reached.python ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""
_BARE = {
    "index.html": """<script>new Worker("bare.js", { type: "module" }).onmessage = () => {
        document.documentElement.dataset.python = "started" }</script>""",
    "bare.js": 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);',
}
RULINGS = {
    "nimmt": {"rows": [[12], [37, 40], [43, 44, 45, 50, 51], [58]], "cards": [14, 15, 52, 61]},
    "geier": {"pot": [2, -5], "cards": [4, 8, 8, 15]},
}
TABLES = {
    "6 nimmt!": ("nimmt", {}, 4),
    "Hol's der Geier": ("geier", {}, 4),
    "Hol's der Geier, duel": ("geier", {}, 2),
    "6 nimmt!, ten players": ("nimmt", {}, 10),
    "6 nimmt!, even_odd": ("nimmt", {"even_odd": True}, 4),
    "6 nimmt!, draft": ("nimmt", {"draft": True, "deck": "tactics"}, 4),
}


class Figure(NamedTuple):
    name: str
    value: float
    mark: float | None = None


def start(context: BrowserContext, url: str) -> tuple[Page, dict[str, float]]:
    page = context.new_page()
    page.goto(url)
    wait_for_python(page)
    return page, page.evaluate("reached")


def first_visit(context: BrowserContext, host: Host) -> Iterator[Figure]:
    page, reached = start(context, f"{host.url}/")
    wait_until_stored(page)
    page.close()
    yield Figure("First visit: MB downloaded", host.sent / 1e6, 10)
    yield Figure("First visit: ms to the front page", reached["page"], reached["python"])
    yield Figure("First visit: ms to Python", reached["python"])


def later_starts(context: BrowserContext, url: str, folder: Path, n: int) -> Iterator[Figure]:
    folder.mkdir()
    for name, content in {**runtime_files(None), **_BARE}.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    ours, bare = [], []
    with Host(folder) as bare_host:
        for _ in range(n + 1):
            for times, address in ((ours, url), (bare, f"{bare_host.url}/")):
                page, reached = start(context, address)
                times.append(reached)
                page.close()
    # The first of each fills the browser's caches.
    python, baseline = (median(each["python"] for each in times[1:]) for times in (ours, bare))
    yield Figure("Later start: ms to the front page", median(each["page"] for each in ours[1:]))
    yield Figure("Later start: ms to Python", python)
    yield Figure("Later start: ms for bare Pyodide", baseline)
    yield Figure("Later start: times bare Pyodide", python / baseline, 1.3)


def answers(page: Page) -> Iterator[Figure]:
    for game, turn in RULINGS.items():
        times = [page.evaluate("(a) => measure.ruling(...a)", [game, turn]) for _ in range(20)]
        yield Figure(f"Ruling, {game}: ms, slowest of 20", max(times), 50)
    there = [(".site-nav [href=learn]", ".tool"), (".tool[href=practice]", "button.lesson")]
    moves = [*there, (".brand", ".tile")] * 2
    times = [page.evaluate("(a) => measure.move(...a)", move) for move in moves]
    yield Figure("To practice and back: ms, slowest of 6", max(times))
    for name, (game, rules, players) in TABLES.items():
        table = [game, {"rounds": 1, **rules}, players]
        played = page.evaluate("(a) => measure.turns(...a)", table)
        yield Figure(f"{name}: ms for the bots, slowest turn", max(t[0] for t in played["turns"]))
        share = max(bots / animation for bots, animation in played["turns"])
        yield Figure(f"{name}: most of a turn's animation", share, 1)
        seconds = page.evaluate("(call) => measure.review(call)", played["call"]) / 1000
        yield Figure(f"{name}: s for a round's review", seconds, 5)


def megabytes(process: psutil.Process, *fields: str) -> float:
    """Linux alone keeps these figures."""
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(fields)) * 1024 / 1e6


def memory() -> Iterator[Figure]:
    """A tab's process holds its worker too. The first visit's lives on with the service worker."""
    children = psutil.Process().children(recursive=True)
    tabs = [process for process in children if "--type=renderer" in " ".join(process.cmdline())]
    peak = max(megabytes(tab, "VmHWM") for tab in tabs)
    yield Figure("The tab's peak resident memory: MB", peak, 300)
    played = max(tabs, key=lambda tab: tab.cpu_times().user)
    yield Figure("The tab that played: peak resident MB", megabytes(played, "VmHWM"))
    yield Figure("The tab that played: resident MB at the end", megabytes(played, "VmRSS"))
    yield Figure("The tab that played: of those, private", megabytes(played, "RssAnon", "RssShmem"))


def figures(starts: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, Host() as host:
        phone = {"viewport": {"width": 390, "height": 844}, **launch_options()}
        context = playwright.chromium.launch_persistent_context(Path(scratch, "profile"), **phone)
        context.add_init_script(_NOTE_TIMES)
        yield from first_visit(context, host)
        host.stop()
        if starts:
            yield from later_starts(context, f"{host.url}/", Path(scratch, "bare"), starts)
        page, _ = start(context, f"{host.url}/")
        page.evaluate(Path(__file__).with_suffix(".js").read_text("utf-8") + ";null")
        yield from answers(page)
        yield from memory()
        context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=7, help="0 leaves the later starts out")
    missed = False
    for name, value, mark in figures(parser.parse_args().starts):
        misses = mark is not None and value > mark
        missed |= misses
        print(f"{name:60} {value:9.2f}", f"misses {mark:g}" if misses else "", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
