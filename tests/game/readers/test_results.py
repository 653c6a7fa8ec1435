"""The official result stands, however a sheet says it."""

import datetime

import pytest

from game.readers import headings
from game.readers.endings import Ending, ending_of
from game.readers.skipped import Skipped
from game.sport.athlete import Athlete
from game.sport.remarks import sentences
from game.sport.words import summary
from game.support import paths
from game.support.errors import UserError
from tests.sheets import by_lane, read, sheet_of

LAPS = "Lap 1,Lap 2,Lap 3,Lap 4,Lap 5"
ANN, BEA, CY = "6.95,8.80,8.36,8.52,8.81", "7.08,8.83,8.35,8.49,8.62", "7.21,8.88,8.41,8.60,8.84"
BEA_IS_OUT = "1 Ann 41.440, 2 Cy 41.940, Bea PEN"


def with_column(heading, *cells):
    rows = zip(("1,Ann", "2,Bea", "3,Cy"), (ANN, BEA, CY), cells, strict=True)
    return "\n".join([f"Lane,Name,{LAPS},{heading}", *map(",".join, rows)])


@pytest.mark.parametrize(
    ("cell", "ending"),
    [
        ("PEN S1", Ending("PEN")),
        ("Pénalité", Ending("PEN")),
        ("실격", Ending("PEN")),
        ("fell, dq", Ending("PEN")),
        ("carton jaune", Ending("PEN", "YC")),
        ("ADV A", Ending(mark="ADA")),
        ("ADV (PEN lane 2)", Ending(mark="ADV")),
        ("DNF ADV", Ending("DNF", "ADV")),
        ("43.512 qB", Ending(mark="qB")),
        ("3 Q", Ending(mark="Q")),
        ("NO TIME", Ending(no_time=True)),
        ("abandon", Ending("DNF")),
        ("no penalty", None),
        ("PEN overturned", None),
        ("pénalité annulée", None),
        ("impeded by Cy (PEN)", None),
        ("DQ in 1000 m yesterday", None),
        ("Ada", None),
        ("Pen Yu", None),
        ("43.512", None),
    ],
)
def test_how_a_cell_says_that_a_race_ended(cell, ending):
    assert ending_of(cell) == ending


@pytest.mark.parametrize(
    "column",
    [
        *((heading, "", "PEN", "") for heading in ("Xyz", "Points", "Comment", "", "Rank")),
        ("Decyzja", "OK", "DSQ", "OK"),
        ("备注", "", "犯规", ""),
        ("Penalty", "no", "yes", "no"),
        ("PEN", "0", "1", "0"),
        ("Strafe", "", "x", "-"),
        ("Penalty", "", "arm block", ""),
        ("Wynik", "41.44", "PEN", "41.94"),
        ("Time", "41.44", "41.37 PEN", "41.94"),
        ("Result", "1", "PEN", "2"),
        ("Class.", "1°", "SQ", "2°"),
        ("判罚", "", "横切", ""),
        ("Place", "2", "1 PEN", "3"),
    ],
)
def test_a_penalty_is_one_under_any_heading(config, column):
    assert summary(read(config, with_column(*column))[0]) == BEA_IS_OUT


def test_so_is_one_after_the_name_but_not_a_clubs_letters(config):
    text = with_column("Club", "PEN", "RC", "DQ")
    assert [result.status for result in read(config, text)[0].results] == ["finished"] * 3
    assert summary(read(config, text.replace("Bea", "Bea (PEN)"))[0]) == BEA_IS_OUT


@pytest.mark.parametrize(
    "column",
    [
        ("Comment", "", "wykluczony", ""),
        ("Uwagi", "", "wykluczony", ""),
        ("Foto", "41.91", "41.99", "42.51"),
        ("Grupa", "A", "A", "B"),
    ],
)
def test_a_column_that_might_matter_is_named_and_never_quoted(config, column):
    (remark,) = sentences(read(config, with_column(*column))[0].remarks)
    assert f"'{column[0]}'" in remark
    assert "wykluczony" not in remark


def test_every_column_is_accounted_for(config):
    sheet = sheet_of(config, with_column("Age,Hut", "14,a", "15,a", "16,a"))
    assert [column.meaning for column in sheet.columns] == [
        *("lane", "name", "lap 1", "lap 2", "lap 3", "lap 4", "lap 5", None, None)
    ]
    assert sentences(sheet.races[0].remarks) == ()


