import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from agents.warm_up import warm_up
from game.support import kernel_cache, paths
from game.support.compiler import compiled
from game.support.compiling_ahead import compiling_ahead
from main import opens_the_rink

ROOT = kernel_cache.SOURCE_ROOT
TIMEOUT = 120  # s after which a process counts as stuck
WARM_UPS = """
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
    (tmp_path / "stage" / "__init__.py").write_text(WARM_UPS)
    monkeypatch.syspath_prepend(tmp_path)
    kernel_cache.cache_folder.cache_clear()
    yield
    kernel_cache.cache_folder.cache_clear()


@pytest.fixture
def source_copy(tmp_path, monkeypatch):
    copy = tmp_path / "copy"
    for package in kernel_cache.PACKAGES:
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(kernel_cache, "SOURCE_ROOT", copy)
    return copy


def folder_after_editing(file):
    with file.open("a") as source:
        source.write("# edited\n")
    kernel_cache.cache_folder.cache_clear()
    return kernel_cache.cache_folder()


def doubled(value):
    return 2 * value


def helpers_started(function_name):
    with compiling_ahead(function_name):
        helpers = multiprocessing.active_children()
        for helper in helpers:
            helper.join(TIMEOUT)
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


def test_an_edit_to_a_called_kernel_reaches_its_caller_in_another_folder(source_copy):
    (source_copy / "agents" / "caller.py").write_text(
        "from agents.scripts.passing import room_to_pull_out\n"
        "from game.support.compiler import compiled\n"
        "@compiled\n"
        "def caller(): return room_to_pull_out(2.0)\n"
    )
    line = [sys.executable, "-B", "-c", "from agents.caller import caller; print(caller())"]
    before = float(subprocess.check_output(line, cwd=source_copy))
    assert list(source_copy.rglob("caller.caller*.nbc"))

    called = source_copy / "agents" / "scripts" / "passing.py"
    text = called.read_text("utf-8")
    called.write_text(text.replace("return max(closing", "return 1 + max(closing"), "utf-8")
    assert float(subprocess.check_output(line, cwd=source_copy)) == pytest.approx(before + 1)


@pytest.mark.parametrize(
    ("file", "moves"),
    [
        ("game/rink/actions.py", True),  # has no kernel, but constants that kernels use
        ("game/ui/app.py", False),
        ("game/readers/formats.py", False),
    ],
)
def test_only_an_edit_that_a_kernel_can_reach_moves_the_cache(source_copy, file, moves):
    before = kernel_cache.cache_folder()
    assert (folder_after_editing(source_copy / file) != before) == moves


def test_the_cache_folders_used_longest_ago_are_deleted():
    current = kernel_cache.cache_folder()
    others = [current.with_name(f"other{n}") for n in range(kernel_cache.FOLDERS_KEPT + 1)]
    for last_used, folder in enumerate([current, *others]):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (last_used, last_used))
    kernel_cache.cache_folder.cache_clear()
    kernel_cache.cache_folder()
    assert set(current.parent.iterdir()) == {current, *others[2:]}


def test_no_source_names_numbas_internals():
    public = {"njit", "config", "extending"}
    folders = ("game", "agents", "benchmarks")
    for file in [ROOT / "main.py", *(f for name in folders for f in (ROOT / name).rglob("*.py"))]:
        text = file.read_text("utf-8")
        assert set(re.findall(r"\bnumba(?:\.| import )(\w+)", text)) <= public, file
        assert "llvmlite" not in text, file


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
    refused = []

    def replace(draft, _):
        refused.append(draft)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", replace)
    kernel = compiled(doubled)
    assert [kernel(2), kernel(0.25)] == [4, 0.5]
    assert len(refused) == 2


def test_a_warm_up_runs_once_for_each_state_of_the_kernels(source_copy):
    assert [helpers_started("stage:quick") for _ in range(2)] == [1, 0]
    folder_after_editing(source_copy / "game" / "rink" / "engine.py")
    assert helpers_started("stage:quick") == 1


def test_a_warm_up_that_fails_is_quiet_and_is_tried_again(capfd):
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
        for _ in range(TIMEOUT * 10):
            if helper.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(helper.pid)
            time.sleep(0.1)


def test_the_real_warm_up_runs_and_leaves_the_users_files_alone(tmp_path, monkeypatch):
    monkeypatch.undo()  # the usual cache, since other tests go on using the kernels
    monkeypatch.setattr("agents.warm_up.lower_priority", lambda: None)
    monkeypatch.setattr(paths, "COLUMNS", tmp_path / "columns.json")
    paths.COLUMNS.write_text("damaged")
    warm_up()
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
