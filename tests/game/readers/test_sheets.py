import datetime
import os
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from game.readers.sheets.reader import read_sheet
from game.readers.skipped import Skipped
from game.readers.source import open_source
from game.sport.remarks import sentences
from game.support.errors import UserError
from tests.sheets import LAPS, NAMES, SPLITS, by_lane, read, wide

NUMBERED = ",".join(f"Lap {n}" for n in range(1, 6))
WITH_RESULT = {"header": f"Lane,Name,{NUMBERED},Result", "row": "{lane},{name},{times},{total}"}


def by_lap(template, times=LAPS):
    return [
        template.format(lane=n + 1, name=NAMES[n], lap=k + 1, time=t, split=SPLITS[n, k])
        for (n, k), t in np.ndenumerate(times)
    ]


def across(cell, corner="Lap", label="{}"):
    rows = (
        [label.format(k + 1), *(cell.format(SPLITS[n, k], LAPS[n, k]) for n in range(3))]
        for k in range(5)
    )
    return "\n".join("\t".join(row) for row in ([corner, *NAMES], *rows)) + "\n"


LAYOUTS = {
    "laps": wide(),
    "elapsed": wide(SPLITS, "lane,athlete,S1,S2,S3,S4,S5"),
    "semicolons and decimal commas": wide().replace(",", ";").replace(".", ","),
    "reversed columns": "\n".join(",".join(line.split(",")[::-1]) for line in wide().splitlines()),
    "titles, units and totals": "Club night\nPrinted;today\n\n"
    + wide().replace("5\n1,", "5\n,,s,s,s,s,s\n1,")
    + "\n,,,\nTotal,,21.48,26.55,25.3,25.72,26.61\n",
    "by metres": wide(SPLITS, "Start position,Skater,55m,167m,278m,389m,500m"),
    "by half laps": wide(LAPS, "Lane,Name,0.5,1.5,2.5,3.5,4.5"),
    "a start before lap 1": wide(LAPS, "Lane,Name,Start,Lap 1,Lap 2,Lap 3,Lap 4"),
    "a header of two rows": wide(LAPS, "Lane,Name,Laps\n,,1,2,3,4,5"),
    "typed in a list with totals": wide(header="", row="{lane}. {name} {times} {total}").replace(
        ",", " "
    ),
    "a row of lanes": across("{1}", corner="", label="Lap {}").replace(
        "\n", "\nLane\t1\t2\t3\n", 1
    ),
    "with results": wide(**WITH_RESULT),
    "a header on each page": wide().replace("\n3,", f"\nLane,Name,{NUMBERED}\n3,"),
    "lined up with spaces": wide().replace(",", "   "),
    "single spaces": wide().replace(",", " "),
    "typed": wide(header="", row="{name} {times}").replace(",", " "),
    "typed with decimal commas": wide(header="", row="{name}: {times}")
    .replace(",", " ")
    .replace(".", ","),
    "long": "\n".join(["lane,name,lap,time", *by_lap("{lane},{name},{lap},{time}")[::-1]]),
    "long with both": "\n".join(
        ["Lane,Name,Lap,Lap time,Total time", *by_lap("{lane},{name},{lap},{time},{split}")]
    ),
    "pasted": across("[1] {:.3f} ({:.3f})"),
    "across, in words": across("{1}", corner="", label="Lap {}"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_race(config, layout):
    (race,) = read(config, LAYOUTS[layout])
    assert race.distance == 500
    assert [(s.lane, s.name, s.status) for s in by_lane(race)] == [
        (n + 1, NAMES[n], "finished") for n in range(3)
    ]
    np.testing.assert_allclose([s.splits for s in by_lane(race)], SPLITS, atol=1e-6)
    has_lanes = not layout.startswith(("typed", "pasted", "across"))
    assert len(sentences(race.remarks)) == (not has_lanes)


@pytest.mark.parametrize(
    "text",
    [
        "7.02 8.81 8.40 8.55 8.90",
        "7,02 15,83 24,23 32,78 41,68",
        "7.02, 8.81, 8.40, 8.55, 8.90",
        "7.02\n8.81\n8.40\n8.55\n8.90",
        "Lap 1 7.02\nLap 2 8.81\nLap 3 8.40\nLap 4 8.55\nLap 5 8.90",
        "Lap,Lap time,Overall time\n5,00:08.90,00:41.68\n4,00:08.55,00:32.78\n"
        "3,00:08.40,00:24.23\n2,00:08.81,00:15.83\n1,00:07.02,00:07.02",
    ],
)
def test_one_skater_from_a_stopwatch(config, text):
    (race,) = read(config, text)
    assert [skater.splits for skater in by_lane(race)] == [pytest.approx(SPLITS[0])]


def test_a_workbook_with_merged_cells_and_real_time_cells(config, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Nothing but notes"])
    sheet = book.create_sheet("Results")
    sheet.append(["Heat", "Lane", "Name", *NUMBERED.split(",")])
    for heat in (1, 2):
        for n, own in enumerate(SPLITS):
            times = [datetime.timedelta(seconds=split + heat - 1) for split in own]
            sheet.append([None if n else heat, n + 1, NAMES[n], *times])
    book.save(tmp_path / "a.XLSX")
    races = read_sheet(open_source(tmp_path / "a.XLSX"), config.conditions).races
    assert [race.title for race in races] == ["heat 1", "heat 2"]
    np.testing.assert_allclose([s.splits for s in by_lane(races[1])], SPLITS + 1)


def season(columns, *keys):
    header = f"{columns},Lane,Name,{NUMBERED}"
    return header + "".join(wide(header="", row=key + ",{lane},{name},{times}") for key in keys)


@pytest.mark.parametrize(
    "text",
    [
        season("Round,Group", "Heats,1", "Heats,2", "Final,1"),
        season("City,Sex,Heat", "Here,M,1", "Here,W,1", "There,M,1"),
        season("Versuch", "a", "b", "c"),
        "".join(f"Heat {n}\n{wide()}\n" for n in (1, 2, 3)),
        wide().replace("\n1,", "\nHeat 1\n1,") + wide(header="Heat 2") + wide(header="Final"),
        across("{1}") * 3,
        wide(header="", row="{name} {times}").replace(",", " ") * 3,
        "".join(wide(header=f"Heat {n}", row="{name} {times}") for n in (1, 2, 3)).replace(
            ",", " "
        ),
    ],
)
def test_races_are_told_apart(config, text):
    races = read(config, text)
    assert len({race.title for race in races}) == 3
    assert [len(by_lane(race)) for race in races] == [3, 3, 3]


def test_a_column_about_skaters_does_not_split_a_race(config):
    (race,) = read(
        config,
        wide(header=f"Sex,Skates,Lane,Name,{NUMBERED}", row="{lane},{name},{lane},{name},{times}"),
    )
    assert len(by_lane(race)) == 3


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("\n3,", "\n1,", "lane 1 appears twice"),
        ("\n3,", "\n9,", "lane 9"),
    ],
)
def test_a_race_that_cannot_be_rebuilt_is_skipped_with_its_reason(config, old, new, reason):
    sound = wide(**WITH_RESULT)
    bad, good = read(
        config, f"Heat 1\n{sound.replace(old, new, 1)}Heat 2\n{sound}".replace("Heat 1\n", "", 1)
    )
    assert reason in bad.reason
    assert not isinstance(good, Skipped)


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        ("8.81,8.40", "9.81,9.40", "add up to 43.68 s, but the result is 41.68"),
        ("8.81,8.40", "8.8l,8.4o", "row 2: '8.8l' is not a time"),
        ("7.02,8.81", "10.02,5.81", "faster than anyone"),
        ("8.81,8.40,8.55,8.90", "17.21,8.55,8.90,", "was one missed"),
    ],
)
def test_bad_laps_cost_only_that_skater_their_splits(config, old, new, remark):
    (race,) = read(config, wide(**WITH_RESULT).replace(old, new, 1))
    assert by_lane(race)[0].time == 41.68
    assert [len(skater.splits) for skater in by_lane(race)] == [0, 5, 5]
    assert remark in sentences(race.remarks)[0]


