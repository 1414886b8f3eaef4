"""What keeps a whole run short."""

import gc

import pytest

# Kernels are compiled before any server needs them, and the short files fill the end.
_FIRST = ("tests/kernels/", "tests/bots/", "tests/browser/", "tests/pocket/", "tests/web/")
# With Python's own 700, importing and compiling spend much of their time in the collector.
_OBJECTS_PER_COLLECTION = 50_000

gc.set_threshold(_OBJECTS_PER_COLLECTION)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        return next((at for at, first in enumerate(_FIRST) if item.nodeid.startswith(first)), 99)

    items.sort(key=place)
    gc.freeze()
