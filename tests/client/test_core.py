"""Runs the unit tests of the client's ``core/`` in Node, with the server's own facts and words."""

import json
import os
import re
import subprocess
from pathlib import Path

from seeno.rules import GAMES
from seeno.text import LANGUAGES, Message, areas, catalogue
from seeno.web.pages import PAGES
from seeno.web.shell import page_facts, page_html
from tests.support.browser import missing
from tests.support.daemons import binary

HERE = Path(__file__).parent
# The browser must word each of these as Python does.
SENTENCES = [
    *(Message("game.bullheads", n=n) for n in (0, 1, 2)),
    *(
        Message("game.share_win", names=names)
        for names in ([], ["A"], ["A", "B"], ["A", "B", "C"], [3, "−5"], ["1", "B"], [1, 2, 3])
    ),
    Message("game.round_ended", round=Message("game.round_geier", n=2)),
    Message("game.drafted", name="{card}[牛|うし]$&", card=7),
]


def facts_in_the_page():
    html = page_html(PAGES[0], ["en"], "/", page_facts())
    return json.loads(re.search(r'id="facts"[^>]*>(.*?)</script>', html, re.DOTALL)[1])


def test_the_page_has_games_and_options_in_the_registrys_order():
    shown = [
        (game, list(facts["defaults"])) for game, facts in facts_in_the_page()["games"].items()
    ]
    assert shown == [(game, list(rules.OPTIONS)) for game, rules in GAMES.items()]


def test_the_clients_core_passes_its_unit_tests(tmp_path):
    node = binary("node")
    if not (HERE.parent.parent / "node_modules" / "linkedom").exists():
        missing("linkedom is not installed: run `npm ci`")
    given = {
        "facts": facts_in_the_page(),
        "words": {lang: {area: catalogue(lang, area) for area in areas()} for lang in LANGUAGES},
        "sentences": [
            {"message": message.to_json(), **{lang: message.render(lang) for lang in LANGUAGES}}
            for message in SENTENCES
        ],
    }
    (tmp_path / "given.json").write_text(json.dumps(given))
    ran = subprocess.run(
        [node, "--test", "--test-reporter=tap", *sorted(HERE.glob("*.test.js"))],
        env={**os.environ, "SEENO_GIVEN": str(tmp_path / "given.json")},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert int(re.search(r"^# pass (\d+)", ran.stdout, re.MULTILINE)[1]) >= 25
