import ast
import json
import re
from pathlib import Path

import pytest

import seeno.text
from seeno.text import LANGUAGES, Message, areas, catalogue

TEXT = Path(seeno.text.__file__).parent
SOURCE = TEXT.parent
KEY = rf"(?:{'|'.join(areas())})\.[a-z][a-z0-9_]*"
FILE_ENDINGS = {"js", "css", "json", "html", "svg", "csv", "xlsx", "py", "db", "npz", "md"}


def forms(language, area, name):
    template = catalogue(language, area)[name]
    return list(template.values()) if isinstance(template, dict) else [template]


def placeholders(language, key):
    area, _, name = key.partition(".")
    found = {
        word for form in forms(language, area, name) for word in re.findall(r"\{(\w+)\}", form)
    }
    return found | ({"n"} if isinstance(catalogue(language, area)[name], dict) else set())


def exists(key):
    area, _, name = key.partition(".")
    return all(name in catalogue(language, area) for language in LANGUAGES)


def test_both_languages_have_the_same_areas():
    assert sorted(path.stem for path in (TEXT / "ja").glob("*.json")) == list(areas())


@pytest.mark.parametrize("area", areas())
def test_no_catalogue_lacks_a_key_or_repeats_one(area):
    en, ja = (
        sorted(
            key
            for key, _ in json.loads(
                (TEXT / language / f"{area}.json").read_bytes(), object_pairs_hook=list
            )
        )
        for language in LANGUAGES
    )
    assert en == ja == sorted(set(en))


@pytest.mark.parametrize("area", areas())
def test_plural_forms_are_one_and_other(area):
    templates = [t for language in LANGUAGES for t in catalogue(language, area).values()]
    assert [t for t in templates if isinstance(t, dict) and set(t) != {"one", "other"}] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_wording_for_the_pocket_site_needs_no_parameter_of_its_own(language):
    keys = [f"{area}.{name}" for area in areas() for name in catalogue(language, area)]
    seconds = [key for key in keys if key.endswith("_pocket") and exists(key[: -len("_pocket")])]
    assert seconds
    for key in seconds:
        assert placeholders(language, key) <= placeholders(language, key.removesuffix("_pocket"))


def calls_in_python():
    """Each call that names a key outright, with the parameters that it passes, if all are known."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            first = node.args[0] if isinstance(node, ast.Call) and node.args else None
            if isinstance(first, ast.Constant) and re.fullmatch(KEY, str(first.value)):
                passed = {keyword.arg for keyword in node.keywords}
                name = ast.unparse(node.func).rpartition(".")[2]
                renders = name.endswith("Error") or name in ("Message", "say", "line")
                yield first.value, passed if renders and None not in passed else None


@pytest.mark.parametrize("area", areas())
def test_japanese_needs_no_parameter_that_english_lacks_unless_every_caller_passes_it(area, calls):
    for key in (f"{area}.{name}" for name in catalogue("en", area)):
        extra = placeholders("ja", key) - placeholders("en", key)
        callers = [passed for called, passed in calls if called == key and passed is not None]
        assert not extra or (callers and all(extra <= passed for passed in callers)), key


@pytest.fixture(scope="module")
def calls():
    return list(calls_in_python())


def test_every_call_in_python_passes_what_both_languages_need(calls):
    known = [(key, passed) for key, passed in calls if passed is not None and exists(key)]
    assert len(known) > 100
    assert [
        (key, language)
        for key, passed in known
        for language in LANGUAGES
        if not placeholders(language, key) <= passed
    ] == []


def keys_named(path):
    """Quoted words shaped like keys, but for names of files, modules and browser storage."""
    text = re.sub(r"""``.*?``|\b(?:save|load)\("[\w.]+\"""", "", path.read_text("utf-8"))
    for _, key in re.findall(rf"""(["'`])({KEY})\1""", text):
        area, _, name = key.partition(".")
        if name not in FILE_ENDINGS and not (SOURCE / area / f"{name}.py").exists():
            yield key


@pytest.mark.parametrize("pattern", ["*.py", "*.js", "*.html"])
def test_every_key_that_the_source_names_exists(pattern):
    named = {(path.name, key) for path in SOURCE.rglob(pattern) for key in keys_named(path)}
    assert sorted((file, key) for file, key in named if not exists(key)) == []


def test_what_a_parameter_holds_is_never_read_as_a_template():
    message = Message("game.drafted", name="{card}[牛|うし]", card=7)
    assert message.render("ja") == "{card}[牛|うし]が 7 を取りました。"


def test_lists_and_plurals_follow_the_language():
    message = Message("game.share_win", names=["A", "B", "C"])
    assert (message.render("en")[:10], message.render("ja")[:5]) == ("A, B and C", "A、B、C")
    assert Message("game.bullheads", n=2).render("en") == "2 bullheads"
