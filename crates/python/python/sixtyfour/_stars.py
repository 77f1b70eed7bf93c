"""Star Battle."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ._answers import Answer, Count, ask, settle
from ._drawing import Posed
from ._native import read_picture
from ._options import Board, Options, options
from ._search import Progress, follow, pose, start

# As the command's limit on a file.
_MOST_BYTES = 256 << 20
_MOST_PIXELS = 50_000_000


class StarsAnswer(Answer):
    """A solution, a verdict, a hint or an explanation of a star puzzle."""

    __slots__ = ()

    grid: str
    stars: int
    squares: list[str] | None
    """The stars of the solution."""
    unique: bool | None
    """Whether that is the only one."""


class Stars(Posed):
    """Regions and a player's marks, from `stars`. Its methods are the questions."""

    __slots__ = ()

    def _call(self) -> tuple[str, Options]:
        return "stars", self._options

    def _ask(
        self, name: str, timeout: float | None = None, progress: Progress | None = None, **more: Any
    ) -> StarsAnswer:
        return ask(StarsAnswer, f"stars {name}", self._options | options(more), timeout, progress)

    @property
    def grid(self) -> str:
        """The regions as they were read: letters, with the rows joined by `/`."""
        return str(self._found.get("grid"))

    def solve(self, *, timeout: float | None = None) -> StarsAnswer | None:
        """A solution that agrees with the marks, or `None` if it is proved that there is none."""
        return self._ask("solve", timeout) or None

    def count(self, *, timeout: float | None = None, progress: Progress | None = None) -> Count:
        """The number of solutions.

        >>> stars("AAAA/BBBB/CCCC/DDDD").count().solutions
        2
        """
        return ask(Count, "stars count", self._options, timeout, progress)

    def solutions(
        self, *, distinct: bool = False, timeout: float | None = None
    ) -> Iterator[StarsAnswer]:
        """Each solution in turn or, with `distinct`, one of each class."""
        question = "stars all", self._options | options({"distinct": distinct})
        job = start(*question)
        with closing(follow(job, timeout, None)) as waits:
            yield from (StarsAnswer(item, None) for items in waits for item in items)
        settle(Count, job.result(), question)

    def check(self, squares: Board) -> StarsAnswer:
        """The rules that are `broken` and the stars that are `missing`. It is true for a solution."""
        return self._ask("check", squares=squares)

    def hint(self, *, timeout: float | None = None) -> StarsAnswer:
        """The `steps` of the easiest next deduction, or the marks that are `wrong`.

        >>> stars("AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF", at="a1").hint().wrong
        ['a1']
        """
        return self._ask("hint", timeout)

    def explain(self, *, timeout: float | None = None) -> StarsAnswer:
        """All the `steps` from the marks to the only solution, and their `difficulty`."""
        return self._ask("explain", timeout)

    def export(self, format: str) -> str:
        """The puzzle for another solver, as `"cnf"` or `"lp"`, with kings for stars."""
        return self._ask("export", format=format)._found.text()

    def link(self) -> str:
        """The puzzle's address at puzz.link."""
        return str(self._ask("link").link)


def _pictured(grid: Any) -> str | None:
    """The regions in `grid`, if that is a picture."""
    if isinstance(grid, str) and grid.lower().endswith((".png", ".jpg", ".jpeg", ".webp")):
        grid = Path(grid)
    if isinstance(grid, os.PathLike):
        with Path(grid).open("rb") as file:
            return read_picture(file.read(_MOST_BYTES), None)
    if hasattr(grid, "convert"):
        width, height = grid.size
        return _read_pixels(height, width, lambda: grid.convert("RGBA").tobytes())
    shape: tuple[int, ...] = getattr(grid, "shape", ())
    # No grid of regions has more than 32 rows.
    if len(shape) == 3 or (len(shape) == 2 and min(shape) > 32):
        scale = 255 if grid.dtype.kind in "fb" and grid.max() <= 1 else 1
        if not 0 <= grid.min() <= grid.max() <= 255:
            raise ValueError("grid: pixels run from 0 to 255, or from 0.0 to 1.0")
        return _read_pixels(shape[0], shape[1], lambda: (grid * scale).astype("uint8").tobytes())
    return read_picture(grid, None) if isinstance(grid, bytes) else None


def _read_pixels(height: int, width: int, pixels: Any) -> str | None:
    if height * width > _MOST_PIXELS:
        raise ValueError(f"grid: a picture has at most {_MOST_PIXELS:,} pixels; crop it")
    return read_picture(pixels(), (height, width))


def stars(
    grid: Board, *, stars: int | None = None, at: Board = None, crossed: Board = None
) -> Stars:
    """So many `stars` in each rank, file and region, of which no two touch.

    `grid` is text, rows, an address of puzz.link, or a screenshot: its path, its bytes, an image of
    Pillow or an array of RGB pixels. `at` and `crossed` are the player's stars and crosses.

    >>> stars("AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF").solve().squares
    ['a3', 'b6', 'c4', 'd1', 'e5', 'f2']
    """
    grid = _pictured(grid) or grid
    keywords = options(locals())
    return Stars(keywords, pose("stars", keywords))
