"""The first visit, addresses, and a new version, in a real browser."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from seeno.pocket.runtime import runtime_files
from seeno.pocket.site import site_files
from seeno.pocket.writing import write_site
from seeno.web.pages import PAGES
from tests.support.browser import HOME_NAME, axe_violations
from tests.support.pocket import PATH, built_site, install, wait_until_stored
from tests.support.server import Server
from tests.support.table_page import hand, pick
from tests.support.tapping import press

pytestmark = pytest.mark.pocket

ADDRESSES = [page["address"] for page in PAGES if "{" not in page["address"]]
_VERSION = "JSON.parse(document.getElementById('facts').textContent).files"


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    [files], folder = built_site().glob("v*"), tmp_path_factory.mktemp("next")
    seeno = io.BytesIO((files / "seeno.zip").read_bytes())
    with zipfile.ZipFile(seeno, "a") as archive:
        archive.writestr("news.txt", "")
    library = (files / "python.zip").read_bytes()
    write_site(folder, site_files(runtime_files(None), library, seeno.getvalue()))
    return folder


def cut_short(handler):
    if not handler.path.endswith(".wasm.gz"):
        return False
    handler.send_response(200)
    handler.send_header("Content-Length", "3000000")
    handler.end_headers()
    handler.wfile.write(bytes(1000))
    return True


def login_page(handler):
    if not handler.path.endswith("seeno.zip.gz"):
        return False
    handler.send_response(200)
    handler.end_headers()
    handler.wfile.write(b"<h1>Accept the cafe's terms</h1>")
    return True


def test_every_page_has_its_address_on_the_host_and_without_it(new_device, host):
    asked = []
    for address in ADDRESSES:
        page = new_device(service_workers="block")
        page.route("**/worker.js*", lambda _: None)
        page.goto(f"{host.url}/{address}")
        expect(page.locator("main h1")).to_be_visible()  # Python never starts.
        page.context.close()

    page = new_device()
    page.context.on("request", lambda request: asked.append(request.url))
    install(page, host)
    host.stop()
    for address in ADDRESSES:
        for ending in ("", "/") if address else ("index.html?from=home",):
            page.goto(f"{host.url}/{address}{ending}")
            expect(page.locator("main h1")).to_be_visible()
            assert page.evaluate("document.baseURI") == f"{host.url}/"
    page.goto(f"{host.url}/no/such/page")
    expect(page.locator(".tagline")).to_be_visible()
    wait_until_stored(page)
    assert [url for url in asked if not url.startswith((f"{host.url}/", "blob:", "data:"))] == []
    assert [path for path in host.asked if not path.startswith(PATH)] == []


@pytest.mark.parametrize("fault", [cut_short, login_page])
def test_a_first_download_that_breaks_off_says_so_and_goes_on_from_there(new_device, host, fault):
    page, host.fault = new_device(), fault
    page.goto(f"{host.url}/")
    expect(page.locator(".pocket-strip")).to_contain_text("broke off")
    assert page.locator("html").get_attribute("data-offline") != "ready"
    assert axe_violations(page) == []
    press(page, "Play with bots")
    host.fault = None
    wait_until_stored(page)
    host.stop()
    assert len(hand(page)) == 15
    assert len([path for path in host.asked if path.endswith("python.zip.gz")]) == 1


def lose(host, script, times):
    """The host hangs up on this many requests for the script."""

    def hang_up(handler):
        return handler.path.endswith(script) and host.asked.count(handler.path) <= times

    host.fault = hang_up


@pytest.mark.parametrize("script", ["js/main.js", "js/pocket/start.js", "js/pages/home.js"])
def test_a_page_that_lost_a_script_on_the_way_still_opens(new_device, host, script):
    page = new_device(service_workers="block")
    lose(host, script, times=1)
    page.goto(f"{host.url}/", wait_until="commit")
    expect(page.locator(".tagline")).to_be_visible()
    assert host.asked.count(f"{PATH}/") == 2


def test_a_page_whose_script_never_comes_is_loaded_again_only_once(new_device, host):
    page = new_device(service_workers="block")
    lose(host, "js/main.js", times=100)
    page.goto(f"{host.url}/", wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.wait_for_timeout(1500)
    assert host.asked.count(f"{PATH}/") == 2


def test_a_new_version_waits_until_no_tab_uses_the_old(new_device, host, next_version):
    page = new_device(hurried=True)
    install(page, host)
    old = page.evaluate(_VERSION)
    press(page, "Play with bots")
    pick(page)
    expect(page.locator(".hand .card")).to_have_count(14)
    game = page.url

    host.folder, host.fault, host.asked = next_version, login_page, []
    other = page.context.new_page()
    other.goto(f"{host.url}/")
    look_for_it = (
        "() => navigator.serviceWorker.ready.then((known) => known.update()).then(() => 0)"
    )
    other.evaluate(look_for_it)
    is_installing = "navigator.serviceWorker.ready.then((known) => !!known.installing)"
    while not any("seeno.zip.gz" in path for path in host.asked) or other.evaluate(is_installing):
        other.wait_for_timeout(100)
    expect(other.get_by_text("A new version has arrived")).to_have_count(0)
    host.fault = None
    other.evaluate(look_for_it)
    expect(other.get_by_text("A new version has arrived")).to_be_visible()
    assert not [path for path in host.asked if re.search(r"wasm|python\.zip|main\.js", path)]
    host.stop()

    press(other, "Update now")
    expect(other.get_by_text("open in another tab too")).to_be_visible()
    page.reload()
    pick(page)
    expect(page.locator(".hand .card")).to_have_count(13)
    assert page.evaluate(_VERSION) == old

    page.close()
    with other.expect_navigation():
        press(other, "Update now")
    wait_until_stored(other)
    new = other.evaluate(_VERSION)
    assert new != old
    assert [name.split()[-1] for name in other.evaluate("caches.keys()")] == [new.strip("/")]
    other.goto(game)
    assert len(hand(other)) == 13


def test_a_server_offers_it_and_at_a_home_address_it_says_what_it_cannot_do(new_device, tmp_path):
    with Server(tmp_path, "--pocket", str(built_site()), "--allow-host", HOME_NAME) as server:
        guest = new_device()
        guest.goto(server.url.replace("127.0.0.1", HOME_NAME) + "/pocket")
        expect(guest.locator(".pocket")).to_contain_text("only from an https address")
        press(guest, "Play with bots")
        cards = hand(guest)
        guest.reload()
        assert hand(guest) == cards

        page = new_device()
        page.goto(server.url)
        press(page, "Play with bots")
        hand(page)
        page.goto(server.url)
        page.get_by_role("link", name="the pocket edition").click()
        wait_until_stored(page)
    expect(page.locator(".saved-game")).to_have_count(0)
    page.reload()
    press(page, "Play with bots")
    assert len(hand(page)) == 15
