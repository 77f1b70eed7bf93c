"""Python's values, as the text that the command's flags would take."""

import json
import math
import numbers
import os
import re
import secrets
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

Options: TypeAlias = dict[str, str]
File: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = int | str | tuple[int, int]
Range: TypeAlias = int | str | range | tuple[int | None, int | None]
Definitions: TypeAlias = str | Iterable[str] | Mapping[str, str]
# Text, a path, a list, rows, an array, a DataFrame, a board of python-chess, or an answer.
Board: TypeAlias = object

FLAGS = frozenset(
    {"allow_attacks", "alternate", "best", "by_size", "cylinder", "distinct", "guarded"}
    | {"may_pass", "opposite_bishops", "peace_only", "peaceful", "reasons", "steps", "symmetric"}
    | {"torus", "worst", "xray"}
)
NUMBERS = frozenset(
    {"bishops", "board", "kings", "knights", "pawns", "queens", "rooks", "sides", "stars"}
)
_SQUARES = frozenset({"keep_off", "stand_on", "targets"})
_POSITIONS = frozenset({"at", "given", "goal", "position", "start"})
_GRIDS = frozenset({"faces", "grid", "regions"})
_BOARDS = _SQUARES | _POSITIONS | _GRIDS | {"after", "check", "crossed", "moves", "squares"}
_RANGES = frozenset({"attacks", "per_file", "per_rank", "per_region", "times"})
# Where an empty list is as good as none.
_ADDITIONS = frozenset({"given", "keep_off"})
# What stands between the items of a list or a pair.
_JOINERS = {"board": "x", "shard": "/", "define": "\n", "difficulty": ","}
# The parameters that Python itself acts on.
_OURS = frozenset({"self", "timeout", "progress", "checkpoint"})
# One more than any reader takes, so that it refuses a longer file.
_MOST_CHARACTERS = 2**20 + 1


def options(keywords: Mapping[str, Any]) -> Options:
    """The keywords that were given, such as a function's `locals()`."""
    given = {}
    for name, value in keywords.items():
        if value is None or name in _OURS:
            continue
        if name in FLAGS:
            if value:
                given[name] = "True"
        elif name in _BOARDS:
            text = _board(name, value)
            if text or name not in _ADDITIONS or isinstance(value, str | os.PathLike):
                given[name] = text
        elif name in _RANGES:
            given[name] = _range(name, value)
        elif name == "define" and isinstance(value, Mapping):
            given[name] = "\n".join(f"{letter}={moves}" for letter, moves in value.items())
        elif name in _JOINERS and isinstance(value, Iterable) and not isinstance(value, str):
            given[name] = _JOINERS[name].join(_word(name, item) for item in value)
        else:
            given[name] = _word(name, value)
    return given


def seeded(given: Options) -> Options:
    """The same with a seed, which is short enough to type again if it is a fresh one."""
    return {"seed": str(secrets.randbelow(10**9)), **given}


def read(path: File) -> str:
    with Path(path).open(encoding="utf-8-sig") as file:
        return file.read(_MOST_CHARACTERS)


def _word(name: str, value: object) -> str:
    if isinstance(value, str | numbers.Real):
        return str(value)
    raise TypeError(f"{name} takes text or a number, not {type(value).__name__}")


def _range(name: str, value: object) -> str:
    if isinstance(value, range) and value.step == 1:
        value = value.start, value.stop - 1
    if isinstance(value, tuple | list) and len(value) == 2:
        return "..".join("" if end is None else _word(name, end) for end in value)
    return _word(name, value)


def _board(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return read(value)
    if hasattr(value, "board_fen"):
        return str(value.board_fen())
    if (chess := sys.modules.get("chess")) and isinstance(value, chess.SquareSet):
        return ",".join(map(chess.square_name, value))
    if hasattr(value, "to_numpy") and hasattr(value, "columns"):
        value = _labelled(name, value)
    elif hasattr(value, "to_numpy"):
        value = value.to_numpy(dtype=object, na_value=None)
    elif hasattr(value, "to_json"):
        return str(value.to_json())
    elif isinstance(value, Mapping):
        return json.dumps(dict(value))
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise TypeError(f"{name} takes text, a path, a list or a board, not {type(value).__name__}")
    items = list(value)
    if any(_is_row(item) for item in items):
        return "[" + ", ".join(_row(name, item) for item in items) + "]"
    if name in _SQUARES and not all(isinstance(item, str) for item in items):
        raise TypeError(f"{name} takes names such as 'a1', rows, or a chess.SquareSet of numbers")
    items = [item.uci() if hasattr(item, "uci") else item for item in items]
    words = _cells(name, items, gaps=False)
    is_one_row = all(len(word) == 1 for word in words) or not isinstance(items[0], str)
    return (" " if is_one_row else "\n").join(words)


def _labelled(name: str, frame: Any) -> list[list[object]]:
    """The rows of a DataFrame with its labels, as in a CSV file. Those by default say nothing."""
    rows: list[list[object]] = frame.to_numpy(dtype=object, na_value=None).tolist()
    ranks, files = list(frame.index), list(frame.columns)
    # pandas renames the blanks and the repeats of a row that it took for a header.
    if any(re.fullmatch(r"Unnamed: [1-9]\d*|.+\.\d+", str(file)) for file in files):
        raise ValueError(
            f"{name}: the columns {files} look like the top row of the board; "
            "read it with header=None"
        )
    for labels in ranks, files:
        if labels != list(range(len(labels))) and set(labels) <= {0, 1}:
            raise ValueError(f"{name}: the labels {labels} look like cells; give frame.to_numpy()")
    if files[:1] == ["Unnamed: 0"]:
        files[0] = "rank" if name == "faces" else None
    corner: list[object] = []
    if ranks != list(range(len(ranks))):
        rows, corner = [[rank, *row] for rank, row in zip(ranks, rows, strict=True)], ["rank"]
    return rows if files == list(range(len(files))) else [[*corner, *files], *rows]


def _row(name: str, row: Any) -> str:
    """An array, or a tuple of two, which is refused unless `pairs` says where it counts from."""
    if not _is_row(row):
        return json.dumps(_cell(name, row), ensure_ascii=False)
    row = row if isinstance(row, tuple) else list(row)
    if name == "moves" and any(map(_is_row, row)):
        return " ".join(_row(name, square) for square in row)
    cells = _cells(name, row)
    text = ", ".join(it if it.isdigit() else json.dumps(it, ensure_ascii=False) for it in cells)
    is_pair = isinstance(row, tuple) and len(cells) == 2 and all(map(str.isdigit, cells))
    return f"({text})" if is_pair and name not in _GRIDS else f"[{text}]"


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str)


def _cells(name: str, row: Iterable[object], gaps: bool = True) -> list[str]:
    """A gap is an empty square of a chessboard's row, and a mistake anywhere else."""
    cells = [_cell(name, cell) for cell in row]
    if "" in cells and (name == "faces" or not gaps):
        raise ValueError(f"{name}: item {cells.index('')} of {cells} is missing")
    return cells


def _cell(name: str, cell: Any) -> str:
    if hasattr(cell, "item") and not _is_row(cell):
        cell = cell.item()
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, int) or (isinstance(cell, float) and cell.is_integer()):
        return str(int(cell))
    return _word(f"a cell of {name}", cell)
