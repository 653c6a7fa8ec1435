import csv

import pytest
from pypdf import PdfReader

from game.season.database import reading
from game.season.forecast_cache import races_to_learn
from game.season.page import AWAITING_RATINGS, page_of
from game.season.people import everyone
from game.support import paths
from tests.seasons import exits_sheet, laps, rivalry, rows, sheet


@pytest.fixture
def cup(add, tmp_path):
    add(path := exits_sheet(tmp_path / "cup.csv"))
    return path


def seen(counts):
    return {cause: count for cause, count in counts.items() if count}


@pytest.fixture
def reasons(figures):
    return lambda: figures("scout", "Ada Velt")["penalty_reasons"]


def test_every_exit_is_counted_once_beside_the_fields(cup, figures, command):
    ada = figures("scout", "Ada Velt")
    assert seen(ada["exits"]) == {"penalty": 1, "passed_late": 1, "missed_on_time": 1}
    assert seen(ada["exit_races"]) == {"penalty": [1], "passed_late": [2], "missed_on_time": [3]}
    assert (ada["starts"], ada["qualifying_starts"], ada["field_qualifying_starts"]) == (5, 4, 8)
    assert seen(ada["field_exits"]) == {"never_in_contention": 1}
    assert command("scout", "Ada Velt")[1].splitlines()[1] == (
        "Went out in 3 of 4 qualifying races (75%); their fields in 1 of 8 starts (12%)."
    )


def test_another_round_s_time_is_not_one_that_was_missed(add, figures, tmp_path):
    text = exits_sheet(tmp_path / "cup.csv").read_text()
    (tmp_path / "cup.csv").write_text(text.replace("Heats,2,", "Quarter-finals,2,"))
    add(tmp_path / "cup.csv")
    assert figures("scout", "Ada Velt")["exit_races"]["stayed_behind"] == [3]


def test_dates_and_a_round_narrow_everything(cup, figures, tmp_path):
    days = "--from", "2026-03-02", "--to", "3 March 2026"
    ada = figures("scout", "Ada Velt", *days, "--against", "Bo Quill", "--out", tmp_path / "a.pdf")
    assert (ada["starts"], len(ada["races"]), ada["distances"]["500"]["starts"]) == (2, 2, 2)
    assert seen(ada["exits"]) == {"passed_late": 1, "missed_on_time": 1}
    assert ada["against"][0] == "Ahead in 0 and behind in 2 of 2 meetings."
    text = " ".join(" ".join(p.extract_text() for p in PdfReader(tmp_path / "a.pdf").pages).split())
    for words in ("from 2026-03-02 to 2026-03-03", "Went out in 2 of 2", "behind in 2 of 2"):
        assert words in text
    assert "2026-03-01" not in text
    for asked, found in (("SF", "Semi-finals"), ("finals", "Final A")):
        races = figures("scout", "Ada Velt", "--round", asked)["races"]
        assert [race["round"] for race in races] == [found]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (("--from", "soon"), "--from: 'soon' is not a date"),
        (("--from", "2026-03-09", "--to", "2026-03-01"), "comes after the last"),
        (("--from", "2026-04-01"), "run from 2026-03-01 to 2026-03-06"),
        (("--round", "eighths"), "the rounds are Final A, Heats, Semi-finals"),
    ],
)
def test_a_filter_that_leaves_nothing_says_what_there_is(cup, command, asked, words):
    status, _, errors = command("scout", "Ada Velt", *asked)
    assert (status, words in " ".join(errors.split())) == (2, True)


def test_whoever_beats_them_most_comes_first_and_a_missed_start_is_no_defeat(cup, figures):
    rivals = figures("scout", "Ada Velt")["rivals"]
    assert [(r["name"], r["behind"], r["meetings"]) for r in rivals] == [
        ("Bo Quill", 4, 5),
        ("Cy Marsh", 3, 5),
    ]


