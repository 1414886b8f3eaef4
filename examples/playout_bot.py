"""A much stronger bot for either game: try each move in a thousand random playouts.

seeno arena nimmt examples/playout_bot.py:Playouts easy easy easy --games 100
"""

from seeno import Batch, View


class Playouts:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def move(self, view: View) -> int:
        points = Batch.playouts(view, 1000, seed=self.seed + view["step"])
        sign = -1 if view["game"] == "nimmt" else 1

        def lead(move: int) -> float:
            mine, average = points[move][view["seat"]], sum(points[move]) / len(points[move])
            return sign * (mine - average)

        return max(view["legal"], key=lead)
