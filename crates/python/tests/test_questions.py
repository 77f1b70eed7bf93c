"""Each question gives the published figure, as Python's own values."""

import io
import json
import pickle
from itertools import product
from pathlib import Path

import chess
import numpy as np
import pandas as pd
import pytest

import sixtyfour as sf

COVER = "Qa1 Qg1 Qf4 Qd7 Bd1"
COINS = "11010010/01111010/01000000/11011101/00110110/01111011/01001100/01011001"
ROWS = [[int(face) for face in row] for row in COINS.split("/")]
FLAT = [face for row in ROWS for face in row]


def test_counts_of_any_size_are_ints():
    assert sf.cover("4Q+B").count().solutions == 388
    assert sf.cover(queens=4, bishops=1).count(threads=1).classes == 49
    assert sf.swap().count().solutions > 2**32
    assert sf.cover("4Q").count().solutions == 0


def test_an_answer_names_its_method():
    assert sf.place(rooks=12, board=12).count().method == "lines"


def test_the_statistics_add_up():
    stats = sf.cover("3Q", board=6).stats()
    assert pd.Series(stats.histogram).sum() == stats.placements == 7140
    assert stats.histogram[36] == stats.solutions == 4
    assert pd.DataFrame(stats.heatmap)["Q"].sum() == 3 * 4


def test_the_list_is_what_was_counted():
    puzzle = sf.place(queens=8)
    found = list(puzzle.solutions())
    assert len(set(found)) == 92
    assert puzzle.solve() in found
    assert all(sf.check(position, peace_only=True) for position in found)
    assert sum(1 for _ in puzzle.solutions(distinct=True)) == 12
    assert {position.size for position in sf.cover(board=4).solutions(fewest="queen")} == {2}
    assert list(sf.place(queens=3, board=3).solutions()) == []


def test_the_wider_family():
    assert sf.place("10 amazons", board=10).count().solutions == 4
    assert sf.cover(stand_on="diagonal").fewest("queen").size == 5
    assert sf.cover("R", targets=["a1", "c3"], keep_off={"a3"}).solve().pieces == ["Rc1"]
    marked = sf.cover("R", targets=chess.SquareSet([chess.A1, chess.C3]))
    assert marked.count().solutions == 2
    assert sf.cover("R", targets=np.eye(2, dtype=bool)).count().solutions == 2
    assert sf.check(sf.place("2Q", against="2Q", board=(4, 4)).solve())


def test_chance_repeats_with_its_seed():
    found = sf.cover("5Q").solve(method="evolve")
    assert sf.check(found)
    assert sf.cover("5Q").solve(method="evolve", seed=found.seed).tries == found.tries


def test_a_table_goes_into_a_frame():
    rows = sf.table(range(1, 7), lambda n: sf.place(queens=4, board=n).count())
    frame = pd.DataFrame(rows).set_index("n")
    assert frame["solutions"].tolist() == [0, 0, 0, 2, 82, 982]
    assert frame["solutions"].dtype == "int64"
    with pytest.raises(ValueError):
        sf.place(queens=4, board=1)


def test_a_table_goes_on_after_a_stop():
    def question(n):
        return sf.cover(board=n).fewest("queen", timeout=0.3 if n > 9 else None)

    stopped, solved = sf.table([32, 4], question)
    assert stopped["status"] == "stopped" and "size" not in stopped
    assert stopped["lower_bound"] >= 16
    assert solved == {"n": 4, "status": "solved", "size": 2}


def test_shards_merge_from_answers_text_and_files(tmp_path: Path):
    first, second, third = (sf.place(queens=8).count(shard=f"{i}/3") for i in (1, 2, 3))
    (tmp_path / "3.json").write_text(third.to_json())
    assert sf.merge([first, second.to_json(), tmp_path / "3.json"]).solutions == 92
    with pytest.raises(ValueError, match="missing"):
        sf.merge([first])


