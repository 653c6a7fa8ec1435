import json

import numpy as np
import pytest

from game.athletes.lab import tuning
from game.athletes.lab.knees import knees
from game.athletes.lab.lactate import why_not_reached
from game.athletes.lab.similarity import PAPER_MODEL, Parameters
from game.athletes.lab.thresholds import assess, assess_all
from game.support import paths
from game.support.errors import UserError
from tests import lab
from tests.pdfs import pages_of

POWER = [100, 130, 160, 190, 220, 250, 280]
PULSE = [110, 123, 136, 149, 162, 175, 188]
LACTATE = [1.0, 1.0, 1.2, 1.8, 2.8, 4.6, 8.0]
STAGES = list(zip(POWER, PULSE, LACTATE, strict=True))
CLEAN = lab.as_csv("power,heart_rate,lactate", STAGES)


def found(text):
    (record,) = lab.records_of(text)
    return assess(record)


def ramp(seconds=900, top=195):
    """Two minutes of rest and of recovery around a ramp that bends at 140 and 175 bpm."""
    time = np.arange(0, seconds + 240, 2)
    pulse = np.interp(time, [120, seconds + 120, seconds + 240], [90, top, 120])
    vo2 = 30 * (pulse - 70) * np.random.default_rng(0).normal(1, 0.04, len(time))
    ve = vo2 / 1000 * (26 - 0.04 * (pulse - 90) + lab.bent(pulse, 140, 175, (0.12, 0.6)))
    ve[::37] *= 2  # coughs
    vco2 = vo2 * (0.85 + lab.bent(pulse, 140, 175, (0.005, 0)))
    return lab.as_csv("t,HR,VO2,VCO2,VE", np.column_stack([time, pulse, vo2, vco2, ve]).round(1))


