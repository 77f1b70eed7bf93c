"""Answers and puzzles are values, and draw themselves."""

import pickle
from pathlib import Path

import chess
import pytest

import sixtyfour as sf

DRAWN = {
    "puzzle": lambda: sf.place("2Q", board=4, given="#a1", torus=True),
    "position": lambda: sf.cover("3Q", board=6).solve(),
    "optimum": lambda: sf.cover(board=4).fewest("knight"),
    "item": lambda: next(sf.place("2X", define="X=QN", board=5, torus=False).solutions()),
    "verdict": lambda: sf.check("RN.", peaceful=True),
    "quick verdict": lambda: sf.check(chess.Board("8/8/8/8/8/8/8/RN6")),
    "stats": lambda: sf.cover("2Q", board=4).stats(),
    "gallery": lambda: sf.place(queens=4, board=4).gallery(),
    "armies": lambda: sf.cover(board=3).armies(2),
    "exchange": lambda: sf.swap(board="4x3", alternate=True),
    "moves": lambda: sf.swap(start="W./.B", kind="king", allow_attacks=True).solve(),
    "coins": lambda: sf.coins("10/11"),
    "game": lambda: sf.coins(board=2).explain(),
    "stars": lambda: sf.stars("AAAA/BBBB/CCCC/DDDD", at=["b1"]),
    "stars hint": lambda: sf.stars("AAAA/BBBB/CCCC/DDDD", at=["b1"]).hint(),
    "batch": lambda: sf.generate.coins(board=2, batch=2),
}
PLAIN = {
    "count": lambda: sf.place(queens=5, board=5).count(),
    "trial": lambda: sf.coins().trial(10),
    "rules": lambda: sf.coins(board=4),
}


@pytest.mark.parametrize("name", [*DRAWN, *PLAIN])
def test_a_value_survives_a_pickle_with_its_picture(name):
    value = (DRAWN | PLAIN)[name]()
    copy = pickle.loads(pickle.dumps(value))
    assert copy == value and hash(copy) == hash(value) and copy != name
    assert (repr(copy), str(copy)) == (repr(value), str(value))
    assert len(repr(value)) < 1000
    svg = value._repr_svg_()
    assert "<svg" in svg if name in DRAWN else svg is None
    assert copy._repr_svg_() == svg


def test_an_answer_cannot_be_changed():
    found = sf.place(queens=4, board=4).solve()
    found.pieces.clear()
    assert len(found.pieces) == 4
    for name in "pieces", "other":
        with pytest.raises(AttributeError):
            setattr(found, name, [])


def test_different_answers_differ():
    assert sf.check("Qa1") != sf.check("Qa2")
    assert sf.cover("Q") != sf.place("Q")
    assert sf.place("4Q", board=4).gallery() != sf.place("4R", board=4).gallery()


def test_a_repr_says_what_it_is():
    assert repr(sf.cover(queens=2, board=4, torus=True)) == "cover(queens=2, board=4, torus=True)"
    assert "2 solutions" in repr(sf.place("4Q", board=4).gallery())


@pytest.mark.parametrize(
    ("ending", "start"), [("png", b"\x89PNG"), ("gif", b"GIF8"), ("pdf", b"%PDF"), ("svg", b"<")]
)
def test_save_writes_each_format(tmp_path: Path, ending, start):
    file = tmp_path / f"x.{ending}"
    sf.check("Q./..").save(file)
    assert file.read_bytes().startswith(start)


def test_what_cannot_be_saved_leaves_no_file(tmp_path: Path):
    with pytest.raises(ValueError, match="png"):
        sf.check("Qa1").save(tmp_path / "x.jpg")
    with pytest.raises(ValueError, match="nothing to draw"):
        sf.coins().trial(1).save(tmp_path / "x.png")
    assert not list(tmp_path.iterdir())


def test_a_batch_can_keep_its_answers_apart(tmp_path: Path):
    batch = sf.generate.coins(board=2, batch=2)
    both, puzzles, answers = (tmp_path / f"{name}.svg" for name in "bpa")
    batch.save(both)
    batch.save(puzzles, answers=answers)
    assert both.stat().st_size > max(puzzles.stat().st_size, answers.stat().st_size)
    assert puzzles.read_bytes() != answers.read_bytes()


def test_a_batch_is_saved_a_day_at_a_time(tmp_path):
    site = "https://example.org/"
    batch = sf.generate.cover(board=5, batch=2, title="Day {n}", reasons=True, site=site)
    assert batch.puzzles[0]["link"].startswith(site + "#cover?")
    assert batch.puzzles[0]["steps"]
    batch.save(tmp_path / "day-{n}.svg", answers=tmp_path / "key.svg")
    second = (tmp_path / "day-2.svg").read_text()
    assert "Day 2" in second
    assert "Answer" not in second
    assert "Answer 2" in (tmp_path / "key.svg").read_text()
    [easy] = sf.generate.swap(difficulty="easy", seed=1).puzzles
    assert easy["length"] < 16
