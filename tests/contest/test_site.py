import csv
import io
import json
import re
import zipfile
from base64 import b64decode
from dataclasses import replace
from functools import partial
from statistics import fmean

import pytest
from playwright.sync_api import expect

from seeno.arena.statistics import Estimate
from seeno.contest import coaching
from seeno.contest.coaching import games_to_review, review_game, sampled_games
from seeno.contest.site import write_site
from seeno.contest.site.positions import position
from seeno.contest.site.scale import Scale
from seeno.pocket.archives import seeno_archive
from seeno.pocket.site import site_files
from seeno.records.replay import replay
from seeno.study.advice import advise
from seeno.study.progress.mistakes import KINDS
from seeno.text import catalogue
from seeno.text.typed import is_printable, printable
from tests.support.browser import SMALL_PHONE, Device, launch_chromium, scrolls_sideways
from tests.support.contest_site import FORFEIT, NAMES, SCRIPT, Page, made_up_result


@pytest.fixture(scope="module")
def result():
    return made_up_result()


@pytest.fixture(scope="module")
def coached():
    """A smaller result, since the coach is slow."""
    return replace(made_up_result(names=[SCRIPT, "Ben"], deals=8), coached_rounds=2)


@pytest.fixture(scope="module")
def reviews(coached):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(coaching, "advise", partial(advise, quick=True))
        wanted = games_to_review(coached)
        return {(game, seat): review_game(coached.record(game), seat) for game, seat in wanted}


@pytest.fixture(scope="module")
def coached_site(coached, reviews, tmp_path_factory):
    folder = tmp_path_factory.mktemp("coached") / "結果 #1"
    write_site(coached, folder, "en", reviews)
    return folder


