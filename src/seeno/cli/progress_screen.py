"""Progress for a terminal. Import it inside a command: Rich is slow to load."""

from collections.abc import Iterator, Sequence

from rich.progress import track
from rich.text import Text

from seeno.cli import drawing
from seeno.cli.drawing import line, sentence
from seeno.cli.language import say
from seeno.cli.own_games import FiledGame
from seeno.rules import GameId
from seeno.study.advice import advise
from seeno.study.advice.figures import amount
from seeno.study.progress.results import result_of
from seeno.study.progress.reviewing import decisions_to_judge, kept_review
from seeno.study.progress.shapes import CostlyHabit, GameProgress, KeptResult
from seeno.study.progress.summary import game_progress
from seeno.text import Message

_HABITS = 3


def progress_of(games: Sequence[FiledGame]) -> dict[GameId, GameProgress]:
    errors = drawing.console(stderr=True)
    watched = track(
        games, say("coach.thinking"), console=errors, transient=True, disable=not errors.is_terminal
    )
    by_game: dict[GameId, list[KeptResult]] = {}
    for filed in watched:
        by_game.setdefault(filed.game.state.game, []).append(_reviewed(filed))
    return {game: game_progress(game, results, dated=False) for game, results in by_game.items()}


def _reviewed(filed: FiledGame) -> KeptResult:
    file, game, seat = filed
    decisions = decisions_to_judge(game, seat)
    advice = [advise(decision.view) for decision in decisions]
    return {
        **result_of(game.state, game.record(), seat, "file", 0),
        "id": file,
        "review": kept_review(game.state.game, decisions, advice, quick=False),
    }


def lines(found: dict[GameId, GameProgress]) -> Iterator[Text]:
    for number, (game, progress) in enumerate(found.items()):
        if number:
            yield Text()
        title = Message(f"game.{game}")
        yield line("progress.cli_title", "bold underline", game=title, n=progress["games"])
        level, *more = progress["say"]
        yield from (sentence(level, "bold"), *map(sentence, more))
        if loss := progress["loss"]:
            mean, low, high = (
                f"{figure:.2f}" for figure in (loss["mean"], loss["low"], loss["high"])
            )
            size = Message(f"review.amount_{game}", amount=mean)
            yield line("progress.loss", n=progress["decisions"], amount=size, low=low, high=high)
        if progress["left_out"]:
            yield line("progress.left_out", n=progress["left_out"])
        if progress["mistakes"]:
            yield from (Text(), line("progress.habits", "bold"))
        for habit in progress["mistakes"][:_HABITS]:
            yield from _habit(game, habit)
        level = Message(f"game.level_{progress['next_bots']}")
        yield from (Text(), line("progress.play_next", level=level))


def _habit(game: GameId, habit: CostlyHabit) -> Iterator[Text]:
    kind, cost = habit["kind"], Message(f"review.amount_{game}", amount=amount(habit["loss"]))
    told = (
        line(f"progress.habit_{kind}", "bold"),
        line("progress.habit_cost", n=habit["count"], amount=cost),
    )
    yield Text.assemble("- ", Text("  ").join(told))
    yield Text.assemble("  ", line(f"progress.instead_{kind}"))
    for position in habit["positions"]:
        round = Message(f"game.round_{game}", n=position["round"] + 1)
        turn = Message("game.turn", n=position["turn"] + 1)
        where = Message("review.where", round=round, turn=turn)
        yield Text.assemble(
            "  ", line("progress.cli_in_file", "dim", file=position["game"], why=where)
        )