@pytest.mark.parametrize(
    "header",
    [
        ",".join(f"Lap {n} (ms)" for n in range(1, 6)),
        ",".join(f"lap{n}_ms" for n in range(1, 6)),
        f"{LAPS}\n,ms,ms,ms,ms,ms",
    ],
)
def test_a_known_unit_is_converted(config, header):
    (race,) = read(config, f"Name,{header}\nAnn,6950,8800,8360,8520,8810")
    assert summary(race) == "1 Ann 41.440"


def test_an_unknown_unit_is_never_taken_for_seconds(config):
    text = f"Name,{LAPS.replace(',', ' (frames),')} (frames)\nAnn,{ANN}"
    with pytest.raises(UserError, match=r"column 'Lap 1 \(frames\)': the unit 'frames'"):
        read(config, text)
    told = {f"Lap {n} (frames)": f"lap {n} (s)" for n in range(1, 6)}
    assert summary(read(config, text, **told)[0]) == "1 Ann 41.440"


@pytest.mark.parametrize("header", ["a,b,c,d,e,f,g,h\n", ""])
def test_a_header_that_is_not_understood_is_never_passed_over(config, header):
    text = f"{header}Heats,2,Ann,{ANN}\nHeats,1,Bea,{BEA}"
    names = "abcdefgh" if header else [f"column {n}" for n in range(1, 9)]
    with pytest.raises(UserError, match=f"not understood. Columns '{names[3]}', '{names[4]}'"):
        read(config, text)
    meanings = "round", "lane", "name", *LAPS.split(",")
    (race,) = read(config, text, **dict(zip(names, meanings, strict=True)))
    assert [(r.lane, r.name) for r in race.results] == [(1, "Bea"), (2, "Ann")]


def test_a_lap_under_an_odd_heading_does_not_shorten_the_race(config):
    text = f"Name,{LAPS.replace('Lap 5', 'Bell')}\nAnn,{ANN}"
    assert "Column 'Bell' holds times" in read(config, text)[0].reason
    assert summary(read(config, text, Bell="lap 5")[0]) == "1 Ann 41.440"


def test_an_unknown_meaning_lists_the_known_ones(config):
    with pytest.raises(UserError, match=r"cannot mean 'colour'.*lane, name"):
        read(config, with_column("X", "", "", ""), X="colour")


def test_a_user_can_add_headings(config, monkeypatch):
    monkeypatch.setattr(headings, "_vocabularies", headings._vocabularies.__wrapped__)
    paths.OWN_HEADINGS.write_text("sheet;lane;pl;tor\nstatus;pen;pl;wykluczony", encoding="utf-8")
    assert headings.vocabulary("sheet").meaning("TOR") == "lane"
    assert headings.vocabulary("status").meaning("Wykluczony") == "pen"
    paths.OWN_HEADINGS.write_text("sheet,lanes,pl,tor", encoding="utf-8")
    with pytest.raises(UserError, match=r"row 1: .* are lane, name"):
        headings.vocabulary("sheet")


def fields(heading, *rows):
    return "\n".join([f"{heading},{LAPS}", *(f"{row},{ANN}" for row in rows)])


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (fields("Płeć,Lane,Name", "K,1,A", "K,2,B", "M,1,C", "M,2,D"), [2, 2]),
        (fields("Sexe,Nom", "F,A", "F,B", "H,C", "H,D"), [2, 2]),
        (fields("Round,性别,Lane,Name", "Heats,女,1,A", "Heats,女,2,B", "Heats,男,3,C"), [2, 1]),
        (fields("Bieg,Place,Name", "x,1,A", "x,2,B", "y,1,C", "y,2,D"), [2, 2]),
        (fields("Bieg,Name", *(f"{n // 5},N{n}" for n in range(10))), [5, 5]),
        (fields("Grupa,Name", "1,A", "1,B", "2,C", "2,D"), [2, 2]),
        (fields("Runde,Name", "1,A", "2,B"), [1, 1]),
        (fields("Klasse,Lane,Name", "Damen,1,A", "Damen,2,B", "Herren,3,C", "Herren,4,D"), [2, 2]),
        (fields("Klub,Name", "North,A", "North,B", "West,C", "West,D"), [4]),
        (fields("Sex,Lane,Name", "F,1,A", "M,2,B", "F,3,C", "M,4,D"), [4]),  # a club's mixed race
        (fields("Lane,Name,Club", "1,Sam,North", "2,Sam,West"), [2]),
        (fields("Lane,Name", "1,A", "2,B", "1,C", "2,D").replace("\n1,C", "\n\n1,C"), [2, 2]),
        (fields("Name", "A", "B", "C").replace("\nC", "\nBieg 2\nC"), [2, 1]),
        (fields("Lane,Name", "1,A", "2,B", "3,C").replace("\n3,", "\n女子500米 第2组\n3,"), [2, 1]),
    ],
)
def test_what_tells_races_apart(config, text, sizes):
    assert [len(race.results) for race in read(config, text)] == sizes


