"""New puzzles of each kind. The same `seed` gives the same ones as the command does."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from ._answers import Answer, ask
from ._drawing import write
from ._options import Board, File, Options, Size, options, seeded
from ._search import Progress

__all__ = ["Batch", "coins", "cover", "stars", "swap"]


def __dir__() -> list[str]:
    return __all__


class Batch(Answer):
    """New puzzles, which draw themselves as a sheet to hand out."""

    __slots__ = ()

    puzzles: list[dict[str, Any]]
    """Each puzzle with its solution, under the keys of the command's JSON."""
    seed: int

    def save(
        self,
        path: File,
        *,
        answers: File | None = None,
        paper: str = "a4",
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Writes the sheet. The answers follow the puzzles, or go into a file of their own.

        `{n}` in either name makes one file for each puzzle, whose picture has no answer.
        """
        is_plain = answers is None and "{n}" not in os.fspath(path)
        if self._question is None or (is_plain and "sheet" in self._question[1]):
            if not is_plain:
                raise ValueError("a batch that was stopped keeps its answers on the same sheet")
            return super().save(path, paper=paper, timeout=timeout, progress=progress)
        name, given = self._question
        sheets = {"both": path} if answers is None else {"puzzles": path, "answers": answers}
        for sheet, file in sheets.items():
            pattern = os.fspath(file)
            apart = {"apart": "True"} if "{n}" in pattern else {}
            batch = ask(Batch, name, given | {"sheet": sheet} | apart, timeout, progress)
            for nth in range(len(batch.puzzles) if apart else 1):
                numbered = pattern.replace("{n}", str(nth + 1))
                write(batch._found, numbered, paper, timeout, progress, nth)


def _make(sort: str, given: Options, timeout: float | None, progress: Progress | None) -> Batch:
    name, given = f"generate {sort}", seeded(given)
    try:
        return ask(Batch, name, given | {"sheet": "both"}, timeout, progress)
    except ValueError:
        # A batch that fits no sheet is refused before any work, and can still be made without one.
        return ask(Batch, name, given, timeout, progress)


def cover(
    pieces: str | None = None,
    *,
    difficulty: str | Iterable[str] = "medium",
    symmetric: bool = False,
    board: Size | None = None,
    given: Board = None,
    kind: str | None = None,
    peaceful: bool = False,
    guarded: bool = False,
    xray: bool = False,
    opposite_bishops: bool = False,
    batch: int = 1,
    seed: int | None = None,
    title: str | None = None,
    reasons: bool = False,
    site: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Walls, given pieces and an army with exactly one solution: `batch` of each `difficulty`.

    >>> import sixtyfour
    >>> [made] = cover(difficulty="easy", board=5, seed=1).puzzles
    >>> sixtyfour.cover(made["army"], given=made["given"]).count().solutions
    1
    """
    return _make("cover", options(locals()), timeout, progress)


def swap(
    *,
    difficulty: str | Iterable[str] | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    board: Size = "4x5",
    kind: str = "bishop",
    per_side: int | None = None,
    alternate: bool = False,
    allow_attacks: bool = False,
    batch: int = 1,
    seed: int | None = None,
    title: str | None = None,
    reasons: bool = False,
    site: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Small boards with walls, on which changing sides takes long.

    >>> swap(min_moves=12, seed=1).puzzles[0]["length"] >= 12
    True
    """
    return _make("swap", options(locals()), timeout, progress)


def coins(
    *,
    role: str = "first",
    board: Size | None = None,
    convention: str | None = None,
    may_pass: bool = False,
    sides: int | None = None,
    batch: int = 1,
    seed: int | None = None,
    title: str | None = None,
    reasons: bool = False,
    site: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Practice boards with keys, for the `"first"` prisoner, the `"second"` or `"both"`.

    >>> len(coins(board=4, batch=3).puzzles)
    3
    """
    return _make("coins", options(locals()), timeout, progress)


def stars(
    *,
    difficulty: str | Iterable[str] = "medium",
    board: Size | None = None,
    stars: int = 1,
    batch: int = 1,
    seed: int | None = None,
    title: str | None = None,
    reasons: bool = False,
    site: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Star Battle puzzles with connected regions and one solution: `batch` of each `difficulty`.

    >>> import sixtyfour
    >>> [made] = stars(board=6, seed=1).puzzles
    >>> sixtyfour.stars(made["grid"]).solve().squares == made["squares"]
    True
    """
    return _make("stars", options(locals()), timeout, progress)
