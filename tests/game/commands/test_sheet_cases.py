"""Invented sheets that are easy to get wrong, and their right answers."""

import json

import pytest

from game.recordings.replay_file import load_replay
from tests.conftest import CASES

ANN_BEA_CY = [(1, "Bea Test", 41.37), (2, "Ann Test", 41.44), (3, "Cy Test", 41.94)]
BEA_IS_OUT = [(1, "Ann Test", 41.44), (2, "Cy Test", 41.94), (None, "Bea Test", "PEN")]
ADA_AND_BO = [(1, "Ada Velt", 43.53), (2, "Bo Quill", 43.93)]
RESULTS = {
    "status_in_results.csv": [[(1, "Ada Velt", 43.531), (None, "Bo Quill", "PEN")]],
    "pen_column.csv": [BEA_IS_OUT],
    "french_statut.csv": [BEA_IS_OUT],
    "penalty.xls": [BEA_IS_OUT],
    "penalty.ods": [BEA_IS_OUT],
    "results_heading.csv": [
        [(1, "Ada Velt", 43.512, "Q"), (2, "Bo Quill", 43.538, "Q"), (3, "Cy Marrow", 44.207)]
    ],
    "photo_finish_differs.csv": [[(1, "Ada Velt", 43.412), (2, "Bo Quill", 43.93)]],
    "place_column.csv": [[(1, "Bo Quill", 43.6), (2, "Ada Velt", 43.5)]],
    "marks.csv": [
        [
            (1, "Ada Velt", 43.531, "QA"),
            (2, "Cy Marrow", 43.93, "QA"),
            (3, "Bo Quill", "finished", "ADA"),
            (None, "Di Fenn", "PEN"),
        ],
        [
            (2, "Ed Lark", 43.702, "QA"),
            (3, "Flo Reed", 44.01, "qB"),
            (None, "Gus Thorn", "PEN", "YC"),
        ],
    ],
    "elapsed_headings.csv": [ADA_AND_BO, [(1, "Cy Marrow", 43.7)]],
    "men_and_women_merged.csv": [
        [(1, "Ada Velt", 43.53)],
        [(1, "Bo Quill", 41.23)],
        [(1, "Ada Velt", 43.84)],
    ],
    "quebec_cp1252.csv": [
        [(1, "Hélène Lévesque", 41.37), (2, "Zoé Côté", 41.44), (3, "François Bélair", 41.94)]
    ],
    "chinese_gbk.csv": [[(1, "李华", 41.37), (2, "王明", 41.44), (3, "张伟", 41.94)]],
    "chinese_headings.csv": [ANN_BEA_CY],
    "merged_pos_time.xlsx": [ANN_BEA_CY],
    "title_111m.csv": [ANN_BEA_CY],
    "fall_in_first_half_lap.csv": [[(1, "Ada Velt", 56.1)]],
    "orbits_passings.csv": [ADA_AND_BO],
    "lynx.lif": [[(1, "Ada Velt", 43.531), (2, "Bo Quill", 43.93)]],
    "isu_nested.json": [[(1, "Ada Velt", 43.512), (None, "Bo Quill", "PEN")]],
    "kinovea_text.txt": [[(1, "skater", pytest.approx(43.53, abs=0.02))]],
    "tracker_one_mass.txt": [[(1, "mass A", pytest.approx(43.53, abs=0.02))]],
}


@pytest.fixture
def imported(command, tmp_path):
    def races(name):
        status, out, error = command("import", CASES / name, "--out", tmp_path / "out", "--json")
        assert (status, error, json.loads(out)["skipped"]) == (0, "", [])
        return json.loads(out)["races"]

    return races


def short(row):
    mark = [row["mark"]] if row["mark"] else []
    return row["place"], row["name"], row["time"] or row["status"], *mark


@pytest.mark.parametrize("name", RESULTS)
def test_the_result(imported, name):
    races = imported(name)
    assert [[*map(short, race["results"])] for race in races] == RESULTS[name]
    assert {race["distance"] for race in races} == {500}


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("photo_finish_differs.csv", "add up to 43.53 s, but the result is 43.412 s"),
        ("place_column.csv", "the places stand"),
        ("marks.csv", "Nobody has place 1"),
        ("fall_in_first_half_lap.csv", "shown as a fall"),
    ],
)
def test_the_remark(imported, name, remark):
    assert remark in " ".join(imported(name)[-1]["remarks"])


@pytest.mark.parametrize(
    ("name", "lanes"), [("elapsed_headings.csv", [2, 1]), ("french_statut.csv", [3, 2, 1])]
)
def test_the_lanes(imported, name, lanes):
    assert [row["lane"] for row in imported(name)[0]["results"]] == lanes


def test_a_missing_first_lap_follows_from_the_result(imported):
    assert imported("results_missing_first_lap.csv")[0]["results"][0]["splits"][0] == 7.31


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("club_100m_child.csv", [], "set your own track"),
        ("flying_laps.txt", [], "is this training?"),
        ("flying_laps.txt", ["--as-races"], "laps without a standing start are not a race"),
    ],
)
def test_what_is_no_race_is_refused_with_its_cause(command, tmp_path, name, options, message):
    status, _, error = command("import", CASES / name, *options, "--out", tmp_path / "out")
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert message in error


def test_a_line_that_was_triggered_twice_adds_no_lap(imported):
    (race,) = imported("double_trigger.csv")
    assert race["distance"] == 500
    assert {r["name"]: len(r["splits"]) for r in race["results"]} == {"Ada Velt": 0, "Bo Quill": 5}
    assert "split 3 takes 0.41 s" in race["remarks"][0]


def test_who_falls_at_the_start_gets_a_body_like_the_fields(imported):
    entries = load_replay(CASES / imported("junior_start_fall.csv")[0]["file"]).header.entries
    *field, faller = (entry.body.peak_power for entry in entries)
    assert min(field) <= faller <= max(field)


def test_alone_they_get_one_by_their_later_laps(imported, config):
    header = load_replay(CASES / imported("fall_in_first_half_lap.csv")[0]["file"]).header
    assert header.entries[0].body.peak_power < 0.8 * config.body().peak_power
