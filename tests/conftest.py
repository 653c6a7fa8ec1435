import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from agents.pilots import register_pilots
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.replay_file import save_replay
from game.settings.config_file import load_config
from game.support import paths
from main import main

CASES = Path(__file__).parent / "cases"
os.environ["SDL_VIDEODRIVER"] = "dummy"
register_pilots()
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    for name in paths.USERS_OWN:
        monkeypatch.setattr(paths, name, tmp_path / name.lower())


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # each time, as importing pettingzoo sets it


@pytest.fixture(scope="session")
def config():
    return load_config()


@pytest.fixture
def config_with(tmp_path):
    def load(text):
        file = tmp_path / "mine.yaml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(file)

    return load


@pytest.fixture(scope="session")
def replay(config):
    return LiveRace(Lineup(500, seed=2, lane=2), config).run()


@pytest.fixture
def replay_file(replay, tmp_path):
    save_replay(replay, tmp_path / "race.replay")
    return tmp_path / "race.replay"


@pytest.fixture
def command(capsys):
    """Runs the command line, and returns its exit status, output and error output."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def figures(command):
    """Runs a command that must succeed, and returns its JSON."""

    def run(*arguments):
        status, output, errors = command(*arguments, "--json")
        assert status == 0, errors
        return json.loads(output)

    return run


@pytest.fixture
def add(figures):
    """Adds sheets to the season, and returns how many races were added, unchanged and corrected."""

    def run(*sheets):
        counts = figures("season", "add", *sheets)
        return counts["added"], counts["unchanged"], counts["corrected"]

    return run


@pytest.fixture
def listed(figures):
    return lambda *more: figures("season", "list", *more)["races"]
