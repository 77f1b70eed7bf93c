"""The pieces of the seeded families, and their lines on a board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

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
class Board:
    """A board for one type of piece."""

    piece: str
    ranks: int
    files: int
    walls: frozenset[Square]
    topology: str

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

    def grid(self, mark: Callable[[Square], str]) -> str:
        ranks = reversed(range(self.ranks))
        return "/".join("".join(mark((rank, file)) for file in range(self.files)) for rank in ranks)

    def arguments(self) -> str:
        grid = self.grid(lambda at: "#" if at in self.walls else ".")
        board = f"--given '{grid}'" if self.walls else f"--board {self.ranks}x{self.files}"
        return board + ("" if self.topology == "flat" else f" --{self.topology}")
