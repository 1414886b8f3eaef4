"""The equilibrium of a zero-sum game: `kernels/geier_search/matrix.py`, pivot for pivot."""

from seeno.bots.geier.judge import Grid
from seeno.bots.geier.mixes import in_proportion

_TINY = 1e-9
# Bland's rule cannot cycle but is slow, so it takes over only after this many pivots.
_GREEDY_PIVOTS = 60
_MOST_PIVOTS = 2000


def equilibrium(values: Grid) -> tuple[list[float], list[float]]:
    """The mixes of a seat that maximises `values[reply][place]`, and of its opponent.

    >>> [[round(weight, 2) for weight in mix] for mix in equilibrium([[3.0, 0.0], [0.0, 1.0]])]
    [[0.25, 0.75], [0.25, 0.75]]
    """
    rows, columns = len(values[0]), len(values)
    least = min(map(min, values))
    span = max(max(map(max, values)) - least, _TINY)
    table = [[*((v - least) / span + 1 for v in row), 1.0] for row in zip(*values, strict=True)]
    table.append([*[-1.0] * columns, 0.0])
    # Which move each line stands for: first the seat's, then the opponent's.
    row_names, column_names = list(range(rows)), list(range(rows, rows + columns))
    for pivots in range(_MOST_PIVOTS):
        improving = [column for column in range(columns) if table[rows][column] < -_TINY]
        if not improving:
            break
        ranks = table[rows] if pivots < _GREEDY_PIVOTS else column_names
        enters = min(improving, key=ranks.__getitem__)
        *_, leaves = min(
            (row[columns] / row[enters], name, number)
            for number, (row, name) in enumerate(zip(table, row_names, strict=False))
            if row[enters] > _TINY
        )
        _pivot(table, leaves, enters)
        row_names[leaves], column_names[enters] = column_names[enters], row_names[leaves]

    own, other = [0.0] * rows, [0.0] * columns
    for name, weight in zip(column_names, table[rows], strict=False):
        if name < rows:
            own[name] = max(weight, 0.0)
    for name, row in zip(row_names, table, strict=False):
        if name >= rows:
            other[name - rows] = max(row[columns], 0.0)
    return in_proportion(own), in_proportion(other)


def _pivot(table: list[list[float]], leaves: int, enters: int) -> None:
    pivot_row, inverse = table[leaves], 1 / table[leaves][enters]
    for number, row in enumerate(table):
        if number == leaves:
            table[number] = [cell * inverse for cell in row]
            table[number][enters] = inverse
        else:
            factor = row[enters] * inverse
            table[number] = [cell - factor * by for cell, by in zip(row, pivot_row, strict=True)]
            table[number][enters] = -factor
