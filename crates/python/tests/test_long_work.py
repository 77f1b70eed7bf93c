"""Limits, interrupts, progress and laziness."""

import io
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from tqdm import tqdm

import sixtyfour as sf

ENDLESS = {
    "count": lambda **limits: sf.place(queens=28, board=28).count(**limits),
    "fewest": lambda **limits: sf.cover(board=32).fewest("queen", **limits),
    "stats": lambda **limits: sf.cover("12Q", board=12).stats(**limits),
    "list": lambda **limits: all(sf.place(queens=20, board=20).solutions(**limits)),
    "chance": lambda **limits: sf.cover("4Q").solve(method="random", **limits),
    "swap": lambda **limits: sf.swap(board=8, kind="knight", allow_attacks=True).stats(**limits),
    "trial": lambda **limits: sf.coins().trial(10**15, **limits),
    "batch": lambda **limits: sf.generate.cover(difficulty="hard", batch=10**5, **limits),
}


def comes_to_rest() -> bool:
    """Whether, before long, this process uses hardly any processor time."""
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.002:
            return True
    return False


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout_raises_stopped(name):
    with pytest.raises(sf.Stopped, match="(?i)stopped"):
        ENDLESS[name](timeout=0.1)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_the_search_and_no_more(name):
    # The timer runs only if the search has released the GIL.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()
    signal.signal(signal.SIGINT, handler)
    assert comes_to_rest()
    assert sf.place(queens=6, board=6).count().solutions == 4


def test_stopped_carries_the_bounds_and_the_best_position():
    with pytest.raises(sf.Stopped) as caught:
        sf.cover(board=32).fewest("queen", timeout=2)
    stop = pickle.loads(pickle.dumps(caught.value))
    assert 0 < stop.lower_bound < stop.upper_bound == stop.partial.size
    assert sf.check(stop.partial)


def test_too_little_memory_is_a_stop():
    with pytest.raises(sf.Stopped, match="memory") as caught:
        ENDLESS["swap"](memory=2)
    assert caught.value.lower_bound > 0


@pytest.mark.skipif(sys.platform != "linux", reason="sets ulimit -v")
@pytest.mark.parametrize("memory", [None, 5000])
def test_a_stop_names_the_limit_of_the_process(memory):
    script = f"""if True:
        import resource, sixtyfour
        resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
        sixtyfour.cover(any="knight", board=20).count(memory={memory}, threads=1)"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert ("ulimit -v allowed" if memory else "250 MB, half of ulimit -v") in ran.stderr.decode()


def test_a_list_waits_for_its_reader_and_ends_when_dropped():
    threads = Path("/proc/self/task")
    solutions = sf.place(kings=8).solutions(threads=3)
    assert len(set(islice(solutions, 2000))) == 2000
    assert comes_to_rest()
    working = set(threads.glob("*"))
    del solutions
    assert comes_to_rest()
    assert len(working - set(threads.glob("*"))) >= 3 or not threads.exists()


def test_progress_reaches_a_function_or_a_bar():
    heard = []
    sf.coins().trial(10**6, threads=1, progress=lambda done, total: heard.append((done, total)))
    assert heard[-1] == (10**6, 10**6)
    for part in lambda bar: bar, lambda bar: bar.update:
        with tqdm(file=io.StringIO()) as bar:
            sf.coins().trial(10**6, threads=1, progress=part(bar))
            assert bar.n == bar.total == 10**6


def test_an_error_in_the_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        ENDLESS["trial"](progress=lambda done, total: 1 / 0)
    assert comes_to_rest()


def test_a_checkpoint_is_kept_and_resumed(tmp_path: Path):
    file, puzzle = tmp_path / "count.json", sf.cover("4Q+B")
    with pytest.raises(sf.Stopped):
        sf.place(queens=20, board=20).count(checkpoint=file, timeout=0.1)
    assert json.loads(file.read_text())["status"] == "stopped"
    file.unlink()
    with suppress(sf.Stopped):
        puzzle.count(checkpoint=file, timeout=0.001, threads=1)
    assert puzzle.count(checkpoint=file).solutions == 388
    assert json.loads(file.read_text())["solutions"] == "388"
    with pytest.raises(ValueError, match="another puzzle"):
        sf.cover("5Q").count(checkpoint=file)
    assert list(tmp_path.iterdir()) == [file]


def test_a_checkpoint_serves_one_call_at_a_time(tmp_path: Path):
    file = tmp_path / "count.json"

    def intrude(done, total):
        with pytest.raises(ValueError, match="in use by another run"):
            ENDLESS["count"](checkpoint=file, timeout=0.01)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ENDLESS["count"](checkpoint=file, progress=intrude)
    with pytest.raises(sf.Stopped):
        ENDLESS["count"](checkpoint=file, timeout=0.01)


@pytest.mark.skipif(os.name != "posix", reason="has modes and links")
@pytest.mark.parametrize(
    "save",
    [
        lambda file: sf.cover("5Q").solve().save(file),
        lambda file: ENDLESS["count"](checkpoint=file, timeout=0.01),
    ],
)
def test_a_file_is_replaced_in_one_step(tmp_path: Path, save):
    link, file = tmp_path / "link.svg", tmp_path / "file.svg"
    link.symlink_to(file.name)
    with suppress(sf.Stopped):
        save(link)
    file.chmod(0o600)
    with file.open() as old, suppress(sf.Stopped):
        try:
            save(link)
        finally:
            assert os.fstat(old.fileno()).st_ino != file.stat().st_ino
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600

    file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        save(link)
    with pytest.raises(FileNotFoundError, match="there is no folder"):
        save(tmp_path / "absent" / "file.svg")
    assert sorted(tmp_path.iterdir()) == [file, link]


def test_an_optimum_is_kept_and_resumed(tmp_path: Path):
    file, puzzle = tmp_path / "fewest.json", sf.cover(board=6)
    with suppress(sf.Stopped):
        puzzle.fewest("knight", checkpoint=file, timeout=0.001, threads=1)
    found = puzzle.fewest("knight", checkpoint=file)
    assert found.size == 8 and json.loads(file.read_text())["status"] == "solved"
    assert puzzle.fewest("knight", checkpoint=file) == found
    assert sf.cover("Q", board=4).best(checkpoint=tmp_path / "best.json").covered == 12
    with pytest.raises(ValueError, match="another question"):
        puzzle.fewest("queen", checkpoint=file)


def queens(n: int) -> sf.Count:
    return sf.place(queens=n, board=n).count()


@pytest.mark.skipif(os.name != "posix", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_search():
    expected = [queens(n) for n in (5, 6)]
    assert comes_to_rest()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(queens, (5, 6)).get(60) == expected
