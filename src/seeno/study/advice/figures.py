"""Advice in a form that serves both games, and the words for its numbers."""

from dataclasses import dataclass

from seeno.rules import GameId
from seeno.rules.shapes import Ask
from seeno.study.advice.shapes import CertainWin, Figures, MoveFigures, Verdict
from seeno.text import Message

UNITS = {"nimmt": "bullheads", "geier": "points"}
# A gap of fewer standard errors is called equal, so 1 in 20 truly equal moves is faulted.
NOISE = 1.645
# Even where the figures are exact, a loss that would be shown as 0.0 is none.
LEAST_LOSS = 0.05
# From this loss on, a move is a miss and not just a slip.
MISS = 2.0
# A chance that rounds to 0 in 10.
RARELY = 0.05
# What can still go either way is never shown as 0% or 100%.
_LEAST_CHANCE = 0.01


@dataclass(frozen=True, slots=True)
class JudgedMove:
    """One legal move. A lead is one's own result less the others' mean; higher is better."""

    move: int
    value: float
    """The lead expected from now to the end of the round."""
    error: float
    """The standard error of the gap between this value and the coach's own."""
    weight: float
    """How often the coach would play it."""
    loss: float
    """The lead that it gives up: 0 within the noise, and for a card in the mix."""
    full_loss: float
    """The same with nothing let off for noise, but still 0 for what is given up for the win."""
    verdict: Verdict
    own: float
    """One's own bullheads or points expected from now to the end of the round."""
    takes: float
    """The chance that it takes a row, or the pot, in this turn."""
    why: tuple[Message, ...]
    win: float | None = None
    """The chance of winning the game, where the coach can tell."""
    win_loss: float = 0.0
    """The chance of winning that it gives up, if that makes it a fault."""
    certain_win: CertainWin = None
    """What it does with a win that the player can force."""

    def to_json(self) -> MoveFigures:
        return {
            "move": self.move,
            "value": tidy(self.value),
            "error": tidy(self.error),
            "noise": tidy(NOISE * self.error),
            "weight": tidy(self.weight),
            "loss": tidy(self.loss),
            "full_loss": tidy(self.full_loss),
            "own": tidy(self.own),
            "takes": tidy(self.takes),
            "win_loss": tidy(self.win_loss),
            "win": None if self.win is None else tidy(self.win),
            "certain_win": self.certain_win,
            "verdict": self.verdict,
        }


@dataclass(frozen=True, slots=True)
class Advice:
    """``value`` and ``win`` are what the coach's own play expects. ``say`` is the hint.

    ``why_first`` says why the coach's move heads the table, if another shows a better figure.
    """

    game: GameId
    ask: Ask
    options: tuple[JudgedMove, ...]
    value: float
    say: tuple[Message, ...]
    assumes: Message
    why_first: tuple[Message, ...] = ()
    win: float | None = None
    mixes: bool = False
    matters: bool = True
    """False where no move can be a fault, so that it earns no praise either."""
    quick_error: float | None = None
    """Only in quick advice: how far its gap between two moves typically is from the full one's."""

    @property
    def quick(self) -> bool:
        return self.quick_error is not None

    def option(self, move: int) -> JudgedMove:
        return next(option for option in self.options if option.move == move)

    @property
    def favourite(self) -> JudgedMove:
        if self.mixes:
            return max(self.options, key=lambda option: option.weight)
        return max(self.options, key=lambda option: (option.verdict == "best", option.value))

    def figures(self) -> Figures:
        options = [option.to_json() for option in self.options]
        return {"ask": self.ask, "options": options, "why_first": list(self.why_first)}


def is_fault(verdict: str) -> bool:
    """Whether it gave up points or chances of winning."""
    return verdict in ("for_points", "slip", "miss")


def fault(loss: float) -> Verdict:
    return "miss" if loss >= MISS else "slip"


def tidy(figure: float) -> float:
    """Without the digits that mean nothing, and without a negative zero."""
    return round(figure, 4) + 0.0


def amount(figure: float) -> str:
    """
    >>> amount(1.26), amount(-0.01), amount(-3)
    ('1.3', '0.0', '−3.0')
    """
    return f"{round(figure, 1) + 0.0:.1f}".replace("-", "−")


def signed_amount(figure: float) -> str:
    return f"+{amount(figure)}" if round(figure, 1) > 0 else amount(figure)


def unsettled(chance: float) -> float:
    return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)


def percent(chance: float) -> int:
    """
    >>> percent(0.001), percent(0.304)
    (1, 30)
    """
    return round(100 * unsettled(chance))


def often(chance: float) -> Message:
    """
    >>> [often(chance).render() for chance in (0.02, 0.58, 0.97)]
    ['less than 1 time in 20', 'about 6 times in 10', 'almost every time']
    """
    tenths = round(chance * 10)
    if tenths in (0, 10):
        return Message("coach.always" if tenths else "coach.never")
    return Message("coach.in_ten", n=tenths)


def move_name(ask: str, move: int) -> Message:
    if ask == "row":
        return Message("coach.the_row", n=move + 1)
    return Message("coach.the_card", card=move)
