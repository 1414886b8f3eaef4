"""A hint at a table, and the same advice for a position that was typed in."""

from seeno.rules import View
from seeno.study.advice import advise, basis_of
from seeno.study.advice.shapes import Basis, Figures, Said


class Hint(Basis, Figures):
    """``step`` is that of the view which it answers."""

    step: int
    say: list[Said]


def hint_for(view: View, *, quick: bool = False) -> Hint:
    advice = advise(view, quick=quick)
    return {**basis_of(advice), **advice.figures(), "step": view["step"], "say": list(advice.say)}
