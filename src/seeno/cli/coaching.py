"""Reviews and advice for a terminal. Import it inside a command: Rich is slow to load."""

from collections.abc import Iterator

from rich.progress import track
from rich.text import Text

from seeno.application.advice import Hint
from seeno.cli import drawing
from seeno.cli.drawing import line, sentence
from seeno.cli.language import say
from seeno.records.narration import round_name, summary, unconfirmed_note
from seeno.records.scenes import unconfirmed_in
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice, amount, is_fault, move_name, signed_amount
from seeno.study.advice.shapes import Basis, Figures, MoveFigures
from seeno.study.review.report import Review
from seeno.study.review.shapes import Report, ResultParts, ResultSplit, ReviewedNote
from seeno.text import Message
from seeno.text.typed import printable

_GAP = Text()


def advise_with_progress(review: Review) -> list[Advice]:
    errors = drawing.console(stderr=True)
    watched = track(
        review.decisions,
        say("coach.thinking"),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    return [advise(decision.view) for decision in watched]


def hint_lines(hint: Hint) -> Iterator[Text]:
    yield from (sentence(message, "bold") for message in hint["say"])
    yield from (_GAP, *_options(hint, hint), *_about_figures(hint))


def review_lines(review: Review, report: Report, every: bool) -> Iterator[Text]:
    yield line("review.title_of", "bold", name=report["players"][review.seat])
    yield from map(sentence, report["say"])
    yield from _levels(report)
    yield from (sentence(message, "yellow") for message in report["missing"])
    if report["key"]:
        yield from _heading("review.key_decisions")
    for place in report["key"]:
        yield from _decision(review, report, place)
    if report["winning"] or report["split"]:
        yield from _heading("review.skill_and_luck")
    yield from map(sentence, report["winning"])
    if report["split"]:
        yield from _split(report["game"], report["split"], every)
    if report["notes"]:
        yield from _heading("review.notes")
        yield from map(sentence, report["reading"])
        for note in report["notes"]:
            yield from _note(report, note)
    yield from _heading("review.habits")
    for habit in report["habits"]:
        yield Text(printable(report["players"][habit["seat"]]), "bold")
        yield from (Text("  ") + sentence(message) for message in habit["say"])
    if every:
        yield from _heading("review.every_decision")
        for place in range(len(review.decisions)):
            yield from _decision(review, report, place)
    yield from _about_figures(report)
    if report["unconfirmed"]:
        yield sentence(unconfirmed_note(report["unconfirmed"]), "yellow")
    if not every:
        yield line("review.cli_more", "dim")


def _levels(report: Report) -> Iterator[Text]:
    skill = report["loss_per_decision"]
    if skill and skill["levels"]:
        steps = [(say(f"game.level_{bot['level']}"), bot["mean"]) for bot in skill["levels"]]
        steps.append((f"[{printable(report['players'][report['seat']])}]", skill["mean"]))
        steps.sort(key=lambda step: -step[1])
        yield line("review.levels", "dim", n=len(report["players"]))
        yield from _columns([[name for name, _ in steps], [f"{mean:.2f}" for _, mean in steps]])


def _split(game: str, split: ResultSplit, by_round: bool) -> Iterator[Text]:
    def amounts(parts: ResultParts) -> dict[str, float | None]:
        return {
            "deal": parts["deal"],
            "choices": parts["choices"],
            "rest" if parts["chance"] is None else "others": parts["others"],
            f"chance_{game}": parts["chance"],
            "lead": parts["lead"],
        }

    shown = [(Message(f"review.parts_{game}"), split["total"])]
    if by_round and len(split["rounds"]) > 1:
        shown += [(round_name(game, parts["round"]), parts) for parts in split["rounds"]]
    for title, parts in shown:
        yield sentence(title, "bold")
        known = {name: part for name, part in amounts(parts).items() if part is not None}
        yield from _columns([[say(f"review.part_{k}"), signed_amount(v)] for k, v in known.items()])
    yield line(f"review.about_parts_{game}", "dim")


def _heading(key: str) -> tuple[Text, Text]:
    return _GAP, line(key, "bold underline")


def _about_figures(basis: Basis) -> tuple[Text, ...]:
    return _GAP, line(f"coach.lead_{basis['game']}", "dim"), sentence(basis["assumes"], "dim")


def _where(game: str, round: int, turn: int, ask: str = "card") -> Message:
    when = Message("review.draft") if ask == "draft" else Message("game.turn", n=turn + 1)
    return Message("review.where", round=round_name(game, round), turn=when)


def _decision(review: Review, report: Report, place: int) -> Iterator[Text]:
    game, step, judged = report["game"], review.decisions[place].step, report["decisions"][place]
    name = "gives_up_win" if judged["certain_win"] == "gives_up" else judged["verdict"]
    verdict = line(f"coach.verdict_{name}", "yellow" if is_fault(judged["verdict"]) else "green")
    where = _where(game, step.round, step.turn, judged["ask"])
    yield from (_GAP, Text.assemble(sentence(where, "bold"), "  ", verdict))
    if judged["ask"] != "draft":
        yield drawing.at_stake(step.before.board())
    chose = "review.bot_chose" if review.decisions[place].covered else "review.you_chose"
    yield line(chose, move=move_name(judged["ask"], judged["played"]))
    if judged["loss"]:
        size = Message(f"review.amount_{game}", amount=amount(judged["loss"]))
        better = move_name(judged["ask"], judged["coach"])
        yield line(f"review.gave_up_{game}", amount=size, better=better)
    yield from map(sentence, judged["why"])
    yield from _options(report, judged, judged["played"])
    if judged["ask"] == "card":
        turn = next(turn for turn in review.game.turns if turn.before is step.before)
        told = summary(turn.events, report["players"], game)
        yield Text(" ", "dim").join([line("review.then_label"), *map(sentence, told)])
        if rules := unconfirmed_in(review.game, turn):
            yield sentence(unconfirmed_note(rules), "yellow")


def _options(basis: Basis, figures: Figures, played: int | None = None) -> list[Text]:
    ask, mixes = figures["ask"], basis["mixes"]
    last = f"takes_{basis['game']}" if ask == "card" else "own"
    titles = (ask, "mix", "value", last) if mixes else (ask, "value", last)
    rows = [[say(f"coach.column_{name}") for name in titles]]
    options = sorted(figures["options"], key=lambda option: -option["value"])
    options.sort(key=lambda option: -option["weight"] if mixes else option["verdict"] != "best")
    for option in options:
        cells = [str(option["move"] + 1 if ask == "row" else option["move"])]
        if mixes:
            cells.append(f"{option['weight']:.0%}" if option["weight"] else "-")
        cells.append(f"{signed_amount(option['value'])} ±{amount(option['noise'])}")
        cells.append(f"{option['takes']:.0%}" if ask == "card" else amount(option["own"]))
        rows.append([*cells, _tags(option, played)])
    return [*_columns(rows), *map(sentence, figures["why_first"])]


def _tags(option: MoveFigures, played: int | None) -> str:
    tags = {
        "played": option["move"] == played,
        "best": option["verdict"] == "best",
        "equal": option["verdict"] == "equal",
        "keeps_win": option["certain_win"] == "keeps",
        "risks_win": option["certain_win"] == "gives_up" or option["win_loss"] > 0,
    }
    return " · ".join(say(f"coach.tag_{tag}") for tag, applies in tags.items() if applies)


def _columns(rows: list[list[str]]) -> list[Text]:
    """Each cell to the right of its column, by the width that it has on a screen."""
    cells = [[Text(cell) for cell in row] for row in rows]
    widths = [max(row[at].cell_len for row in cells) for at in range(len(cells[0]))]
    lines = []
    for row in cells:
        for cell, width in zip(row, widths, strict=False):
            cell.pad_left(width - cell.cell_len)
        lines.append(Text("  ").join([Text(), *row]))
        lines[-1].rstrip()
    return lines


def _note(report: Report, note: ReviewedNote) -> Iterator[Text]:
    names, where = report["players"], _where(report["game"], note["round"], note["turn"])
    yield line("review.note_by", "bold", name=names[note["seat"]], where=where)
    if note["text"]:
        yield Text(f"  “{printable(note['text'])}”", "italic")
    for guess in note["guesses"]:
        mark = Message(f"review.mark_{guess['mark']}")
        name, guessed, played = names[guess["seat"]], guess["guess"], guess["played"]
        told = line("review.guess_line", name=name, guess=guessed, played=played, mark=mark)
        yield Text("  ") + told
