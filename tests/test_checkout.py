import re
import shutil
import subprocess

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from game.support import paths

ROOT = paths.DEFAULT_CONFIG.parent


def requirements_in(*files):
    lines = (line.strip() for file in files for line in file.read_text().splitlines())
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def test_the_lock_file_has_a_version_that_fits_each_requirement():
    locked = {
        canonicalize_name(each.name): next(iter(each.specifier)).version
        for each in requirements_in(ROOT / "requirements.lock")
        if not each.marker or each.marker.evaluate()
    }
    files = (ROOT / f"requirements{own}.txt" for own in ("", "-train", "-dev"))
    for each in requirements_in(*files):
        if not each.marker or each.marker.evaluate():
            assert locked[canonicalize_name(each.name)] in each.specifier, each


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_nothing_that_the_docs_commands_write_is_left_for_git_to_pick_up(tmp_path):
    docs = "\n".join(
        page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    )
    written = {*re.findall(r"(?:--out|--report|backup|export \S+) ([\w/.-]+)", docs), "heat.txt"}
    names = {name if "." in name else f"{name}/race.replay" for name in written}
    assert {"meet/race.replay", "review.pdf"} <= names
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *names, "game/new.py", "replays/sample.replay"]
    ignored = set(subprocess.check_output(asked, cwd=tmp_path, text=True).splitlines())
    assert ignored == {name for name in names if not name.startswith(("docs/", "assets/"))}
