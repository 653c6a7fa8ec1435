import os
import subprocess
import sys

import pytest

from benchmarks import speed
from game.support import paths


@pytest.mark.parametrize(
    ("part", "figure"), [("training", "train_steps_per_s"), ("gif", "gif_size_mb")]
)
def test_the_parts_that_no_other_test_reaches_give_their_figures(
    monkeypatch, config_with, part, figure
):
    monkeypatch.setattr(speed, "TRAINING_WARM_UP", 1)
    monkeypatch.setattr(speed, "TRAINING_STEPS", 2)
    config = config_with(
        "race: {distance: 111}\ndisplay: {gif_width: 480, gif_rate: 10}\n"
        "training: {races_at_once: 4, replayed_races: 0, replayed_share: 0}"
    )
    assert getattr(speed, part)(config)[figure] > 0


def test_its_parts_print_nothing_before_the_json():
    quiet = {name: value for name, value in os.environ.items() if "PYGAME" not in name}
    command = [sys.executable, "-c", "import benchmarks.speed, benchmarks.window"]
    assert subprocess.check_output(command, cwd=paths.DEFAULT_CONFIG.parent, env=quiet) == b""
