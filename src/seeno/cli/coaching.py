"""Reviews and advice for a terminal. Import it inside a command: Rich is slow to load."""

from collections.abc import Iterator

from rich.progress import track
from rich.text import Text

from seeno.cli import drawing
from seeno.cli.drawing import line, sentence
from seeno.cli.language import say
from seeno.records.narration import round_name, summary, unconfirmed_note
from seeno.records.scenes import unconfirmed_in
from seeno.rules import Json
from seeno.rules.geier import GeierState
from seeno.rules.nimmt import NimmtState
from seeno.study.advice import advise
from seeno.study.advice.figures import Advice, amount, is_fault, move_name, signed_amount
from seeno.study.review.report import Review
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


def advice_lines(advice: Json) -> Iterator[Text]:
    yield from (sentence(message, "bold") for message in advice["say"])
    yield from (_GAP, *_options(advice["game"], advice), _GAP)
    yield from (line(f"coach.lead_{advice['game']}", "dim"), sentence(advice["assumes"], "dim"))


def review_lines(review: Review, report: Json, every: bool) -> Iterator[Text]:
    game, totals = report["game"], report["totals"]
    yield line("review.title_of", "bold", name=report["players"][review.seat])
    yield from map(sentence, report["say"])
    yield from (sentence(message, "yellow") for message in report["missing"])
    if report["key"]:
        yield from _heading("review.key_decisions")
    for place in report["key"]:
        yield from _decision(review, report, place)
    yield from _heading("review.skill_and_luck")
    parts = {**totals, "loss": -totals["loss"]}
    yield from _columns([[say(f"review.part_{k}"), signed_amount(v)] for k, v in parts.items()])
    yield line(f"review.about_parts_{game}", "dim")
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
    yield from (_GAP, line(f"coach.lead_{game}", "dim"), sentence(report["assumes"], "dim"))
    if "unconfirmed" in report:
        yield sentence(unconfirmed_note(report["unconfirmed"]), "yellow")
    if not every:
        yield line("review.cli_more", "dim")


def _heading(key: str) -> tuple[Text, Text]:
    return _GAP, line(key, "bold underline")


def _where(game: str, entry: Json) -> Message:
    turn = Message("game.turn", n=entry["turn"] + 1)
    when = Message("review.draft") if entry.get("ask") == "draft" else turn
    return Message("review.where", round=round_name(game, entry["round"]), turn=when)


def _decision(review: Review, report: Json, place: int) -> Iterator[Text]:
    game, step, judged = report["game"], review.decisions[place].step, report["decisions"][place]
    name = "gives_up_win" if judged["certain_win"] == "gives_up" else judged["verdict"]
    verdict = line(f"coach.verdict_{name}", "yellow" if is_fault(judged["verdict"]) else "green")
    yield from (_GAP, Text.assemble(sentence(_where(game, judged), "bold"), "  ", verdict))
    if isinstance(step.before, GeierState):
        yield drawing.pot(step.before.pot)
    elif isinstance(step.before, NimmtState) and step.before.rows:
        yield drawing.rows_in_line(step.before.rows)
    chose = "review.bot_chose" if review.decisions[place].covered else "review.you_chose"
    yield line(chose, move=move_name(judged["ask"], judged["played"]))
    if judged["loss"]:
        size = Message(f"review.amount_{game}", amount=amount(judged["loss"]))
        better = move_name(judged["ask"], judged["coach"])
        yield line(f"review.gave_up_{game}", amount=size, better=better)
    yield from map(sentence, judged["why"])
    yield from _options(game, judged)
    if judged["ask"] == "card":
        turn = next(turn for turn in review.game.turns if turn.before is step.before)
        told = summary(turn.events, report["players"], game)
        yield Text(" ", "dim").join([line("review.then_label"), *map(sentence, told)])
        if rules := unconfirmed_in(review.game, turn):
            yield sentence(unconfirmed_note(rules), "yellow")


def _options(game: str, figures: Json) -> list[Text]:
    ask, mixes = figures["ask"], game == "geier"
    last = f"takes_{game}" if ask == "card" else "own"
    rows = [[say(f"coach.column_{name}") for name in (ask, *["mix"] * mixes, "value", last)]]
    for option in sorted(figures["options"], key=lambda o: (-o["weight"] * mixes, -o["value"])):
        tags = ["played"] * (option["move"] == figures.get("played"))
        tags += [option["verdict"]] * (option["verdict"] in ("best", "equal"))
        tags += ["keeps_win"] * (option["certain_win"] == "keeps")
        tags += ["risks_win"] * (option["certain_win"] == "gives_up" or option["win_loss"] > 0)
        rows.append(
            [
                str(option["move"] + (ask == "row")),
                *[f"{option['weight']:.0%}" if option["weight"] else "-"] * mixes,
                f"{signed_amount(option['value'])} ±{amount(option['noise'])}",
                f"{option['takes']:.0%}" if ask == "card" else amount(option["own"]),
                " · ".join(say(f"coach.tag_{tag}") for tag in tags),
            ]
        )
    return [*_columns(rows), *map(sentence, figures["why_first"])]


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


def _note(report: Json, note: Json) -> Iterator[Text]:
    names = report["players"]
    yield line(
        "review.note_by", "bold", name=names[note["seat"]], where=_where(report["game"], note)
    )
    if note["text"]:
        yield Text(f"  “{printable(note['text'])}”", "italic")
    for guess in note["guesses"]:
        mark = Message(f"review.mark_{guess['mark']}")
        facts = {"name": names[guess["seat"]], "guess": guess["guess"], "played": guess["played"]}
        yield Text("  ") + line("review.guess_line", mark=mark, **facts)
