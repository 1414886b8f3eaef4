"""A contest's results as static pages, which open from a disk as well as from any file server."""

import shutil
from pathlib import Path

from seeno.contest.coaching import Reviews
from seeno.contest.result import ContestResult
from seeno.contest.site.addresses import FOLDER, index_in
from seeno.contest.site.files import site_files
from seeno.text import Language


def write_site(result: ContestResult, folder: Path, language: Language, reviews: Reviews) -> None:
    """Write the leaderboards and `games.csv`, and replace `pages/`. Nothing else is touched."""
    files = site_files(result, language, reviews)
    pages = folder / FOLDER
    if pages.is_dir() and not pages.is_symlink():
        shutil.rmtree(pages)
    pages.unlink(missing_ok=True)
    pages.mkdir(parents=True)
    # A site that was last written in the other language had this one's leaderboard there.
    (folder / index_in(language)).unlink(missing_ok=True)
    for path, content in files.items():
        (folder / path).write_bytes(content)