def test_a_long_list_of_a_shard_is_checked(tmp_path: Path):
    data, file = Path(__file__).parents[2] / "cli/tests/data", tmp_path / "list.txt"
    file.write_text("A remark.\n" * 120_000 + (data / "list-1-of-2.txt").read_text())
    assert sf.merge([file, data / "list-2-of-2.jsonl"]).classes == 6
    with pytest.raises(FileNotFoundError, match="absent"):
        sf.merge([file, tmp_path / "absent"])


def test_exchanges():
    exchange = sf.swap()
    moves = exchange.solve(steps=True)
    assert len(moves.moves) == len(moves.steps) == 36
    assert exchange.check(moves).extra == 0
    assert exchange.check(moves.moves[1:]).first_illegal
    assert sf.swap(at=moves.steps[9]).solve().length == 26
    assert sf.swap(board="2x2").solve() is None
    assert sf.swap(board="2x2").count().reason


@pytest.mark.parametrize(
    "faces",
    [
        COINS,
        COINS.split("/"),
        ROWS,
        FLAT,
        ["TH"[face] for face in FLAT],
        np.array(ROWS),
        np.array(ROWS, dtype=bool),
        np.array(ROWS, dtype=float).ravel(),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=list("abcdefgh"), dtype="Int64"),
        pd.DataFrame(ROWS, index=range(8, 0, -1), columns=list("abcdefgh")),
        pd.DataFrame(ROWS).replace({0: "T", 1: "H"}),
    ],
)
def test_a_coin_board_in_any_form(faces):
    board = sf.coins(faces)
    assert board == sf.coins(COINS)
    assert (board.read(), board.flip(19), board.flip("d6")) == (18, 32, 32)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (2, 2), (4, 2)])
def test_no_row_or_column_is_taken_for_labels(shape):
    for cells in product((0, 1), repeat=shape[0] * shape[1]):
        rows = np.reshape(cells, shape)
        text = "/".join("".join(map(str, row)) for row in rows)
        assert sf.coins(rows) == sf.coins(map(tuple, rows)) == sf.coins(text, board=shape)
        if any(cells):
            grid = text.translate(str.maketrans("01", ".Q"))
            assert sf.check(rows, kind="queen").grid == grid
            assert str(sf.cover(targets=rows)) == str(sf.cover(targets=grid + "/"))


def test_the_variants_of_coins():
    assert sf.coins([[2, 0, 0], [1, 2, 2], [1, 2, 0]], sides=3).flip(5) == 6
    assert sf.coins([[0, 1, 2], [0, 1, 2], [1, 1, 2]], sides=3) == sf.coins("012/012/112", sides=3)
    passing = sf.coins([1, 0, 0], may_pass=True)
    assert passing.flip(passing.read()) is None


def test_a_chess_board_goes_in_and_comes_back():
    board = sf.check(COVER).to_chess()
    assert board.piece_at(chess.D1) == chess.Piece.from_symbol("B")
    assert sf.check(board) and not sf.check(board, guarded=True)
    board.remove_piece_at(chess.D1)
    assert sf.cover("B", given=board).solve().pieces[-1] == "Bd1"
    for unfit in sf.place(queens=4, board=4), sf.place("amazon"), sf.place("Q", given="#a1"):
        with pytest.raises(ValueError, match="chess.Board"):
            unfit.solve().to_chess()


@pytest.mark.parametrize(
    "rows", [[[0, 1], [1, 2]], [[2, 1, 0], [1, 0, 1]], [[0, 1, 2, 3], [1] * 4]]
)
def test_no_item_of_an_array_is_taken_for_a_label(rows):
    with pytest.raises(ValueError, match="no face|mistyped cell"):
        sf.coins(np.array(rows))


def test_numbers_of_squares_are_not_taken_for_a_grid():
    with pytest.raises(TypeError, match="SquareSet"):
        sf.cover("Q", targets=[chess.A1, chess.B1])


def test_an_empty_list_adds_nothing():
    assert sf.cover("Q", given=[], keep_off=chess.SquareSet()) == sf.cover("Q")


def test_moves_may_be_those_of_python_chess():
    assert sf.swap().check([chess.Move.from_uci("a2b3")]).remaining == 35


