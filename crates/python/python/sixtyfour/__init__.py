"""Solve, count, check, draw and invent chessboard puzzles.

>>> import sixtyfour
>>> sixtyfour.cover("4Q+B").count().solutions
388
>>> sixtyfour.swap().solve().length
36
>>> sixtyfour.coins("HHTH/THHH/TTHT/HHTH", convention="xor").flip(9)
11

Keywords have the names of the command's flags, and answers the keys of its JSON. Bad input raises
`ValueError`, and a limit raises `Stopped`.

Every search takes `timeout` in seconds, `threads`, and `progress`: a tqdm bar, or a function of the
steps that are done and the steps in all, which may be `None`.
"""

from . import generate
from ._answers import Answer, Count, Moves, Position, Stats, Verdict
from ._coins import Coins, coins
from ._cover import Puzzle, check, cover, merge, place
from ._native import VERSION as _VERSION
from ._search import Stopped
from ._stars import Stars, StarsAnswer, stars
from ._swap import Exchange, classics, swap
from ._table import formula, table

__version__ = _VERSION

__all__ = [
    "Answer",
    "Coins",
    "Count",
    "Exchange",
    "Moves",
    "Position",
    "Puzzle",
    "Stars",
    "StarsAnswer",
    "Stats",
    "Stopped",
    "Verdict",
    "check",
    "classics",
    "coins",
    "cover",
    "formula",
    "generate",
    "merge",
    "place",
    "stars",
    "swap",
    "table",
]