@pytest.mark.parametrize("slip", ["18.81", "10.81", "0.81", "8.8l"])
def test_one_lap_that_is_mistyped_is_worked_out_from_the_result(config, slip):
    (race,) = read(config, wide(**WITH_RESULT).replace("8.81", slip, 1))
    assert by_lane(race)[0].splits == pytest.approx(SPLITS[0])
    assert sentences(race.remarks) == (
        "Skater A's split 2 cannot be right: it is worked out from the result",
    )


def test_without_a_result_a_hole_costs_a_skater_their_place_and_the_others_nothing(config):
    (race,) = read(config, wide().replace("8.81,8.40", "NA,", 1))
    assert [(r.place, r.time, len(r.splits)) for r in by_lane(race)] == [
        *((None, None, 0), (1, 41.5, 5), (2, 42.48, 5))
    ]
    assert "the others' places may be too good" in sentences(race.remarks)[0]


def test_a_line_that_was_triggered_twice_still_gives_the_time(config):
    text = wide(header=f"Lane,Name,{NUMBERED},Lap 6").replace("8.81", "0.31,8.50", 1)
    (race,) = read(config, text)
    assert [(r.place, r.time, len(r.splits)) for r in by_lane(race)] == [
        *((2, pytest.approx(41.68), 0), (1, 41.5, 5), (3, 42.48, 5))
    ]
    assert "triggered twice" in sentences(race.remarks)[0]


