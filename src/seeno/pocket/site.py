"""Every file of the static site, by its path.

All that a page loads lies in a folder named for the version, so no cache can mix two versions.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from seeno.bots import LEVELS
from seeno.pocket import runtime
from seeno.pocket.archives import LIBRARIES, UNREAD_AREAS
from seeno.text import LANGUAGES, Message, areas, catalogue
from seeno.web import shell
from seeno.web.pages import PAGES, Page
from seeno.web.pocket_folder import CONTENTS, MEDIA_TYPES

Files = dict[str, bytes]

_STATIC = Path(shell.__file__).with_name("static")
_RUNTIME = f"pyodide-{runtime.VERSION}"
_ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
# Plain file hosts compress nothing, so a larger file is offered packed as well.
_PACKED_FROM = 20_000


def site_files(pyodide: Mapping[str, bytes], library: bytes, seeno: bytes) -> Files:
    versioned = {**_client(), **_words(), "python.zip": library, "seeno.zip": seeno}
    plain = {
        **{f"{_RUNTIME}/{name}": pyodide[name] for name in pyodide if not name.endswith(".zip")},
        **{icon: Path(__file__).with_name(icon).read_bytes() for icon in _ICONS},
        "manifest.json": _manifest(),
        "licences.txt": _licences(),
    }
    version = _version({**versioned, **plain, **_pages("")})
    files = {**plain, **_pages(version)}
    files |= {f"{version}/{path}": content for path, content in versioned.items()}

    packed = {
        f"{path}.gz": gzip.compress(content, 6, mtime=0)
        for path, content in files.items()
        if len(content) >= _PACKED_FROM
    }
    worker = versioned["static/js/pocket/service-worker.js"]
    return {
        **files,
        **packed,
        f"{version}/{CONTENTS}": _contents(files, packed, version),
        ".nojekyll": b"",  # Or GitHub Pages would take the files for a blog's.
        "sw.js": worker.replace(b'"unbuilt"', json.dumps(version).encode()),
    }


def _client() -> Files:
    return {
        f"static/{file.relative_to(_STATIC).as_posix()}": file.read_bytes()
        for file in sorted(_STATIC.rglob("*"))
        if file.suffix in MEDIA_TYPES
    }


def _words() -> Files:
    read = [area for area in areas() if area not in UNREAD_AREAS]
    return {
        f"text/{language}": _json({area: catalogue(language, area) for area in read})
        for language in LANGUAGES
    }


def _pages(version: str) -> Files:
    pages: list[Page] = [{**page, "styles": [*page["styles"], "pocket"]} for page in PAGES]
    facts: shell.PageFacts = {
        **shell.page_facts(),
        "pocket": True,
        "files": f"{version}/",
        "runtime": _RUNTIME,
        "pages": pages,
        "levels": [level for level in LEVELS if level != "expert"],
    }
    files = {}
    for page in pages:
        base = "../" * len(Path(page["address"]).parts) or "./"
        files[_file_of(page, version)] = shell.page_html(page, LANGUAGES, base, facts).encode()
    return files


def _file_of(page: Page, version: str) -> str:
    """A host has no file for an address with a code in it. The service worker answers those."""
    if "{" in page["address"]:
        return f"{version}/pages/{page['address'].replace('/{code}', '').replace('/', '-')}.html"
    return f"{page['address']}/index.html".lstrip("/")


def _contents(files: Files, packed: Files, version: str) -> bytes:
    """What the service worker stores. It begins at the end, with the largest files."""
    listed = [
        {
            "path": path,
            "digest": hashlib.sha256(content).hexdigest(),
            "type": MEDIA_TYPES.get(Path(path).suffix, "text/plain"),
            "download": f"{path}.gz" if f"{path}.gz" in packed else path,
            "bytes": len(packed.get(f"{path}.gz", content)),
        }
        for path, content in sorted(files.items(), key=lambda file: len(file[1]))
    ]
    pages = [(_pattern(page), _file_of(page, version)) for page in PAGES]
    return _json({"files": listed, "pages": pages})


def _pattern(page: Page) -> str:
    # No code has a dot, and so "pad/index.html" is none.
    return "^" + re.sub(r"\{\w+\}", "[^/.]+", page["address"]) + r"/?(index\.html)?$"


def _version(files: Files) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.encode() + hashlib.sha256(files[path]).digest())
    return f"v{digest.hexdigest()[:12]}"


def _manifest() -> bytes:
    icons = [
        {"src": icon, "sizes": sizes, "type": "image/png", "purpose": purpose}
        for icon, sizes in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    return _json(
        {
            "name": "Seeno",
            "description": " ".join(Message("home.tagline").render(each) for each in LANGUAGES),
            "start_url": "./",
            "display": "standalone",
            "background_color": "#f8f3e7",
            "theme_color": "#17695a",
            "icons": icons,
        }
    )


def _licences() -> bytes:
    parts = [Path(__file__).with_name("runtime-licences.txt").read_text("utf-8")]
    for name in ("seeno", *LIBRARIES):
        installed = distribution(name)
        for file in installed.files or ():
            if file.name.startswith(("LICEN", "AUTHORS")):
                parts.append(f"{'=' * 79}\n{name} {installed.version}\n\n{file.read_text('utf-8')}")
    return "\n\n".join(parts).encode("utf-8-sig")


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
