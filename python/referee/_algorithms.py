"""The algorithms of the four judge problems. Bad arguments raise ValueError."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any, Literal, NamedTuple

from . import _core


class RocketsResult(NamedTuple):
    row_inversions: int
    column_inversions: int
    winner: Literal["chhot", "kandy", "neither"]


class SheetFolding(NamedTuple):
    """How many rectangles, spans of rows and spans of columns the folded paper can cover."""

    rectangles: int
    row_spans: int
    column_spans: int


class MultiplicationResult(NamedTuple):
    mover_wins: bool
    winning_multiplier: int  # 0 unless the player to move wins


def _in_64_bits(keys: Iterable[Any]) -> "array[int]":
    """Integers that are in the same order as the keys."""
    listed = list(keys)
    try:
        return array("q", listed)
    except (OverflowError, TypeError):
        pass
    if any(key != key for key in listed):
        raise ValueError("NaN has no place in an order")
    places = array("q", [0]) * len(listed)
    order = sorted(range(len(listed)), key=listed.__getitem__)
    for before, index in pairwise(order):
        places[index] = places[before] + bool(listed[before] < listed[index])
    return places


def count_inversions(keys: Iterable[Any]) -> int:
    """Counts the pairs i < j with keys[i] > keys[j].

    A contiguous array of integers of 32 or 64 bits, such as NumPy's, is not copied.
    """
    if getattr(keys, "ndim", 1) != 1:
        raise ValueError("the keys must have one dimension")
    try:
        return _core.count_inversions(keys)
    except TypeError:
        return _core.count_inversions(_in_64_bits(keys))


def play_rockets_game(grid: Collection[Collection[int]], die: int) -> RocketsResult:
    """With an odd die Chhot reads the square grid by rows and Kandy by columns; with an even die
    they swap. Fewer inversions win."""
    if any(len(row) != len(grid) for row in grid):
        raise ValueError("the grid must be square")
    cells = _in_64_bits(chain.from_iterable(grid))
    return RocketsResult(*_core.play_rockets_game(cells, len(grid), die))


def fewest_rounds_won(
    alice: int, opponent: int, values: Literal["odd", "consecutive"] = "odd"
) -> int | None:
    """The fewest rounds that Alice can have won, or None if no game ends with these scores.

    Round i is worth 2i - 1 points if the values are odd, and i if they are consecutive.
    """
    if values not in ("odd", "consecutive"):
        raise ValueError(f"found {values!r}, expected 'odd' or 'consecutive'")
    return _core.fewest_rounds_won(alice, opponent, values == "odd")


def fold_sheet(rows: Sequence[str]) -> SheetFolding:
    """Where a sheet can lie after folds that lay each cell on its own colour, an ASCII character."""
    if isinstance(rows, str) or len({len(row) for row in rows}) != 1:
        raise ValueError("a sheet is a list of rows of one length")
    return SheetFolding(*_core.fold_sheet("".join(rows).encode("ascii"), len(rows), len(rows[0])))


def solve_multiplication_game(target: int, product: int = 1) -> MultiplicationResult:
    """The players in turn multiply the product by any of 2..9. Whoever reaches the target wins."""
    return MultiplicationResult(*_core.solve_multiplication_game(target, product))
