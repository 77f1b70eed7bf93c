"""CaDiCaL or CP-SAT: solves each star puzzle of a file and proves it unique: `cadical FILE`.

The file has one puzzle a line, as `generate stars --json` prints it. The answer is the number that
are unique.
"""

import json
import sys
from collections.abc import Iterator
from importlib.metadata import version
from itertools import product
from pathlib import Path
from time import process_time

from ortools.sat.python import cp_model
from pysat.card import CardEnc
from pysat.solvers import Cadical195

from model import report


def units(rows: list[str]) -> Iterator[list[int]]:
    """The squares of each rank, file and region, numbered from 1."""
    side, marks = len(rows), "".join(rows)
    for line in range(side):
        yield [line * side + at + 1 for at in range(side)]
        yield [at * side + line + 1 for at in range(side)]
    for region in sorted(set(marks) - {"."}):
        yield [at + 1 for at, mark in enumerate(marks) if mark == region]


def blocks(rows: list[str]) -> Iterator[list[int]]:
    """The 2x2 blocks, which hold one star at most."""
    side = len(rows)
    for row, column in product(range(side - 1), repeat=2):
        yield [row * side + column + 1 + step for step in (0, 1, side, side + 1)]


def cadical(rows: list[str], stars: int) -> bool:
    squares = top = len(rows) ** 2
    with Cadical195() as solver:
        for unit in units(rows):
            formula = CardEnc.equals(unit, stars, top_id=top)
            top = max(top, formula.nv)
            solver.append_formula(formula.clauses)
        for block in blocks(rows):
            solver.append_formula([-a, -b] for a, b in product(block, repeat=2) if a < b)
        if not solver.solve():
            return False
        solver.add_clause([-star for star in solver.get_model()[:squares] if star > 0])
        return not solver.solve()


def cp_sat(rows: list[str], stars: int) -> bool:
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    holds = {at + 1: model.new_bool_var("") for at in range(len(rows) ** 2)}
    for unit in units(rows):
        model.add(sum(holds[at] for at in unit) == stars)
    for block in blocks(rows):
        model.add_at_most_one(holds[at] for at in block)
    if solver.solve(model) != cp_model.OPTIMAL:
        return False
    model.add_bool_or([~star for star in holds.values() if solver.value(star)])
    return solver.solve(model) == cp_model.INFEASIBLE


def main() -> None:
    name, is_unique = {
        "cadical": ("CaDiCaL 1.9.5", cadical),
        "cp-sat": (f"CP-SAT {version('ortools')}", cp_sat),
    }[sys.argv[1]]
    puzzles = [json.loads(line) for line in Path(sys.argv[2]).read_text().splitlines()]
    start = process_time()
    unique = sum(is_unique(puzzle["grid"].split("/"), puzzle["stars"]) for puzzle in puzzles)
    report(name, process_time() - start, unique)


if __name__ == "__main__":
    main()