def test_the_pdf_cuts_no_title(add, command, tmp_path):
    title = "The Long Winter Invitational of the Northern Lakes and Rivers Skating Clubs"
    path = exits_sheet(tmp_path / "cup.csv")
    path.write_text(path.read_text().replace("Town Cup", f'"{title}"'))
    add(path)
    command("scout", "Ada Velt", "--out", tmp_path / "a.pdf")
    lines = [n for p in PdfReader(tmp_path / "a.pdf").pages for n in p.extract_text().splitlines()]
    assert title in map(str.strip, lines)


def test_a_page_opens_before_its_ratings_and_says_that_patterns_follow(add, tmp_path):
    add(rivalry(tmp_path / "rivalry.csv"))
    cy = everyone().called("Cy Marsh")
    page = page_of(cy, at_once=True)
    assert (page.pattern_lines, page.exits.counts["passed_late"]) == ([AWAITING_RATINGS], 8)
    assert page_of(cy).patterns == page_of(cy, at_once=True).patterns != []


def test_a_penalty_s_reason_is_counted_cleared_and_undone(cup, command, reasons):
    assert reasons() == {"not recorded": 1}
    said = command("season", "penalty", 1, "Ada Velt", " Lane  change")[1]
    assert "recording that Ada Velt's penalty was for 'Lane change'" in said
    with reading() as database:
        assert races_to_learn(database, False) == 0
    assert reasons() == {"Lane change": 1}
    command("season", "penalty", 1, "Ada Velt", "")
    assert reasons() == {"not recorded": 1}
    command("season", "undo")
    assert reasons() == {"Lane change": 1}
    command("season", "undo")
    assert reasons() == {"not recorded": 1}


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ((2, "Ada Velt", "Push"), "was not penalised"),
        ((4, "Ada Velt", "Push"), "is not in it"),
        ((99, "Ada Velt", "Push"), "none with that id"),
        ((1, "Ada Velt", "x" * 500), "at most"),
    ],
)
def test_only_a_penalty_has_a_reason(cup, command, asked, words):
    status, _, errors = command("season", "penalty", *asked)
    assert (status, words in errors) == (2, True)


def test_a_reason_survives_a_correction_a_backup_and_an_export(
    cup, add, command, reasons, tmp_path
):
    command("season", "penalty", 1, "Ada Velt", reason := "=1+1, pushed at 2:10")
    (fixed := tmp_path / "fixed.csv").write_text(
        cup.read_text().replace("Cy Marsh,", "Cy Marsh,Bay")
    )
    assert add(fixed)[2] > 0
    assert command("season", "remove", "--import", 1)[0] == 0
    assert reasons() == {reason: 1}
    command("backup", backup := tmp_path / "all.zip")
    command("season", "export", export := tmp_path / "out.csv")
    with export.open(encoding="utf-8-sig") as file:
        assert (
            next(r for r in csv.DictReader(file) if r["Result"] == "PEN")["Penalty for"][0] == "'"
        )
    for back in (("restore", backup), ("season", "add", export)):
        paths.SEASON.unlink()
        assert command(*back)[0] == 0
        assert reasons() == {reason: 1}


@pytest.mark.parametrize("exported", [False, True])
def test_reasons_are_erased_with_the_athlete(add, command, figures, tmp_path, exported):
    field = ("Ada Velt", [7], "PEN"), ("Zelda Xanthe", [7.1], "PEN"), ("Bo Quill", laps(7, 9), "Q")
    add(sheet(tmp_path / "cup.csv", rows(1, 1, *field)))
    command("season", "penalty", 1, "Ada Velt", "Pushed Xanthe")
    command("season", "penalty", 1, "Zelda Xanthe", "Tantrum")
    if exported:
        command("season", "export", tmp_path / "out.csv")
        paths.SEASON.unlink()
        add(tmp_path / "out.csv")
    assert command("season", "remove", "--athlete", "Zelda Xanthe", "--for-good")[0] == 0
    stored = b"".join(path.read_bytes() for path in paths.SEASON.parent.glob("season*")).lower()
    assert (b"xanthe" in stored, b"tantrum" in stored) == (False, False)
    assert figures("scout", "Ada Velt")["penalty_reasons"] == {"Pushed (erased)": 1}