@pytest.mark.parametrize("result", ["+1 lap", "-1 LAP", "1 lap", "lapped", "44.10"])
def test_a_lapped_skater_costs_the_others_nothing(config, result):
    text = wide(**WITH_RESULT).replace("8.90,8.52,8.70,9.05,42.48", f"12.20,12.20,12.39,,{result}")
    (race,) = read(config, text)
    assert [(r.place, r.status) for r in by_lane(race)] == [(n, "finished") for n in (2, 1, 3)]
    assert [len(result.splits) for result in by_lane(race)[:2]] == [5, 5]


def test_rounding_is_shared_among_the_laps_and_the_result_stands(config):
    (race,) = read(config, wide(**WITH_RESULT).replace("41.68", "41.715 OR"))
    assert by_lane(race)[0].splits[-1] == 41.715
    assert np.diff(by_lane(race)[0].splits, prepend=0) == pytest.approx(LAPS[0] + 0.007)


def test_one_missing_lap_follows_from_the_result_and_is_remarked(config):
    (race,) = read(config, wide(**WITH_RESULT).replace("8.81", "NA"))
    assert by_lane(race)[0].splits == pytest.approx(SPLITS[0])
    assert sentences(race.remarks) == ("Skater A has no split 2: worked out from the result",)


def test_statuses(config):
    text = (
        wide(**WITH_RESULT).replace("41.68", "YC").replace("8.47,8.66,41.5", "NA,NA,NA")
        + "5,E,,,,,,DNS"
    )
    (race,) = read(config, text)
    assert [(s.status, len(s.splits)) for s in by_lane(race)] == [
        ("PEN", 5),
        ("DNF", 3),
        ("finished", 5),
        ("DNS", 0),
    ]
    assert "taken as DNF" in sentences(race.remarks)[-1]


@pytest.mark.parametrize(("count", "distance"), [(9, 1000), (14, 1500), (27, 3000), (7, 777)])
def test_the_number_of_splits_gives_the_distance(config, count, distance):
    assert read(config, "13.5" + " 9.75" * (count - 1))[0].distance == distance


def test_a_sheet_from_a_club_oval_needs_that_oval(config, config_with):
    text = "12.9 9.4 9.1 9.2 9.5"
    assert "whole lap" in read(config, text)[0].reason
    club = config_with("track: {straight: 26.45, block_radius: 7.0}")
    assert read(club, text)[0].distance == 500


@pytest.mark.parametrize(
    "text", ["", "Lane,Name,Lap 1,Lap 2", "a,b\n1,2", "2 A 7.1 8.9\n1 B 7.2 8.8"]
)
def test_a_file_that_is_no_sheet_is_refused(config, text):
    with pytest.raises(UserError, match="no splits were found"):
        read(config, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a," * 1001 + "\n", "1,000 columns"),
        ('a,b\nc,d\n"e,' + "f\n" * 2000, "quotation"),
        ("\n" * 2_300_000, "500,000 rows"),
    ],
    ids=["columns", "cell", "lines"],
)
def test_limits(config, text, message):
    with pytest.raises(UserError, match=message):
        read(config, text)


@pytest.mark.skipif("INSIDELINE_REFERENCE_DATA" not in os.environ, reason="no reference data")
@pytest.mark.parametrize("name", ["laps.csv", "elapsed.csv", "long.csv", "pasted.tsv", "meet.csv"])
def test_the_reference_sheets_are_one_race(config, name):
    path = Path(os.environ["INSIDELINE_REFERENCE_DATA"]) / "sheets" / name
    race = read_sheet(open_source(path), config.conditions).races[0]
    assert [s.splits[-1] for s in by_lane(race)] == [41.44, 41.37, 41.94, 41.82, 42.72]
    assert by_lane(race)[3].name == "선수 라"
    assert by_lane(race)[3].splits == (7.33, 16.25, 24.68, 33.12, 41.82)