def test_a_race_has_its_facts_and_an_athlete_theirs(config):
    header = "Meet,Date,Event,Round,Heat,Lane,Id,Name,Nation,Club"
    first, second = read(
        config,
        fields(
            header,
            "Cup,01/03/2026,Women 500m,Heats,2,1,77,VELT Ada,NED,North",
            "Cup,14/03/2026,Women 500m,Final,A,1,77,Ada Velt-Rusk,NED,North",
        ).replace("Velt-Rusk", "Velt Rusk"),
    )
    facts = first.facts
    assert (facts.competition, facts.date) == ("Cup", datetime.date(2026, 3, 1))
    assert (facts.sex, facts.round, facts.heat, second.facts.heat) == ("female", "Heats", "2", "A")
    assert first.results[0].who == Athlete(
        name="VELT Ada",
        id="77",
        aliases=["Ada Velt Rusk"],
        nation="NED",
        club="North",
        sex="female",
    )
    assert first.results[0].who.may_be(second.results[0].who)


def test_an_ambiguous_date_is_left_out_with_a_remark(config):
    (race,) = read(config, fields("Date,Name", "01/03/2026,A"))
    assert race.facts.date is None
    assert "'01/03/2026' is ambiguous" in sentences(race.remarks)[0]


def test_a_relay_is_a_result_with_teams_for_skaters(config):
    laps = ",".join(["13.5", *["9.5"] * 26])
    header = "Event,Lane,Team,Result," + ",".join(f"Lap {n + 1}" for n in range(27))
    (relay,) = read(config, f"{header}\n3000 m relais,2,North,4:20.5,{laps}\n,1,West,PEN,{laps}")
    assert (relay.facts.relay, relay.distance) == (True, 3000)
    assert summary(relay) == "1 North 4:20.500, West PEN"
    assert len(relay.results[0].splits) == 27


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Rank,Name,Time\n2,Ann,41.44\n1,Bea,41.37", "no splits"),
        ("Name,Laps,Time\nAnn,5,41.44\nBea,5,41.37", "no splits"),
        (f"Name,{LAPS},Time\nAnn,{ANN.replace('8.80', '18.80')},41.44\nBea,,,,,,41.37", "add up"),
        (f"Name,{LAPS},Time\nAnn,?x,?x,8.36,8.52,8.81,41.44\nBea,,,,,,41.37", "not a time"),
        (f"100 m track\nName,{LAPS},Time\nAnn,{ANN},41.44\nBea,{BEA},41.37", "a 100 m track"),
    ],
)
def test_a_race_that_cannot_be_rebuilt_is_still_a_result(config, text, reason):
    (race,) = read(config, text)
    assert isinstance(race, Skipped)
    assert reason in race.reason
    assert summary(race.race) == "1 Bea 41.370, 2 Ann 41.440"


def test_a_finisher_with_no_splits_keeps_their_place_and_the_others_their_replay(config):
    (race,) = read(
        config, f"Lane,Name,{LAPS},Time\n1,Ann,{ANN},41.44\n2,Bea,7.08,,,8.49,8.62,41.37"
    )
    assert summary(race) == "1 Bea 41.370, 2 Ann 41.440"
    assert [len(result.splits) for result in by_lane(race)] == [5, 0]
    assert sentences(race.remarks) == ("Bea has no split 2, and is not shown on the ice",)


def test_laps_and_elapsed_times_fill_each_others_holes(config):
    header = ",".join(f"Lap {n},Elapsed {n}" for n in range(1, 6))
    (race,) = read(config, f"Name,{header}\nAnn,6.95,6.95,8.80,,,,8.52,32.63,8.81,41.44")
    assert race.results[0].splits == (6.95, 15.75, 24.11, 32.63, 41.44)


def test_places_across_several_heats_give_only_the_order(config):
    (race,) = read(config, with_column("Rank", "17", "4", "21"))
    assert summary(race) == "1 Bea 41.370, 2 Ann 41.440, 3 Cy 41.940"


