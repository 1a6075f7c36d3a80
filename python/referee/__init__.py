"""Exact answers, with reasons, for contest games."""

from ._algorithms import (
    MultiplicationResult,
    RocketsResult,
    SheetFolding,
    count_inversions,
    fewest_rounds_won,
    fold_sheet,
    play_rockets_game,
    solve_multiplication_game,
)
from ._core import LimitReached
from ._game import Finding, Game, Picture

__all__ = [
    "Finding",
    "Game",
    "LimitReached",
    "MultiplicationResult",
    "Picture",
    "RocketsResult",
    "SheetFolding",
    "count_inversions",
    "fewest_rounds_won",
    "fold_sheet",
    "play_rockets_game",
    "solve_multiplication_game",
]
