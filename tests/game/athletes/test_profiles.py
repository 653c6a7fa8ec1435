import json
import zipfile
from pathlib import Path

import pytest

from game.athletes.profile import Profile
from game.athletes.store import find
from game.recordings.replay_file import load_replay
from game.rink.optimiser import best_solo
from game.support import paths
from tests import lab

KIM = "athlete", "set", "김 ../x", "--sex", "F", "--height", "164", "--mass", "55,5 kg"


def lab_file(folder, watts):
    stages = zip(range(7), (1, 1, 1.2, 1.8, 2.8, 4.6, 8), strict=True)
    rows = [(watts + 30 * n, 110 + 13 * n, lactate) for n, lactate in stages]
    (folder / "t.csv").write_text(lab.as_csv("power,hr,lactate", rows))
    return folder / "t.csv"


def test_a_body_skates_the_best_time_that_was_typed(command, config):
    shown = json.loads(command(*KIM, "--best", "500=46,2", "--json")[1])
    body = Profile.load(find(KIM[2])).body
    assert (body.mass, body.height, Path(shown["file"]).parent) == (55.5, 1.64, paths.ATHLETES)
    assert best_solo(config.conditions, body, 500).time == pytest.approx(46.2, abs=0.1)


def test_a_body_from_a_sheet_is_that_of_the_athletes_race(command, config):
    command("athlete", "set", "skater 2a", "--races", paths.SAMPLE_SHEET)
    body = Profile.load(find("Skater 2A")).body
    assert best_solo(config.conditions, body, 500).time == pytest.approx(41.365, rel=0.015)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("--best", "500=20"), "no body of the model skates 500 m in 20 s"),
        (("--mass", "130 lb"), "not a number of kg"),
        (("--height", "5"), "height"),
        (("--sex", "?"), "'female' or 'male'"),
    ],
)
def test_a_bad_fact_changes_nothing(command, change, cause):
    command(*KIM)
    before = find(KIM[2]).read_bytes()
    status, _, error = command(*KIM[:3], *change)
    assert (status, cause in error, find(KIM[2]).read_bytes()) == (2, True, before)


def test_a_test_informs_the_body_but_a_replay_cannot_tell_its_values(command, tmp_path):
    command(*KIM, "--best", "500=46.2")
    bodies = []
    for day, watts in (("1 March 2026", 40), ("2.4.2026", 190), ("2026-05-03", 203)):
        command("thresholds", lab_file(tmp_path, watts), "--athlete", KIM[2], "--date", day)
        bodies.append(Profile.load(find(KIM[2])).replay_body)
    assert bodies[0].aerobic_power < bodies[1].aerobic_power
    assert bodies[1] == bodies[2]
    assert [test.date.month for test in Profile.load(find(KIM[2])).tests] == [3, 4, 5]
    assert (
        "ambiguous"
        in command("thresholds", tmp_path / "t.csv", "--athlete", KIM[2], "--date", "1/2/2026")[2]
    )
    assert "(+0)" in command("athlete", "show", KIM[2], "--out", tmp_path / "p.pdf")[1]
    command("race", "--athlete", KIM[2], "--out", tmp_path / "r.replay")
    header = zipfile.ZipFile(tmp_path / "r.replay").read("header.json").decode()
    assert KIM[2] in header
    assert "heart_rate" not in header


def test_athletes_take_any_seat(command, tmp_path):
    command(*KIM, "--best", "500=48")
    command("athlete", "set", "Quick", "--best", "500=40")
    seats = "--athlete", find(KIM[2]), "--athlete", "1=quick", "--lane", 4
    command("race", *seats, "--out", tmp_path / "r.replay")
    header = load_replay(tmp_path / "r.replay").header
    assert [(e.name, e.role) for e in header.entries[::3]] == [
        ("Quick", "rival"),
        (KIM[2], "agent"),
    ]
    assert header.results[0].name == "Quick"
    plans = json.loads(command("plan", *seats, "--count", 10, "--json")[1])["plans"]
    assert plans[0]["win_rate"] == 0


def test_answers_are_kept_once(command):
    command("athlete", "set", "Skater 2")
    for _ in range(2):
        command("anxiety", "assess", paths.SAMPLE_ANSWERS, "--athlete", "skater 2")
    (entry,) = Profile.load(find("Skater 2")).questionnaires
    assert (entry.invented, len(entry.answers)) == (True, 12)
