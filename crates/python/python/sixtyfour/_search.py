"""Waiting for a search. It runs on other threads, so Python hears Ctrl-C between short waits."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import ContextVar
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _native
from ._native import Found, Job
from ._options import File, Options, read

if TYPE_CHECKING:
    from ._answers import Answer

_WAIT_MILLISECONDS = 50

# Whether a row of a table is being answered, where an army that does not fit counts 0.
in_table: ContextVar[bool] = ContextVar("in_table", default=False)


class Bar(Protocol):
    """What is used of a tqdm bar."""

    def update(self, n: Any, /) -> object: ...
    def reset(self, total: Any, /) -> object: ...


Progress: TypeAlias = Bar | Callable[[int, int | None], object] | Callable[[int], object]


class Stopped(Exception):
    """A limit of time or memory came before the answer. Only what was proved is claimed.

    >>> import sixtyfour
    >>> try:
    ...     sixtyfour.cover(board=32).fewest("queen", timeout=0.2)
    ... except sixtyfour.Stopped as stop:
    ...     stop.lower_bound >= 16
    True
    """

    lower_bound: int | None = None
    """At least so many pieces, squares or moves; for a count, the solutions so far."""
    upper_bound: int | None = None
    """At most so many."""
    needs_megabytes: int | None = None
    """An estimate, if a count was stopped for want of memory."""
    partial: Answer | None = None
    """The best `Position` that was found or, for other questions, the answer so far."""


def pose(name: str, options: Options, depth: int = 1) -> Found:
    """Answers a question that takes no search, and warns where a text had two readings.

    `depth` counts our functions between the user's call and this one.
    """
    found, remarks = _native.pose(name, options)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2 + depth)
    return found


def tabled(options: Options) -> Options:
    return {**options, "in_table": "True"} if in_table.get() else options


def start(name: str, options: Options) -> Job:
    return _native.start(name, tabled(options))


def follow(
    job: Job, timeout: float | None, progress: Progress | None
) -> Generator[list[Found], None, None]:
    """The items that each short wait brings, until the job ends. Leaving early ends it too."""
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout: give a number of seconds above 0, not {timeout!r}")
    deadline = monotonic() + (math.inf if timeout is None else min(timeout, 10**9))
    tell = _teller(progress)

    def waits() -> Generator[list[Found], None, None]:
        try:
            while True:
                left = (deadline - monotonic()) * 1000
                if left <= 0:
                    job.stop()
                spell = math.ceil(left) if 0 < left < _WAIT_MILLISECONDS else _WAIT_MILLISECONDS
                items = job.wait(spell)
                if tell and (latest := job.progress()):
                    tell(*latest)
                if items is None:
                    return
                yield items
        finally:
            job.stop()

    return waits()


def _teller(progress: Any) -> Callable[[str, int, int | None], object] | None:
    if progress is None:
        return None
    bar = getattr(progress, "__self__", progress)
    if not (hasattr(bar, "update") and hasattr(bar, "reset")):
        if not callable(progress):
            raise TypeError("progress takes a tqdm bar, or a function of done and total")
        return lambda _, done, total: progress(done, total)
    stage, shown = None, 0

    def tell(task: str, done: int, total: int | None) -> None:
        nonlocal stage, shown
        if (task, total) != stage or done < shown:
            stage, shown = (task, total), 0
            bar.total = total
            bar.reset(total)
        bar.update(done - shown)
        shown = done

    return tell


def finish(job: Job, timeout: float | None = None, progress: Progress | None = None) -> Found:
    with closing(follow(job, timeout, progress)) as waits:
        for _ in waits:
            pass
    return job.result()


def finish_saved(
    name: str, options: Options, file: File, timeout: float | None, progress: Progress | None
) -> Found:
    """Works on from a checkpoint, if there is one, and keeps it current."""
    # The working directory may change meanwhile.
    path = Path(file).absolute()
    stored = {"stored": read(path)} if path.is_file() else {}
    job = start(name, {**options, **stored, "checkpoint": str(path)})
    try:
        return finish(job, timeout, progress)
    finally:
        # Even after Ctrl-C, the last save is made and the file is free for the next call.
        job.stop()
        while job.wait(_WAIT_MILLISECONDS) is not None:
            pass
