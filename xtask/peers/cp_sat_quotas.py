"""CP-SAT: a seeded family of optima and decisions with quotas, as in `SEED COUNT SECONDS`.

The models know nothing of sixtyfour's code. With one type of piece, a rider's ray attacks a piece
just when it holds one. Only leapers stand on wrapped boards, where rays would meet.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count, islice, product
from random import Random
from string import ascii_uppercase
from time import perf_counter
from typing import Any

from ortools.sat.python import cp_model

from model import Square
from pieces import PIECES, Board

KINDS = [
    "king",
    "queen",
    "knight",
    "rook",
    "wazir",
    "bishop",
    "camel",
    "amazon",
    "fers",
    "zebra",
    "empress",
]


@dataclass(frozen=True)
class Problem:
    board: Board
    # `cover` or `place`.
    command: str
    # The pieces of a decision, or None for the fewest that cover or the most that are placed.
    army: int | None
    # The ranges, by the names of their flags.
    quotas: dict[str, str]
    regions: dict[Square, int]
    xray: bool

    def arguments(self) -> str:
        piece = self.board.piece
        optimum = f"--fewest {piece}" if self.command == "cover" else f"--most {piece}"
        words = [self.command, optimum if self.army is None else f"--pieces {self.army}{piece}"]
        words += [self.board.arguments(), *(f"--{name} {it}" for name, it in self.quotas.items())]
        if self.regions:
            words.append(
                "--regions " + self.board.grid(lambda at: ascii_uppercase[self.regions[at]])
            )
        return " ".join(words + ["--xray"] * self.xray)

    def rays(self, start: Square) -> list[list[Square]]:
        """Sets of squares, each of which gives one attack on `start` if it holds a piece."""
        leaps, rides = PIECES[self.board.piece]
        rays = [list(self.board.line(start, step, True)) for step in rides]
        single = {at for step in leaps for at in self.board.line(start, step, False)}
        if self.xray:
            rays, single = [], single.union(*rays)
        return [ray for ray in rays if ray] + [[at] for at in sorted(single)]


def family(seed: int) -> Iterator[Problem]:
    """The pieces and seven sorts of question take turns. One board in three has walls."""
    chance = Random(seed).random  # The one method whose numbers are the same in every Python.

    def between(least: int, most: int) -> int:
        return least + int(chance() * (most - least + 1))

    def one_of(choices: str) -> str:
        return choices.split()[between(0, len(choices.split()) - 1)]

    for nth in count():
        piece, sort = KINDS[nth % len(KINDS)], nth % 7
        rides, ranks = bool(PIECES[piece][1]), between(5, 14)
        files = ranks if sort == 4 or chance() < 0.5 else between(5, 14)
        walls = [(between(0, ranks - 1), between(0, files - 1)) for _ in range(between(1, 6))]
        topology = "flat" if rides else one_of("flat " * 8 + "cylinder torus")
        board = Board(piece, ranks, files, frozenset(walls if chance() < 1 / 3 else []), topology)
        army, each = None, 1 if rides else between(1, 2)
        if sort == 0:
            command, quotas = "place", {"attacks": one_of("1 1 2 3 ..1 ..2")}
        elif sort == 1:
            command, quotas = "cover", {"times": one_of("2.. 2.. 3.. 1..2 2..3")}
        elif sort == 2:
            command, quotas = "place", {"per-rank": one_of("..2 ..3"), "per-region": "..2"}
        elif sort == 3:
            name = one_of("attacks per-rank per-region")
            command, quotas = (
                "cover",
                {name: one_of("1 ..1 1..2" if name == "attacks" else "1.. ..3")},
            )
        elif sort == 4:
            command, army = "place", each * ranks
            quotas = dict.fromkeys(["per-rank", "per-file", "per-region"], str(each))
        elif sort == 5:
            command, quotas = "place", {"attacks": one_of("1 2")}
            army = (
                between(ranks, ranks + files) if rides else ranks * files * between(25, 45) // 100
            )
        else:
            command, quotas = "cover", {"times": one_of("2.. 1..2")}
            army = (
                between(ranks, ranks + files) if rides else ranks * files * between(25, 45) // 100
            )
        # Regions grow from one square on each rank.
        regions = {(rank, between(0, files - 1)): rank for rank in range(ranks)}
        while len(regions) < ranks * files:
            rank, file = list(regions)[between(0, len(regions) - 1)]
            up, right = PIECES["wazir"][0][between(0, 3)]
            if 0 <= rank + up < ranks and 0 <= file + right < files:
                regions.setdefault((rank + up, file + right), regions[rank, file])
        regions = regions if "per-region" in quotas else {}
        yield Problem(board, command, army, quotas, regions, rides and chance() < 0.2)


def solve(problem: Problem, seconds: float) -> tuple[dict[str, Any] | None, float]:
    """What sixtyfour's JSON must hold, if that is proved in time, and the time of the solver alone."""
    model, board, quotas = cp_model.CpModel(), problem.board, problem.quotas
    stands = {at: model.new_bool_var("") for at in board.squares()}

    def within(terms: list[Any], quota: str) -> Any:
        least, dots, most = quota.partition("..")
        most = most if dots else least
        return model.add_linear_constraint(sum(terms), int(least or 0), int(most or len(stands)))

    def holds_a_piece(ray: list[Square]) -> Any:
        if len(ray) == 1:
            return stands[ray[0]]
        holds = model.new_bool_var("")
        model.add_max_equality(holds, [stands[at] for at in ray])
        return holds

    units = {
        "per-rank": {at: at[0] for at in product(range(board.ranks), range(board.files))},
        "per-file": {at: at[1] for at in product(range(board.ranks), range(board.files))},
        "per-region": problem.regions,
    }
    for name in sorted(units.keys() & quotas.keys()):
        for unit in set(units[name].values()):
            within([stands[at] for at in stands if units[name][at] == unit], quotas[name])
    for at, piece in stands.items():
        rays = problem.rays(at)
        is_counted = quotas.keys() & {"attacks", "times"}
        seen = [holds_a_piece(ray) for ray in rays] if is_counted else []
        if "attacks" in quotas:
            within(seen, quotas["attacks"]).only_enforce_if(piece)
        elif problem.command == "place":
            for clique in board.cliques(at):
                model.add_at_most_one(stands[square] for square in sorted(clique))
        if "times" in quotas:
            within([piece, *seen], quotas["times"])
        elif problem.command == "cover":
            model.add_bool_or([piece, *(stands[square] for ray in rays for square in ray)])
    pieces = sum(stands.values())
    if problem.army is not None:
        model.add(pieces == problem.army)
    else:
        (model.minimize if problem.command == "cover" else model.maximize)(pieces)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    solver.parameters.max_time_in_seconds = seconds
    start = perf_counter()
    status = solver.solve(model)
    seconds = perf_counter() - start
    if status == cp_model.OPTIMAL:
        size = {"size": round(solver.objective_value)} if problem.army is None else {}
        return {"status": "solved", **size}, seconds
    return {"status": "impossible"} if status == cp_model.INFEASIBLE else None, seconds


def main() -> None:
    seed, cases, limit = int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
    peer = f"CP-SAT {version('ortools')}"
    for problem in islice(family(seed), cases):
        answer, seconds = solve(problem, limit)
        report = {"peer": peer, "seconds": seconds, "answer": answer}
        print(json.dumps({**report, "arguments": problem.arguments()}), flush=True)


if __name__ == "__main__":
    main()
