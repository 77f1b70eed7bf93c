"""Answers: the command's JSON as attributes, with its counts as `int`."""

from __future__ import annotations

import inspect
import json
import reprlib
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from . import _native
from ._drawing import Drawn
from ._native import Found
from ._options import File, Options
from ._search import Progress, Stopped, finish, finish_saved, start

if TYPE_CHECKING:
    import chess

Question: TypeAlias = tuple[str, Options]
A = TypeVar("A", bound="Answer")


def _counts(counts: Mapping[str, str]) -> dict[str, int]:
    return {key: int(count) for key, count in counts.items()}


def _by_number(counts: Mapping[str, str]) -> dict[int, int]:
    return {int(key): int(count) for key, count in counts.items()}


def _record(record: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _value(key, value) for key, value in record.items()}


# JSON holds these as decimal strings, since they outgrow a double.
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["solutions", "classes", "placements", "reachable", "boards", "tries"], int),
    **dict.fromkeys(["seed", "lower_bound", "upper_bound", "needs_megabytes"], int),
    **dict.fromkeys(["by_size", "histogram", "class_sizes"], _by_number),
    "heatmap": lambda maps: {piece: _counts(heat) for piece, heat in maps.items()},
    "armies": lambda armies: [_record(army) for army in armies],
}


def _value(key: str, value: Any) -> Any:
    return value if value is None or key not in _READERS else _READERS[key](value)


def _attribute(key: str) -> property:
    if hasattr(Found, key):
        return property(attrgetter(f"_found.{key}"))
    if key in _READERS:
        return property(lambda answer: _value(key, answer._found.get(key)))
    return property(lambda answer: answer._found.get(key))


_BRIEF = reprlib.Repr()
_BRIEF.maxlist = 8
_BRIEF.maxstring = _BRIEF.maxlong = 100
_BRIEF.maxlevel = 2


