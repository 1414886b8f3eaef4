import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from seeno.errors import SeenoError
from seeno.server.backup import back_up
from seeno.server.places import describe, locate
from tests.support.cli import seeno
from tests.support.tables import lobby, store

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")


def arguments(place):
    url = locate(place)
    return url.get_dialect()().create_connect_args(url)[1]


@pytest.mark.parametrize(
    "place",
    [
        "postgresql://me:two%20words@db:5433/seeno?options=-c%20search_path%3Dclub",
        "postgres://me@one:5432,two:5433/seeno?target_session_attrs=read-write",
        "postgresql://one,two:5433/seeno",
        "postgresql://[::1]:5432,[fd00::2]:5433/seeno",
        "postgresql://%2Fvar%2Frun%2Fpostgresql/seeno",
        "postgresql:///seeno?host=/var/run/postgresql&user=me",
        "postgresql://db:5433/seeno?user=me%40club&password=secret",
        "postgresql://",
        "host=db dbname=seeno user=me password='two words'",
        "host=one,two port=5432,5433",
        " dbname = seeno password=a://b",
        "service=club",
    ],
)
def test_an_address_means_what_it_means_to_libpq(place):
    conninfo = pytest.importorskip("psycopg.conninfo")
    assert arguments(place) == conninfo.conninfo_to_dict(place)


@pytest.mark.parametrize("password", ["two words", "a/b", "a?b", "a#b", "a@b", "100%", "a:b+c"])
def test_a_password_need_not_be_escaped(password):
    url = f"postgresql+psycopg://me:{password}@db/seeno"
    assert arguments(url) == {"user": "me", "password": password, "host": "db", "dbname": "seeno"}
    assert describe(locate(url)) == "postgresql://me@db/seeno"


@pytest.mark.parametrize(
    "place",
    [
        "postgresql:///seeno?host=one:5432&host=two:5432",
        "postgresql://one,two/seeno?port=5432",
    ],
)
def test_hosts_may_be_repeated_or_share_a_port(place):
    assert arguments(place) == {"host": "one,two", "port": "5432,5432", "dbname": "seeno"}


@pytest.mark.parametrize(
    "place",
    [
        "postgres:/me:hunter2@db/seeno",
        "postgresql://me:hunter2",
        "postgresql://me:a@b/hunter2@db/seeno",
        "postgresql://me:a?hunter=2@db/seeno",
        "postgresql://one,two/seeno?port=1,2,3&password=hunter2",
        "jdbc:postgresql://db/seeno?password=hunter2",
        "host=db password=my hunter2",
        "host=db;password=hunter2",
        "Server=db;User Id=me;Password=hunter2",
    ],
)
def test_a_mistaken_address_is_refused_unquoted_and_is_no_file_name(place):
    pytest.importorskip("psycopg")
    with pytest.raises(SeenoError, match="--db must be") as caught:
        locate(place)
    assert "hunter" not in str(caught.value)


@pytest.mark.parametrize("name", ["a=b.db", "./host=db", "postgres.db", "my host=1/seeno.db"])
def test_a_file_s_name_is_still_a_file_s_name(name):
    assert locate(name).database == str(Path(name).absolute())


@pytest.mark.parametrize(
    "words",
    [
        ["serve", "--db", "postgresql://me:my", "hunter2@localhost/seeno"],
        ["serve", "--db=host=localhost", "password=hunter2"],
    ],
)
def test_a_password_that_the_shell_split_off_is_not_shown(words):
    done = seeno(*words)
    assert (done.returncode, "in quotes" in done.stderr, "hunter2" in done.stderr) == (2, 1, 0)


@pytest.fixture
def open_folder():
    """One that a user other than root can reach."""
    with tempfile.TemporaryDirectory(prefix="seeno-") as name:
        Path(name).chmod(0o755)
        yield Path(name)


AS_AN_ORDINARY_USER = """
import os, sys
from seeno.server.backup import back_up
from seeno.server.places import locate
import sqlalchemy.dialects.sqlite
from seeno.server import migrations
from seeno.text import catalogue

catalogue("en", "serve"), catalogue("en", "server")
if os.geteuid() == 0:
    os.setuid(65534)
try:
    back_up(*map(locate, sys.argv[1:]))
except ValueError as error:
    print(error)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_backup_from_a_read_only_folder_blames_that_folder(open_folder):
    source = open_folder / "kept" / "seeno.db"
    store(source, lobby())
    source.chmod(0o444)
    source.parent.chmod(0o555)
    command = [sys.executable, "-c", AS_AN_ORDINARY_USER, source, open_folder / "copy.db"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert f"{source} cannot be read" in said
    assert "read-only" in said
    assert "copy.db" not in said


def test_a_backup_names_the_side_that_failed(tmp_path):
    source, junk, lost = tmp_path / "seeno.db", tmp_path / "junk.db", tmp_path / "no" / "copy.db"
    store(source, lobby())
    junk.write_text("A shopping list. " * 100)
    with pytest.raises(SeenoError, match=r"junk\.db cannot be opened"):
        back_up(locate(str(junk)), locate(str(lost)))
    with pytest.raises(SeenoError, match=r"copy\.db failed"):
        back_up(locate(str(source)), locate(str(lost)))


@pytest.mark.skipif(not IS_ROOT or sys.platform != "linux", reason="needs root, as the steps do")
def test_the_restore_steps_leave_the_copy_with_the_service_s_user(tmp_path):
    """The folder is laid out as systemd does for a DynamicUser, with a crashed server's files."""
    private, link, copy = tmp_path / "private", tmp_path / "seeno", tmp_path / "copy.db"
    private.mkdir()
    link.symlink_to(private)
    shutil.chown(private, "nobody")
    for name in ("seeno.db", "seeno.db-wal"):
        (private / name).write_text("damaged")
    store(copy, lobby())
    steps = re.search(r"```sh\n(systemctl stop.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in {
        "/var/lib/seeno": link,
        "/backups/copy.db": copy,
        "/opt/seeno/bin/seeno": f"{sys.executable} -m seeno",
        "systemctl": ":",
    }.items():
        steps = steps.replace(theirs, str(ours))
    subprocess.run(["sh", "-ec", steps], cwd=tmp_path, check=True, capture_output=True)
    assert [(path.name, path.owner()) for path in private.glob("seeno.db*")] == [
        ("seeno.db", "nobody")
    ]
    assert back_up(locate(str(link / "seeno.db")), locate(str(tmp_path / "check.db"))) == 1
