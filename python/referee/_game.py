"""Games in the rules language."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex, TypeAlias

from . import _core

Value: TypeAlias = "SupportsIndex | str | Iterable[Value]"


@dataclass(frozen=True, repr=False)
class Picture:
    """One thing shown in two ways. A notebook shows the SVG."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Finding:
    """What an analysis found. A formula that is only "checked" has no proof; "table" has none."""

    status: Literal["proved", "checked", "table"]
    formula: str | None
    words: str | None
    evidence: str
    picture: Picture = field(repr=False)

    def __str__(self) -> str:
        return self.picture.text

    def _repr_svg_(self) -> str:
        return self.picture.svg


class Game:
    """A game, whose answers come from search or from proved formulas, and never from a guess.

    A mistake in rules or input raises ValueError. A call that has no exact answer within `max_time`
    seconds and `max_memory` bytes raises LimitReached. Ctrl-C stops any call.

    A position is given by the names in the rules: values that are read give that case's opening,
    and state variables give that one part. A list implies its length.
    """

    def __init__(self, rules: str, *, max_time: float = 60, max_memory: int | None = None) -> None:
        self._take(_core.Game.parse(rules), max_time, max_memory)

    @classmethod
    def load(
        cls, name: str | os.PathLike[str], *, max_time: float = 60, max_memory: int | None = None
    ) -> "Game":
        """By a name that `referee list` shows, or from the path of a .game file."""
        game = cls.__new__(cls)
        found = _core.Game.load(name if isinstance(name, str) else os.path.abspath(name))
        game._take(found, max_time, max_memory)
        return game

    def _take(self, game: _core.Game, max_time: float, max_memory: int | None) -> None:
        if not max_time > 0 or (max_memory is not None and max_memory <= 0):
            raise ValueError("max_time and max_memory must be more than 0")
        self._game = game
        self._budget = _core.Budget(max_time, max_memory or 0)
        for remark in game.remarks():
            warnings.warn(remark, stacklevel=3)

    def solve(self, cases: str) -> str:
        """The judge's output for the text of an input file."""
        return self._game.solve(cases, self._budget)

    def explain(self, cases: str) -> Picture:
        """Why the first case of such a text has its answer."""
        return Picture(*self._game.explain(cases, self._budget))

    def outcome(self, /, **position: Value) -> Literal["win", "loss", "draw"]:
        """For the player to move, who is the first player."""
        return self._game.outcome(position, self._budget)

    def wins(self, /, **position: Value) -> bool:
        """Whether the player to move can force a win."""
        return self.outcome(**position) == "win"

    def grundy(self, /, **position: Value) -> int:
        """The Grundy value. Raises ValueError if the position has none."""
        return self._game.grundy(position, self._budget)

    def value(self, /, **position: Value) -> int:
        """The value of a scoring game under perfect play."""
        return self._game.value(position, self._budget)

    def table(self) -> Picture:
        """The small positions, or the smallest cases."""
        return Picture(*self._game.table(self._budget))

    def analyze(self) -> Finding:
        """Tries the samples, and then looks for a formula and its proof."""
        status, formula, words, evidence, picture = self._game.analyze(self._budget)
        return Finding(status, formula or None, words or None, evidence, Picture(*picture))

    def emit(self) -> str:
        """One C++17 file for the judge. What to know before submitting it comes as warnings."""
        source, notes = self._game.emit(self._budget)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return source
