"""Changing sides."""

from __future__ import annotations

from typing import Any

from ._answers import Answer, Moves, ask
from ._drawing import Posed
from ._options import Board, Options, Size, options
from ._search import Progress, pose


class Exchange(Posed):
    """A start, a goal and rules, from `swap`. Its methods are the questions.

    `memory` is in megabytes, at most 2,000 by default. With `steps`, an answer also has the grid
    after each move.
    """

    __slots__ = ()

    def _call(self) -> tuple[str, Options]:
        return "swap", self._options

    def solve(
        self,
        *,
        steps: bool = False,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Moves | None:
        """A shortest solution, or `None` if it is proved that there is none.

        >>> len(swap(board="4x7").solve().moves)
        24
        """
        given = self._options | options(locals())
        return ask(Moves, "swap solve", given, timeout, progress) or None

    def count(
        self,
        *,
        steps: bool = False,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Moves:
        """One shortest solution and their number, or the `reason` why there is none.

        >>> swap("guarini").count().length
        16
        """
        return ask(Moves, "swap count", self._options | options(locals()), timeout, progress)

    def hint(
        self,
        *,
        steps: bool = False,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Moves:
        """Every `best` next move, or the `reason` why there is none.

        >>> swap(after=["a2-b3", "e3-d2"]).hint().best
        ['a1-d4', 'e2-d3', 'a3-b2', 'e4-b1']
        """
        return ask(Moves, "swap hint", self._options | options(locals()), timeout, progress)

    def stats(
        self,
        *,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """The number of `reachable` positions, and the moves to the `farthest`.

        >>> swap().stats().reachable
        10000
        """
        return ask(Answer, "swap stats", self._options | options(locals()), timeout, progress)

    def check(
        self,
        moves: Board,
        *,
        steps: bool = False,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """Replays moves: the `first_illegal` one, or the `remaining` and the `extra` ones.

        >>> swap().check("a2-b3 e3-d2").remaining
        34
        """
        return ask(Answer, "swap check", self._options | options(locals()), timeout, progress)


def swap(
    puzzle: str | None = None,
    *,
    board: Size | None = None,
    kind: str | None = None,
    start: Board = None,
    goal: Board = None,
    alternate: bool = False,
    allow_attacks: bool = False,
    at: Board = None,
    after: Board = None,
    turn: str | None = None,
    pairs: int | None = None,
) -> Exchange:
    """Make white and black pieces change sides: by default, the bishops of a 4×5 board.

    `puzzle` names one of the `classics`. `at` or `after` says where the player is.

    >>> swap(start="W.../...B", kind="rook", allow_attacks=True).solve().length
    4
    """
    keywords = options(locals())
    return Exchange(keywords, pose("exchange", keywords))


def classics() -> list[dict[str, Any]]:
    """The named exchanges, each with its story and source.

    >>> "guarini" in [classic["name"] for classic in classics()]
    True
    """
    return list(pose("classics", {}).get("puzzles"))
