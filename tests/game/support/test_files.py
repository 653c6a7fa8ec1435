from pathlib import Path

import pytest

from game.support import files
from game.support.errors import UserError
from game.support.files import atomic_write, free_name


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    file = tmp_path / "kept.txt"
    file.write_text("old")
    with pytest.raises(UserError, match="No space"), atomic_write(file, overwrite=True) as draft:
        draft.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


def test_a_file_that_appears_during_the_write_is_not_overwritten(tmp_path):
    file = tmp_path / "theirs.txt"
    with pytest.raises(UserError, match="already exists"), atomic_write(file):
        file.write_text("theirs")
    assert file.read_text() == "theirs"


@pytest.fixture
def held(monkeypatch):
    """Has that many tries at `Path`'s method fail, as on Windows while a file is open."""
    monkeypatch.setattr(files, "RETRY_PAUSES", (0, 0, 0))

    def hold(method, tries):
        usual, refusals = getattr(Path, method), iter(range(tries))

        def refusing(*paths):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return usual(*paths)

        monkeypatch.setattr(Path, method, refusing)

    return hold


def write_anew(file):
    file.write_text("old")
    with atomic_write(file, overwrite=True) as draft:
        draft.write_text("new")


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_replaced(tmp_path, held):
    held("replace", 3)
    write_anew(tmp_path / "a.pdf")
    assert contents(tmp_path) == {"a.pdf": "new"}


@pytest.mark.parametrize(("name", "kept"), [("a.pdf", "a-new.pdf"), ("a.replay", "a.replay.new")])
def test_a_file_that_a_viewer_holds_is_named_and_the_work_is_kept(tmp_path, held, name, kept):
    held("replace", 99)
    with pytest.raises(UserError, match=f"{name}: is open in another program.*Close it.* {kept}"):
        write_anew(tmp_path / name)
    assert contents(tmp_path) == {name: "old", kept: "new"}


def test_a_draft_that_is_held_itself_is_left_and_named(tmp_path, held):
    held("replace", 99)
    held("rename", 99)
    with pytest.raises(UserError, match="is kept beside it") as refusal:
        write_anew(tmp_path / "a.pdf")
    assert contents(tmp_path) == {"a.pdf": "old", str(refusal.value).split()[-1]: "new"}


def test_a_taken_name_gets_a_number(tmp_path):
    (tmp_path / "race.gif").touch()
    assert free_name(tmp_path, "race", ".gif").name == "race-2.gif"