@pytest.mark.parametrize("text", ["A 12.1 11.9 12.0 12.2 12.1", "A" + " 12.1 11.9 12.0" * 3])
def test_flying_laps_are_no_race(config, text):
    (laps,) = read(config, text)
    assert "standing start" in laps.reason
    assert laps.race is None


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Name,Cup\nTime,10:15\nIce,Air,Damp\n-5.5,12.5,40\n", ""),
        ("Laps,5\nDate,14.03.2026\nTemperature,5.5\n", ""),
        ("", "\n\nPEN = penalty,Q = qualified\nReferee: A. Test"),
    ],
)
def test_a_form_above_the_header_and_a_key_below_change_nothing(config, above, below):
    (race,) = read(config, above + with_column("Status", "", "PEN", "") + below)
    assert (summary(race), sentences(race.remarks)) == (BEA_IS_OUT, ())


def test_a_penalty_in_a_footnote_is_pointed_out(config):
    (race,) = read(config, with_column("Status", "", "", "") + "\nBea was penalised in lap 3")
    assert sentences(race.remarks) == ("Row 5 speaks of a penalty, and was not read",)


def test_finish_may_be_the_last_lap(config):
    (race,) = read(config, f"Name,{LAPS.replace('Lap 5', 'Finish')}\nAnn,{ANN}")
    assert summary(race) == "1 Ann 41.440"


@pytest.mark.parametrize("cell", ["", "-", "NC"])
def test_a_place_is_never_made_up_among_the_sheets_own(config, cell):
    (race,) = read(config, with_column("Place", "1", cell, "2"))
    assert summary(race) == "1 Ann 41.440, 2 Cy 41.940, Bea 41.370"
    assert "Bea has a time, but no place in the sheet" in sentences(race.remarks)


def test_a_doubt_about_a_mark_names_its_skater_in_their_own_race(config):
    rows = "1,1,Ann,", "2,1,Bea,a.K.", "3,1,Cy,penalty for blocking"
    remarks = [
        sentences(race.remarks) for race in read(config, fields("Heat,Lane,Name,Note", *rows))
    ]
    assert remarks == [
        (),
        ("Bea has no known mark in column 'Note', row 3, which is passed over",),
        ("Cy is taken as PEN from the words in column 'Note', row 4",),
    ]


def test_a_surname_is_no_penalty(config):
    (race,) = read(config, fields("Name", "Anne LE PEN"))
    assert summary(race) == "1 Anne LE PEN 41.440"


ELAPSED = "Heat,Lane,Name,Place,Result,Mark,Split 1,Split 2,Split 3,Split 4,Split 5"


def test_a_photo_finish_in_the_last_laps_cell_costs_nobody_their_splits(config):
    (race,) = read(config, f"{ELAPSED}\n1,1,Ann,1,42.105,,7.1,15.9,24.6,33.3,PHOTO")
    assert race.results[0].splits == (7.1, 15.9, 24.6, 33.3, 42.105)


def test_a_place_a_time_and_a_mark_stand_against_a_penalty_in_a_laps_cell(config):
    (race,) = read(config, f"{ELAPSED}\n1,1,Ann,1,42.105,Q,7.1,15.9,24.6,33.3,PEN")
    assert summary(race) == "1 Ann 42.105 Q"
    assert "has PEN for a lap" in sentences(race.remarks)[0]


def test_a_slow_lap_is_not_taken_for_the_total(config):
    rows = "1,1,Ann,1,42.1,,7.1,15.9,24.6,33.3,42.1", "1,2,Bea,2,No time,,8.0,18.0,28.0,54.1,"
    (race,) = read(config, "\n".join((ELAPSED, *rows)))
    assert summary(race) == "1 Ann 42.100, 2 Bea No time"


def test_two_skaters_in_one_lane_are_still_one_race(config):
    rows = zip((1, 2, 3, 2), ("Ann", "Bea", "Cy", "Di"), strict=True)
    lines = (f"1,{lane},{name},{n},4{n}.5" for n, (lane, name) in enumerate(rows, 1))
    (race,) = read(config, "\n".join(("Heat,Lane,Name,Place,Result", *lines)))
    assert [result.lane for result in race.race.results] == [1, 2, 3, 4]
    assert "Di is given lane 2, and so is another skater" in sentences(race.race.remarks)


def test_a_relay_whose_words_have_run_together(config):
    (relay,) = read(config, "Event,Place,Name,Time\n3000mRelay,1,North,4:20.11")
    assert (relay.race.facts.relay, relay.race.distance) == (True, 3000)


def test_each_unread_penalty_goes_with_the_race_above_it(config):
    heats = (f"{n},1,Ann,4{n}.5\n{n},2,Bea,4{n}.9\nBea was penalised" for n in range(1, 8))
    races = read(config, "\n".join(("Heat,Lane,Name,Time", *heats)))
    assert [sentences(each.race.remarks) for each in races] == [
        (f"Row {1 + 3 * n} speaks of a penalty, and was not read",) for n in range(1, 8)
    ]
