"""One tour of the pocket site in each kind of browser, on Linux. CI has Chromium alone."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Queue

import psutil
import pytest

from tests.support.device import Tab
from tests.support.pads import entry, splice
from tests.support.pocket import PATH

pytestmark = pytest.mark.pocket

SHEET = (Path(__file__).parents[1] / "cases/geier-excel-ja.csv").read_bytes()
PAGE = f'<iframe data-site="{PATH}" width="390" height="844"></iframe>'
FILES = {
    "": ("text/html", f'{PAGE}<script type="module" src="touring.js"></script>'.encode()),
    "touring.js": ("text/javascript", Path(__file__).with_name("touring.js").read_bytes()),
    "sheet.csv": ("text/csv", SHEET),
    "edit.json": ("text/plain", json.dumps(splice(now=[entry("scores", scores=[3, 4])])).encode()),
}
# So that Firefox looks up none of its own services.
FIREFOX_PREFS = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False}


def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox NOT run: install firefox-esr.")
    prefs = [f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_PREFS.items()]
    (profile / "user.js").write_text("\n".join(prefs))
    return [program, "--headless", "--no-remote", "--profile", str(profile)]


def webkit(_):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("xvfb-run")):
        pytest.skip("WebKit NOT run: install webkit2gtk-driver, xvfb and xauth.")
    return ["xvfb-run", "--auto-servernum", str(program)]


@contextmanager
def running(command, home):
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    process = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        for each in (*process.children(recursive=True), process):
            with suppress(psutil.Error):
                each.terminate()
        process.wait()


@pytest.fixture
def reports(host):
    """Has the host serve the tour too, and hang up on the site once the tour says so."""
    told, stopped = Queue(), []

    def answer(handler):
        if not handler.path.startswith("/tour/"):
            return bool(stopped)
        name = handler.path.removeprefix("/tour/")
        sent = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        if name == "stop":
            stopped.append(True)
        elif name == "done":
            told.put(json.loads(sent))
        media_type, content = FILES.get(name, ("text/plain", b""))
        handler.send_response(200)
        handler.send_header("Content-Type", media_type)
        handler.end_headers()
        handler.wfile.write(content)
        return True

    host.fault = answer
    return told


def check(found):
    assert "failed" not in found, found["failed"]
    tab = Tab()
    assert found["ruling"] == tab.ask("POST api/judge/geier", {"pot": [2, -5], "cards": [4, 8, 11]})
    assert found["sheet"] == tab.ask("POST api/import", SHEET)
    assert found["totals"] == [3, 4]
    for game, cards in (("nimmt", 9), ("geier", 14)):
        played = found[game]
        assert (played["cards"], played["reviewed"]) == (cards, True)
        record = json.dumps(played["record"]).encode()
        sheet = tab.send("POST api/export", record, query="format=xlsx").body
        assert played["opened"] == tab.ask("POST api/import", sheet)


def test_in_chromium(new_device, host, reports):
    page = new_device()
    with page.expect_response(lambda sent: "/tour/done" in sent.url, timeout=200_000):
        page.goto(host.url.replace(PATH, "/tour/"))
    check(reports.get())


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_in_another_browser(browser, host, reports, tmp_path):
    with running([*browser(tmp_path), host.url.replace(PATH, "/tour/")], tmp_path):
        check(reports.get(timeout=200))
