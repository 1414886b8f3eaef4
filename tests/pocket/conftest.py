import pytest

from tests.browser.conftest import chromium, new_device  # noqa: F401
from tests.support.pocket import Host


@pytest.fixture
def host():
    with Host() as running:
        yield running
