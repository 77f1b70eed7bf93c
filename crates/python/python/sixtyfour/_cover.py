"""Covering and placing."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import wraps
from itertools import repeat
from typing import TypeVar, cast

from ._answers import Answer, Count, Position, Stats, Verdict, ask, settle
from ._drawing import Posed
from ._native import check_board
from ._options import Board, Definitions, File, Options, Range, Size, options, seeded
from ._search import Progress, finish, follow, pose, start, tabled

Judge = TypeVar("Judge", bound=Callable[..., Verdict])

# A search by chance may never end.
_CHANCE_SECONDS = 60


class Puzzle(Posed):
    """An army, a board and rules, from `cover` or `place`. Its methods are the questions.

    `count`, `solutions` and `gallery` take one of `fewest`, `most`, `best` and `worst`, and are then
    about the positions that reach that optimum. `memory` is in megabytes, at most 2,000 by default.
    A `checkpoint` is saved every second, and the same call or the command resumes from it.
    """

    __slots__ = ()

    def _call(self) -> tuple[str, Options]:
        given = dict(self._options)
        return "place" if given.pop("peace_only", None) else "cover", given

    def _with(self, keywords: dict[str, object]) -> Options:
        given = self._options | options(keywords)
        # Each of these is a flag of one command alone.
        others = ("fewest", "worst", "method", "size") if "peace_only" in given else ("most",)
        if "peace_only" in given and given.get("method") == "exact":
            del given["method"]
        for name in others:
            if name in given:
                name = "armies" if name == "size" else name
                raise ValueError(f"{name} does not go with {self._call()[0]}")
        return given

    def _one(
        self,
        given: Options,
        timeout: float | None,
        progress: Progress | None,
        checkpoint: File | None = None,
    ) -> Position | None:
        if given.get("method", "exact").lower() != "exact":
            given = seeded(given)
            timeout = _CHANCE_SECONDS if timeout is None else timeout
        return ask(Position, "cover one", given, timeout, progress, checkpoint) or None

    def solve(
        self,
        *,
        method: str = "exact",
        seed: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Position | None:
        """One solution, or `None` if it is proved that there is none.

        The methods `"random"` and `"evolve"` search by chance, for 60 seconds unless `timeout` says
        otherwise.

        >>> cover("Q", board=3).solve().pieces
        ['Qb2']
        >>> print(cover("4Q").solve())
        None
        """
        return self._one(self._with(locals()), timeout, progress)

    def fewest(
        self,
        piece: str,
        *,
        checkpoint: File | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Position | None:
        """A cover with the fewest such pieces added to the army, or `None` if no number will do.

        >>> cover().fewest("knight").size
        12
        """
        given = self._with({"fewest": piece, "memory": memory, "threads": threads})
        return self._one(given, timeout, progress, checkpoint)

    def most(
        self,
        piece: str,
        *,
        checkpoint: File | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Position | None:
        """A peaceful placement with the most such pieces added to the army.

        >>> place(board=5).most("knight").size
        13
        """
        given = self._with({"most": piece, "memory": memory, "threads": threads})
        return self._one(given, timeout, progress, checkpoint)

    def best(
        self,
        *,
        method: str = "exact",
        seed: int | None = None,
        checkpoint: File | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Position | None:
        """A position that controls the most squares.

        >>> cover("4Q").best().covered
        62
        """
        return self._one(self._with(locals() | {"best": True}), timeout, progress, checkpoint)

    def worst(
        self,
        *,
        method: str = "exact",
        seed: int | None = None,
        checkpoint: File | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Position | None:
        """A position that controls the fewest squares.

        >>> len(cover("5Q", board=5).worst().uncovered)
        3
        """
        return self._one(self._with(locals() | {"worst": True}), timeout, progress, checkpoint)

    def count(
        self,
        *,
        fewest: str | None = None,
        most: str | None = None,
        best: bool = False,
        worst: bool = False,
        by_size: bool = False,
        shard: str | tuple[int, int] | None = None,
        division: str | None = None,
        checkpoint: File | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Count:
        """The number of solutions and of their classes.

        >>> place(queens=8).count()
        Count(solutions=92, classes=12)
        >>> cover(board=5).count(fewest="queen").solutions
        186
        >>> place(any="king", board=3).count(by_size=True).by_size
        {0: 1, 1: 9, 2: 16, 3: 8, 4: 1}
        """
        return ask(Count, "cover count", self._with(locals()), timeout, progress, checkpoint)

    def solutions(
        self,
        *,
        distinct: bool = False,
        fewest: str | None = None,
        most: str | None = None,
        best: bool = False,
        worst: bool = False,
        shard: str | tuple[int, int] | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Iterator[Position]:
        """Each solution in turn or, with `distinct`, one of each class.

        The search keeps only a little ahead of the reader, and ends when the iterator is dropped.

        >>> sorted(found.fen for found in place(queens=4, board=4).solutions())
        ['1Q2/3Q/Q3/2Q1', '2Q1/Q3/3Q/1Q2']
        """
        question = "cover all", self._with(locals())
        job = start(*question)
        waits = follow(job, timeout, progress)

        def positions() -> Iterator[Position]:
            with closing(waits):
                for items in waits:
                    yield from map(Position, items, repeat(question))
            settle(Position, job.result(), question)

        return positions()

    def gallery(
        self,
        *,
        distinct: bool = False,
        fewest: str | None = None,
        most: str | None = None,
        best: bool = False,
        worst: bool = False,
        shard: str | tuple[int, int] | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """The same positions as `solutions`, as one picture.

        >>> print(place(queens=8).gallery(distinct=True))
        8Q can stand in peace on the 8x8 board.
        12 classes.
        """
        return ask(Answer, "cover gallery", self._with(locals()), timeout, progress)

    def stats(
        self,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Stats:
        """Every placement by the squares that it controls, and where the solutions stand.

        >>> cover("Q", board=3).stats().histogram
        {7: 8, 9: 1}
        """
        return ask(Stats, "cover stats", self._with(locals()), timeout, progress)

    def armies(
        self,
        size: int,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """Every army of `size` chess pieces that covers a board which was posed without one.

        >>> cover(board=3).armies(1).armies
        [{'army': 'K', 'solutions': 1, 'classes': 1}, {'army': 'Q', 'solutions': 1, 'classes': 1}]
        """
        return ask(Answer, "cover armies", self._with(locals()), timeout, progress)

    def explain(
        self,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """The deductions that solve a cover with one solution, as `steps` and as text.

        >>> cover("Q", board=3).explain().difficulty
        'easy'
        """
        for name in "peace_only", "any":
            if name in self._options:
                raise ValueError("explain goes only with a cover by a fixed army")
        given = self._with({"threads": threads})
        return ask(Answer, "cover explain", given, timeout, progress)

    def check(
        self,
        answer: Board,
        *,
        fewest: str | None = None,
        most: str | None = None,
        best: bool = False,
        worst: bool = False,
        memory: int | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Verdict:
        """Judges an answer, with or without the given pieces, against the whole puzzle.

        >>> place(queens=8).check("Qa1").broken
        [{'rule': 'army', 'missing': '7Q', 'extra': None}]
        >>> bool(cover(board=3).check("Qb2", fewest="queen"))
        True
        """
        keywords = locals() | {"answer": None, "check": answer}
        return ask(Verdict, "cover check", self._with(keywords), timeout, progress)

    def export(
        self,
        format: str,
        *,
        fewest: str | None = None,
        most: str | None = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> str:
        """The puzzle for another solver, as `"cnf"` or `"lp"`.

        With `fewest` or `most` that optimum is found first, and the puzzle has any better number of
        such pieces, so the other solver should find no solution.

        >>> "p cnf" in cover("2Q", board=4).export("cnf")
        True
        >>> "fewer than 2 queens" in cover(board=4).export("lp", fewest="queen")
        True
        """
        question = "cover export", self._with(locals())
        found = finish(start(*question), timeout, progress)
        settle(Answer, found, question)
        return found.text()


def cover(
    pieces: str | None = None,
    *,
    queens: int | None = None,
    rooks: int | None = None,
    bishops: int | None = None,
    knights: int | None = None,
    kings: int | None = None,
    pawns: int | None = None,
    any: str | None = None,
    board: Size | None = None,
    given: Board = None,
    cylinder: bool = False,
    torus: bool = False,
    stand_on: Board = None,
    keep_off: Board = None,
    targets: Board = None,
    define: Definitions | None = None,
    kind: str | None = None,
    mark: str | None = None,
    pairs: int | None = None,
    peaceful: bool = False,
    guarded: bool = False,
    xray: bool = False,
    opposite_bishops: bool = False,
    per_rank: Range | None = None,
    per_file: Range | None = None,
    regions: Board = None,
    per_region: Range | None = None,
    attacks: Range | None = None,
    times: Range | None = None,
) -> Puzzle:
    """Place an army so that it controls every square.

    With `any`, any number of that piece joins the army, for `count` and `solutions`. A quota is a
    number, text such as `"1..3"`, a pair with both ends included such as `(2, None)`, or a `range`.

    >>> cover(queens=3, board=6).count().solutions
    4
    >>> cover("X", define={"X": "QN"}, board=5).solve().pieces
    ['Xc3']
    >>> cover(queens=4, board=(4, 5), times=(2, None)).count().solutions
    11
    """
    keywords = options(locals())
    return Puzzle(keywords, pose("puzzle", tabled(keywords)))


def place(
    pieces: str | None = None,
    *,
    queens: int | None = None,
    rooks: int | None = None,
    bishops: int | None = None,
    knights: int | None = None,
    kings: int | None = None,
    pawns: int | None = None,
    any: str | None = None,
    against: str | None = None,
    board: Size | None = None,
    given: Board = None,
    cylinder: bool = False,
    torus: bool = False,
    stand_on: Board = None,
    keep_off: Board = None,
    targets: Board = None,
    define: Definitions | None = None,
    kind: str | None = None,
    mark: str | None = None,
    pairs: int | None = None,
    xray: bool = False,
    per_rank: Range | None = None,
    per_file: Range | None = None,
    regions: Board = None,
    per_region: Range | None = None,
    attacks: Range | None = None,
) -> Puzzle:
    """Place an army so that no piece attacks another or, `against` Black's, the other colour.

    >>> place(queens=5, board=5, torus=True).count().solutions
    10
    >>> place(against="same", board=5).most("queen").size
    4
    >>> place(queens=4, board=5, attacks=1).count().solutions
    620
    >>> place(kings=2, regions=[[0, 0, 1], [0, 0, 1]]).count().solutions
    4
    """
    keywords = options(locals() | {"peace_only": True})
    return Puzzle(keywords, pose("puzzle", tabled(keywords)))


def _with_shortcut(judge: Judge) -> Judge:
    """A `chess.Board` with no keyword needs no reading, and not even the defaults are filled in."""

    @wraps(judge)
    def check(position: Board, **keywords: object) -> Verdict:
        if keywords or not hasattr(position, "occupied_co"):
            return judge(position, **keywords)
        return Verdict(check_board(position), None)

    return cast(Judge, check)


@_with_shortcut
def check(
    position: Board,
    *,
    board: Size | None = None,
    cylinder: bool = False,
    torus: bool = False,
    stand_on: Board = None,
    keep_off: Board = None,
    targets: Board = None,
    define: Definitions | None = None,
    kind: str | None = None,
    mark: str | None = None,
    pairs: int | None = None,
    peaceful: bool = False,
    guarded: bool = False,
    xray: bool = False,
    opposite_bishops: bool = False,
    peace_only: bool = False,
    against: str | None = None,
    per_rank: Range | None = None,
    per_file: Range | None = None,
    regions: Board = None,
    per_region: Range | None = None,
    attacks: Range | None = None,
    times: Range | None = None,
) -> Verdict:
    """What a position leaves uncovered, and which rules it breaks.

    >>> verdict = check("RN.")
    >>> verdict.uncovered, verdict.blocked
    (['c1'], [{'square': 'c1', 'slider': 'a1', 'blocker': 'b1'}])
    >>> bool(check("Qa1 Qg1 Qf4 Qd7 Bd1"))
    True
    """
    keywords = options(locals())
    return Verdict(pose("check", keywords, depth=2), ("check", keywords))


def merge(shards: Iterable[Count | str | os.PathLike[str]]) -> Count:
    """Adds up the counts of all shards of one puzzle: answers, their JSON, or paths of their files.

    The lists that the command prints for `--all --shard` are checked and added up too.

    >>> merge(place(queens=8).count(shard=(i, 3)) for i in (1, 2, 3))
    Count(solutions=92, classes=12)
    """
    given = {}
    for nth, shard in enumerate(shards, 1):
        if isinstance(shard, os.PathLike):
            given[f"path {nth}"] = os.fspath(shard)
        else:
            given[str(nth)] = shard.to_json() if isinstance(shard, Answer) else shard
    return Count(finish(start("cover merge", given)), None)
