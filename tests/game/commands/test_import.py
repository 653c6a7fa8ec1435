import json

import pytest

from game.recordings.replay_file import load_replay
from game.support import paths
from tests.sheets import LAPS, SPLITS, wide


@pytest.fixture
def sheet(tmp_path):
    heats = ("../=1+1", wide()), ("Heat 2", wide().replace("\n3,", "\n2,"))
    path = tmp_path / "meet.csv"
    path.write_text("".join(f"{title}\n{rows}" for title, rows in heats), encoding="utf-16")
    return path


def test_import_writes_what_it_can_and_says_what_it_skipped(command, sheet, tmp_path):
    status, out, _ = command("import", sheet, "--out", tmp_path / "out", "--json")
    (race,), (skipped,) = (json.loads(out)[key] for key in ("races", "skipped"))
    assert (status, race["id"], race["distance"], skipped["id"]) == (0, "../=1+1", 500, "Heat 2")
    assert [row["time"] for row in race["results"]] == sorted(SPLITS[:, -1])
    (file,) = (tmp_path / "out").iterdir()
    assert str(file) == race["file"]
    assert load_replay(file).header.origin.kind == "splits"


def test_what_a_column_means_is_remembered_for_its_header(command, tmp_path):
    sheet, importing = (
        tmp_path / "a.csv",
        ("import", tmp_path / "a.csv", "--out", tmp_path, "--json"),
    )
    sheet.write_text(wide(header="Lane,Name,a,b,c,d,e"), encoding="utf-8")
    assert "Columns 'a', 'b'" in command(*importing)[2]
    told = [f"--column={heading}=lap {n}" for n, heading in enumerate("abcde", 1)]
    assert "has no column 'z'" in command(*importing, *told, "--column", "z=lane")[2]
    assert command(*importing, *told, "--column", "name=ignore")[0] == 0
    sheet.write_text("Another night\n" + wide(LAPS + 1, "Lane,Name,a,b,c,d,e"), encoding="utf-8")
    columns = json.loads(command(*importing)[1])["columns"]
    assert columns[1:3] == [
        {"heading": "Name", "meaning": None},
        {"heading": "a", "meaning": "lap 1"},
    ]


def test_a_result_without_a_replay_is_reported(command, tmp_path):
    (tmp_path / "a.csv").write_text("Place,Name,Time\n1,Ann,41.44\n2,Bea,No time", encoding="utf-8")
    status, out, _ = command("import", tmp_path / "a.csv", "--out", tmp_path / "out", "--json")
    rows = [(r["place"], r["time"], r["status"]) for r in json.loads(out)["skipped"][0]["results"]]
    assert (status, rows) == (0, [(1, 41.44, "finished"), (2, None, "finished")])


def test_a_sheet_with_no_usable_race_is_an_error_and_leaves_nothing(command, tmp_path):
    (tmp_path / "a.csv").write_text(wide(LAPS[:1]).replace("8.81", "x"), encoding="utf-8")
    status, out, error = command("import", tmp_path / "a.csv", "--out", tmp_path / "out")
    assert (status, out, (tmp_path / "out").exists()) == (2, "", False)
    assert "a.csv" in error
    assert "row 2: 'x' is not a time" in error


def test_evaluate_skates_each_seat_of_a_sheet(command, sheet):
    figures = json.loads(command("evaluate", "rink", "--races", sheet, "--json")[1])
    assert (figures["races"], len(figures["skipped"])) == (3, 1)
    assert figures["replaced_win_rate"] == pytest.approx(1 / 3, abs=1e-3)
    assert figures["mean_gain"] == pytest.approx(
        SPLITS[:, -1].mean() - figures["mean_time"], abs=1e-3
    )
    assert abs(figures["mean_gain"]) < 1.5
    assert figures["mean_gain"] < figures["mean_best_solo_gain"] < 2
    assert abs(figures["control_mean_gain"]) < 0.5


def test_the_sample_sheet_is_what_invent_writes_and_says_that_it_is_invented(command, tmp_path):
    command("invent", "--out", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().split(",")[:11] == paths.SAMPLE_SHEET.read_text().split(
        ","
    )[:11]
    for sheet in (tmp_path / "a.csv", paths.SAMPLE_SHEET):
        races = json.loads(command("import", sheet, "--out", tmp_path, "--json")[1])["races"]
        assert [len(race["results"]) for race in races] == [5] * 16
        assert load_replay(tmp_path / races[0]["file"]).header.origin.invented
