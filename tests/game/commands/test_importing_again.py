import json
from pathlib import Path

import pytest

from game.recordings.annotations import Annotations
from game.recordings.markings import Note
from game.recordings.replay_file import load_header
from tests.conftest import CASES

DAY_1, DAY_2 = (CASES / f"Provincial Championships day {n}.csv" for n in (1, 2))
NOTE = Note(time=3, text="Late off the line", lane=1)


@pytest.fixture
def bring(command, tmp_path):
    """Imports a text under a name, and gives each race's change and file."""

    def run(text, name=DAY_1.name, *options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        out = command("import", tmp_path / name, "--out", tmp_path / "out", "--json", *options)[1]
        return [(race["change"], Path(race["file"])) for race in json.loads(out)["races"]]

    return run


@pytest.fixture
def day_1(bring):
    files = [file for _, file in bring(DAY_1.read_text())]
    for file in files:
        Annotations(file).change([NOTE], [])
    return files


@pytest.mark.parametrize("name", [DAY_2.name, DAY_1.name])
def test_another_sheet_touches_nothing_even_under_the_same_name(bring, day_1, name):
    before = [file.read_bytes() for file in day_1]
    assert [change for change, _ in bring(DAY_2.read_text(), name, "--force")] == ["new"] * 2
    assert bring(DAY_1.read_text()) == [("unchanged", file) for file in day_1]
    assert [file.read_bytes() for file in day_1] == before
    assert len(list(day_1[0].parent.iterdir())) == 4


def test_the_same_skaters_on_another_day_are_another_race(bring, day_1):
    text = DAY_1.read_text().replace(",8.", ",9.")
    assert [change for change, _ in bring(text)] == ["new"] * 2


def test_force_keeps_the_notes(bring, day_1):
    assert [file for _, file in bring(DAY_1.read_text(), DAY_1.name, "--force")] == day_1
    assert load_header(day_1[0]).notes == (NOTE,)


@pytest.mark.parametrize("name", [DAY_1.name, "corrected.csv", f"{DAY_1.stem} (2).csv"])
def test_a_correction_replaces_its_mistake_and_keeps_the_notes(bring, day_1, name):
    changes = bring(DAY_1.read_text().replace("7.71", "8.41"), name)
    assert changes == [("unchanged", day_1[0]), ("corrected", day_1[1])]
    header = load_header(day_1[1])
    assert (header.results[0].name, header.notes) == ("Di Test", (NOTE,))


def test_a_note_follows_its_skater_to_a_corrected_lane(bring, day_1):
    bring(DAY_1.read_text().replace("1,1,Ann", "1,2,Ann").replace("1,2,Bea", "1,1,Bea"))
    assert load_header(day_1[0]).notes[0].lane == 2


def test_a_race_put_in_at_the_top_moves_no_other(bring, day_1):
    header, rows = DAY_1.read_text().split("\n", 1)
    changes = bring(f"{header}\n0,1,Eve Test,7.5,9.5,9.2,9.3,9.4\n{rows}")
    assert changes[1:] == [("unchanged", file) for file in day_1]


def test_an_interrupted_import_carries_on(bring, day_1):
    day_1[1].unlink()
    assert bring(DAY_1.read_text()) == [("unchanged", day_1[0]), ("new", day_1[1])]


def test_names_that_were_garbled_are_mended_in_place(bring):
    text = (CASES / "chinese_gbk.csv").read_bytes()
    ((_, file),) = bring(text, "a.csv", "--encoding", "latin-1")
    assert bring(text, "a.csv", "--encoding", "gbk") == [("corrected", file)]
    assert load_header(file).results[0].name == "李华"


def test_a_replay_of_the_first_format_is_known_again(bring, tmp_path):
    (tmp_path / "out").mkdir()
    old = tmp_path / "out" / "old.replay"
    old.write_bytes((CASES / "note_about_other_skater.replay").read_bytes())
    text = "Uma Test 7.6 8.8 8.4 8.55 9.85\nBea Test 7.75 9.83 9.35 9.49 9.72"
    assert bring(text) == [("unchanged", old)]


def test_two_runs_by_a_stopwatch_may_agree_by_chance(bring):
    bring("Me 7.3 9.2 8.9 9.0 9.1", "laps.txt")
    assert bring("Me 7.3 9.2 8.9 9.0 9.3", "laps.txt")[0][0] == "new"
    assert bring("Me 7.3 9.2 8.9 9.0 9.1", "laps.txt")[0][0] == "unchanged"


def test_steady_skaters_timed_in_tenths_are_another_race(bring):
    laps = ("7.3 9.2 8.9 9.0 9.1", "7.5 9.2 9.0 9.0 9.2", "7.6 9.3 9.1 9.1 9.3")
    monday = "\n".join(
        f"{name} {own}" for name, own in zip(("Ann", "Bea", "Cy"), laps, strict=True)
    )
    bring(monday, "training.txt")
    assert bring(monday.replace(" 7.", " 8."), "training.txt")[0][0] == "new"


def test_names_that_were_mixed_up_are_corrected(bring, day_1):
    text = DAY_1.read_text().replace("Ann", "?").replace("Bea", "Ann").replace("?", "Bea")
    assert bring(text)[0] == ("corrected", day_1[0])
    assert load_header(day_1[0]).notes[0].lane == 2
