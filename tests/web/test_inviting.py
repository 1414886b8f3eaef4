"""Apart from tests/browser, whose shared Chromium is outside this network namespace."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, Device, axe_violations, launch_chromium
from tests.support.namespaces import BRIDGE, WIFI, at_home, scan
from tests.support.server import Server
from tests.support.table_page import press


def test_the_owner_invites_phones_chooses_another_address_and_stops_again(tmp_path):
    with at_home(), Server(tmp_path) as server, launch_chromium() as chromium:
        owner = Device(chromium, size=LAPTOP)
        page = owner.page
        page.goto(server.owner_url)
        press(page, "Play with friends")
        page.get_by_label("Your name").fill("Aki")
        press(page, "Create the table")
        page.wait_for_url(re.compile("/t/"))

        def expect_address(address):
            link = page.url.replace("127.0.0.1", address)
            expect(page.locator(".share input")).to_have_value(link)
            picture = server.http.get(page.locator(".qr").get_attribute("src"))
            assert scan(picture.text, tmp_path) == link

        press(page, "Invite phones")
        expect_address(WIFI)
        page.get_by_text("Try another address").click()
        page.get_by_label("Address in the link").select_option(label=f"{BRIDGE} (vmhost)")
        expect_address(BRIDGE)
        assert axe_violations(page) == []
        page.reload()
        expect_address(BRIDGE)

        press(page, "Stop inviting phones")
        page.get_by_role("dialog").get_by_role("button", name="Stop inviting phones").click()
        expect(page.get_by_role("button", name="Invite phones")).to_be_visible()
        expect(page.locator(".qr")).to_have_count(0)
        assert owner.errors == []
