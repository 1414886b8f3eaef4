"""When the coach is sure enough of a position for it to be a puzzle."""

from seeno.study.advice.figures import NOISE, Advice, JudgedMove

# A mined puzzle's wrong moves are all so many times the noise behind.
CLEAR = 3.0
# A player's own mistake needs less: any move that is no fault solves it.
_CLEAR_MISTAKE = 2.0
# Where the figures are exact there is no noise, and a loss must still be worth a puzzle.
_LEAST_LOSS = 1.0
# With fewer moves it is a coin toss.
_FEWEST_MOVES = 3
# In a game that is all but decided, no card matters.
_OPEN_GAME = (0.05, 0.95)


def is_clear(advice: Advice) -> bool:
    """Whether all but the best move, or the cards of the mix, are clearly behind.

    At least half of the moves must be wrong, so that a guess does not do.
    """
    wrong = wrong_moves(advice)
    if len(advice.options) < _FEWEST_MOVES or 2 * len(wrong) < len(advice.options):
        return False
    is_open = advice.win is None or _OPEN_GAME[0] < advice.win < _OPEN_GAME[1]
    # A mix may hold a weak card, and one just like it must not then count as wrong.
    weakest = min(one.value for one in advice.options if one not in wrong)
    are_behind = all(
        is_behind(one, CLEAR) and (one.certain_win or weakest - one.value >= _needed(one, 1))
        for one in wrong
    )
    return is_proved(advice) or (is_open and are_behind)


def wrong_moves(advice: Advice) -> list[JudgedMove]:
    """All but the coach's move, the cards of its mix, and those that keep a certain win."""
    rest = (one for one in advice.options if one.verdict not in ("best", "mix"))
    return [one for one in rest if one.certain_win != "keeps"]


def is_proved(advice: Advice) -> bool:
    """Whether an exact search has shown that each wrong move gives up a certain win."""
    return all(one.certain_win == "gives_up" for one in wrong_moves(advice))


def is_clear_mistake(advice: Advice, move: int) -> bool:
    """Whether a player's own move is bad enough, and surely enough, to come back as a puzzle."""
    return advice.matters and is_behind(advice.option(move), _CLEAR_MISTAKE)


def is_behind(option: JudgedMove, times_the_noise: float) -> bool:
    """Giving up a certain win is proved, so it has no noise."""
    return option.certain_win == "gives_up" or option.loss >= _needed(option, times_the_noise)


def _needed(option: JudgedMove, times_the_noise: float) -> float:
    return max(times_the_noise * NOISE * option.error, _LEAST_LOSS)
