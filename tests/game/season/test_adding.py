import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.season import database
from game.season.races import load_races
from game.season.sheet_import import add_sheets
from game.sport.race import Race
from game.sport.result import Result
from game.support import paths
from game.support.errors import UserError
from tests.seasons import laps, rivalry, rows, sheet

ADA, BO, CY = ("Ada Velt", laps(7.1, 8.811)), ("Bo Quill", laps(7.2, 8.822)), ("Cy", laps(7.3, 8.9))


def test_adding_again_adds_nothing_and_a_correction_replaces_its_race(add, listed, tmp_path):
    heats = rows(1, 1, ADA, BO, CY), rows(2, 1, ADA, BO, CY)
    assert add(sheet(tmp_path / "a.csv", *heats)) == (2, 0, 0)
    assert add(sheet(tmp_path / "copy.csv", *heats)) == (0, 2, 0)
    ids = [race["id"] for race in listed()]
    assert add(sheet(tmp_path / "b.csv", rows(1, 1, (*ADA, "PEN"), BO, CY), heats[1])) == (0, 1, 1)
    assert [race["id"] for race in listed()] == ids
    assert [row["status"] for row in listed()[0]["results"]] == ["finished", "finished", "PEN"]
    assert add(tmp_path / "a.csv") == (0, 2, 0)
    assert listed()[0]["results"][-1]["status"] == "PEN"
    assert add(sheet(tmp_path / "b.csv", rows(1, 1, (*ADA, "Q"), BO, CY), heats[1])) == (0, 1, 1)
    assert [row["status"] for row in listed()[0]["results"]] == ["finished"] * 3


def test_a_race_is_known_by_its_times_under_other_labels(add, listed, tmp_path):
    add(sheet(tmp_path / "morning.csv", rows(1, 1, ADA, BO, CY)))
    federation = sheet(tmp_path / "federation.csv", rows(1, "A", ADA, BO, CY, stage="Series"))
    assert add(federation) == (0, 0, 1)
    assert [(race["round"], race["heat"]) for race in listed()] == [("Series", "A")]
    later = [(name, laps(7.4, own[1])) for name, own in (ADA, BO, CY)]
    assert add(sheet(tmp_path / "afternoon.csv", rows(1, 1, *later, stage="Final"))) == (1, 0, 0)


def test_a_race_is_known_by_its_heat_under_other_times(add, tmp_path):
    add(sheet(tmp_path / "first.csv", rows(1, 1, ADA, BO, CY)))
    later = [(name, laps(7.4, own[1])) for name, own in (ADA, BO, CY)]
    assert add(sheet(tmp_path / "second.csv", rows(1, 1, *later))) == (0, 0, 1)


def test_a_sheet_that_knows_less_of_a_race_wipes_out_nothing(add, listed, tmp_path):
    add(sheet(tmp_path / "full.csv", rows(1, 1, CY, (*BO, "Q", "North"), ADA)))
    before = listed()
    (tmp_path / "short.csv").write_text("Place,Name,Time\n1,VELT Ada,42.344\n2,Bo Quill,42.488\n")
    assert add(tmp_path / "short.csv") == (0, 1, 0)
    assert listed() == before


def test_races_without_splits_relays_and_like_races_of_two_days_all_count(add, listed, tmp_path):
    for day in (1, 2):
        (tmp_path / f"day {day}.csv").write_text("Place,Name,Time\n1,Ada,50.1\n2,Bo,51.3\n")
    (tmp_path / "relay.csv").write_text(
        "Event,Place,Team,Time\n3000 m relay,1,North,4:20.11\n3000 m relay,2,South,4:22.50\n"
    )
    assert add(*sorted(tmp_path.glob("*.csv"))) == (3, 0, 0)
    assert [race["relay"] for race in listed()] == [False, False, True]


