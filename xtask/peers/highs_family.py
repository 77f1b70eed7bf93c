"""HiGHS: a seeded family of optima, as in `SEED COUNT SECONDS small|large`. Prints their reports.

The models know nothing of sixtyfour's code. An army of one type carries on every line that it
interrupts, so only walls block.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from random import Random
from time import perf_counter

import highspy

from model import Square
from pieces import PIECES, Board


@dataclass(frozen=True)
class Problem(Board):
    # One of fewest, guarded, peaceful, most and best.
    question: str
    # The pieces for `best`.
    army: int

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
        return f"{question} {super().arguments()}"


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
