"""A whole evening in real browsers: `python -m benchmarks.club_evening [--postgres]`.

Thirty people behind one address play three games under the usual limits, on phones and with pads.
One comes late and one leaves early, the servers are killed in the second game, and a result is
corrected. It fails unless the standings match an independent count.
"""

import argparse
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from time import monotonic
from typing import Any

from playwright.sync_api import Browser, Page, expect

from tests.support.browser import TV, Device, launch_chromium
from tests.support.club import NAMES, USUAL_LIMITS
from tests.support.club_page import BrowserEvening
from tests.support.daemons import Postgres
from tests.support.server import Server

_PATIENCE_MS = 120_000
_WITHOUT_PHONE = 3


def hold_evening(browser: Browser, servers: Sequence[Server]) -> None:
    devices: list[Device] = []

    def device(**options: Any) -> Page:
        devices.append(Device(browser, **options))
        devices[-1].page.set_default_timeout(_PATIENCE_MS)
        return devices[-1].page

    expect.set_options(timeout=_PATIENCE_MS)
    evening, began = BrowserEvening(device, servers), monotonic()
    *early, late = NAMES[_WITHOUT_PHONE:]
    evening.add_people(NAMES[:_WITHOUT_PHONE], without_phone=True)
    evening.add_people(early[:20])
    for name in early:
        evening.arrive(name)
    screen = device(size=TV)
    screen.goto(f"{servers[-1].url}/club/{evening.code}?tv")
    for number, (game, people) in enumerate((("nimmt", 29), ("geier", 30), ("nimmt", 29))):
        games = evening.start(game, 5, people)
        expect(screen.locator(".club-game.playing")).to_have_count(len(games))
        if number == 0:
            evening.arrive(late)
        if number == 1:
            evening.make_a_move(games)
            for server in servers:
                server.restart()
        evening.finish(games)
        if number == 1:
            evening.leave(early[0])
        ways = [one["played_with"] for one in games]
        print(f"{game}: {ways}, after {monotonic() - began:.0f} s", flush=True)
    evening.correct_the_first_game()
    rows = evening.check_the_season_page()
    errors = [error for opened in devices for error in opened.errors]
    assert errors == [], errors
    print(f"{len(devices)} browsers; the standings of {len(rows)} people match the count")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes, and not SQLite")
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).create("club") if args.postgres else None
        servers = [
            stack.enter_context(Server(folder / str(number), db=url, env=USUAL_LIMITS))
            for number in range(2 if args.postgres else 1)
        ]
        hold_evening(stack.enter_context(launch_chromium()), servers)


if __name__ == "__main__":
    main()
