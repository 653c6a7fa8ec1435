"""Lab files that are easily misread, each through the command."""

import json
from pathlib import Path

import pytest

from tests import lab
from tests.pdfs import pages_of

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def read(command):
    def run(file, *options):
        status, out, error = command("thresholds", CASES / file, "--json", *options)
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def refusal(command):
    def run(file, *options):
        status, _, error = command("thresholds", CASES / file, *options)
        assert status != 0
        return error

    return run


def both(figures, key):
    return [figures["tests"][0][name][key] for name in ("aerobic", "anaerobic")]


@pytest.mark.parametrize(
    ("file", "unit", "intensities"),
    [
        ("pace_per_mile.csv", "s a km", [296, 246]),
        ("pace_decimal.csv", "s a km", [296, 246]),
        ("power_kpm.csv", "W", [185, 259]),
        ("cortex_P.csv", "W", [180, 260]),
    ],
)
def test_the_intensity_comes_in_a_unit_of_ours(read, file, unit, intensities):
    figures = read(file)
    assert both(figures, "intensity") == pytest.approx(intensities, abs=1)
    assert figures["tests"][0]["intensity_unit"] == unit


@pytest.mark.parametrize(
    ("file", "pulses", "within"),
    [
        ("lab_lactate_conc.csv", [136, 180], 0),
        ("cortex_spreadsheetml.xml", [137, 166], 0),
        ("zan_export.dat", [137, 166], 5),
    ],
)
def test_the_pulses_are_found(read, file, pulses, within):
    assert both(read(file), "heart_rate") == pytest.approx(pulses, abs=within)


def test_of_two_lactates_the_user_chooses_and_that_is_remembered(read, refusal):
    error = refusal("lactate_minute.csv")
    assert all(words in error for words in ("'lactate_4'", "'lactate_8'", "--column"))
    figures = read("lactate_minute.csv", "--column", "lactate_8=lactate")
    assert figures["columns"][1:] == [
        {"heading": "heart_rate", "meaning": "heart rate"},
        {"heading": "lactate_4", "meaning": None},
        {"heading": "lactate_8", "meaning": "lactate"},
    ]
    assert read("lactate_minute.csv") == figures
    other = read("lactate_minute.csv", "--column", "lactate_8=ignore")
    assert other["tests"][0]["methods"]["obla4"] != figures["tests"][0]["methods"]["obla4"]


def test_a_wrong_heading_or_meaning_is_refused_and_not_remembered(refusal):
    assert "no column 'lactate8'" in refusal("lactate_minute.csv", "--column", "lactate8=lactate")
    assert "heart rate, lactate" in refusal("lactate_minute.csv", "--column", "lactate_8=lane")
    assert "they differ" in refusal("lactate_minute.csv")


@pytest.mark.parametrize("code", ["Lo", "HI", "<0.5", "E-4", "Err", "#VALUE!"])
def test_a_meters_code_is_left_out_with_a_remark(read, tmp_path, code):
    file, text = tmp_path / "coded.csv", (CASES / "lactate_lo.csv").read_text()
    file.write_text(text.replace("Lo", code))
    figures = read(file)
    assert f"'{code}' in row 2" in figures["tests"][0]["remarks"][0]
    file.write_text(text.replace("Lo", ""))
    assert figures["tests"][0]["methods"] == read(file)["tests"][0]["methods"]
    assert both(figures, "heart_rate") == [148, 177]


def test_without_a_pulse_the_thresholds_are_in_watts(read, command, tmp_path):
    figures = read("no_pulse.csv", "--out", tmp_path / "r.pdf", "--max-heart-rate", 200)
    assert both(figures, "heart_rate") == [None, None]
    assert both(figures, "intensity") == pytest.approx([170, 260], abs=10)
    assert figures["tests"][0]["zones"]["speed endurance"] == both(figures, "intensity")
    assert len(pages_of(tmp_path / "r.pdf")) == 1
    words = command("thresholds", CASES / "no_pulse.csv")[1]
    assert "bpm" not in words
    assert "Columns not used: HR." in words


def test_with_neither_a_pulse_nor_an_intensity_a_carts_file_is_refused(refusal):
    assert "no intensity" in refusal(lab.reference("thresholds/cosmed_no_pulse.xlsx"))


def test_a_short_test_is_called_short(refusal):
    assert "the test is too short" in refusal("vyntus_short.txt")


def test_an_encoding_is_taken_and_reported(read, tmp_path):
    text = (CASES / "lab_corrected.csv").read_text().replace("Eve Test", "Ève Côté")
    (tmp_path / "mac.csv").write_bytes(text.encode("mac_roman"))
    figures = read(tmp_path / "mac.csv", "--encoding", "mac_roman")
    assert (figures["tests"][0]["id"], figures["encoding"]) == ("Ève Côté 2026-03-14", "mac-roman")
