"""Every file of the site, by its path."""

from collections.abc import Iterator

from seeno.contest.coaching import Reviews, clean_games, sampled_games
from seeno.contest.result import ContestResult
from seeno.contest.site import assets
from seeno.contest.site.account import account
from seeno.contest.site.addresses import FOLDER, GAMES_INDEX, INDEX, entry_stem, index_in, page_in
from seeno.contest.site.faults import causes, example, fault_counts
from seeno.contest.site.games_index import games_csv
from seeno.contest.site.leaderboard import leaderboard, line_of, measure_names
from seeno.contest.site.rendering import templates
from seeno.contest.site.worst import WorstGame, worst_by_entry
from seeno.records.narration import unconfirmed_note
from seeno.rules import Json
from seeno.text import LANGUAGES, Language, Message


def site_files(result: ContestResult, first: Language, reviews: Reviews) -> dict[str, bytes]:
    """`index.html` is in the `first` language."""
    indexes = {each: INDEX if each == first else index_in(each) for each in LANGUAGES}
    everywhere = {
        "result": result,
        "indexes": indexes,
        "game_name": Message(f"game.{result.game}"),
        "measures": measure_names(result),
        "unconfirmed": result.unconfirmed and unconfirmed_note(result.unconfirmed),
    }
    worst = worst_by_entry(result, clean_games(result), reviews)
    worst_games = [game for games in worst.values() for game in games]

    texts = {f"{FOLDER}/site.css": assets.style_sheet(), f"{FOLDER}/site.js": assets.script()}
    texts |= {f"{FOLDER}/{game.stem}.js": game.script() for game in worst_games}
    for template, stem, content in _inner_pages(result, worst, reviews):
        for language in LANGUAGES:
            page = templates(language).get_template(template)
            texts[f"{FOLDER}/{page_in(stem, language)}"] = page.render(
                everywhere | content, stem=stem
            )
    front = everywhere | leaderboard(result)
    for language, index in indexes.items():
        texts[index] = templates(language).get_template("index.html").render(front, stem=None)

    pages = {game.seating.key: f"{FOLDER}/{page_in(game.stem, first)}" for game in worst_games}
    # The last, so that the pages are written even while a spreadsheet keeps this file locked.
    return {
        **{path: text.encode() for path, text in texts.items()},
        GAMES_INDEX: games_csv(result, pages),
    }


def _inner_pages(
    result: ContestResult, worst: dict[int, list[WorstGame]], reviews: Reviews
) -> Iterator[tuple[str, str, Json]]:
    """Each one's template, stem and content."""
    counts, samples = fault_counts(result), sampled_games(result)
    for entry, games in worst.items():
        line = line_of(result, entry)
        standing = line.standing
        content = {
            "line": line,
            "causes": causes(standing, counts[entry]),
            "check_faults": list(map(example, standing.check_faults)),
            "account": account(result, samples[entry], reviews),
            "worst": games,
        }
        yield "entry.html", entry_stem(entry, standing.name), content
        for game in games:
            yield "game.html", game.stem, {"line": line, "game": game}
