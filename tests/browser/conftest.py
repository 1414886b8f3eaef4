import pytest

from tests.support.browser import HOME_NAME, Device, launch_chromium
from tests.support.pocket import Host, install
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), "--allow-host", HOME_NAME) as running:
        yield running


@pytest.fixture
def edition(request):
    """Which Seeno a test runs against: see ``everywhere`` and ``pocket_only``."""
    return getattr(request, "param", "server")


@pytest.fixture
def host(edition):
    """The pocket site's file host. It runs only while a new device installs the site."""
    if edition == "server":
        return None
    with Host() as stopped:
        return stopped


@pytest.fixture
def site(request, host):
    return (host or request.getfixturevalue("server")).url


# Not for the whole session: Playwright keeps an event loop running, and other tests need their own.
@pytest.fixture(scope="package")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def device(new_device, host):
    """A new device, with the pocket site on it if the test runs there."""

    def open_device(**options):
        page = new_device(**options)
        if host:
            host.start()
            with host:
                install(page, host)
            page.goto("about:blank")
        return page

    return open_device


@pytest.fixture
def new_device(chromium):
    """Opens a browser of its own for each call. A script error on any of them fails the test."""
    devices = []

    def open_device(**options):
        devices.append(Device(chromium, **options))
        return devices[-1].page

    yield open_device
    errors = [error for opened in devices for error in opened.errors]
    for opened in devices:
        opened.context.close()
    assert errors == [], errors[0]
