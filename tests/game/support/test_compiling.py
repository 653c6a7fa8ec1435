import multiprocessing
import os
import subprocess
import sys
import time

import numba.core.caching
import psutil
import pytest

from agents.rehearsal import rehearse
from game.support import kernel_cache, paths
from game.support.compiler import compiled
from game.support.compiling_ahead import compiling_ahead
from main import opens_the_rink

PATIENCE = 120  # s after which a process counts as stuck
REHEARSALS = """
import time

def quick(): pass
def faulty(): raise ValueError
def endless(): time.sleep(1000)
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(paths, "USER_CACHE", tmp_path / "user")
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    (tmp_path / "stage").mkdir()
    (tmp_path / "stage" / "__init__.py").write_text(REHEARSALS)
    monkeypatch.syspath_prepend(tmp_path)
    kernel_cache.cache_root.cache_clear()
    yield
    kernel_cache.cache_root.cache_clear()


def doubled(value):
    return 2 * value


def helpers_started(rehearsal):
    with compiling_ahead(rehearsal):
        helpers = multiprocessing.active_children()
        for helper in helpers:
            helper.join(PATIENCE)
    return len(helpers)


def test_a_kernel_that_only_kernels_call_is_not_cached_by_itself(tmp_path):
    part = compiled(doubled)

    @compiled
    def whole(value):
        return part(value) + part(1) + part(0.25)

    assert whole(3) == 8.5
    assert not list(tmp_path.rglob("*doubled*.nbc"))
    assert part(4) == 8
    assert len(list(tmp_path.rglob("*doubled*.nbc"))) == 1


def test_a_cache_that_cannot_be_written_gives_way_to_the_users(tmp_path):
    paths.CACHE.touch()  # a file in the way stops even root
    assert compiled(doubled)(2) == 4
    assert list(paths.USER_CACHE.rglob("*.nbc"))


def test_kernels_work_with_no_cache_at_all():
    paths.CACHE.touch()
    paths.USER_CACHE.touch()
    assert compiled(doubled)(2) == 4
    assert helpers_started("stage:quick") == 0


def test_kernels_work_on_a_full_disk(monkeypatch):
    def save(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(numba.core.caching.IndexDataCacheFile, "save", save)
    assert compiled(doubled)(2) == 4


def test_a_rehearsal_runs_once_for_each_state_of_the_code(tmp_path):
    assert [helpers_started("stage:quick") for _ in range(2)] == [1, 0]
    (tmp_path / "stage" / "new.py").touch()
    assert helpers_started("stage:quick") == 1


def test_a_rehearsal_that_fails_is_quiet_and_is_tried_again(capfd):
    assert [helpers_started("stage:faulty") for _ in range(2)] == [1, 1]
    assert capfd.readouterr() == ("", "")


def test_the_helper_ends_with_the_command():
    with pytest.raises(SystemExit), compiling_ahead("stage:endless"):
        (helper,) = multiprocessing.active_children()
        sys.exit(2)
    assert not helper.is_alive()


def test_the_helper_ends_when_the_window_is_killed(tmp_path):
    script = (
        "import multiprocessing, os, pathlib, sys\n"
        "from game.support import compiling_ahead, paths\n"
        "sys.path.append(sys.argv[1]); paths.CACHE = pathlib.Path(sys.argv[1])\n"
        "os.cpu_count = lambda: 2\n"
        "with compiling_ahead.compiling_ahead('stage:endless'):\n"
        "    print(multiprocessing.active_children()[0].pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    line = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(line, cwd=paths.DEFAULT_CONFIG.parent, **pipes) as window:
        helper = psutil.Process(int(window.stdout.readline()))
        window.kill()
    with pytest.raises(psutil.NoSuchProcess):
        for _ in range(PATIENCE * 10):
            if helper.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(helper.pid)
            time.sleep(0.1)


def test_the_real_rehearsal_runs_and_leaves_the_users_files_alone(tmp_path, monkeypatch):
    monkeypatch.undo()  # the usual cache, since other tests go on using the kernels
    monkeypatch.setattr("agents.rehearsal.give_way", lambda: None)
    monkeypatch.setattr(paths, "COLUMNS", tmp_path / "columns.json")
    paths.COLUMNS.write_text("damaged")
    rehearse()
    assert paths.COLUMNS.read_text() == "damaged"


@pytest.mark.parametrize(
    ("line", "opens"),
    [
        ("", True),
        ("watch --seed 1", True),
        ("--config mine.yaml", True),
        ("--config=mine.yaml play", True),
        ("--config watch race", False),
        ("play --help", False),
        ("--help", False),
        ("train rink", False),
    ],
)
def test_only_the_rinks_window_gets_a_helper(line, opens):
    assert opens_the_rink(line.split()) == opens