def test_the_quick_check_agrees_with_the_text():
    random = np.random.default_rng(1)
    for _ in range(100):
        board = chess.Board(None)
        for square in random.choice(64, random.integers(12), replace=False).tolist():
            board.set_piece_at(square, chess.Piece.from_symbol(random.choice(list("KQRBNPqbp"))))
        quick, plain = sf.check(board), json.loads(sf.check(board.fen()).to_json())
        assert json.loads(quick.to_json()) == plain
        for key in "status", "covered", "uncovered", "blocked", "pieces":
            assert getattr(quick, key) == plain[key]


def test_generated_puzzles_are_what_they_claim():
    batch = sf.generate.cover(difficulty=["easy", "medium"], board=5, seed=3)
    assert batch == sf.generate.cover(difficulty="easy,medium", board=5, seed=batch.seed)
    for made in batch.puzzles:
        explained = sf.cover(made["army"], given=made["given"]).explain()
        assert (explained.difficulty, explained.pieces) == (made["difficulty"], made["solution"])
    [made] = sf.generate.swap(min_moves=10, seed=1).puzzles
    assert sf.swap(start=made).solve().length == made["length"]
    games = sf.generate.coins(batch=3000, board=8).puzzles
    assert all(sf.coins(game["board"]).flip(game["key"]) == game["flip"] for game in games[:50])


def test_a_second_reading_is_a_warning():
    with pytest.warns(UserWarning, match="one colour"):
        sf.cover("4Q+4q")


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: sf.cover("4Z"), "pieces"),
        (lambda: sf.cover("Q", queens=1), "queens"),
        (lambda: sf.cover(queens=-1), "queens"),
        (lambda: sf.cover(queens=2**70), "queens"),
        (lambda: sf.cover(queens=1.5), "queens"),
        (lambda: sf.cover(board=1025), "board"),
        (lambda: sf.cover(board=0), "board"),
        (lambda: sf.cover("\ud800"), "surrogate"),
        (lambda: sf.cover(torus=True, cylinder=True), "torus"),
        (lambda: sf.cover().count(), "no pieces"),
        (lambda: sf.cover("Q").count(threads=0), "threads"),
        (lambda: sf.cover("Q").count(timeout=0), "timeout"),
        (lambda: sf.cover("Q").count(timeout=float("nan")), "timeout"),
        (lambda: sf.cover("Q").count(memory=-1), "memory"),
        (lambda: sf.cover("Q").count(by_size=True), "any"),
        (lambda: sf.cover("Q").count(best=True, worst=True), "worst"),
        (lambda: sf.cover("Q").solutions(shard=(3, 2)), "shard"),
        (lambda: sf.cover("Q").solve(seed=1), "seed"),
        (lambda: sf.cover("Q").solve(method="luck"), "evolve"),
        (lambda: sf.cover("Q").export("mps"), "cnf"),
        (lambda: sf.cover("Q").armies(2), "without"),
        (lambda: sf.cover().most("queen"), "most"),
        (lambda: sf.place().fewest("queen"), "fewest"),
        (lambda: sf.check("Qa1 Qa1"), "a1"),
        (lambda: sf.check([]), "POSITION"),
        (lambda: sf.merge([]), "shard"),
        (lambda: sf.swap("guarini", board=4), "board"),
        (lambda: sf.swap(goal="W.B"), "start"),
        (lambda: sf.swap(after="a1-a2"), "after"),
        (lambda: sf.coins("101"), "No strategy"),
        (lambda: sf.coins([[1, 0], [1, float("nan")]]), "missing"),
        (lambda: sf.coins([1, 0, None, 1, 1]), "missing"),
        (lambda: sf.coins([[1, 0], [1]]), "BOARD"),
        (lambda: sf.coins(COINS).flip(64), "key"),
        (lambda: sf.coins().read(), "faces"),
        (lambda: sf.coins(sides=0).verify(), "sides"),
        (lambda: sf.coins().trial(0), "runs"),
        (lambda: sf.generate.cover(difficulty="evil"), "fiendish"),
        (lambda: sf.generate.swap(batch=0), "batch"),
    ],
)
def test_bad_input_is_a_value_error_that_names_it(call, named):
    with pytest.raises(ValueError, match=named):
        call()


