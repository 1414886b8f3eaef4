"""How soon a player's page opens with many games: `python -m benchmarks.progress_page`.

The games are of random moves, and share a few real reviews, which are as long as reviews get. They
come in by a backup file, on a server and in the pocket site. The time is from the tap on "You" to
the list of games, in Chromium.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from benchmarks.review_levels import EFFORT, bot_game
from seeno.application.players.backup import FORMAT, VERSION
from seeno.rules import GAMES, GameId, Json
from seeno.study.advice import advise
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from tests.support.browser import Device, launch_chromium
from tests.support.pocket import Host, install, wait_for_python
from tests.support.server import Server

_REVIEWED = 3
_HOUR_MS = 3_600_000
_PATIENCE_MS = 600_000


def backup_of(name: GameId, count: int) -> Json:
    games, reviews = [], []
    for seed in range(count):
        game = bot_game(name, ["random"] * 4, seed, {}, EFFORT)
        if seed < _REVIEWED:
            decisions = decisions_to_judge(game, 0)
            advice = [advise(decision.view) for decision in decisions]
            reviews.append(kept_review(name, decisions, advice, quick=False))
        result = result_of(game.state, game.record(), 0, "table", seed * _HOUR_MS)
        games.append({**result, "review": reviews[seed % _REVIEWED], "record": game.record()})
    player = {"key": "0" * 16, "name": "P0", "games": games, "puzzles": []}
    return {"format": FORMAT, "version": VERSION, "players": [player]}


def measure(page: Page, site: str, file: Path, *, pocket: bool) -> str:
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(f"{site}/you")
    page.locator("summary").click()
    began = perf_counter()
    page.locator("input[type=file]").set_input_files(file)
    page.locator(".played-game").first.wait_for()
    restoring, times = perf_counter() - began, []
    for _ in range(5):
        page.goto(f"{site}/")
        if pocket:
            wait_for_python(page)
        link = page.locator(".site-nav [href=you]")
        link.wait_for()
        began = perf_counter()
        link.click()
        page.wait_for_function("() => document.querySelector('.played-game')")
        times.append(perf_counter() - began)
    return (
        f"opens in {median(times):.2f} s (slowest {max(times):.2f}); restored in {restoring:.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, launch_chromium() as browser:
        file = Path(folder) / "backup.json"
        file.write_text(json.dumps(backup_of(args.game, args.games), separators=(",", ":")))
        print(f"{args.games} games, {file.stat().st_size / 1e6:.1f} MB")
        with Server(folder) as server:
            print(
                "server:", measure(Device(browser).page, server.url, file, pocket=False), flush=True
            )
        with Host() as host:
            install(page := Device(browser).page, host)
            print("pocket:", measure(page, host.url, file, pocket=True))


if __name__ == "__main__":
    main()
