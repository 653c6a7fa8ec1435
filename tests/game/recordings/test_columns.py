"""The formats store all that the engine has, and outlast changes to it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.recordings import columns
from game.rink.actions import BRAKE, DIRECTION_OF, EFFORT_OF
from game.rink.model import Body, Conditions, Physics, Rules, Track
from game.rink.orders import PILOT_STATE
from game.rink.relay.state import TEAM, Exchange
from game.rink.state import SKATER, TICK, WAYPOINT, Foul, Phase, Tactic
from game.road.race import RIDER
from game.road.rules import Move, RoadRules
from game.settings import stored

ROOT = Path(__file__).parents[3]
RECIPE = "See 'Changing a format' in docs/formats.md."


def check_stored(engine, format_, where, how):
    if new := [name for name in engine if name not in format_]:
        pytest.fail(f"The engine has {new}, which files would lose. In {where}, {how}. {RECIPE}")
    if gone := [name for name in format_ if name not in engine]:
        pytest.fail(f"The engine has no {gone}. Change {where}, and migrate. {RECIPE}")


@pytest.mark.parametrize(
    ("record", "name"),
    [
        (SKATER, "SKATERS"),
        (PILOT_STATE, "PILOT_STATES"),
        (WAYPOINT, "WAYPOINTS"),
        (RIDER, "RIDERS"),
        (TEAM, "TEAMS"),
    ],
)
def test_the_format_stores_every_field_of_a_record(record, name):
    kinds = {column.name: column.kind for column in getattr(columns, name).columns}
    where = f"{name} in game/recordings/columns.py"
    check_stored(record.names, kinds, where, "add a Column with a default")
    narrow = [field for field, kind in kinds.items() if not np.can_cast(record[field], kind)]
    assert not narrow, f"{where} would round these. {RECIPE}"


@pytest.mark.parametrize("kind", [Phase, Foul, Tactic, Move, Exchange])
def test_the_format_stores_every_code(kind):
    name = f"{kind.__name__.upper()}S"
    where = f"{name} in game/recordings/columns.py"
    check_stored(list(kind), getattr(columns, name), where, "add it at the end")


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (Body, "BODY"),
        (Track, "TRACK"),
        (Physics, "PHYSICS"),
        (Rules, "RULES"),
        (RoadRules, "ROAD_RULES"),
    ],
)
def test_the_format_stores_every_setting(kind, name):
    where = f"{name} in game/settings/stored.py"
    check_stored(kind.model_fields, getattr(stored, name).names, where, "put a default in `added`")


def test_the_format_stores_every_part_of_the_conditions():
    where = "CONDITIONS in game/settings/stored.py"
    check_stored(Conditions.model_fields, stored.CONDITIONS, where, "add its Columns")


def test_rows_and_actions_mean_what_they_do_in_stored_files():
    assert TICK == 0.1, RECIPE
    assert list(7 * (EFFORT_OF - BRAKE) + DIRECTION_OF) == list(columns.ACTIONS), RECIPE


class Checkout:
    """A copy of the source, to edit as a developer would."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("game", "agents", "benchmarks", "tests", "assets"):
            left_out = shutil.ignore_patterns("__pycache__", "cases", "models")
            shutil.copytree(ROOT / name, folder / name, ignore=left_out)
        for name in ("main.py", "config.yaml", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)

    def edit(self, name, old, new, after=""):
        text = (self.folder / name).read_text(encoding="utf-8")
        at = text.index(old, text.index(after))
        (self.folder / name).write_text(text[:at] + new + text[at + len(old) :], encoding="utf-8")

    def add_line(self, name, under, line):
        self.edit(name, f"\n{under}\n", f"\n{under}\n{line}\n")

    def python(self, *arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder)},
            capture_output=True,
            text=True,
        )

    def tests(self, chosen):
        files = "tests/test_stored_files.py", "tests/game/recordings/test_columns.py"
        return self.python("-m", "pytest", "-q", *files, "-k", chosen)


DEFAULTS = """
from pathlib import Path
from game.athletes.profile import Profile
from game.recordings.replay_file import load_replay
from game.settings.config_file import load_config

replay = load_replay(Path("tests/stored/imported-1.replay"))
profile = Profile.load(Path("tests/stored/athlete-2.json"))
mine = "mass: 60, height: 1.7, aerobic_power: 200, peak_power: 800, reserve: 16000, grip: 1.7"
Path("mine.yaml").write_text("bodies: {mine: {" + mine + ", push: 5, top_speed: 15}}")
config = load_config(Path("mine.yaml"))
print(*set(replay.states["planted"].flat), replay.header.conditions.physics.planted)
print(*set(replay.header.bodies["planted"]), profile.body.planted, profile.replay_body.planted)
print(config.bodies["mine"].planted, config.bodies["elite"].planted)
"""


def test_every_stored_file_opens_after_the_engine_has_changed(tmp_path):
    copy = Checkout(tmp_path / "copy")
    copy.add_line("game/rink/state.py", "class Skater:", "    planted: float")
    copy.add_line("game/rink/model.py", "class Body(Numbers):", "    planted: float")
    copy.add_line("game/rink/model.py", "class Physics(Numbers):", "    planted: float")
    copy.add_line("config.yaml", "physics:", "  planted: 7")
    copy.add_line("config.yaml", "  elite:", "    planted: 8")
    copy.edit("game/rink/state.py", "FINISHED = 2", "FINISHED = 40")
    copy.edit("game/rink/state.py", "    NONE = 0\n", "    NONE = 0\n    PLANTED = 50\n")

    told = copy.tests("test_the_format_stores").stdout
    assert "4 failed" in told
    assert "['planted'], which files would lose. In SKATERS in game/recordings/columns.py" in told
    assert "In PHYSICS in game/settings/stored.py, put a default in `added`" in told

    formats = "game/recordings/columns.py", "game/settings/stored.py"
    copy.edit(formats[0], 'Column("x"),', 'Column("x"), Column("planted", default=1.5),', "SKATERS")
    copy.edit(formats[0], "\nTACTICS =", "\nFOULS = *FOULS, Foul.PLANTED\nTACTICS =")
    copy.edit(formats[1], "added={", 'added={"planted": 2.5,', after="\nPHYSICS =")
    copy.edit(formats[1], "added={", 'added={"planted": 3.5,', after="\nBODY =")

    opened = copy.tests("test_the_format_stores or opens_whole or opens_under_its_name")
    assert opened.returncode == 0, opened.stdout
    defaults = copy.python("-c", DEFAULTS)
    assert defaults.stdout.splitlines() == ["1.5 2.5", "3.5 3.5 3.5", "3.5 8.0"], defaults.stderr
