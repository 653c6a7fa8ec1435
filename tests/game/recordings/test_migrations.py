"""Planted migrations, on files that are made to look older than they are."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from game.athletes import profile
from game.athletes.store import update
from game.recordings import bests, versions
from game.recordings.replay_file import load_header, load_replay
from game.settings import stored
from game.support import paths
from game.support.errors import UserError
from game.support.migrations import migrate

STORED = Path(__file__).parents[2] / "stored"
[BEST] = STORED.glob("bests/222m_*")


def test_migrations_run_in_order_from_the_files_version():
    fields = {"version": 2, "steps": []}
    steps = {n: lambda fields, n=n: fields["steps"].append(n) for n in (4, 1, 2)}
    migrate(fields, 5, steps)
    assert fields == {"version": 5, "steps": [2, 4]}


@pytest.mark.parametrize("format_", [versions, profile])
def test_no_migration_reads_the_newest_version(format_):
    assert set(format_.MIGRATIONS) <= set(range(1, format_.VERSION)), "raise VERSION"


def plant(monkeypatch, migrations, step):
    """Before any real migration from version 1."""
    real = migrations.get(1, lambda *_: None)
    monkeypatch.setitem(migrations, 1, lambda *stored: (step(*stored), real(*stored)))


def test_a_replay_is_migrated_in_its_header_and_its_arrays(tmp_path, monkeypatch):
    def from_1(header, arrays):
        del header["conditions"]["rules"]["dropped"]
        if "pace" in arrays:
            arrays["speed"] = arrays.pop("pace")

    real, old = STORED / "imported-1.replay", tmp_path / "old.replay"
    expected = load_replay(real)
    with zipfile.ZipFile(real) as source, zipfile.ZipFile(old, "w") as file:
        for name in source.namelist():
            content = source.read(name)
            if name == "header.json":
                content = content.replace(b'"rules": {', b'"rules": {"dropped": 1,')
            file.writestr(name.replace("speed", "pace"), content)
    with pytest.raises(UserError, match="dropped"):
        load_replay(old)

    plant(monkeypatch, versions.MIGRATIONS, from_1)
    assert load_header(old) == load_replay(old).header == expected.header
    assert np.array_equal(load_replay(old).states, expected.states)
    assert load_replay(STORED / "rink-2.replay").header.complete  # and so was left alone
    with pytest.raises(UserError, match=r"imported-1\.replay: not a replay, or damaged"):
        load_replay(real)


def test_a_profile_is_migrated_once(tmp_path, monkeypatch):
    def from_1(fields):
        fields["body"]["grip"] = fields["body"].pop("hold")

    real, old = STORED / "athlete-1.json", tmp_path / "old.json"
    expected = profile.Profile.load(real)
    old.write_text(real.read_text().replace('"grip"', '"hold"'))
    plant(monkeypatch, profile.MIGRATIONS, from_1)
    update(old, lambda same: same)
    assert json.loads(old.read_bytes())["version"] == profile.VERSION
    assert profile.Profile.load(old) == expected


def test_a_best_is_found_after_a_dropped_column_has_changed_its_name(monkeypatch):
    paths.BESTS.mkdir()
    shutil.copy(BEST, paths.BESTS)
    best = load_replay(BEST)
    first, *others = stored.PHYSICS.required
    fewer = stored.Columns(tuple(others), stored.PHYSICS.added | {first: 1.0})
    monkeypatch.setitem(stored.CONDITIONS, "physics", fewer)
    assert bests.best_for(best.header).header == best.header
    assert not bests.keep_if_best(best)
    assert bests.best_for(best.header.model_copy(update={"distance": 500})) is None
