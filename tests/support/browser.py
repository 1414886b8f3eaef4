"""A real Chromium, and the checks that every page must pass."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# Resolves to loopback in the test browser, but is no secure context: like a home address.
HOME_NAME = "seeno-home.local"
PHONE, SMALL_PHONE, LANDSCAPE = (390, 844), (360, 640), (844, 390)
LAPTOP, TV = (1280, 720), (1920, 1080)
_CHROMIUMS = (
    "chromium-headless-shell",  # It starts a page several times faster than the whole browser.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)

# A test runs against a server, unless one of these marks sends it to the pocket site.
_POCKET = pytest.param("pocket", marks=pytest.mark.pocket)
everywhere = pytest.mark.parametrize("edition", ["server", _POCKET], indirect=True)
pocket_only = pytest.mark.parametrize("edition", [_POCKET], indirect=True)

# Shortens the pauses of an animation, and leaves the longer time-outs alone.
_HURRY = "{const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms < 2500 ? ms / 50 : ms)}"


def missing(reason):
    """Skip, except where every test must run."""
    (pytest.fail if os.environ.get("SEENO_REQUIRE_ALL") else pytest.skip)(reason)


def launch_options(names=()):
    """``names`` are more rules for the resolver, such as "MAP example.org 127.0.0.1:8443"."""
    path = os.environ.get("SEENO_CHROMIUM") or next(
        filter(None, map(shutil.which, _CHROMIUMS)), None
    )
    if path is None:
        missing("Browser tests NOT run: no Chromium on PATH. Install it or set SEENO_CHROMIUM.")
    resolver = ", ".join([*names, f"MAP {HOME_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"])
    flags = [f"--host-resolver-rules={resolver}", "--disable-gpu", "--no-proxy-server"]
    return {"executable_path": path, "args": flags}


@contextmanager
def launch_chromium(names=()):
    options = launch_options(names)
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        yield browser
        browser.close()


class Device:
    """One person's browser, with its own storage."""

    def __init__(
        self, browser, size=PHONE, language="en", dark=False, prefs=None, hurried=False, **options
    ):
        self.errors = []
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale={"en": "en-GB", "ja": "ja-JP"}[language],
            color_scheme="dark" if dark else "light",
            **options,
        )
        if prefs:
            stored = json.dumps(json.dumps(prefs))
            self.context.add_init_script(
                f"if (location.host) localStorage['seeno.prefs'] ??= {stored}"
            )
        if hurried:
            self.context.add_init_script(_HURRY)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", self._note)
        self.page = self.context.new_page()

    def _note(self, message):
        # The browser logs each refused request, and tests cause those on purpose.
        refused = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        # The pocket site recovers from any first error, but only a lost script is none of its own.
        restarted = message.text.startswith("The page could not start")
        lost_script = "Failed to fetch" in message.text
        if (message.type == "error" and not refused) or (restarted and not lost_script):
            self.errors.append(message.text)


def axe_violations(page):
    """What axe-core finds against WCAG 2.2 AA, as readable lines."""
    if not AXE.exists():
        missing("Accessibility checks NOT run: axe-core is missing. Run `npm ci`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";null")
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate(
        "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then(r => r.violations)",
        tags,
    )
    return [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in found
        for node in violation["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
