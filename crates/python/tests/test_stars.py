"""Star puzzles, from text, files and pixels."""

import numpy as np
import pytest

import sixtyfour as sf

GRID = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF"
SOLUTION = ["a3", "b6", "c4", "d1", "e5", "f2"]
NUMBERS = np.array([[ord(mark) - 65 for mark in row] for row in GRID.split("/")])


def pixels():
    colours = [(240, 90, 80), (90, 140, 240), (120, 210, 120), (240, 230, 90), (200, 140, 240)]
    image = (
        np.array([*colours, (190, 190, 190)], dtype="uint8")[NUMBERS].repeat(30, 0).repeat(30, 1)
    )
    image[::30], image[:, ::30] = 0, 0
    return np.pad(image, [(9, 9), (9, 9), (0, 0)])


def test_every_form_gives_the_same_puzzle(tmp_path):
    sf.stars(GRID).save(tmp_path / "shot.png")
    (tmp_path / "grid.txt").write_text(GRID.replace("/", "\n"))
    shot, link = tmp_path / "shot.png", sf.stars(GRID).link()
    forms = [NUMBERS, NUMBERS.tolist(), GRID.split("/"), link, tmp_path / "grid.txt"]
    for form in [*forms, shot, str(shot), shot.read_bytes(), pixels(), pixels() / 255]:
        puzzle = sf.stars(form)
        assert (puzzle.grid, puzzle.solve().squares) == (GRID, SOLUTION)
    assert "grey region" in str(sf.stars(pixels()).explain())
    with pytest.raises(ValueError, match="type it"):
        sf.stars(np.zeros((99, 99, 3), dtype="uint8"))


def test_each_question_is_answered():
    puzzle = sf.stars(GRID)
    assert puzzle.solve().unique
    assert puzzle.check(SOLUTION) and puzzle.check(puzzle.solve())
    assert puzzle.check(["a1", "b2"]).broken[0] == {"rule": "touch", "squares": ["a1", "b2"]}
    assert sf.stars(GRID, at=["f2"], crossed=["a3"]).hint().wrong == ["a3"]
    assert sf.stars("AABB/ACCB/ACDB/DDDB").solve() is None
    ranks = sf.stars("AAAA/BBBB/CCCC/DDDD")
    assert [len(list(ranks.solutions(distinct=flag))) for flag in (False, True)] == [2, 1]
    with pytest.raises(sf.Stopped):
        sf.stars([[rank] * 20 for rank in range(20)]).count(timeout=0.1)
