"""The impossible chessboard."""

from __future__ import annotations

import json
import math
import os

from . import _native
from ._answers import Answer, ask
from ._drawing import Posed
from ._options import Board, Options, Size, options, seeded
from ._search import Progress, pose


class Coins(Posed):
    """The rules of a coin game and perhaps a board, from `coins`. Its methods are the questions.

    Squares are numbered from 0, left to right and top to bottom. A key may also be named, as `d6`.
    """

    __slots__ = ()

    def _call(self) -> tuple[str, Options]:
        return "coins", self._options

    def read(self) -> int:
        """Plays the second prisoner: the square that the board names.

        >>> coins([[1, 1], [0, 1]], convention="xor").read()
        2
        """
        square: int = _native.pose("read", self._options)[0].get("reads")
        return square

    def flip(self, key: int | str) -> int | None:
        """Plays the first prisoner: the coin to flip, or `None` for a pass under `may_pass`.

        >>> coins([[1, 1], [0, 1]], convention="xor").flip(3)
        1
        """
        square: int | None = _native.pose("flip", self._options | options(locals()))[0].get("flip")
        return square

    def explain(self, key: int | str | None = None, *, seed: int | None = None) -> Answer:
        """One game, step by step: `reads`, `key`, `flip`, the `sections` and the new `board`.

        A board or a key that is not given is random.

        >>> game = coins(board=4).explain(9, seed=1)
        >>> coins(game.board).read()
        9
        """
        given = seeded(self._options | options(locals()))
        return Answer(_native.pose("game", given)[0], ("game", given))

    def trial(
        self,
        runs: int = 1_000_000,
        *,
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """Plays random games of this size, and counts the `escapes` and the `failures`.

        >>> coins().trial(1000).escapes
        1000
        """
        given = seeded(self._options | options(locals()))
        return ask(Answer, "coins trial", given, timeout, progress)

    def verify(
        self,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """Proves that the strategy always wins on this size, or gives the `reason` why none can.

        >>> coins(board=2).verify().status, coins(board=3).verify().status
        ('solved', 'impossible')
        """
        return ask(Answer, "coins verify", self._options | options(locals()), timeout, progress)


def coins(
    faces: Board = None,
    *,
    board: Size | None = None,
    convention: str | None = None,
    may_pass: bool = False,
    sides: int | None = None,
) -> Coins:
    """Flip one coin to name any square.

    `faces` is text, a list, rows, a NumPy array or a DataFrame, with 1, `True` or `"H"` for heads.
    `board` is the size, which is 8×8 if there are no faces.

    >>> coins("HHTH/THHH/TTHT/HHTH")
    coins(faces='1101/0111/0010/1101', board='4x4')
    """
    keywords = options(locals())
    if faces is None:
        return Coins(keywords, pose("setting", keywords))
    found = pose("coins", keywords)
    if not isinstance(faces, str | os.PathLike) and keywords["faces"].startswith("[["):
        # In a text, a row or a column that holds anything else may be its labels.
        rows = json.loads(keywords["faces"])
        items = int(getattr(faces, "size", sum(map(len, rows))))
        if math.prod(map(int, found.get("board").split("x"))) < items:
            raise ValueError("faces: an outer row or column holds an item that is no face")
    return Coins(keywords | {key: found.get(key) for key in ("faces", "board")}, found)
