"""A match's result as a picture."""

from pathlib import Path

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from seeno.arena.result import ArenaResult
from seeno.text import Language, Message

_JAPANESE_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic")
_INK = "#1f5f8b"


def draw(result: ArenaResult, path: Path, language: Language) -> None:
    installed = font_manager.fontManager.get_font_names()
    japanese = [font for font in _JAPANESE_FONTS if font in installed]
    if not japanese:
        language = "en"  # Better than a row of empty boxes.
    with rc_context({"font.family": ["DejaVu Sans", *japanese], "text.parse_math": False}):
        _figure(result, language).savefig(path, dpi=150)


def _figure(result: ArenaResult, language: Language) -> Figure:
    bots = sorted(result.bots, key=lambda bot: bot.mean, reverse=result.fewest_wins)
    figure = Figure(figsize=(9, 1.5 + 0.4 * len(bots)), layout="constrained")
    scores, wins = figure.subplots(1, 2, sharey=True)
    for axes, title, estimates in (
        (scores, f"arena.score_{result.game}", [(b.mean, b.low, b.high) for b in bots]),
        (wins, "arena.win_share", [(b.win_share, b.win_low, b.win_high) for b in bots]),
    ):
        means, lows, highs = zip(*estimates, strict=True)
        axes.hlines(range(len(bots)), lows, highs, color=_INK, linewidth=2)
        axes.plot(means, range(len(bots)), "o", color=_INK)
        axes.set_xlabel(Message(title).render(language))
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    scores.set_yticks(range(len(bots)), [bot.label for bot in bots])
    scores.set_ylim(-0.5, len(bots) - 0.5)
    wins.axvline(1 / result.players, color="grey", linestyle=":")
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    game = Message(f"game.{result.game}")
    figure.suptitle(Message("arena.plot", game=game, games=f"{result.games:,}").render(language))
    return figure
