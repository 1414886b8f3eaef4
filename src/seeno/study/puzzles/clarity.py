"""When the coach is sure enough of a position for it to be a puzzle."""

from seeno.study.advice.figures import NOISE, Advice, JudgedMove

# A mined puzzle's wrong moves are all so many times the noise behind.
CLEAR = 3.0
# A player's own mistake needs less: any move that is no fault solves it.
_CLEAR_MISTAKE = 2.0
# Where the figures are exact there is no noise, and a loss must still be worth a puzzle.
_LEAST_LOSS = 1.0


def is_clear_mistake(advice: Advice, move: int) -> bool:
    """Whether a player's own move is bad enough, and surely enough, to come back as a puzzle."""
    return advice.matters and is_behind(advice.option(move), _CLEAR_MISTAKE)


def is_behind(option: JudgedMove, times_the_noise: float) -> bool:
    """Giving up a certain win is proved, so it has no noise."""
    needed = max(times_the_noise * NOISE * option.error, _LEAST_LOSS)
    return option.certain_win == "gives_up" or option.loss >= needed
