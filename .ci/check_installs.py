"""A wheel and a git URL, each installed outside the checkout, must serve a whole game.

On other platforms, every locked dependency must at least have a wheel. The wheel also builds the
pocket site, into the folder that is named.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]
PATIENCE_SECONDS = 60
PLATFORMS = ("x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")


def install(source: str, folder: Path) -> Path:
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    constraints = ["--constraint", str(ROOT / "constraints.txt")]
    subprocess.run([*UV, "pip", "install", "--python", folder, *constraints, source], check=True)
    return folder / "bin" / "seeno"


def play(site: httpx.Client) -> None:
    page = site.get("/").raise_for_status().text
    for asset in [*re.findall(r'"(static/[^"]+)"', page), "text/ja?wanted=table"]:
        site.get(asset).raise_for_status()
    wanted = {"game": "geier", "name": "Aki", "bots": ["easy"]}
    seat = site.post("/api/tables", json=wanted).raise_for_status().json()
    site.headers["Authorization"] = f"Bearer {seat['token']}"
    path = f"/api/tables/{seat['code']}"
    site.post(f"{path}/start").raise_for_status()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (table := site.get(path).json())["status"] != "finished":
        if time.monotonic() > deadline:
            sys.exit("The game did not finish.")
        move = {"step": table["view"]["step"], "move": table["view"]["legal"][0]}
        site.post(f"{path}/moves", json=move).raise_for_status()


def check(source: str, folder: Path) -> None:
    seeno = install(source, folder)
    shipped = {path.name for path in folder.glob("lib/*/site-packages/seeno/bots/*/*.np[yz]")}
    if shipped != {path.name for path in ROOT.glob("src/seeno/bots/*/*.np[yz]")}:
        sys.exit(f"{source} lacks the bots' weights.")
    if any(folder.glob("lib/*/site-packages/seeno/**/*.d.ts")):
        sys.exit(f"{source} ships the client's type declarations.")
    flags = ["--no-browser", "--port", "0", "--db", "seeno.db", "--log-level", "warning"]
    with subprocess.Popen([seeno, *flags], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            [url] = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as site:
                play(site)
        finally:
            server.terminate()
    print(f"Installed and played: {source}")


def resolve(platform: str) -> None:
    locked = ["--constraint", "constraints.txt", "--only-binary", ":all:", "--extra", "postgres"]
    command = [*UV, "pip", "compile", "--python-platform", platform, *locked, "pyproject.toml"]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    print(f"Every dependency has a wheel: {platform}")


def main() -> None:
    for platform in PLATFORMS:
        resolve(platform)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run([*UV, "build", "--wheel", "--out-dir", scratch, ROOT], check=True)
        [wheel] = scratch.glob("*.whl")
        check(str(wheel), scratch / "from-wheel")
        pocket = [scratch / "from-wheel/bin/seeno", "pocket", Path(sys.argv[1]).resolve()]
        subprocess.run(pocket, cwd=scratch, check=True)
        check(f"git+{ROOT.as_uri()}", scratch / "from-git")


if __name__ == "__main__":
    main()
