"""The table as plain text."""

from seeno.errors import RulesError
from seeno.records.narration import announce, narrate, round_name
from seeno.rules import State
from seeno.rules.events import Events
from seeno.text import Message, signed
from seeno.text.typed import quote

RENDER_MODES = ["ansi", "human"]


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise RulesError("engine.bad_render_mode", mode=quote(mode), known=", ".join(RENDER_MODES))


def render(mode: str | None, state: State, events: Events) -> str | None:
    if mode == "human":
        print(render_text(state, events), end="\n\n")
    return render_text(state, events) if mode == "ansi" else None


def render_text(state: State, events: Events) -> str:
    """What has just happened, and then the table. No hand is shown."""
    board = state.board()
    lines = [sentence.render() for sentence in narrate(events, state.players, state.game)]
    if state.finished:
        lines += [sentence.render() for sentence in announce(state)]
    else:
        turn = Message("game.turn", n=board["turn"] + 1)
        lines.append(f"{round_name(state.game, state.round).render()} · {turn.render()}")
    for number, row in enumerate(board.get("rows", ()), 1):
        cards = "".join(f"{card:4}" for card in row["cards"])
        heads = Message("game.bullheads", n=row["bullheads"])
        line = f"{Message('game.row', n=number).render()}:{cards:20}  {heads.render()}"
        if "marker" in row:
            line += "  " + Message(f"game.marker_{row['marker']}").render()
        lines.append(line)
    if board.get("pool"):
        lines.append(" ".join(map(str, board["pool"])))
    if board.get("pot"):
        lines.append(Message("engine.pot", prizes=" ".join(map(signed, board["pot"]))).render())
    totals = zip(state.players, state.scores, strict=True)
    return "\n".join([*lines, "  ".join(f"{name}: {score}" for name, score in totals)])
