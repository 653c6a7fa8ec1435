"""Statuses and times that are never believed unasked, and the orders in which laps come."""

import re

import numpy as np
import pytest

from game.readers.sheets.reader import read_sheet
from game.readers.source import Answers, source_of_text
from game.sport.remarks import sentences
from game.sport.words import summary
from tests.sheets import LAPS, SPLITS, by_lane, read, sheet_of, wide

WITH_A_STATUS = [
    "Name,Result,Status\nAnn,41.2,XYZ\nBea,41.5,\nCy,41.9,",
    "Place,Name,Result,Status\n1,Ann,41.2,XYZ\n2,Bea,41.5,OK\n3,Cy,41.9,OK",
    "Place,Name,Result\nXYZ,Ann,41.2\n1,Bea,41.5\n2,Cy,41.9",
    "Name,Result\nAnn,XYZ\nBea,41.5\nCy,41.9",
    "Name,Result,Remarks\nAnn,41.2,XYZ\nBea,41.5,good start\nCy,41.9,",
    "Name,Result,Uwagi\nAnn,41.2,XYZ\nBea,41.5,\nCy,41.9,",
    "Name,Result,Qual.\nAnn,41.2,XYZ\nBea,41.5,\nCy,41.9,",
]


@pytest.mark.parametrize("text", WITH_A_STATUS)
def test_an_unknown_status_holds_its_race_back_until_it_is_explained(config, text):
    sheet = sheet_of(config, text)
    assert sheet.races[0].race is None
    (question,) = sheet.questions
    answer = question.answers["a penalty"]
    sheet = read_sheet(source_of_text(text, "sheet", "sheet", answer), config.conditions)
    assert summary(sheet.races[0].race) == "1 Bea 41.500, 2 Cy 41.900, Ann PEN"
    assert not sheet.questions


def test_a_status_may_turn_out_to_be_a_finish(config):
    source = source_of_text(
        WITH_A_STATUS[0], "sheet", "sheet", Answers(statuses={"xyz": "finished"})
    )
    assert read_sheet(source, config.conditions).races[0].race.results[0].name == "Ann"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Result,Status\nAnn,41.2,Ranked\nBea,41.5,Ranked\nCy,41.9,DQ2",
        "Place,Name,Result,Qual.\n1,Ann,41.2,SF\n2,Bea,41.5,",
        "Name,Result,Notes\nAnn,41.2,new blades\nBea,41.5,",
    ],
)
def test_words_that_take_no_finish_away_are_not_asked_about(config, text):
    sheet = sheet_of(config, text)
    assert (sheet.races[0].race.results[0].name, sheet.questions) == ("Ann", [])


@pytest.mark.parametrize("time", ["4.168", "31.68", "9:59.999"])
def test_an_impossible_time_is_left_out_where_a_place_or_the_splits_tell_the_rest(config, time):
    (placed,) = read(config, f"500 m\nPlace,Name,Time\n1,Ann,{time}\n2,Bea,41.9")
    assert [(r.place, r.time) for r in placed.race.results] == [(1, None), (2, 41.9)]
    assert any("nobody skates 500 m in" in remark for remark in sentences(placed.race.remarks))
    header = "Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5,Result"
    text = wide(header=header, row="{lane},{name},{times},{total}").replace("41.68", time)
    assert by_lane(read(config, f"500 m\n{text}")[0])[0].time == 41.68


@pytest.mark.parametrize("times", [LAPS, SPLITS])
@pytest.mark.parametrize(
    "headings",
    [
        "4 to go,3 to go,2 to go,1 to go,Finish",
        "4 laps to go,3 laps to go,2 laps to go,1 lap to go,0 laps to go",
        "noch 4,noch 3,noch 2,noch 1,noch 0",
        "Lap 5,Lap 4,Lap 3,Lap 2,Lap 1",
        "4,3,2,1,0",
    ],
)
def test_splits_by_the_laps_to_go(config, times, headings):
    (race,) = read(config, wide(times, f"Lane,Name,{headings}"))
    assert np.allclose([result.splits for result in by_lane(race)], SPLITS)


