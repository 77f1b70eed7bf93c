"""HiGHS: a seeded family of optima, as in `SEED COUNT SECONDS small|large`. Prints their reports.

The models know nothing of sixtyfour's code. An army of one type carries on every line that it
interrupts, so only walls block.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice, product
from random import Random
from time import perf_counter

import highspy

from model import Square, Step


def turned(*leaps: Step) -> list[Step]:
    signs = product(leaps, (1, -1), (1, -1))
    return sorted({step for (a, b), s, t in signs for step in ((a * s, b * t), (b * s, a * t))})


# The steps that each piece takes once, and those that it repeats.
PIECES: dict[str, tuple[list[Step], list[Step]]] = {
    "king": (turned((0, 1), (1, 1)), []),
    "queen": ([], turned((0, 1), (1, 1))),
    "rook": ([], turned((0, 1))),
    "bishop": ([], turned((1, 1))),
    "knight": (turned((1, 2)), []),
    "pawn": ([(1, -1), (1, 1)], []),
    "amazon": (turned((1, 2)), turned((0, 1), (1, 1))),
    "empress": (turned((1, 2)), turned((0, 1))),
    "princess": (turned((1, 2)), turned((1, 1))),
    "dragon": (turned((1, 1)), turned((0, 1))),
    "nightrider": ([], turned((1, 2))),
    "wazir": (turned((0, 1)), []),
    "fers": (turned((1, 1)), []),
    "camel": (turned((1, 3)), []),
    "zebra": (turned((2, 3)), []),
    "giraffe": (turned((1, 4)), []),
    "antelope": (turned((3, 4)), []),
}


@dataclass(frozen=True)
class Problem:
    piece: str
    ranks: int
    files: int
    walls: frozenset[Square]
    topology: str
    # One of fewest, guarded, peaceful, most and best.
    question: str
    # The pieces for `best`.
    army: int

    def squares(self) -> list[Square]:
        return [at for at in product(range(self.ranks), range(self.files)) if at not in self.walls]

    def line(self, start: Square, step: Step, rides: bool) -> Iterator[Square]:
        rank, file = start
        while True:
            rank, file = rank + step[0], file + step[1]
            rank = rank % self.ranks if self.topology == "torus" else rank
            file = file % self.files if self.topology != "flat" else file
            is_on = 0 <= rank < self.ranks and 0 <= file < self.files
            if not is_on or (rank, file) in self.walls or (rank, file) == start:
                return
            yield rank, file
            if not rides:
                return

    def cliques(self, start: Square) -> list[frozenset[Square]]:
        """The squares attacked from `start`, in sets with it that hold one peaceful piece each."""
        leaps, rides = PIECES[self.piece]
        lines = [list(self.line(start, step, False)) for step in leaps]
        lines += [
            [*self.line(start, (up, right), True), *self.line(start, (-up, -right), True)]
            for up, right in rides
        ]
        return [frozenset([start, *line]) for line in lines if line]

    def controllers(self) -> dict[Square, set[Square]]:
        controllers = {at: set() if self.question == "guarded" else {at} for at in self.squares()}
        for start in controllers:
            for square in set().union(*self.cliques(start)) - {start}:
                controllers[square].add(start)
        return controllers

    def arguments(self) -> str:
        question = {
            "fewest": f"cover --fewest {self.piece}",
            "most": f"place --most {self.piece}",
            "best": f"cover --best --pieces '{self.army} {self.piece}'",
        }.get(self.question, f"cover --fewest {self.piece} --{self.question}")
        grid = "/".join(
            "".join("#" if (rank, file) in self.walls else "." for file in range(self.files))
            for rank in reversed(range(self.ranks))
        )
        board = f"--given '{grid}'" if self.walls else f"--board {self.ranks}x{self.files}"
        return f"{question} {board}" + ("" if self.topology == "flat" else f" --{self.topology}")


def family(seed: int, is_large: bool) -> Iterator[Problem]:
    """The pieces take turns. Half of the boards are thin, and two in three have walls.

    The large ones are all `best`, on 200 to 576 squares.
    """
    chance = Random(seed).random  # The one method whose numbers are the same in every Python.

    def between(least: int, most: int) -> int:
        return least + int(chance() * (most - least + 1))

    while True:
        for piece in PIECES:
            is_thin = chance() < 0.5
            sides = [between(2, 5), between(12, 32)] if is_thin else [between(7, 14) for _ in "rf"]
            if is_large:
                sides = [between(8, 12), between(25, 32)] if is_thin else [n + 10 for n in sides]
            ranks, files = sides if chance() < 0.5 else sides[::-1]
            count = [0, between(1, 4), ranks * files * between(5, 25) // 100][between(0, 2)]
            walls = frozenset((between(0, ranks - 1), between(0, files - 1)) for _ in range(count))
            topology = (["flat"] * 8 + ["cylinder", "torus"])[between(0, 9)]
            questions = ["fewest"] * 3 + ["guarded", "peaceful", "most"] * 2 + ["best"]
            question, army = questions[between(0, 9)], between(3, 8)
            if is_large:
                question, army = "best", army if PIECES[piece][1] else between(4, 30)
            problem = Problem(piece, ranks, files, walls, topology, question, army)
            # A square that nothing can control makes a problem trivial.
            if all(problem.controllers().values()):
                yield problem


def optimum(problem: Problem, seconds: float) -> tuple[int | None, float]:
    """The optimum if it is proved in time, and the time of the solver alone."""
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("threads", 2)
    solver.setOptionValue("time_limit", seconds)
    stands = {at: solver.addBinary() for at in problem.squares()}
    objective = pieces = solver.qsum(stands.values())
    if problem.question in ("peaceful", "most"):
        for clique in sorted({tuple(sorted(c)) for at in stands for c in problem.cliques(at)}):
            solver.addConstr(solver.qsum(stands[at] for at in clique) <= 1)
    controllers = problem.controllers().values()
    covers = [solver.qsum(stands[at] for at in sorted(squares)) for squares in controllers]
    if problem.question == "best":
        covered = [solver.addBinary() for _ in covers]
        for cover, is_covered in zip(covers, covered, strict=True):
            solver.addConstr(cover >= is_covered)
        solver.addConstr(pieces == problem.army)
        objective = solver.qsum(covered)
    elif problem.question != "most":
        for cover in covers:
            solver.addConstr(cover >= 1)
    start = perf_counter()
    (solver.maximize if problem.question in ("most", "best") else solver.minimize)(objective)
    seconds = perf_counter() - start
    proved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(solver.getObjectiveValue()) if proved else None, seconds


def main() -> None:
    seed, count, limit = int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
    peer = f"HiGHS {version('highspy')}"
    for problem in islice(family(seed, sys.argv[4] == "large"), count):
        answer, seconds = optimum(problem, limit)
        report = {"peer": peer, "seconds": seconds, "answer": answer}
        print(json.dumps({**report, "arguments": problem.arguments()}), flush=True)


if __name__ == "__main__":
    main()
