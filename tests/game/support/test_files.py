import pytest

from game.support.errors import UserError
from game.support.files import free_name, writing
from game.support.kernel_cache import fingerprint


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    file = tmp_path / "kept.txt"
    file.write_text("old")
    with pytest.raises(UserError, match="No space"), writing(file, overwrite=True) as draft:
        draft.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


def test_a_file_that_appears_during_the_write_is_not_overwritten(tmp_path):
    file = tmp_path / "theirs.txt"
    with pytest.raises(UserError, match="already exists"), writing(file):
        file.write_text("theirs")
    assert file.read_text() == "theirs"


def test_a_taken_name_gets_a_number(tmp_path):
    (tmp_path / "race.gif").touch()
    assert free_name(tmp_path, "race", ".gif").name == "race-2.gif"


def test_editing_any_rule_moves_the_kernel_cache(tmp_path):
    prints = set()
    for text in ("GRAVITY = 9.81", "GRAVITY = 1.62"):
        (tmp_path / "constants.py").write_text(text)
        fingerprint.cache_clear()
        prints.add(fingerprint(tmp_path))
    assert len(prints) == 2
