"""Throw-away PostgreSQL and nginx, run from the binaries on this machine."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.server import eventually

# The one PostgreSQL role whose password is checked.
WITH_PASSWORD = "club"
_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def binary(name, *patterns):
    elsewhere = [path for pattern in patterns for path in sorted(Path("/").glob(pattern))]
    found = shutil.which(name) or next(reversed(elsewhere), None)
    if found is None or os.name != "posix":
        reason = f"{name} is not installed"
        (pytest.fail if os.environ.get("SEENO_REQUIRE_ALL") == "1" else pytest.skip)(reason)
    return Path(found).resolve()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class _Daemon:
    """PostgreSQL refuses to run as root, so under root both run as nobody."""

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="seeno-"))
        self._as = {"user": "nobody"} if _IS_ROOT else {}
        if _IS_ROOT:
            shutil.chown(self.folder, "nobody")

    def _run(self, *command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._as)

    def _wait_for(self, is_ready):
        def check():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            return is_ready()

        eventually(check)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(_Daemon):
    def __enter__(self):
        pytest.importorskip("psycopg")
        self._initdb = binary("initdb", "usr/lib/postgresql/*/bin/initdb")
        options = ["-D", "data", "-U", "seeno", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        assert self._run(self._initdb, *options).wait() == 0, (self.folder / "log").read_text()
        rules = self.folder / "data" / "pg_hba.conf"
        asked = f"local all {WITH_PASSWORD} password\nhost all {WITH_PASSWORD} all password\n"
        rules.write_text(asked + rules.read_text())
        self.start()
        return self

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        self.process = self._run(self._initdb.with_name("postgres"), *options)
        self._wait_for(self._answers)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)

    def connect(self, name="postgres"):
        import psycopg

        return psycopg.connect(self.url(name), autocommit=True)

    def url(self, name):
        return f"postgresql://seeno:secret@127.0.0.1:{self.port}/{name}"

    def create(self, name):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        import psycopg

        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True


class Nginx(_Daemon):
    def __enter__(self):
        self._nginx = binary("nginx", "usr/sbin/nginx")
        self.process = None
        return self

    def start(self, locations):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; error_log stderr; events {{}} http {{ access_log off;"
            f" {folders} server {{ listen 127.0.0.1:{self.port};\n{locations}\n}} }}"
        )
        self.process = self._run(self._nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr")
        self._wait_for((self.folder / "nginx.pid").exists)

    def stop(self):
        if self.process is not None:
            self.process.terminate()
            self.process.wait(60)
