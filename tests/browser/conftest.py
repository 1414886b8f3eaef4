import pytest

from tests.support.browser import HOME_NAME, Device, launch_chromium
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), "--allow-host", HOME_NAME) as running:
        yield running


@pytest.fixture(scope="session")
def site(server):
    return server.url


# Not for the whole session: Playwright keeps an event loop running, and other tests need their own.
@pytest.fixture(scope="package")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def device(chromium):
    """Opens a browser of its own for each call. A script error on any of them fails the test."""
    devices = []

    def open_device(**options):
        devices.append(Device(chromium, **options))
        return devices[-1].page

    yield open_device
    errors = [error for opened in devices for error in opened.errors]
    for opened in devices:
        opened.context.close()
    assert errors == []
