"""One player's games among files and folders."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from seeno.cli.language import language
from seeno.cli.streams import read_input
from seeno.errors import SeenoError
from seeno.records.reading import read_game
from seeno.records.replay import Replay
from seeno.study.progress.results import fingerprint
from seeno.study.review.decisions import find_seat
from seeno.text import Message
from seeno.text.typed import printable, quote

_ENDINGS = {".json", ".csv", ".tsv", ".xlsx"}
_MOST_NAMES = 12


class FiledGame(NamedTuple):
    file: str
    game: Replay
    seat: int


def find(places: Sequence[str], player: str | None) -> list[FiledGame]:
    """Each game once. What is passed over is told on standard error, unless that is everything."""
    found: dict[str, FiledGame] = {}
    names: dict[str, None] = {}
    passed_over: list[Message] = []
    for file, game in _games(places, passed_over):
        names |= dict.fromkeys(game.state.players)
        seat, mark = _seat(file, game, player), fingerprint(game.record())
        if not (game.turns or game.state.finished or any(game.state.scores)):
            passed_over.append(
                Message("progress.cli_unread", file=file, why=Message("review.no_turns"))
            )
        elif seat is None:
            passed_over.append(Message("progress.cli_not_in", file=file, name=player or ""))
        elif mark in found:
            passed_over.append(Message("progress.cli_same_game", file=file, other=found[mark].file))
        else:
            found[mark] = FiledGame(file, game, seat)
    some = list(names)[:_MOST_NAMES]
    if not names:
        why = passed_over[0] if passed_over else Message("progress.cli_endings")
        raise SeenoError("progress.cli_no_games", places=list(map(printable, places)), why=why)
    if player is None:
        raise SeenoError("review.which_player", names=some)
    if not found:
        raise SeenoError("progress.cli_no_such_player", name=quote(player), names=some)
    games = list(_without_beginnings(list(found.values()), passed_over))
    for message in passed_over:
        print(printable(message.render(language())), file=sys.stderr)
    return games


def _without_beginnings(
    games: Sequence[FiledGame], passed_over: list[Message]
) -> Iterator[FiledGame]:
    """A file that was saved in the middle of a game gives way to one that goes further."""
    moves = [[step.moves for step in one.game.steps] for one in games]
    for one, own in zip(games, moves, strict=True):
        longer = (
            other.file
            for other, theirs in zip(games, moves, strict=True)
            if len(theirs) > len(own) and theirs[: len(own)] == own
        )
        if own and not one.game.state.finished and (file := next(longer, None)):
            passed_over.append(Message("progress.cli_same_game", file=one.file, other=file))
        else:
            yield one


def _games(places: Sequence[str], passed_over: list[Message]) -> Iterator[tuple[str, Replay]]:
    """A folder may hold other things too, but a file that is named must be a game."""
    for place in places:
        is_folder = Path(place).is_dir()
        for file in _files_in(Path(place)) if is_folder else [place]:
            try:
                yield file, read_game(read_input(file)).replay
            except SeenoError as error:
                if not is_folder:
                    raise SeenoError("progress.cli_in_file", file=file, why=error.message) from None
                passed_over.append(Message("progress.cli_unread", file=file, why=error.message))


def _files_in(folder: Path) -> list[str]:
    """Records before sheets, since a record knows the hints. No hidden or lock files."""
    files = [
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in _ENDINGS
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]
    return [str(file) for file in sorted(files, key=lambda one: (one.suffix != ".json", one))]


def _seat(file: str, game: Replay, player: str | None) -> int | None:
    try:
        return None if player is None else find_seat(game, player)
    except SeenoError as error:
        if error.code == "no_such_player":
            return None
        raise SeenoError("progress.cli_in_file", file=file, why=error.message) from None