@pytest.mark.parametrize(
    "text",
    [
        "Step test, 3 May\n\n" + CLEAN.replace(",", ";").replace(".", ","),
        lab.as_csv("Watts,Pulse (bpm),[La-] mmol/L", STAGES[::-1]),
        lab.as_csv("Load,HF,Laktat\nW,1/min,mg/dl", [(w, p, la * 9.008) for w, p, la in STAGES]),
        CLEAN + "50,140,9.1\nrecovery 3 min,120,8.4\nAverage,149,2.9\n",
        lab.as_csv("", [("power", *POWER), ("HR", *PULSE), ("lactate", *LACTATE)]),
        lab.as_csv("power,hr,bla", [(f"{w} W", p, la) for w, p, la in STAGES]),
    ],
)
def test_a_file_as_a_lab_saves_it_gives_what_a_clean_one_does(text):
    own, clean = found(text).as_dict, found(CLEAN).as_dict
    for key in ("aerobic", "anaerobic", "methods", "intensity_unit"):
        assert own[key] == clean[key]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("1.8", "l.8"), "row 5: 'l.8' is not a number"),
        (CLEAN.replace("1.8", "180"), "'180' is not possible for lactate"),
        (CLEAN.replace("lactate", "lactate (g/L)"), "the unit 'g/L'"),
        (CLEAN + CLEAN.partition("\n")[2], "tell several tests apart"),
        (
            lab.as_csv("t,VO2,VE,HR", [(n, 900 + n, 30, 0) for n in range(99)]),
            "the pulse is missing",
        ),
        ("a,b\n1,2\n", "found no test"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        assess_all(lab.records_of(text), "text")


def test_the_methods_on_a_curve_whose_answers_can_be_worked_out():
    power = np.arange(100, 301, 25)
    lactate = 1 + 8 * ((power - 100) / 200) ** 3
    test = found(lab.as_csv("power,hr,lactate", zip(power, power // 2 + 50, lactate, strict=True)))
    known = {"obla2": 200, "obla4": 244.2, "baseline0.5": 179.4, "dmax": 100 + 200 / 3**0.5}
    assert {name: test.found[name].intensity for name in known} == pytest.approx(known, abs=0.4)
    assert test.found["obla2"].heart_rate == pytest.approx(150, abs=0.5)


@pytest.mark.parametrize("shift", [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7])
def test_modified_dmax_counts_a_rise_of_exactly_04_wherever_the_curve_lies(shift):
    def watts(third):
        lactate = np.add([1.0, 1.0, 1.2, third, 2.8, 4.6, 8.0], shift).round(2)
        text = lab.as_csv("power,hr,lactate", zip(POWER, PULSE, lactate, strict=True))
        return found(text).found["moddmax"].intensity

    assert watts(1.6) == pytest.approx(watts(1.61), abs=1)
    assert watts(1.6) < watts(1.59) - 3


@pytest.mark.parametrize("lowest", [0.9, 1.3, 1.8])
def test_a_rise_of_exactly_the_least_counts_as_reached(lowest):
    assert why_not_reached(np.array([lowest, round(lowest + 0.5, 1)]), anaerobic=False) is None


def test_a_step_test_without_a_pulse_gives_the_same_watts():
    test = found(lab.as_csv("power,lactate", zip(POWER, LACTATE, strict=True)))
    for name, point in found(CLEAN).found.items():
        assert test.found[name] == (None, pytest.approx(point.intensity, abs=4))
    assert test.as_dict["zones_unit"] == "W"


def test_lap_times_count_as_speeds_and_are_reported_as_lap_times():
    laps = found(lab.as_csv("lap time,hr,lactate", [(2400 / w, p, la) for w, p, la in STAGES]))
    assert laps.found["obla4"].intensity == pytest.approx(
        2400 / found(CLEAN).found["obla4"].intensity
    )


def test_knees_are_found_where_they_were_put():
    x = np.arange(100.0, 201)
    assert knees(x, lab.bent(x, 135, 172, (1, 3)), 2) == pytest.approx([135, 172], abs=1)


def test_similarity_is_the_papers_equation_over_the_criteria_in_use():
    own = Parameters(weights=(30, 10, 60), exponents=(2, 1, 5), mean=0.5)
    value = own.similarity(np.array([[0.5], [0.81], [0.0]]), np.array([True, True, False]))
    assert value == pytest.approx([(0.75 * 0.5 + 0.25 * 0.9) ** 2])
    assert [sum(PAPER_MODEL.aerobic.weights), sum(PAPER_MODEL.anaerobic.weights)] == pytest.approx(
        [100] * 2, abs=0.01
    )


def test_a_noisy_ramp_gives_its_bends_without_rest_or_recovery():
    test = found(ramp())
    assert test.zones["speed endurance"] == pytest.approx([140, 175], abs=7)
    assert "lactate 2.5 to 4.0" not in test.criteria("anaerobic")


@pytest.mark.parametrize("text", [lab.as_csv("power,hr,lactate", STAGES[:5]), ramp(600, 168)])
def test_a_threshold_that_was_not_reached_is_not_reported(text):
    figures = found(text).as_dict
    assert (
        figures["anaerobic"] is figures["methods"]["obla4"] is figures["methods"]["moddmax"] is None
    )
    assert "anaerobic: not reached" in figures["reason"]
    assert figures["aerobic"]


def test_the_last_pulse_is_never_taken_for_the_maximum():
    (record,) = lab.records_of(lab.as_csv("power,hr", zip(POWER, PULSE, strict=True)))
    assert "the maximum pulse" in assess(record).reason
    assert assess(record, maximum=200).zones["speed endurance"] == [160, 185]
    assert "not reached" in assess(record, maximum=210).reason


def test_tuning_halves_the_error_and_its_model_is_used(command, tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "GENERATIONS", 40)
    file, model = tmp_path / "t.csv", tmp_path / "model.json"
    file.write_text(lab.labelled_tests(20, seed=1))
    pdf = "--report", tmp_path / "r.pdf"
    tuned = json.loads(command("tune-thresholds", file, "--out", model, *pdf, "--json")[1])
    for name in ("aerobic", "anaerobic"):
        errors = tuned[name]["cross_validated_error"]
        assert errors["tuned model"] < errors["arithmetic, equal weights"] / 2
        assert tuned[name]["error_curve"] == sorted(tuned[name]["error_curve"], reverse=True)
    tests = json.loads(command("thresholds", file, "--model", model, "--json")[1])["tests"]
    labels = [record.given["anaerobic"] for record in lab.records_of(file.read_text())]
    error = np.abs(np.subtract([test["anaerobic"]["heart_rate"] for test in tests], labels)).mean()
    assert error == pytest.approx(tuned["anaerobic"]["error_curve"][-1], abs=0.2)
    file.write_text(CLEAN)
    assert "not used on real ones" in command("thresholds", file, "--model", model)[2]


def test_fishers_least_significant_difference():
    groups = {
        "expert": np.array([1.0, 2, 3]),
        "a": np.array([2.0, 3, 4]),
        "b": np.array([6.0, 7, 8]),
    }
    least, differences = tuning.Tuning(PAPER_MODEL.aerobic, 3, [], groups).comparison
    assert least == pytest.approx(2.447 * (2 / 3) ** 0.5, abs=0.001)
    assert differences == {"expert - a": -1, "expert - b": -5, "a - b": -4}


def test_a_report_has_a_page_for_the_test(command, tmp_path):
    out = tmp_path / "r.pdf"
    command("thresholds", paths.SAMPLE_TESTS, "--test", "skater 1 invented 1", "--out", out)
    assert len(pages_of(out)) == 1


def test_the_known_answers_of_lactaters_step_test():
    watts = {
        name: point.intensity for name, point in lab.assessed("step_test.csv")[0].found.items()
    }
    close = {
        "obla2": 105,
        "obla4": 145,
        "baseline0.5": 82.5,
        "baseline1.0": 104,
        "dmax": 132,
        "moddmax": 140,
    }
    for known, reach in ((close, 3), ({"loglog": 83.4, "ltp1": 88.9, "ltp2": 148}, 6)):
        assert {name: watts[name] for name in known} == pytest.approx(known, abs=reach)


def test_real_tests_give_ordered_thresholds():
    tests = lab.assessed("cyclists.csv")
    zones = [test.zones["speed endurance"] for test in tests if test.zones]
    assert len(zones) >= 0.8 * len(tests)
    assert all(low < high for low, high in zones)
    assert np.median(abs(lab.from_modified_dmax(tests))) <= 6
    assert lab.assessed("cosmed_ramp.xlsx")[0].zones
