"""The pocket site, built, on a plain file host that can be stopped or made to fail."""

import fcntl
import hashlib
import os
import socket
import tempfile
import threading
from contextlib import suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from seeno.errors import SeenoError
from seeno.pocket import bytecode
from seeno.pocket.archives import seeno_archive, with_bytecode
from seeno.pocket.runtime import runtime_files
from seeno.pocket.site import site_files
from seeno.pocket.writing import write_site
from tests.support.browser import missing

PATH = "/some/t/where"
STORING_MS = 60_000
_SHARED = Path(tempfile.gettempdir()) / f"seeno-test-pocket-{os.getuid()}"


@cache
def parts():
    """Pyodide and the two archives. Compiling takes a while, so every run and worker shares it."""
    _SHARED.mkdir(exist_ok=True)
    seeno = seeno_archive()
    name = hashlib.sha256(seeno + Path(bytecode.__file__).read_bytes()).hexdigest()[:16]
    library, compiled = _SHARED / f"{name}-python.zip", _SHARED / f"{name}-seeno.zip"
    with (_SHARED / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            pyodide = runtime_files(None)
        except SeenoError as error:
            missing(f"Pocket tests NOT run: {error}")
        if not compiled.exists():
            archives = with_bytecode(pyodide, seeno) or (pyodide["python_stdlib.zip"], seeno)
            library.write_bytes(archives[0])
            compiled.write_bytes(archives[1])
    return pyodide, library.read_bytes(), compiled.read_bytes()


@cache
def built_site():
    """Its folder. `SEENO_POCKET_SITE` names one that was built already, as CI does from a wheel."""
    if given := os.environ.get("SEENO_POCKET_SITE"):
        return Path(given)
    folder = tempfile.TemporaryDirectory(prefix="seeno-pocket-")
    built_site.keep = folder
    write_site(Path(folder.name), site_files(*parts()))
    return Path(folder.name)


class Host:
    """Python's own file server, under `PATH`. `asked` has every path, and `sent` counts bytes.

    `fault(handler)` may answer in its place, and then returns True.
    """

    def __init__(self, folder=None):
        self.folder = folder or built_site()
        self.asked, self.sent, self.fault = [], 0, None
        self._port, self._server = 0, None
        self.start()
        self.url = f"http://127.0.0.1:{self._port}{PATH}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                inside = path.startswith(PATH)
                return super().translate_path(path.removeprefix(PATH)) if inside else "/nowhere"

            def do_GET(self):
                host.asked.append(self.path)
                with suppress(ConnectionError):
                    if not (host.fault and host.fault(self)):
                        super().do_GET()

            do_POST = do_GET

            def copyfile(self, source, outputfile):
                content = source.read()
                host.sent += len(content)
                outputfile.write(content)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = socket.SOMAXCONN

        self._server = Server(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def wait_until_stored(page):
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=STORING_MS)


def wait_for_python(page):
    page.wait_for_selector("html[data-python=started]", state="attached", timeout=STORING_MS)


def install(page, host):
    """The first visit. Afterwards the page's browser context needs the host no more."""
    page.goto(f"{host.url}/")
    wait_until_stored(page)
