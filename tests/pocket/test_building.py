"""``seeno pocket``, and a server that offers what it wrote. A few bytes stand for Pyodide."""

import gzip
import hashlib
import io
import json
import re
import zipfile

import pytest

from seeno.cli.app import main
from seeno.pocket import runtime
from seeno.pocket.archives import seeno_archive
from seeno.study import advice
from tests.support.pocket import parts
from tests.support.server import Server

STAND_INS = {name: name.encode() * 2000 for name in runtime.DIGESTS}


@pytest.fixture
def build(tmp_path, monkeypatch, capsys):
    """Runs the command with neither npm nor Node. Answers with its status and its errors."""
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in STAND_INS.items()}
    monkeypatch.setattr(runtime, "DIGESTS", digests)
    monkeypatch.setattr(runtime, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("SEENO_LANG", "en")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyodide").mkdir()
    for name, content in STAND_INS.items():
        (tmp_path / "pyodide" / name).write_bytes(content)

    def run(*arguments):
        with monkeypatch.context() as patched:
            patched.setattr("shutil.which", lambda _: None)
            with pytest.raises(SystemExit) as ended:
                main(["pocket", *arguments])
        return ended.value.code, capsys.readouterr().err

    return run


def files_in(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


def test_the_site_lists_all_its_files_and_names_no_other_host(build, tmp_path):
    status, said = build("my site", "--runtime", "pyodide")
    assert (status, "starts more slowly" in said) == (0, True)
    files = files_in(tmp_path / "my site")
    [version] = re.findall(rb'VERSION = "(v\w+)"', files["sw.js"])
    contents = f"{version.decode()}/contents.json"
    listed = json.loads(files[contents])["files"]
    for file in listed:
        fetched = files[file["download"]]
        content = gzip.decompress(fetched) if file["download"].endswith(".gz") else fetched
        assert (hashlib.sha256(content).hexdigest(), len(fetched)) == (
            file["digest"],
            file["bytes"],
        )
    known = {file[key] for file in listed for key in ("path", "download")}
    assert files.keys() - known == {contents, "sw.js", ".nojekyll", ".seeno-files.json"}
    del files[f"{version.decode()}/static/js/how/how-to-play.js"]  # It links to the rule books.
    code = b"".join(files[path] for path in files if path.endswith((".js", ".css", ".html")))
    assert set(re.findall(rb"https?://[\w.]+", code)) <= {b"http://www.w3.org"}
    for notice in (
        b"Mozilla Public License Version 2.0",
        b"PYTHON SOFTWARE",
        b"openpyxl",
        b"seeno",
    ):
        assert notice in files["licences.txt"]
    names = zipfile.ZipFile(io.BytesIO(files[f"{version.decode()}/seeno.zip"])).namelist()
    assert "seeno/rules/state.py" in names
    assert not [name for name in names if name.startswith(("seeno/server", "seeno/web"))]


def test_the_only_networks_in_the_site_are_those_that_run_without_numba():
    names = zipfile.ZipFile(io.BytesIO(seeno_archive())).namelist()
    assert {name for name in names if name.endswith((".npy", ".npz"))} == {
        "seeno/bots/geier/crowd.npz",
        "seeno/bots/geier/duel.npz",
        "seeno/bots/nimmt/weights.npy",
    }


def test_building_again_replaces_the_old_version_and_leaves_other_files(
    build, tmp_path, monkeypatch
):
    site = tmp_path / "site"
    build("site", "--runtime", "pyodide")
    first = files_in(site)
    (site / "CNAME").write_text("example.org")
    build("site", "--runtime", "pyodide")
    assert files_in(site) == {**first, "CNAME": b"example.org"}
    monkeypatch.setattr("seeno.pocket.archives.seeno_archive", lambda: b"another")
    build("site", "--runtime", "pyodide")
    [version] = site.glob("v*")
    assert (version / "seeno.zip").read_bytes() == b"another"
    assert (site / "CNAME").exists()


def test_someone_elses_file_is_never_overwritten(build, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    before = files_in(tmp_path)
    status, said = build(".", "--runtime", "pyodide")
    assert (status, "index.html is not Seeno's" in said) == (2, True)
    assert files_in(tmp_path) == before
    assert "is a file" in build("index.html", "--runtime", "pyodide")[1]


def test_a_runtime_that_is_missing_or_another_is_refused_by_name(build, tmp_path):
    status, said = build("site")
    assert (status, "npm was not found" in said, "--runtime" in said) == (2, True, True)
    assert "nowhere has no pyodide.mjs" in build("site", "--runtime", "nowhere")[1]
    (tmp_path / "pyodide/pyodide.asm.wasm").write_bytes(b"changed")
    assert "pyodide.asm.wasm from pyodide is not" in build("site", "--runtime", "pyodide")[1]
    assert not (tmp_path / "site").exists()


def test_a_server_offers_the_site_and_nothing_else_of_its_folder(build, tmp_path):
    build("site", "--runtime", "pyodide")
    (tmp_path / "site/.git").mkdir()
    (tmp_path / "site/.git/config").write_text("private")
    with Server(tmp_path / "server", "--pocket", str(tmp_path / "site")) as server:
        get = server.http.get
        assert '"offers_pocket": true' in get("/").text
        assert get("/pocket").headers["location"] == "/pocket/"
        for address in ("", "referee", "referee/", "how/geier", "t/ACDEF", "t/ACDEF/replay"):
            page = get(f"/pocket/{address}")
            assert '<base href="/pocket/"' in page.text
            assert "wasm-unsafe-eval" in page.headers["content-security-policy"]
        for name in ("index.html", "referee/index.html"):
            assert get(f"/pocket/{name}").content == (tmp_path / "site" / name).read_bytes()
        for accepted in ("gzip", "identity"):
            path = f"/pocket/pyodide-{runtime.VERSION}/pyodide.asm.wasm"
            wasm = get(path, headers={"Accept-Encoding": accepted})
            assert wasm.content == STAND_INS["pyodide.asm.wasm"]
            assert wasm.headers["content-type"] == "application/wasm"
        for path in (".git/config", "%2e%2e/pyodide/pyodide.mjs", "nothing", "a%00b", "x" * 300):
            assert get(f"/pocket/{path}").status_code in (400, 404), path
        assert "wasm" not in get("/").headers["content-security-policy"]


@pytest.mark.pocket
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_the_compiled_archive_keeps_all_that_the_coachs_version_is_made_of(game, monkeypatch):
    here = advice.engine(game, quick=True)
    monkeypatch.setattr(advice, "_PACKAGE", zipfile.Path(io.BytesIO(parts()[2]), "seeno/"))
    assert advice.engine.__wrapped__(game, quick=True) == here
