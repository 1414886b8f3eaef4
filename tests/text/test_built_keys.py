"""Keys that Python or JavaScript puts together, such as ``f"game.level_{level}"``."""

import re
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import seeno
from seeno.bots import LEVELS
from seeno.records.narration import announce, narrate
from seeno.rules import CHECKLIST, GAMES, events
from seeno.rules.geier import GeierRules
from seeno.rules.nimmt.variants import VARIANTS
from seeno.rules.shapes import Ask
from seeno.text import LANGUAGES, Message, areas, catalogue
from tests.support.games import random_steps

KEYS = {f"{area}.{name}" for area in areas() for name in catalogue("en", area)}
AREA = f"(?:{'|'.join(areas())})"
SLOT = r"\$?\{([^{}]*)\}"


def values_of(event, field):
    return get_args(get_type_hints(event)[field])


# What a slot can hold, by the last word of its expression.
BY_WORD = {
    "game": tuple(GAMES),
    "level": LEVELS,
    "goes_to": values_of(events.PotRead, "goes_to"),
    "edition": GeierRules.OPTIONS["edition"].choices,
}
# Keys that have one message for each value of a type, however their slot is named.
FAMILIES = {
    "game.level_": LEVELS,
    "game.rule_": CHECKLIST,
    "game.tie_": GeierRules.OPTIONS["final_tie"].choices,
    "game.placed_": values_of(events.Placed, "end"),
    "game.took_": (*values_of(events.TookRow, "why"), *values_of(events.TookPot, "why")),
    "game.": (*values_of(events.MustChoose, "why"), *values_of(events.NoTaker, "fate")),
    "board.": values_of(events.NoTaker, "fate"),
    "referee.best_": values_of(events.TookPot, "why"),
    "referee.moves_": values_of(events.NoTaker, "fate"),
    "paper.check_": CHECKLIST,
    "review.pick_": get_args(Ask),
    "review.puzzle_": get_args(Ask),
    "terminal.ask_": get_args(Ask),
    "terminal.rules_": GeierRules.OPTIONS["no_taker"].choices,
}


@cache
def source():
    files = Path(seeno.__file__).parent.rglob("*.*")
    return "\n".join(p.read_text("utf-8") for p in files if p.suffix in (".py", ".js", ".html"))


def templates(text):
    """Quoted keys with slots in them, but for the names of things in browser storage."""
    text = re.sub(r"\b(?:save|load)\(`[^`]*`", "", text)
    pattern = rf"""(?:f["']|`)({AREA}\.\w*(?:{SLOT}\w*)+)["'`]"""
    return {found[1] for found in re.finditer(pattern, text)}


def slot_values(expression):
    word = None if "?" in expression else re.findall(r"\w+", expression)[-1]
    return BY_WORD.get(word, [r"(\w+)"])


def patterns(template):
    """One for each way to fill the slots whose values are known. The other slots are groups."""
    parts = re.split(SLOT, template)
    ways = [
        slot_values(part) if index % 2 else [re.escape(part)] for index, part in enumerate(parts)
    ]
    return [re.compile("".join(way)) for way in product(*ways)]


def unmatched(text):
    return sorted(
        pattern.pattern
        for template in templates(text)
        for pattern in patterns(template)
        if not any(map(pattern.fullmatch, KEYS))
    )


def unused(keys, text):
    """A key is used if it is quoted, or if words of the source fill a template to make it."""
    words = set(re.findall(r"\w+", text))
    quoted = set(re.findall(rf"""(?<=["'`]){AREA}\.\w+(?=["'`])""", text))
    built = [pattern for template in templates(text) for pattern in patterns(template)]

    def is_named(value):
        cuts = (value.partition("_"), value.rpartition("_"))
        return value in words or any({head, tail} <= words for head, _, tail in cuts)

    def is_built(key):
        fills = [match.groups() for pattern in built if (match := pattern.fullmatch(key))]
        return any(all(map(is_named, fill)) or is_named("".join(fill)) for fill in fills)

    # core/text.js takes a key's second wording in the pocket site.
    keys = {
        key.removesuffix("_pocket") if key.removesuffix("_pocket") in keys else key for key in keys
    }
    return sorted(key for key in keys - quoted if not is_built(key))


def test_every_key_that_the_source_builds_exists():
    assert len(templates(source())) > 100
    assert unmatched(source()) == []


def test_no_message_is_unused():
    assert unused(KEYS, source()) == []


def test_both_checks_notice_a_fault():
    text = 'f"game.nothing_{word}" t(`ui.speed_${table.game}`) t(`ui.theme_${name}`) dark'
    assert unmatched(text) == [r"game\.nothing_(\w+)", r"ui\.speed_geier", r"ui\.speed_nimmt"]
    assert unused({"ui.theme_dark", "ui.theme_light", "ui.close"}, text) == [
        "ui.close",
        "ui.theme_light",
    ]


@pytest.mark.parametrize("start", FAMILIES)
def test_each_value_of_a_type_has_its_message(start):
    assert FAMILIES[start]
    assert {start + value for value in FAMILIES[start]} - KEYS == set()


@pytest.mark.parametrize("game", GAMES)
def test_each_option_has_its_words_in_the_form(game):
    wanted = set()
    for name, option in GAMES[game].OPTIONS.items():
        wanted.add(f"options.{name}_{game}" if option.span else f"options.{name}")
        wanted |= {f"options.{name}_{word}" for word in option.choices if isinstance(word, str)}
    assert wanted - KEYS == set()


def switched_on(name):
    """The options that a variant needs, however indirectly."""
    options = {name: True}
    for needed, value in VARIANTS[name].needs.items():
        options |= switched_on(needed) if value is True else {needed: value}
    return options


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_is_explained_and_its_games_are_told_in_both_languages(name):
    said = [Message(f"options.says_{name}")]
    if VARIANTS[name].needs:
        said.append(Message(VARIANTS[name].unmet))
    for _, _, state, news in random_steps("nimmt", 3, switched_on(name)):
        said += narrate(news, state.players, state.game)
        rows = state.board()["rows"]
        said += [Message(f"game.marker_{row['marker']}") for row in rows if "marker" in row]
    for message in [*said, *announce(state)]:
        assert all(message.render(language) for language in LANGUAGES)
