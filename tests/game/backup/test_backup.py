import json
import shutil
import sqlite3
import zipfile
from pathlib import Path

import pytest

from game.backup.contents import CONTENTS_FILE
from game.meeting.playlist import Clip, Playlist, file_of, load_playlist, new_playlist_path
from game.recordings.replay_file import load_replay
from game.support import paths
from game.support.documents import save_document
from tests.seasons import rivalry

STORED = Path(__file__).parents[2] / "stored"
WORK = {
    "REPLAYS": "imported-1.replay",
    "DRILLS": "drill-1.replay",
    "ATHLETES": "athlete-2.json",
    "VIDEOS": "video-1.json",
    "MEETS": "meet-1.json",
    "CAREERS": "career-1.json",
    "RUNS": "road-1.safetensors",
}


@pytest.fixture
def move_to(monkeypatch, tmp_path):
    def move(computer):
        for name in paths.USERS_OWN:
            monkeypatch.setattr(paths, name, tmp_path / computer / name.lower())
        return tmp_path / computer

    return move


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "season" not in path.name)
    return {path.relative_to(folder): path.read_bytes() for path in found}


@pytest.fixture
def backup(move_to, add, command, tmp_path):
    move_to("old")
    for folder, name in WORK.items():
        getattr(paths, folder).mkdir(parents=True)
        shutil.copy(STORED / name, getattr(paths, folder))
    shutil.copy(STORED / "preferences-2.json", paths.PREFERENCES)
    add(rivalry(tmp_path / "rivalry.csv"))
    command("season", "remove", "--race", 2)
    assert command("backup", tmp_path / "all.zip")[0] == 0
    return tmp_path / "all.zip"


def test_all_the_work_moves_to_another_computer(backup, move_to, command, figures, tmp_path):
    season = figures("season", "list")
    new = move_to("new")
    restored = figures("restore", backup)
    assert (files_in(new), figures("season", "list")) == (files_in(tmp_path / "old"), season)
    assert len(restored["videos"]) == 1
    assert figures("restore", backup)["files"] == []
    assert "Undone: removing" in command("season", "undo")[1]


def test_a_playlists_replay_from_elsewhere_and_own_settings_come_along(
    move_to, command, replay_file, tmp_path
):
    move_to("old")
    file = new_playlist_path("Monday")
    clip = Clip.of(load_replay(replay_file), replay_file, file, 0, 5, 0)
    save_document(Playlist(name="Monday", clips=(clip,)), file)
    assert command("--config", STORED / "settings.yaml", "backup", tmp_path / "all.zip")[0] == 0
    replay_file.unlink()
    move_to("new")
    assert f"--config {paths.OWN_SETTINGS}" in command("restore", tmp_path / "all.zip")[1]
    file = paths.PLAYLISTS / file.name
    assert file_of(load_playlist(file).clips[0].race, file).parent == paths.REPLAYS


def test_nothing_is_overwritten_unasked(backup, move_to, add, command, figures, listed, tmp_path):
    new = move_to("new")
    add(rivalry(tmp_path / "two.csv", 2))
    paths.PREFERENCES.write_text("mine")
    status, _, errors = command("restore", backup)
    assert (status, len(files_in(new))) == (2, 1)
    assert "its own season.sqlite, preferences.json" in errors
    assert len(figures("restore", backup, "--keep")["files"]) == len(WORK)
    assert (paths.PREFERENCES.read_text(), len(listed())) == ("mine", 2)
    mine = figures("restore", backup, "--force")["replaced_in"]
    assert len(listed()) == 7
    figures("restore", mine, "--force")
    assert (paths.PREFERENCES.read_text(), len(listed())) == ("mine", 2)


def test_a_damaged_season_is_set_aside_by_a_restore(backup, figures, listed):
    paths.SEASON.write_bytes(b"damaged" * 999)
    figures("restore", backup, "--force")
    assert len(listed()) == 7
    assert Path(f"{paths.SEASON}.damaged").read_bytes() == b"damaged" * 999


def rewritten(backup, **changes):
    """Each change is a file's name and its bytes."""
    with zipfile.ZipFile(backup) as file:
        members = {name: file.read(name) for name in file.namelist()} | changes
    contents = json.loads(members.pop(CONTENTS_FILE)) | {"files": dict.fromkeys(members, 0)}
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in (members | {CONTENTS_FILE: json.dumps(contents)}).items():
            file.writestr(name, content)


def with_a_trigger(backup):
    copy = Path(shutil.copy(paths.SEASON, backup.with_name("copy")))
    season = sqlite3.connect(copy)
    season.execute("CREATE TRIGGER t AFTER INSERT ON changes BEGIN DELETE FROM accounts; END")
    season.close()
    rewritten(backup, **{"season.sqlite": copy.read_bytes()})


def flipped(backup):
    content = bytearray(backup.read_bytes())
    content[len(content) // 2] ^= 0xFF
    backup.write_bytes(content)


def with_file(name, content=b"x"):
    return lambda backup: rewritten(backup, **{name: content})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-30]), "or damaged"),
        (flipped, "or damaged"),
        (with_a_trigger, "or damaged"),
        (with_file("season.sqlite", b"my notes" * 200), "or damaged"),
        (with_file("replays/imported-1.replay/x"), "or damaged"),
        (lambda backup: rewritten(backup, **{"replays/a": bytes(200_000_000)}), "far more than"),
        *(
            (with_file(name), "outside your folders")
            for name in ("../x", "/x", "replays/../../x", "replays/..\\x", "replays/C:x", "main.py")
        ),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_written(backup, move_to, command, spoil, cause):
    spoil(backup)
    new = move_to("new")
    status, _, errors = command("restore", backup, "--force")
    assert (status, errors.count("\n"), cause in errors, new.exists()) == (2, 1, True, False), (
        errors
    )


def test_a_link_does_not_lead_a_restore_out_of_the_folders(backup, move_to, command, tmp_path):
    rewritten(backup, **{"replays/link/x": b"x"})
    move_to("new")
    paths.REPLAYS.mkdir(parents=True)
    (paths.REPLAYS / "link").symlink_to(tmp_path)
    assert "outside your folders" in command("restore", backup)[2]


def test_the_rest_is_backed_up_beside_a_damaged_season(backup, move_to, command, tmp_path):
    with paths.SEASON.open("rb+") as season:
        season.seek(8192)
        season.write(b"\xff" * 8192)
    assert "DAMAGED" in command("backup", backup, "--force")[1]
    new = move_to("new")
    assert command("restore", backup)[0] == 0
    assert files_in(new) == files_in(tmp_path / "old")
