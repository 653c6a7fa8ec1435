"""The files of tests/cases that are about who is who, each through its command."""

import json

import pytest

from game.rebuild.standard_bodies import STANDARD_SIZE, size_of
from game.recordings.replay_file import load_replay
from game.rink.optimiser import best_solo
from tests.people import CASES, profile_of


def test_namesakes_in_a_sheet_are_two_athletes(command, config):
    sheet = CASES / "namesakes.csv"
    status, _, error = command("athlete", "set", "Sam Test", "--races", sheet)
    assert (status, "North" in error, "West" in error) == (2, True, True)
    command("athlete", "set", "Sam Test", "--sex", "female", "--races", sheet)
    time = best_solo(config.conditions, profile_of("Sam Test").replay_body, 500).time
    assert time == pytest.approx(54.3, rel=0.03)
    plan = "plan", "--races", sheet, "--count", 2, "--json", "--skater"
    assert "Which" in command(*plan, "Sam Test")[2]
    assert "lane 3 of 4" in json.loads(command(*plan, "Sam Test (North)")[1])["heat"]


def test_namesakes_answers_are_asked_about(command):
    assess = "anxiety", "assess", CASES / "namesakes_answers.csv", "--athlete", "Sam Test"
    command("athlete", "set", "Sam Test")
    status, _, error = command(*assess)
    assert (status, "Sam Test (North) or Sam Test (West)" in error) == (2, True)
    assert profile_of("Sam Test").questionnaires == ()
    command("athlete", "set", "Sam Test", "--club", "West")
    command(*assess)
    assert [entry.pressure for entry in profile_of("Sam Test").questionnaires] == [5]


def test_a_real_race_raced_again_holds_no_profiles_size(command, tmp_path):
    command("athlete", "set", "Pia Test", "--mass", 47.3, "--height", 158, "--best", "500=41")
    command("import", CASES / "pia_1000.csv", "--out", tmp_path / "real")
    (real,) = (tmp_path / "real").glob("*.replay")
    command("race", "--race", real, "--lane", 1, "--out", tmp_path / "again.replay")
    header = load_replay(tmp_path / "again.replay").header
    assert "Pia Test's body is from their profile" in header.remarks
    assert {size_of(entry.body) for entry in header.entries} == {STANDARD_SIZE}


def test_a_profile_is_fitted_to_all_of_a_season(command, config):
    command("athlete", "set", "Ann Test", "--races", CASES / "season_300.csv")
    assert best_solo(config.conditions, profile_of("Ann Test").replay_body, 500).time < 45


def test_a_plan_knows_all_of_a_season(command):
    options = "--races", CASES / "season_300.csv", "--skater", "Late Joiner", "--count", 2
    assert command("plan", *options)[1].startswith("Late Joiner, 500 m, lane 2 of 2")


def test_another_athletes_test_is_refused_until_the_name_is_an_alias(command):
    keep = "thresholds", CASES / "lab_other_athlete.csv", "--athlete", "Eve Test"
    command("athlete", "set", "Eve Test")
    status, _, error = command(*keep)
    assert (status, "of Bea Other, not of Eve Test" in error) == (2, True)
    assert profile_of("Eve Test").tests == ()
    command("athlete", "set", "Eve Test", "--alias", "OTHER Bea")
    assert (command(*keep)[0], len(profile_of("Eve Test").tests)) == (0, 1)


def test_a_corrected_test_replaces_its_mistake(command):
    command("athlete", "set", "Eve Test")
    kept = []
    for name in ("lab_typo.csv", "lab_corrected.csv"):
        command("thresholds", CASES / name, "--athlete", "Eve Test")
        (test,) = profile_of("Eve Test").tests
        kept.append(test)
    assert kept[0].anaerobic != kept[1].anaerobic
    assert kept[1].anaerobic.heart_rate == pytest.approx(180, abs=2)


@pytest.mark.parametrize(
    ("top", "cell"), [("Stufentest von Max Kühn, 06.11.2026\nx;", "-;"), ("Zawodnik;", "Max Kühn;")]
)
def test_a_name_in_a_title_or_an_unknown_column_keeps_a_test_out(command, tmp_path, top, cell):
    stages = ("100;112;1.0", "150;130;1.2", "200;150;2.0", "250;170;3.9", "300;188;7.5")
    text = f"{top}Watt;HF;Laktat\n" + "\n".join(cell + stage for stage in stages)
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    command("athlete", "set", "Eve Test")
    status, _, error = command("thresholds", tmp_path / "a.csv", "--athlete", "Eve Test")
    assert (status, "Max Kühn" in error) == (2, True)