@pytest.fixture(scope="module")
def site(result, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(result, folder, "en", {})
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {path: Page(path) for path in site.rglob("*.html")}


def entry_path(site, entry, language="en"):
    [path] = site.glob(f"pages/entry-{entry + 1}[-.]*{language}.html")
    return path


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_leaderboard_has_the_best_first_with_its_interval_drawn_to_scale(result, site, pages):
    front = pages[site / "index.html"]
    ranked = [one for one in result.ranked if one.score]
    entries = [printable(one.name) for one in ranked if not one.is_landmark]
    assert front.values("title") == [*entries, "broken"]
    drawn = [found for _, found in front.elements if "whiskers" in found.get("class", "")]
    assert [found["aria-label"] for found in drawn] == [
        f"{one.score.low:.2f} to {one.score.high:.2f}" for one in ranked
    ]
    ends = [[*map(float, re.findall(r"([\d.]+)%", found["style"]))] for found in drawn]
    unit = ends[0][1] - ends[0][0]
    for one, (low, mean, high) in zip(ranked, ends, strict=True):
        assert (mean - low, high - mean) == pytest.approx((unit, unit), abs=0.05)
        lead = one.score.mean - ranked[0].score.mean
        assert mean - ends[0][1] == pytest.approx(unit * lead, abs=0.3)
    for told in ("easy built in", "Its code could not be loaded", "The seed was 7.", "are rough"):
        assert told in front.text


def test_ranked_by_points_it_draws_the_points(result, tmp_path):
    write_site(replace(result, ranked_by="points", games=()), tmp_path, "en", {})
    front = Page(tmp_path / "index.html")
    assert "Place points (higher is better)" in front.text
    assert set(front.values("aria-label")) == {"0.00 to 100.00"}


def test_a_forfeited_mean_lies_beyond_an_axis_that_still_holds_the_rest():
    scale = Scale.over([Estimate(-1, -2, 0), Estimate(3, 2, 4)], [Estimate(-15, -15, -15)])
    assert scale.ticks == (-2, 0, 2, 4)
    assert (scale.at(1), scale.beyond(1)) == (50, None)
    assert (scale.at(-15), scale.beyond(-15)) == (0, "below")
    assert Scale.over([], [Estimate(171, 171, 171)]).at(171) == 50


def test_names_and_output_stay_text(site, pages):
    for path, page in pages.items():
        assert all(map(is_printable, path.read_text("utf-8").replace("\n", "")))
        assert not page.values("onerror")
        assert "b" not in [tag for tag, _ in page.elements]
        assert all(isinstance(json.loads(script), dict) for script in page.scripts)
    first = pages[entry_path(site, 0)]
    assert f"It raised {SCRIPT}." in first.text
    assert "<!-- </pre></script><b>bold</b>\n\\x1b[2J\\u202eend\\udc80" in first.text


def test_files_have_safe_names_and_every_link_leads_to_one_of_them(site, pages):
    files = {path for path in site.rglob("*") if path.is_file()}
    for path in files:
        assert re.fullmatch(r"(index|games?|entry|site)[a-z0-9.-]{0,40}\.\w+", path.name)
    linked = {
        (path.parent / address).resolve()
        for path, page in pages.items()
        for address in page.values("href") + page.values("src")
        if not address.startswith("data:")
    }
    assert linked == files
    assert len([*site.glob("pages/entry-*.ja.html")]) == len(NAMES) + 1
    assert set(re.findall(r'url\("(\w*)', (site / "pages/site.css").read_text("utf-8"))) == {"data"}


def test_a_fault_comes_with_its_count_its_position_its_view_and_its_record(result, site, pages):
    page, faults = pages[entry_path(site, 0)], result.standings[0].examples
    assert "Raised an exception in 3 games" in page.text
    assert f"counts as {FORFEIT} bullheads and last place" in page.text
    assert f"Game {faults[1].game + 1} · Round 1, turn 2" in page.text
    assert [json.loads(line) for line in page.values("value")] == [one.view for one in faults]
    saved = [found["href"] for _, found in page.elements if "download" in found]
    assert [json.loads(b64decode(link.partition(",")[2])) for link in saved] == [
        one.record for one in faults
    ]
    for fault, drawn in zip(faults, map(json.loads, page.scripts[1:]), strict=True):
        assert [row["cards"] for row in drawn["board"]["rows"]] == fault.view["rows"]
        assert (drawn["seat"], drawn["hand"]) == (fault.view["seat"], fault.view["hand"])


@pytest.mark.parametrize("rules", [{"rounds": 2}, {"deck": "tactics", "draft": True}])
def test_a_position_tells_nothing_that_was_yet_to_happen(rules):
    record = made_up_result(names=["Aki", "Ben"], deals=1, rules=rules).record(0)
    game, asks = replay(record), set()
    for number, step in enumerate(game.steps):
        drawn, ask = position(record, number, 0), step.before.ask
        asks.add(ask)
        if ask == "row":
            assert drawn["last"]["events"][-1]["type"] == "must_choose"
        elif ask == "card" and step.turn:
            assert drawn["last"]["before"]["turn"] == step.turn - 1
        else:
            assert drawn["last"] is None
    assert {"card", "row"} <= asks
    assert position(record, len(game.steps), 0)["board"]["scores"] == list(game.state.scores)


def test_the_coachs_figure_comes_from_the_sample_alone(coached, reviews, coached_site):
    samples = sampled_games(coached)
    assert len(reviews) > sum(map(len, samples.values()))
    for entry in (0, 1):
        kept = [reviews[one.key]["kept"]["review"] for one in samples[entry]]
        choices = sum(one["decisions"] for one in kept)
        text = Page(entry_path(coached_site, entry)).text
        shown = float(re.search(r"About ([\d.]+) bullheads behind the coach", text)[1])
        assert shown == pytest.approx(sum(one["loss"] for one in kept) / choices, abs=0.006)
        assert f"from {choices} choices in 2 games" in text


def test_a_habits_example_is_a_costly_choice_in_the_position_that_is_drawn(coached_site):
    page = Page(entry_path(coached_site, 1))
    examples = [json.loads(script) for script in page.scripts[1:]]
    assert examples
    for drawn in examples:
        board, decision = drawn["board"], drawn["decision"]
        assert decision["verdict"] in ("slip", "miss", "for_points")
        assert (board["ask"], board["turn"]) == (decision["ask"], decision["turn"])
        moves = sorted(option["move"] for option in decision["options"])
        assert moves == (drawn["hand"] if board["ask"] == "card" else [0, 1, 2, 3])
        assert f"Round 1 · Turn {board['turn'] + 1}" in page.text


def test_every_habit_has_words_that_are_true_of_a_bot():
    words = catalogue("en", "contest_site")
    assert {f"habit_{kind}" for kinds in KINDS.values() for kind in kinds} <= set(words)
    assert not re.findall(r"\byour?\b", json.dumps(words), re.IGNORECASE)


def test_a_worst_game_says_what_other_entries_scored_with_the_same_cards(result, site, pages):
    own = [(game, game.entries.index(1)) for game in result.games if 1 in game.entries]
    worst, seat = max(own, key=lambda pair: pair[0].scores[pair[1]])
    others = [
        game.scores[seat]
        for game in result.games
        if game.deal == worst.deal and not game.faults[seat]
        if game.entries[seat] not in (1, len(NAMES))
    ]
    page = pages[site / f"pages/game-{worst.number + 1}-seat-{seat + 1}.en.html"]
    assert f"other entries averaged {fmean(others):.1f} over {len(others)} games" in page.text


def test_the_index_of_games_has_every_seat_and_no_formula(result, site):
    content = (site / "games.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [int(row["score"]) for row in rows] == [n for game in result.games for n in game.scores]
    assert [(row["game"], row["seat"], row["entry"]) for row in rows[:2]] == [
        ("1", "1", SCRIPT),
        ("1", "2", "'=cmd|calc"),
    ]
    assert [(row["fault"], int(row["counted_score"])) for row in rows[:2]] == [
        ("raised", FORFEIT),
        ("", result.games[0].scores[1]),
    ]
    assert rows[0]["counted_place"] == str(result.players)
    assert rows[1]["counted_place"] == rows[1]["place"]
    stepped = {site / row["page"] for row in rows if row["page"]}
    assert stepped == set(site.glob("pages/game-*.en.html"))


def test_writing_again_gives_the_same_bytes_and_touches_nothing_else(
    coached, reviews, coached_site, tmp_path
):
    write_site(made_up_result("geier", ["Aki", "Ben"], deals=1), tmp_path, "ja", {})
    front = Page(tmp_path / "index.html")
    assert front.values("lang")[0] == "ja"
    assert "メビウス版では未確認" in front.text
    (tmp_path / "games.sqlite").write_bytes(b"games")
    write_site(coached, tmp_path, "en", reviews)
    assert contents(tmp_path) == {**contents(coached_site), "games.sqlite": b"games"}


def test_a_contest_in_which_nobody_played_still_says_why(result, tmp_path):
    write_site(replace(result, standings=result.standings[-1:], games=()), tmp_path, "en", {})
    assert "Did not play" in Page(tmp_path / "index.html").text
    assert "<b>bold</b>" in Page(entry_path(tmp_path, 0)).text


def test_the_pocket_site_carries_nothing_of_contests():
    names = zipfile.ZipFile(io.BytesIO(seeno_archive())).namelist()
    files = site_files({}, b"", b"")
    areas = [
        area for path in files if path.endswith("/text/ja") for area in json.loads(files[path])
    ]
    assert "review" in areas
    assert [name for name in (*names, *files, *areas) if "contest" in name] == []


def test_opened_from_the_disk_it_draws_positions_and_steps_through_a_game(coached, coached_site):
    with launch_chromium() as browser:
        device = Device(browser, SMALL_PHONE, "ja", dark=True)
        page, failed = device.page, []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto((coached_site / "index.html").as_uri())
        assert not scrolls_sideways(page)
        page.get_by_role("link", name=SCRIPT).press("Enter")
        hand = page.locator(".position .study-hand").first.locator(".figure")
        expect(hand).to_have_text([*map(str, coached.standings[0].examples[0].view["hand"])])
        assert not scrolls_sideways(page)

        page.get_by_role("link", name="Step through with the coach").press("Enter")
        page.get_by_role("slider").fill("4")
        expect(page.locator(".viewer-verdict")).to_be_visible()
        expect(page.locator(".play-on")).to_have_count(0)
        page.reload()
        expect(page.get_by_role("slider")).to_have_value("4")
        page.get_by_role("link", name="日本語").press("Enter")
        expect(page.get_by_role("slider", name=catalogue("ja", "board")["position"])).to_have_value(
            "4"
        )
        with page.expect_download() as download:
            page.get_by_role("link", name="ダウンロード").press("Enter")
        assert replay(json.loads(download.value.path().read_bytes())).state.finished
        assert (device.errors, failed) == ([], [])
