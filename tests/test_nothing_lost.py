"""Each kind of saving, cut short in a process of its own."""

import multiprocessing
import os
import shutil
import signal
from pathlib import Path

import pytest

from agents.ddqn.tensor_file import load_tensors, save_tensors
from agents.model_note import ModelNote
from game.athletes.store import update
from game.recordings.annotations import Annotations
from game.recordings.library import recordings, rename
from game.recordings.markings import Note
from game.recordings.replay_file import load_replay, save_replay
from game.support import paths
from game.support.errors import UserError
from game.support.files import locked
from game.ui.film.export import export

resource = pytest.importorskip("resource")
STORED = Path(__file__).parent / "stored"


def checkpoint(path):

    save_tensors(path, *load_tensors(path, ModelNote, ""))


def csv_export(path):

    list(export(load_replay(STORED / "road-1.replay"), path, None, overwrite=True))


SAVINGS = {
    "replay": ("rink-1.replay", lambda path: save_replay(load_replay(path), path, overwrite=True)),
    "note": ("rink-1.replay", lambda path: Annotations(path).change([Note(time=1, text="a")], [])),
    "name": ("rink-1.replay", lambda path: rename(path, "a")),
    "profile": ("athlete-1.json", lambda path: update(path, lambda own: own.changed(mass=60))),
    "checkpoint": ("road-1.safetensors", checkpoint),
    "export.csv": ("settings.yaml", csv_export),
}


def cut_short(kind, path, killed):
    """The file cannot grow past 200 bytes, as on a full disk; the signal for that can also kill."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
    try:
        SAVINGS[kind][1](path)
    except UserError as error:
        os._exit(2 if f"{path.name}: cannot be written: File too large" in str(error) else 1)


def add_notes(path, name):
    for n in range(8):
        Annotations(path).change([Note(time=n, text=name)], [])


def start(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("kind", SAVINGS)
def test_a_saving_that_is_cut_short_leaves_the_earlier_file(tmp_path, kind, killed):
    path = Path(shutil.copy(STORED / SAVINGS[kind][0], tmp_path / kind))
    before, process = path.read_bytes(), start(cut_short, kind, path, killed)
    process.join()
    assert (process.exitcode, path.read_bytes()) == (-signal.SIGXFSZ if killed else 2, before)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_two_copies_keep_each_others_notes(replay_file):
    for process in [start(add_notes, replay_file, name) for name in "ab"]:
        process.join()
    assert len(load_replay(replay_file).header.notes) == 16


def test_a_folder_that_is_being_trained_in_is_refused(command):
    with locked(paths.RUNS):
        assert "another copy" in command("train", "road", "--out", paths.RUNS, "--minutes", 0.01)[2]


def test_a_damaged_replay_does_not_hide_the_others(replay_file):
    replay_file.with_stem("a").write_bytes(replay_file.read_bytes()[:999])
    assert [bool(found.header) for found in recordings(replay_file.parent)] == [True, False]
