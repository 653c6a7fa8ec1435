"""Practice laps: reading them, keeping them apart from races, and schedules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.season.schedule import schedule_for
from game.support import paths
from tests.squads import SETS, meets_text, north_as_the_squad

FIRST, SECOND = [9.4, 9.3, 9.3, 9.5], [9.5, 9.4, 9.6, 9.8]


@pytest.fixture
def given_as(command, tmp_path):
    def run(kind, text, *options):
        (tmp_path / "laps.csv").write_text(text, encoding="utf-8")
        return command(kind, "add", tmp_path / "laps.csv", *options)

    return run


@pytest.fixture
def reps(figures):
    def listed(*keys):
        found = figures("training", "list")["reps"]
        return [tuple(rep[key] for key in keys) if len(keys) > 1 else rep[keys[0]] for rep in found]

    return listed


def by_lap(header, row):
    laps = (
        (rep, n, lap) for rep, own in enumerate((FIRST, SECOND), 1) for n, lap in enumerate(own, 1)
    )
    return "\n".join([header, *(row.format(*each) for each in laps)])


def passings(header, row):
    seconds = 1.2, 10.6, 10.65, 19.9, 29.2, 38.7, 200, 209.5, 218.9, 228.5, 238.3
    return "\n".join([header, *(row.format(f"18:{s // 60:02.0f}:{s % 60:06.3f}") for s in seconds)])


@pytest.mark.parametrize(
    "text",
    [
        SETS,
        "Tuesday on the ice\n\n" + SETS.upper().replace("ADA VELT", "Ada Velt"),
        "Datum;Serie;Wdh;Name;Runde 1;Runde 2;Runde 3;Runde 4\n"
        "03.11.2026;4 Runden fliegend;1;Ada Velt;9,4;9,3;9,3;9,5\n;;2;;9,5;9,4;9,6;9,8",
        "Training 3 November 2026\nName,Split 1,Split 2,Split 3,Split 4\n"
        "Ada Velt,9.4,18.7,28.0,37.5\nAda Velt,9.5,18.9,28.5,38.3",
        by_lap("Date,Name,Rep,Lap,Time", "2026-11-03,Ada Velt,{},{},{}"),
        by_lap("Date,Name,Lap,Lap time", "2026-11-03,Ada Velt,{1},{2}"),
        passings("Transponder,Name,Passing Time,Hits", "KW-1,Ada Velt,2026-11-03 {},40"),
        passings("Name;Date;Time", "Ada Velt;3 Nov 2026;{}").replace(".", ","),
    ],
)
def test_each_layout_gives_the_same_repetitions(given_as, reps, text):
    assert given_as("training", text)[0] == 0
    assert reps("athlete", "date", "rep", "opening", "laps") == [
        ("Ada Velt", "2026-11-03", 1, "flying", FIRST),
        ("Ada Velt", "2026-11-03", 2, "flying", SECOND),
    ]


def test_a_stopwatchs_share_needs_a_name(given_as, reps):
    share = "Lap 3 00:09.30\nLap 2 00:09.20\nLap 1 00:12.90\n"
    assert "whose laps are these?" in given_as("training", share)[2]
    given_as("training", share, "--athlete", "Ada Velt", "--date", "2026-11-03")
    assert reps("athlete", "set", "laps") == [("Ada Velt", "3 laps from a start", [12.9, 9.2, 9.3])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SETS.replace("2026-11-03", "03/11/2026"), "--dates day-first"),
        (SETS.replace("9.4", "0.94"), "row 2: lap 1 takes 0.94 s"),
        (SETS.replace("9.4", "fast"), "row 2: 'fast' is not a time"),
        ("Name,Club\nAda Velt,North", "no laps were found"),
        (meets_text(), "is this a race's sheet?"),
    ],
)
def test_an_unclear_sheet_gets_a_sentence(given_as, reps, text, words):
    status, _, errors = given_as("training", text)
    assert (status, words in errors, reps("id")) == (2, True, [])


@pytest.mark.parametrize(
    "text", [SETS, "Date,Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\n2026-11-04,Ada,9.4,9.3,9.3,9.4,9.5"]
)
def test_training_given_as_races_is_asked_about(given_as, listed, text):
    assert "is this training?" in given_as("season", text)[2]
    assert listed() == []
    assert "is this training?" not in given_as("season", text, "--as-races")[2]


def test_training_changes_no_race_best_or_rating(command, figures, given_as, tmp_path):
    north_as_the_squad(command, tmp_path)
    before = figures("squad", "table"), figures("season", "list")
    given_as("training", meets_text().replace("7.2,", "6.2,"), "--as-training")
    given_as("training", SETS)
    assert (figures("squad", "table"), figures("season", "list")) == before
    assert "In races within six weeks" in figures("scout", "Ada Velt")["training"][-1]


def test_a_slip_is_corrected_but_a_second_session_is_added(given_as, reps, command):
    given_as("training", SETS)
    assert "2 unchanged" in given_as("training", SETS)[1]
    assert "1 unchanged, 1 corrected" in given_as("training", SETS.replace("9.8", "9.7"))[1]
    given_as("training", SETS.replace("9.8", "9.9"))
    command("season", "undo", 3)  # the first correction, which the second has replaced
    assert reps("laps") == [FIRST, [9.5, 9.4, 9.6, 9.9]]
    command("season", "undo")
    assert reps("laps") == [FIRST, SECOND]
    given_as("training", SETS.replace("9.", "10."))
    assert reps("rep") == [1, 2, 3, 4]


def test_a_backup_holds_the_training(given_as, reps, command, tmp_path):
    given_as("training", SETS)
    command("backup", tmp_path / "club.zip")
    command("training", "remove", 2)
    assert command("restore", tmp_path / "club.zip")[0] == 2  # It sees that the seasons differ.
    paths.SEASON.unlink()
    command("restore", tmp_path / "club.zip")
    assert reps("laps") == [FIRST, SECOND]


@settings(max_examples=40)
@given(st.sampled_from([111, 222, 333, 500, 777, 1000, 1500, 3000]), st.floats(5, 10.5))
def test_a_schedule_adds_up_to_its_time(config, distance, speed):
    time = round(distance / speed + 1, 2)
    schedule = schedule_for(distance, time, config.conditions)
    assert sum(schedule.laps) == pytest.approx(time, abs=1e-6)
    assert sum(float(row[1]) for row in schedule.rows) == pytest.approx(time, abs=1e-6)
    assert len(schedule.laps) == len(config.track.line_crossings(distance))


def test_a_slow_starters_schedule_opens_more_slowly(command, figures, tmp_path):
    north_as_the_squad(command, tmp_path)
    usual, own = (
        figures("schedule", "--distance", 500, "--time", "44,5", *who)["laps"]
        for who in ((), ("--athlete", "Bo Kest"))
    )
    assert 7.3 < usual[0] < own[0] - 0.03 < 7.9


@pytest.mark.parametrize("time", ["37", "10:00", "-45", "soon", "0", "nan"])
def test_an_impossible_time_is_refused(command, time):
    assert command("schedule", "--distance", 500, "--time", time)[0] == 2


def test_a_slip_in_a_lap_or_a_name_is_pointed_out(command, figures, given_as, tmp_path):
    north_as_the_squad(command, tmp_path)
    given_as("training", SETS.replace("2026-11-03", "2026-11-10"))
    said = given_as("training", SETS.replace("9.3,9.3", "9.3,93").replace("2,Ada Velt", "2,Ada"))[1]
    assert "in row 2. It is kept" in said
    assert "Ada counts as a new athlete. If it is Ada Velt, write that." in said
    assert "from 9.40 s on 2026-11-03" in figures("scout", "Ada Velt")["training"][0]
