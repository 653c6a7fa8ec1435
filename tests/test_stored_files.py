"""A file of each stored format, which every later version must open whole. Never rewrite one: a new
format gets a new file beside it."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from game.athletes.anxiety.classifier import Classifier
from game.athletes.lab.similarity import ThresholdModel
from game.athletes.profile import Profile
from game.recordings.replay_file import load_replay, save_replay
from game.settings.config_file import load_config
from game.settings.preferences import Preferences
from game.support import paths
from game.support.documents import load_document
from game.support.errors import UserError

STORED = Path(__file__).parent / "stored"
DOCUMENTS = {
    "athlete": Profile,
    "thresholds": ThresholdModel,
    "anxiety": Classifier,
    "preferences": Preferences,
}


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_opens_whole_and_a_newer_one_is_refused(name, tmp_path):
    path = STORED / f"{name}-1.json"
    fields = json.loads(path.read_bytes())
    assert holds(load_document(path, DOCUMENTS[name], "").model_dump(mode="json"), fields)
    (tmp_path / "new.json").write_text(json.dumps(fields | {"version": 99, "more": 1}))
    with pytest.raises(UserError, match=r"new\.json: format 99 is from a newer Inside Line"):
        load_document(tmp_path / "new.json", DOCUMENTS[name], "")


@pytest.mark.parametrize("name", ["rink-1.replay", "road-1.replay"])
def test_a_replay_opens_whole(name, tmp_path):
    save_replay(load_replay(STORED / name), tmp_path / name)
    old, new = (zipfile.ZipFile(folder / name) for folder in (STORED, tmp_path))
    saved, stored = (json.loads(file.read("header.json")) for file in (new, old))
    assert holds(saved, stored | {"version": saved["version"]})
    for column in set(old.namelist()) - {"header.json"}:
        assert np.array_equal(np.load(old.open(column)), np.load(new.open(column)))


@pytest.mark.parametrize(("scene", "name"), [("rink", "rink"), ("rink", "tree"), ("road", "road")])
def test_a_model_races_and_a_newer_one_is_refused(command, tmp_path, scene, name):
    path = STORED / f"{name}-1.safetensors"
    output = command("evaluate", scene, "--pilot", path, "--count", 5, "--json")[1]
    assert json.loads(output)["races"] == 5
    note = {"note": json.dumps({"format": "inside-line-model", "version": 99})}
    safetensors.numpy.save_file(safetensors.numpy.load_file(path), tmp_path / "new", note)
    assert (
        "new: format 99 is from a newer"
        in command("evaluate", scene, "--pilot", tmp_path / "new")[2]
    )


def test_a_checkpoint_resumes_with_its_settings(command, tmp_path):
    paths.RUNS.mkdir()
    shutil.copy(STORED / "checkpoint-1.safetensors", paths.RUNS / "checkpoint.safetensors")
    resuming = "train", "road", "--out", paths.RUNS, "--resume", "--minutes", 0.06, "--json"
    assert json.loads(command("--config", STORED / "settings.yaml", *resuming)[1])["finished"]
    assert load_config(STORED / "settings.yaml").race.body == "junior"