def test_the_export_reads_back_as_the_same_season(add, listed, command, tmp_path):
    (tmp_path / "bare.csv").write_text(
        "Place,Name,Time\n1,=Ada,50.1\n2,Bo,51.3\n\n1,Bo,49.1\n2,=Ada,52\n"
    )
    (tmp_path / "relay.csv").write_text(
        "Event,Place,Team,Time\nRelay,1,North,4:20.11\nRelay,2,South,4:22.5\n"
    )
    add(rivalry(tmp_path / "r.csv", 2), tmp_path / "bare.csv", tmp_path / "relay.csv")
    before = listed()
    assert command("season", "export", tmp_path / "all.csv")[0] == 0
    assert add(tmp_path / "all.csv") == (0, 5, 0)
    paths.SEASON.unlink()
    add(tmp_path / "all.csv")
    same = "date", "round", "heat", "distance", "relay", "results"
    assert [[race[key] for key in same] for race in listed()] == [
        [r[key] for key in same] for r in before
    ]


def test_a_race_or_an_import_is_erased_with_every_trace(add, listed, command, tmp_path):
    add(rivalry(tmp_path / "r.csv", 2))
    add(sheet(tmp_path / "s.csv", rows(9, 1, ("Secret Name", laps(7, 9)), BO)))
    assert command("season", "remove", "--race", listed()[0]["id"], "--for-good")[0] == 0
    assert command("season", "remove", "--import", 2, "--for-good")[0] == 0
    assert [race["date"] for race in listed()] == ["2026-03-02"]
    assert b"Secret" not in paths.SEASON.read_bytes()
    assert "none with that id" in command("season", "remove", "--race", 99)[2]


def test_replays_that_were_imported_earlier_are_taken_in(add, command, tmp_path):
    results = rivalry(tmp_path / "r.csv", 2)
    command("import", results, "--out", tmp_path / "old")
    assert add(tmp_path / "old") == (2, 0, 0)
    assert add(results) == (0, 2, 0)


def many(count, name="Ada"):
    results = (
        Result(lane=1, name=f"{name} {n}", place=1, time=40 + n / 1000) for n in range(count)
    )
    return [(name, [Race(f"Race {n}", 500, (result,)) for n, result in enumerate(results)])]


def stored():
    with database.reading() as season:
        return [entered.race for entered in load_races(season)]


def test_a_full_disk_leaves_the_season_as_it_was(monkeypatch):
    add_sheets(many(3))
    before, connect = stored(), sqlite3.connect

    def cramped(*arguments, **more):
        connection = connect(*arguments, **more)
        connection.execute("PRAGMA max_page_count = 60")
        return connection

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(UserError, match=r"disk is full\. The season is left as it was"):
        add_sheets(many(2000, "Bo"))
    assert stored() == before


def test_a_kill_leaves_the_season_as_it_was():
    add_sheets(many(3))
    before = stored()
    script = f"""
import os, pathlib
from game.season.database import changing
from game.support import paths
paths.SEASON = pathlib.Path({str(paths.SEASON)!r})
with changing() as season:
    season.execute("DELETE FROM races")
    season.execute("INSERT INTO learned (fields) VALUES (zeroblob(40000000))")  # past its cache
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert Path(f"{paths.SEASON}-wal").stat().st_size > 1e6
    assert stored() == before


def test_two_copies_share_one_season():
    with ThreadPoolExecutor(4) as copies:
        changes = list(copies.map(add_sheets, [many(200), many(200), many(150, "Bo"), many(200)]))
    assert sum(each.added for each in changes) == len(stored()) == 350


def test_a_foreign_newer_or_damaged_file_is_refused_and_left_alone(command, tmp_path):
    add_sheets(many(1))
    for statement, cause in (
        ("user_version = 99", "newer"),
        ("application_id = 1", "not a season"),
    ):
        with sqlite3.connect(paths.SEASON) as season:
            season.execute(f"PRAGMA {statement}")
        season.close()
        assert cause in command("season", "list")[2]
    paths.SEASON.write_bytes(b"my notes" * 200)
    assert "not a database" in command("season", "add", rivalry(tmp_path / "r.csv"))[2]
    assert paths.SEASON.read_bytes() == b"my notes" * 200