@pytest.mark.parametrize("value", [3, b"Qa1", object(), [[["Q"]]]])
def test_a_value_of_no_use_is_a_type_error(value):
    with pytest.raises(TypeError):
        sf.check(value)


def test_a_frame_is_read_with_its_labels():
    rows = [["Q", ".", "."], [".", ".", "."], [".", "b", "."]]
    white = pd.DataFrame(rows, index=[3, 2, 1], columns=list("abc"))
    assert sf.check(white).grid == "Q../.../.b."
    assert sf.check(white.iloc[::-1, ::-1]).grid == "Q../.../.b."
    with pytest.raises(ValueError, match="rank 1 is the bottom"):
        sf.check(pd.DataFrame(rows, index=[1, 2, 3], columns=list("abc")))
    saved = pd.read_csv(io.StringIO(white.to_csv()))
    assert sf.check(saved).grid == "Q../.../.b."
    with pytest.raises(ValueError, match="look like cells"):
        sf.check(pd.DataFrame([[1, 0], [0, 0]]).iloc[::-1], kind="queen")


def test_a_move_may_be_two_pairs():
    assert sf.swap(start="N../.../..n", pairs=0).check([((0, 0), (1, 2))]).played == 1


@pytest.mark.parametrize("text", ["Q,.,.\n.,.,.\n.,b,.", ",Q,\n,,\n,b,", "0,1,0\n0,0,0\n1,0,0"])
def test_a_top_row_that_became_the_header_is_not_lost(text):
    with pytest.raises(ValueError, match="header=None"):
        sf.check(pd.read_csv(io.StringIO(text)))
    assert sf.check(pd.read_csv(io.StringIO("Q,.,#\n.,.,."))).grid == "Q.#/..."


def test_an_answer_is_judged_against_its_puzzle():
    four = sf.place(queens=4, board=4, pairs=0)
    assert four.check([(0, 1), (1, 3), (2, 0), (3, 2)])
    assert four.check([2, 4, 1, 3])
    assert four.check(four.solve())
    verdict = four.check(["Qa1", "Rc2"])
    assert verdict.broken == [{"rule": "army", "missing": "3Q", "extra": "R"}]
    assert pickle.loads(pickle.dumps(verdict))._repr_svg_()
    assert sf.cover(board=3).check("Kb1 Kb3", fewest="king").broken[0]["size"] == 1
    with pytest.raises(ValueError, match="pairs"):
        sf.place(kings=1, stand_on=[(0, 0), (1, 1)])
    assert sf.place(rooks=1, keep_off="PH/PP", mark="H").count().solutions == 3


def test_a_table_in_two_variables_may_begin_at_no_squares():
    def kings(n, m):
        return sf.place(any="king", board=(n, m)).count()

    rows = sf.table(range(3), kings, by=lambda n: range(n + 1))
    assert [(row["n"], row["m"], row["solutions"]) for row in rows[2:]] == [
        (1, 1, 2),
        (2, 0, 1),
        (2, 1, 3),
        (2, 2, 5),
    ]
    assert len(sf.table([1, 2], kings, by=iter([1, 2]))) == 4
    [none] = sf.table([0], lambda n: sf.cover(board=n).fewest("queen"))
    assert none == {"n": 0, "status": "solved", "size": 0}
    with pytest.raises(ValueError, match="no squares"):
        kings(0, 0)


def test_quotas_are_keywords():
    assert sf.place("6Q", board="4x5", attacks=2).count().solutions == 214
    regions = "AAABCD/AAABCD/BBBBCD/BBECCD/FEECCD/FFEECC"
    kings = sf.place("6K", per_rank=1, per_file="1..1", regions=regions)
    assert kings.count().solutions == 14
    assert kings.check(kings.solve())
    assert sf.cover(any="wazir", times=1, board=5, torus=True).count().solutions == 10
    with pytest.raises(ValueError, match="empty range"):
        sf.place("2K", per_rank="3..1")
