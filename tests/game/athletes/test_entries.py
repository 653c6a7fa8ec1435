"""Corrections, and removing what a profile holds."""

import json

import pytest

from game.athletes import summary
from game.athletes.profile import Profile
from game.athletes.records import LabEntry, Threshold
from game.athletes.store import find
from game.support import paths
from tests.people import CASES, profile_of

TEST = (CASES / "lab_corrected.csv").read_text()
TYPO = (CASES / "lab_typo.csv").read_text()
OTHER = "athlete,date,power,heart rate,lactate\n" + "".join(
    f"Eve Test,2026-03-14,{50 + 25 * n},{108 + 13 * n},{lactate}\n"
    for n, lactate in enumerate((1, 1.1, 1.3, 1.9, 2.9, 4.6, 8))
)
CALM, SLIP, TENSE = "1,1,1,5," * 3, "2,1,1,5," + "1,1,1,5," * 2, "5,5,5,1," * 3


def undated(test):
    return test.replace("date,", "").replace("2026-03-14,", "")


def sessions(*names):
    rows = [f"{name},{row}" for name in names for row in TEST.splitlines()[1:]]
    return "\n".join([f"test,{TEST.splitlines()[0]}", *rows])


def answers(*rows, about="Name,Date"):
    return "\n".join([f"P1,P2,P3,P4,C1,C2,C3,C4,K1,K2,K3,K4,{about}", *rows])


@pytest.fixture
def keep(command, tmp_path):
    command("athlete", "set", "Eve Test")

    def run(text, *options):
        (tmp_path / "f.csv").write_text(text)
        verb = ("anxiety", "assess") if text.startswith("P1") else ("thresholds",)
        return command(*verb, tmp_path / "f.csv", "--athlete", "Eve Test", *options)

    return run


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ((TYPO, TEST.replace("Eve Test,2026-03-14", "TEST Eve,14 March 2026")), 1),
        ((undated(TYPO), undated(TEST)), 1),
        ((undated(TEST), TEST), 1),
        ((TEST, TEST.replace("03-14", "04-14")), 2),
        ((TEST, OTHER), 2),
        ((undated(TEST), undated(OTHER)), 2),
        ((sessions("bike", "ice"), sessions("bike")), 2),
        ((TEST.replace("athlete,", "").replace("Eve Test,", ""),), 1),
    ],
)
def test_only_a_correction_replaces_a_test(keep, files, count):
    assert [keep(text)[0] for text in files] == [0] * len(files)
    assert len(profile_of("Eve Test").tests) == count


@pytest.mark.parametrize(
    ("days", "second", "count", "told"),
    [
        (("2026-03-14", "2026-03-14"), TENSE, 1, "Replaced the answers of 2026-03-14"),
        (("2026-03-14", "2026-03-15"), SLIP, 2, "not a diagnosis"),
        (("", ""), SLIP, 1, "Replaced the answers"),
        (("", ""), TENSE, 2, "Kept beside the answers"),
    ],
)
def test_only_a_correction_replaces_answers(keep, days, second, count, told):
    keep(answers(f"{CALM}Eve Test,{days[0]}"))
    assert told in keep(answers(f"{second}Eve Test,{days[1]}"))[1]
    kept = profile_of("Eve Test").questionnaires
    assert (len(kept), kept[-1].answers["P1"]) == (count, int(second[0]))


def test_rows_that_nothing_tells_apart_are_chosen_by_number(keep):
    sheet = answers(f"{CALM}Eve,Test", f"{TENSE}Eve,TEST", f"{CALM}Bo,Test", about="Prénom,Nom")
    assert "which of rows 2 and 3" in keep(sheet)[2]
    assert "of Bo Test, not of Eve Test" in keep(sheet, "--row", 4)[2]
    keep(sheet, "--row", 3)
    assert [entry.pressure for entry in profile_of("Eve Test").questionnaires] == [5]


def test_any_entry_is_removed_and_the_body_follows(command, keep):
    command("athlete", "set", "Eve Test", "--best", "500=50", "--best", "1000=2:00")
    untested = profile_of("Eve Test").body
    for text in (TEST, OTHER, answers(f"{CALM}Eve Test,2026-03-14")):
        keep(text)
    whole, remove = profile_of("Eve Test"), ("athlete", "remove", "Eve Test")
    assert whole.body != untested
    assert "2026-03-14#2" in command(*remove, "--test", "2026-03-14")[2]
    for slip in (("--test", ""), ("--answers", "2026-01-01"), ("--best", 1500), ("--best-race",)):
        assert command(*remove, "--best", 500, *slip)[0] == 2
    assert profile_of("Eve Test") == whole

    command(*remove, "--test", "2026-03-14#1", "--test", "2026-03-14#2", "--answers", "2026-03-14")
    left = profile_of("Eve Test")
    assert (left.tests, left.questionnaires, left.body) == ((), (), untested)
    assert Profile.load(paths.ATHLETES / "deleted" / find("Eve Test").name) == whole
    command(*remove, "--best", 500, "--best", 1000)
    assert (profile_of("Eve Test").body, profile_of("Eve Test").replay_body) == (None, None)


def test_a_whole_profile_goes_to_the_bin(command, keep):
    moved = json.loads(command("athlete", "remove", "eve test", "--json")[1])["moved_to"]
    assert json.loads(command("athlete", "list", "--json")[1]) == {"athletes": []}
    assert profile_of(moved).name == "Eve Test"


def test_a_threshold_without_a_pulse_is_shown_in_its_own_unit():
    low, high = (Threshold(heart_rate=None, intensity=watts) for watts in (170, 260))
    test = LabEntry(
        date="2026-03-14",
        test="a",
        aerobic=low,
        anaerobic=high,
        intensity_unit="W",
        aerobic_power=None,
    )
    assert summary.threshold_words(Profile(name="A").adding(test)) == "2026-03-14: 170 and 260 W"
