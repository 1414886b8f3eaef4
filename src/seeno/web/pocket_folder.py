"""What the pocket site's builder and a server that offers it must agree on."""

import base64
import hashlib
import json
import re
from pathlib import Path

CONTENTS = "contents.json"
# Windows reads these from its registry, where ".js" is often "text/plain".
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
# A file does not know under which path it is offered, nor whether the host adds a final slash.
FIND_BASE = (
    '{ const base = document.querySelector("base");'
    ' const parts = location.pathname.replace(/\\/(index\\.html)?$/, "").split("/");'
    ' base.href = location.origin + parts.slice(0, parts.length - base.dataset.depth).join("/")'
    ' + "/"; }'
)
_FIND_BASE_DIGEST = base64.b64encode(hashlib.sha256(FIND_BASE.encode()).digest()).decode()
POCKET_POLICY = (
    f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{_FIND_BASE_DIGEST}'; "
    "img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'"
)


def is_pocket_site(folder: Path) -> bool:
    return (folder / "sw.js").is_file() and any(folder.glob(f"*/{CONTENTS}"))


def file_of_page(folder: Path, address: str) -> str | None:
    """Read each time, since the site may be built again while it is on offer."""
    for contents in folder.glob(f"*/{CONTENTS}"):
        for pattern, file in json.loads(contents.read_bytes())["pages"]:
            if re.match(pattern, address):
                return str(file)
    return None
