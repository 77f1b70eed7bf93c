"""What draws itself, and what every puzzle shares."""

from __future__ import annotations

import os
from typing import Any

from ._native import Found
from ._options import FLAGS, NUMBERS, File, Options
from ._search import Progress, Stopped, finish

# A picture that takes longer is not shown unasked.
_SHOW_SECONDS = 10


class Drawn:
    __slots__ = ()

    def _picture(self, timeout: float | None) -> Found:
        """An answer that has this one's picture."""
        raise NotImplementedError

    def save(
        self,
        path: File,
        *,
        paper: str = "a4",
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Writes the picture as `.svg`, `.png`, `.gif` or `.pdf`, on `a4` or `letter` paper."""
        write(self._picture(timeout), path, paper, timeout, progress)

    def _repr_svg_(self) -> str | None:
        try:
            drawn = _draw(self._picture(_SHOW_SECONDS), "a.svg", "a4", _SHOW_SECONDS, None)
        except (ValueError, Stopped):
            return None
        return drawn.content().decode()


def write(
    found: Found,
    path: File,
    paper: str,
    timeout: float | None,
    progress: Progress | None,
    nth: int = 0,
) -> None:
    name = os.fspath(path)
    _draw(found, name, paper, timeout, progress, nth).write(name)


def _draw(
    found: Found,
    name: str,
    paper: str,
    timeout: float | None,
    progress: Progress | None,
    nth: int = 0,
) -> Found:
    drawn = finish(found.draw(name, paper, nth), timeout, progress)
    if drawn.get("status") == "stopped":
        raise Stopped(drawn.text())
    return drawn


class Posed(Drawn):
    """A puzzle, which is the keywords that posed it."""

    __slots__ = ("_found", "_options")

    def __init__(self, options: Options, found: Found) -> None:
        self._options = options
        self._found = found

    def _call(self) -> tuple[str, Options]:
        """The function that poses it, and its keywords."""
        raise NotImplementedError

    def _picture(self, timeout: float | None) -> Found:
        return self._found

    def __eq__(self, other: object) -> bool:
        return self._call() == other._call() if isinstance(other, Posed) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._options.items()))

    def __repr__(self) -> str:
        name, options = self._call()
        bare = {k for k, v in options.items() if k in FLAGS or (k in NUMBERS and v.isdecimal())}
        shown = (f"{k}={v if k in bare else repr(v)}" for k, v in options.items())
        return f"{name}({', '.join(shown)})"

    def __str__(self) -> str:
        return self._found.text().rstrip("\n") or repr(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _pose_again, self._call()


def _pose_again(name: str, options: Options) -> Any:
    import sixtyfour

    return getattr(sixtyfour, name)(**options)