class Answer(Drawn):
    """What the command would print. Its attributes are the keys of the JSON, with counts as `int`.

    It cannot be changed: each list or dict that it gives is a new one. `str` gives the command's
    text. It is true if its `status` is `"solved"`.

    >>> import sixtyfour
    >>> reach = sixtyfour.swap().stats()
    >>> reach
    Answer(reachable=10000, farthest=38)
    >>> reach.farthest
    38
    """

    __slots__ = ("_found", "_question")
    # The keys that `repr` leaves out.
    _unshown: ClassVar[frozenset[str]] = frozenset(
        {"status", "version", "puzzle", "grid", "fen", "tally", "checksum", "method"}
    )

    def __init__(self, found: Found, question: Question | None) -> None:
        self._found = found
        self._question = question

    def __init_subclass__(cls) -> None:
        """Makes a property of each annotation, which is `None` where the answer lacks that key."""
        for key in inspect.get_annotations(cls):
            setattr(cls, key, _attribute(key))

    @property
    def status(self) -> str:
        """`"solved"`, `"impossible"`, `"failed"` or, in `Stopped.partial`, `"stopped"`."""
        return self._found.get("status") or "solved"

    @property
    def method(self) -> str | None:
        """The method that finished the search, such as `"frontier"`, where the answer names one."""
        method: str | None = self._found.get("method")
        return method

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, such as for a row of a DataFrame."""
        return _record(json.loads(self.to_json()))

    def to_json(self) -> str:
        """What the command prints with `--json`, which it and this package read back."""
        return self._found.json()

    def __getattr__(self, key: str) -> Any:
        if not key.startswith("_") and key in (record := self.to_dict()):
            return record[key]
        raise AttributeError(f"this answer has no {key!r}", name=key, obj=self)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.to_dict()})

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _identity(self) -> object:
        return json.dumps({**json.loads(self.to_json()), "version": None, "method": None})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return type(self) is type(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        shown = [] if self else [f"status={self.status!r}"]
        for key, value in self.to_dict().items():
            if key not in self._unshown and value is not None and value != []:
                shown.append(f"{key}={_BRIEF.repr(value)}")
        return f"{type(self).__name__}({', '.join(shown) or _BRIEF.repr(str(self))})"

    def __str__(self) -> str:
        return self._found.text().rstrip("\n")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.to_json(), self._found.text(), self._question)

    def _picture(self, timeout: float | None) -> Found:
        # A pickle holds the question in place of the picture.
        if self._question is None or not self._found.is_restored():
            return self._found
        return self._ask_again(*self._question, timeout)

    def _ask_again(self, name: str, options: Options, timeout: float | None) -> Found:
        if " " not in name:
            return _native.pose(name, options)[0]
        return ask(Answer, name, options, timeout, None)._found


def _restore(kind: type[A], stored: str, text: str, question: Question | None) -> A:
    return kind(Found.restore(stored, text), question)


class _Placed(Answer):
    __slots__ = ()

    pieces: list[str]
    """Each piece with its square, the given ones included."""
    grid: str
    fen: str | None
    """`None` on a board with walls."""
    legend: str | None
    """What a grid cannot tell: fairy pieces, joined edges and marked squares."""

    def to_chess(self) -> chess.Board:
        """The position as a board of python-chess, if it has 8×8 squares and only chess pieces.

        >>> import sixtyfour
        >>> sixtyfour.check("Qa1 kh8").to_chess()
        Board('7k/8/8/8/8/8/8/Q7 w - - 0 1')
        """
        import chess

        ranks = self.grid.split("/")
        if [len(rank) for rank in ranks] != [8] * 8 or set(self.grid.upper()) - set("KQRBNP./"):
            raise ValueError("a chess.Board holds only 8x8 squares and chess pieces, with no walls")
        return chess.Board(f"{self.fen} w - - 0 1")


class Position(_Placed):
    """Where the pieces of a solution stand. Two are equal if their boards are.

    >>> import sixtyfour
    >>> sixtyfour.cover(board=3).fewest("queen")
    Position(size=1, pieces=['Qb2'])
    """

    __slots__ = ()

    size: int | None
    """The pieces that `fewest`, `most` or `any` added."""
    covered: int | None
    """The squares controlled, for `best` and `worst`."""
    uncovered: list[str] | None
    seed: int | None
    """What repeats a search by chance."""
    tries: int | None

    def _identity(self) -> object:
        return self.grid, self.legend

    def _ask_again(self, name: str, options: Options, timeout: float | None) -> Found:
        return _native.pose("position", {**options, "position": self.to_json()})[0]


class Verdict(_Placed):
    """What a position leaves uncovered, and which rules it breaks. It is true for a solution."""

    __slots__ = ()

    covered: int
    uncovered: list[str]
    blocked: list[dict[str, str]]
    """Each uncovered `square` that a `blocker` hides from a `slider`."""
    broken: list[dict[str, Any]]
    """Each `rule` that is broken, and where."""

    def _picture(self, timeout: float | None) -> Found:
        if not self._found.is_restored():
            return self._found
        name, options = self._question or ("check", {"position": self.grid})
        return _native.pose(name, options)[0] if name == "check" else finish(start(name, options))


class Count(Answer):
    """The number of solutions, and of their classes under symmetry."""

    __slots__ = ()

    solutions: int
    classes: int
    by_size: dict[int, int] | None
    """The solutions by the pieces added, if that was asked."""
    size: int | None
    """The optimum of `fewest` or `most`."""
    covered: int | None
    """The optimum of `best` or `worst`."""

    def _repr_svg_(self) -> None:
        """The figures say more than a picture of one solution."""


class Stats(Answer):
    """Every placement by the squares that it controls, and where the solutions stand."""

    __slots__ = ()

    solutions: int
    classes: int
    placements: int
    histogram: dict[int, int]
    """Placements by the squares that they control."""
    class_sizes: dict[int, int]
    """Classes by the solutions that they hold."""
    heatmap: dict[str, dict[str, int]]
    """For each piece's letter and each square, the solutions that have that piece there."""


class Moves(Answer):
    """A shortest exchange, from where the player is."""

    __slots__ = ()

    length: int | None
    """`None` if there is no solution; `reason` then says why."""
    moves: list[str] | None
    solutions: int | None
    """The number of shortest solutions, from `count`."""
    best: list[str] | None
    """Every best next move, from `hint`."""
    steps: list[str] | None
    """The grid after each move, if that was asked."""
    reason: str | None


def ask(
    kind: type[A],
    name: str,
    options: Options,
    timeout: float | None,
    progress: Progress | None,
    checkpoint: File | None = None,
) -> A:
    """Searches for an answer."""
    if checkpoint is not None:
        found = finish_saved(name, options, checkpoint, timeout, progress)
        return settle(kind, found, (name, options))
    return settle(kind, finish(start(name, options), timeout, progress), (name, options))


def settle(kind: type[A], found: Found, question: Question) -> A:
    """The answer, unless its search was stopped."""
    if found.get("status") != "stopped":
        return kind(found, question)
    paragraphs = found.text().strip("\n").split("\n\n")
    claims = "\n".join(text for text in paragraphs if "Stopped" in text or "cut short" in text)
    stop = Stopped(claims or found.get("reason") or "\n".join(paragraphs))
    for key in "lower_bound", "upper_bound", "needs_megabytes":
        setattr(stop, key, _value(key, found.get(key)))
    if found.get("pieces") is not None:
        stop.partial = Position(found, question)
    elif not issubclass(kind, Position | Count | Stats | Moves):
        stop.partial = kind(found, None)
    raise stop
