"""Tables: one question for each n."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ._answers import Answer
from ._search import Stopped, in_table, pose

N = TypeVar("N")

_FIGURES = (
    *("size", "covered", "uncovered", "length", "solutions", "classes", "by_size", "placements"),
    *("reachable", "farthest"),
)


def table(
    ns: Iterable[N],
    question: Callable[..., Answer | None],
    *,
    by: Iterable[Any] | Callable[[N], Iterable[Any]] | None = None,
) -> list[dict[str, Any]]:
    """One row for each n, with its status and its answer's figures, as a DataFrame takes them.

    With `by`, a range or a function of n that gives one, `question` takes n and m.
    An army that does not fit its board counts 0, and a board with no squares has one placement.
    A row that is stopped has its bounds, and the table goes on.

    >>> import sixtyfour
    >>> table(range(3, 5), lambda n: sixtyfour.place(queens=n, board=n).count())
    [{'n': 3, 'status': 'impossible', 'solutions': 0, 'classes': 0},
     {'n': 4, 'status': 'solved', 'solutions': 2, 'classes': 1}]
    """
    token = in_table.set(True)
    try:
        if by is None:
            return [{"n": n, **_row(question, n)} for n in ns]
        ms = by if callable(by) else lambda _, kept=tuple(by): kept
        return [{"n": n, "m": m, **_row(question, n, m)} for n in ns for m in ms(n)]
    finally:
        in_table.reset(token)


def formula(terms: Iterable[int], *, first: int = 0) -> Answer:
    """A conjecture for the `terms` from n = `first` on, as `table --formula` makes it.

    >>> formula([n * n for n in range(12)]).polynomial
    'n^2'
    """
    given = {"terms": " ".join(map(str, terms)), "first": str(first)}
    return Answer(pose("formula", given), ("formula", given))


def _row(question: Callable[..., Answer | None], *index: Any) -> dict[str, Any]:
    try:
        answer = question(*index)
    except Stopped as stop:
        bounds = {"lower_bound": stop.lower_bound, "upper_bound": stop.upper_bound}
        return {"status": "stopped"} | {k: v for k, v in bounds.items() if v is not None}
    if answer is None:
        return {"status": "impossible"}
    if not isinstance(answer, Answer):
        raise TypeError("the question of a table gives a whole answer, as count() or solve() does")
    found = answer.to_dict()
    figures = {key: found[key] for key in _FIGURES if found.get(key) is not None}
    if "uncovered" in figures:
        figures["uncovered"] = len(figures["uncovered"])
    return {"status": answer.status} | figures
