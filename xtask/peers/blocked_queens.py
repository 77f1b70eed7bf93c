"""CaDiCaL: places n queens on the `.` of each grid of a file, and counts the grids that allow it."""

import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from time import process_time

from pysat.solvers import Cadical195

from model import report, squares


def is_solvable(rows: list[str]) -> bool:
    side = len(rows)
    lines: dict[tuple[int, int], list[int]] = defaultdict(list)
    free = [(rank, file) for rank, file in squares(side) if rows[rank][file] == "."]
    for queen, (rank, file) in enumerate(free, 1):
        for line in enumerate((rank, file, rank + file, rank - file)):
            lines[line].append(queen)
    needed = [lines[way, line] for way in (0, 1) for line in range(side)]
    if not all(needed):
        return False
    with Cadical195(bootstrap_with=needed) as solver:
        for queens in lines.values():
            solver.append_formula([-a, -b] for a, b in combinations(queens, 2))
        return bool(solver.solve())


def main() -> None:
    grids = Path(sys.argv[1]).read_text().split()
    start = process_time()
    solvable = sum(is_solvable(grid.split("/")) for grid in grids)
    report("CaDiCaL 1.9.5", process_time() - start, solvable)


if __name__ == "__main__":
    main()
