import json

import pytest

from game.readers.source import Answers, open_source, save_answers
from game.rebuild.importing import races_in
from game.sport.remarks import sentences
from game.sport.words import summary
from game.support.errors import UserError
from tests.conftest import CASES
from tests.sheets import wide


def races(config, path, text):
    path.write_text(text, encoding="utf-8")
    return [each.race for each in races_in(open_source(path), config).races]


def test_finishlynx_with_a_penalty_and_two_heats_in_one_file(config, tmp_path):
    heat = (CASES / "lynx.lif").read_text()
    text = heat.replace("\n1,11", "\nDQ,11").replace("\n2,12", "\n1,12") + "DNS,13,3,Fenn,Di,West\n"
    first, second = races(config, tmp_path / "a.LIF", text + heat.replace("4,1,2,", "4,1,3,"))
    assert summary(first) == "1 Bo Quill 43.930, Ada Velt PEN, Di Fenn DNS"
    assert (first.results[0].who.club, second.facts.heat) == ("Southpond", "3")


def test_orbits_without_its_flags_and_deleted_passings(config, tmp_path):
    laps = [f"{n + 2},11,Ada,{n + 1},{t},No" for n, t in enumerate((7.31, 9.22, 8.91, 8.97, 9.12))]
    rows = ["#,No.,Name,Laps,Lap Tm,Deleted", "1,,Green Flag,,,No", *laps, "7,11,Ada,3,0.41,Yes"]
    (race,) = races(config, tmp_path / "a.csv", "\n".join(rows))
    assert (summary(race), sentences(race.remarks)) == ("1 Ada 43.530", ())


def test_orbits_lap_times_under_each_competitor(config, tmp_path):
    laps = "".join(f"{n},{t},+0.1\n" for n, t in enumerate((7.31, 9.22, 8.91, 8.97, 9.12), 1))
    text = f"Lap,Lap Tm,Diff\n11 - Ada Velt\n{laps}(12) Bo Quill\n{laps.replace('9.12', '9.02')}"
    assert (
        summary(races(config, tmp_path / "a.csv", text)[0])
        == "1 Bo Quill 43.430, 2 Ada Velt 43.530"
    )


def test_the_isus_marks_ids_and_unknown_fields(config, tmp_path):
    results = json.loads((CASES / "isu_nested.json").read_text())
    heat = results["competitions"][0]["rounds"][0]["heats"][0]
    winner = heat["event_result_round_heats_competitors"][0]
    winner |= {"qualification_code": "Q", "started_for_nf_code": "NED", "video_review": "called"}
    winner["skaters"]["id"] = 8401
    (race,) = races(config, tmp_path / "a.json", json.dumps(results))
    first = race.results[0]
    assert (first.mark, first.who.id, first.who.nation) == ("Q", "8401", "NED")
    assert "'video_review'" in sentences(race.remarks)[0]


@pytest.mark.parametrize("text", ["[1]", '{"competitions": [3]}', '{"a":', "[" * 100_000])
def test_other_json_is_refused_with_a_sentence(config, tmp_path, text):
    with pytest.raises(UserError, match=r"JSON|ISU"):
        races(config, tmp_path / "a.json", text)


def test_two_of_trackers_masses_take_their_lanes_from_the_start_line(config, tmp_path):
    rows = [line.split() for line in (CASES / "tracker_one_mass.txt").read_text().splitlines()[2:]]
    lines = (f"{t}\t{x}\t{float(y) * 1.15}\t{x}\t{y}" for t, x, y in rows)
    text = "\n".join(["#multi:", "\tBo\t\tAda", "t\tx\ty\tx\ty", *lines])
    (race,) = races(config, tmp_path / "a.txt", text)
    assert {(result.name, result.lane) for result in race.results} == {("Ada", 1), ("Bo", 2)}


def test_positions_in_centimetres_are_converted_and_pixels_refused(config, tmp_path):
    rows = [line.split() for line in (CASES / "tracker_one_mass.txt").read_text().splitlines()[2:]]
    text = "t,x (cm),y (cm)\n" + "".join(
        f"{t},{float(x) * 100},{float(y) * 100}\n" for t, x, y in rows
    )
    assert races(config, tmp_path / "a.csv", text)[0].results[0].time == pytest.approx(
        43.53, abs=0.02
    )
    with pytest.raises(UserError, match=r"column 'x \(px\)': the unit 'px'"):
        races(config, tmp_path / "a.csv", text.replace("cm", "px"))


def test_a_remembered_encoding_replaces_only_a_guess(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(wide().replace("선수 다", "Ćwik").encode("cp1257", "replace"))
    told = Answers(encoding="cp1257")
    save_answers(open_source(path, told), told, [])
    assert open_source(path).encoding == "cp1257"
    path.write_text(wide(), encoding="utf-8")
    assert open_source(path).encoding == "utf-8"