@pytest.mark.parametrize("times", [LAPS, SPLITS])
def test_laps_with_the_newest_first_are_no_countdown(config, times):
    (race,) = read(config, wide(times[:, ::-1], "Lane,Name,Lap 5,Lap 4,Lap 3,Lap 2,Lap 1"))
    assert np.allclose([result.splits for result in by_lane(race)], SPLITS)


def shared(line, order=1, above="", below=""):
    lines = [
        line.format(n=n + 1, lap=f"{lap:05.2f}", total=f"{total:05.2f}")
        for n, (lap, total) in enumerate(zip(LAPS[0], SPLITS[0], strict=True))
    ]
    return "\n".join(filter(None, (above, *lines[::order], below)))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("above", "line", "below"),
    [
        ("", "00:{lap}", ""),
        ("", "00:{total}", ""),
        ("00:41.68", "00:{lap}", ""),
        ("", "{lap}", "41.68"),
        ("", "Lap {n}  00:{lap}", "Total: 00:41.68"),
        ("", "Round {n}: 00:{lap}", ""),
        ("", "Runde {n}\t00:{lap}", ""),
        ("", "#{n}  00:{total}  +00:{lap}", ""),
        ("", "# {n}   0 {lap}   0 {total}", ""),
        ("", "00:{total} (00:{lap})", ""),
        ("", "Lap {n}: 00:{lap} / Total: 00:{total}", "Sent from my phone"),
        ("Stopwatch 14/11/2026 10:20\nMy time is 0:41.68\nLap times:", "{n}. 0 {lap}", ""),
        ("Lap\tLap times\tOverall time", "0{n}\t00:{lap}\t00:{total}", ""),
        ("Lap,Total,Lap time", "{n},00:00:{total},00:00:{lap}", ""),
        ("No.;Split;Total", "{n};{lap};{total}", ""),
        ("total_time,lap_time", "{total},{lap}", ""),
        ("name,round,lap_time", "Ann,{n},{lap}", ""),
    ],
)
def test_one_skaters_laps_as_stopwatches_share_them(config, above, line, below, order):
    typed = shared(line, order, above, below)
    with_commas = typed if "," in typed else re.sub(r"(?<=\d)\.(?=\d)", ",", typed)
    for text in (typed, with_commas):
        (race,) = read(config, text)
        assert (race.distance, len(race.results)) == (500, 1)
        assert race.results[0].splits == pytest.approx(SPLITS[0])


def test_a_watch_that_was_stopped_at_the_finish_has_its_last_lap_in_the_total(config):
    (race,) = read(config, "Total 41.68\nLap 4 8.55\nLap 3 8.40\nLap 2 8.81\nLap 1 7.02")
    assert race.results[0].splits == pytest.approx(SPLITS[0])


def test_a_share_with_names_a_date_summaries_and_a_lap_after_the_finish(config):
    laps = shared("Lap {n}: 00:{lap}", below="Lap 6: 00:01.21\nBest lap: 00:07.02")
    first, second = read(config, f"14/11/2026 18:32\nAda Velt\n{laps}\n\nBo Quill\n{laps}")
    assert [summary(race) for race in (first, second)] == ["1 Ada Velt 41.680", "1 Bo Quill 41.680"]
    assert str(first.facts.date) == "2026-11-14"


def test_gaps_to_the_winner_are_times(config):
    (race,) = read(config, "Place,Name,Time\n1,Ann,44.100\n2,Bea,+0.400")
    assert summary(race.race) == "1 Ann 44.100, 2 Bea 44.500"


def test_a_lapped_skaters_time_for_fewer_laps_does_not_win(config):
    text = "Distance,Name,Result,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\n"
    (race,) = read(config, text + "500,Ann,47.0,7,10,10,10,10\n500,Bea,46.0,10,12,12,12,")
    assert [(r.name, r.place, r.time) for r in race.results] == [("Ann", 1, 47), ("Bea", 2, None)]


def test_splits_from_swapped_transponders_are_nobodys(config):
    header = "Lane,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5,Result"
    text = wide(SPLITS, header, "{lane},{name},{times},{total}")
    text = text.replace("41.68,41.68", "41.68,41.504").replace("41.50,41.5\n", "41.50,41.683\n")
    (race,) = read(config, text)
    assert [(r.time, len(r.splits)) for r in race.results] == [(41.504, 0), (41.683, 0), (42.48, 5)]
