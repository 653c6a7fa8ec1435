"""Sources, edits, questions, undo, and who is who."""

import pytest

from game.rebuild.from_season import replay_of, update_replays
from game.recordings.replay_file import load_header
from game.season import user_decisions
from game.season.database import changing, reading
from game.season.people import everyone
from game.season.races import merged_race_of
from game.support import paths
from tests.conftest import CASES
from tests.seasons import laps, rivalry, rows, sheet

OFFICIAL, LAPS = (
    CASES / "season/penalty_and_laps" / f"{n}.csv" for n in ("official", "transponder")
)
ADA, BO, CY = ("Ada Velt", laps(7.1, 8.811)), ("Bo Quill", laps(7.2, 8.822)), ("Cy", laps(7.3, 8.9))


def decide(decision, *arguments):
    with changing() as database:
        return decision(database, *arguments)


def edit(name, /, race=1, **values):
    with reading() as database:
        whole = merged_race_of(database, race)
    skaters = {r.name: own for r, own in zip(whole.race.results, whole.claims.skaters, strict=True)}
    return decide(
        user_decisions.edit, race, skaters[name].starts if name else (), *values.popitem()
    )


def result(race):
    return [(row["place"], row["name"], row["time"], row["mark"]) for row in race["results"]]


def starts():
    return sorted(person.starts for person in everyone().by_id.values())


@pytest.fixture
def asked(figures):
    return lambda: [tuple(each.values()) for each in figures("season", "list")["questions"]]


@pytest.fixture
def written(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    return write


def test_each_fact_says_where_it_came_from(add, figures):
    add(OFFICIAL, LAPS)
    edit("", round="Quarter-finals")
    sources = {each["fact"]: each["source"] for each in figures("season", "show", 1)["facts"]}
    assert sources["Ada Velt: status"] == "official (import 1), official result"
    assert sources["Ada Velt: splits"] == "transponder (import 2), timing system"
    assert sources["Round"] == "your edit"


@pytest.fixture
def protest(written):
    """The official sheet once more, with Ada's penalty lifted."""
    cells = "1,Ada Velt,42.241,Q", "2,Bo Quill,42.928,Q", "3,Cy Marsh,42.948,", "4,Di Holt,43.143,"
    header = OFFICIAL.read_text().splitlines()[0]
    return written("protest.csv", header, *(f"Cup,2026-01-14,500,Heats,1,{own}" for own in cells))


def test_sheets_that_disagree_are_settled_and_that_is_undone(add, listed, asked, protest, command):
    add(OFFICIAL)
    official = listed()
    add(protest)
    assert [(row[0], row[3]) for row in result(listed()[0])] == [
        (1, "Q"),
        (2, "Q"),
        (3, None),
        (4, None),
    ]
    assert asked() == [(1, None)]
    assert decide(user_decisions.settle, 1, 1).startswith("going by official in 500 m")
    assert (result(listed()[0]), asked()) == (result(official[0]), [])
    assert "Undone: going by official" in command("season", "undo")[1]
    assert asked() == [(1, None)]


def test_an_edit_beats_every_sheet_and_the_others_move(add, listed):
    add(OFFICIAL, LAPS)
    edit("Ada Velt", status="finished")
    assert [row[:3] for row in result(listed()[0])[:2]] == [
        (1, "Ada Velt", 42.241),
        (2, "Bo Quill", 42.928),
    ]
    edit("Bo Quill", status="PEN")
    assert [row[:2] for row in result(listed()[0])] == [
        (1, "Ada Velt"),
        (2, "Cy Marsh"),
        (3, "Di Holt"),
        (None, "Bo Quill"),
    ]
    assert result(listed()[0])[-1][2:] == (None, None)


def test_an_edited_time_or_place_orders_the_race_anew(add, listed):
    add(OFFICIAL)
    edit("Di Holt", time=42.0)
    assert [row[:2] for row in result(listed()[0])[:3]] == [
        (1, "Di Holt"),
        (2, "Bo Quill"),
        (3, "Cy Marsh"),
    ]
    edit("Cy Marsh", place=1)
    assert [row[:2] for row in result(listed()[0])[:3]] == [
        (1, "Cy Marsh"),
        (2, "Di Holt"),
        (3, "Bo Quill"),
    ]


def test_an_edit_outlasts_the_sheet_that_it_was_made_on(add, listed, command):
    add(LAPS)
    edit("Di Holt", name="Diane Holt")
    add(OFFICIAL)
    command("season", "remove", "--import", 1)
    assert [(row["name"], row["splits"]) for row in listed()[0]["results"]][2] == ("Diane Holt", [])


def test_races_that_may_be_one_are_both_kept_until_the_user_says(
    add, listed, asked, written, command
):
    header = "Date,Distance,Round,Place,Name,Time"
    for name, time in (("a.csv", "44.12"), ("b.csv", "45.52")):
        add(
            written(
                name,
                header,
                f"2026-01-14,500,Final,1,Ada,{time}",
                f"2026-01-14,500,Final,2,Bo,{time}9",
            )
        )
    assert (len(listed()), asked()) == (2, [(1, 2)])
    decide(user_decisions.keep_apart, 1, 2)
    assert (len(listed()), asked()) == (2, [])
    decide(user_decisions.join, 1, 2)
    assert (len(listed()), asked()) == (1, [(1, None)])
    decide(user_decisions.split_off, 1, 2)
    assert len(listed()) == 2


def test_two_skaters_who_repeat_their_times_on_another_day_skated_another_race(add, tmp_path):
    add(sheet(tmp_path / "a.csv", rows(1, 1, ADA, BO, CY)))
    assert add(sheet(tmp_path / "b.csv", rows(8, 1, ADA, BO, ("Di", laps(7, 9))))) == (1, 0, 0)


def test_a_workbooks_results_and_its_laps_are_one_race(add, listed, tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for file in (OFFICIAL, LAPS):
        page = book.create_sheet(file.stem)
        for line in file.read_text().splitlines():
            page.append(line.split(","))
    book.save(tmp_path / "meet.xlsx")
    add(tmp_path / "meet.xlsx")
    assert [(row["status"], len(row["splits"])) for race in listed() for row in race["results"]][
        2:
    ] == [("finished", 5), ("PEN", 5)]


def test_any_of_the_last_twenty_changes_is_undone(add, listed, command, figures, tmp_path):
    for day in range(1, 22):
        add(sheet(tmp_path / f"{day}.csv", rows(day, 1, ("Ada", laps(7 + day / 20, 9)), BO)))
    command("season", "remove", "--race", 5)
    changes = figures("season", "history")["changes"]
    assert command("season", "undo", changes[19]["id"])[1] == "Undone: adding 3 (1 race).\n"
    assert {race["id"] for race in listed()} == set(range(1, 22)) - {3, 5}
    assert "removing 500 m · Town Cup · 2026-03-05" in command("season", "undo")[1]
    assert len(listed()) == 20


def test_adding_a_sheet_again_is_no_change_but_brings_back_what_was_removed(add, command, figures):
    add(OFFICIAL)
    before = paths.SEASON.read_bytes()
    assert (add(OFFICIAL), paths.SEASON.read_bytes()) == ((0, 1, 0), before)
    command("season", "remove", "--race", 1)
    assert add(OFFICIAL) == (1, 0, 0)


def test_two_spellings_in_different_heats_of_one_round_are_two_people(add, tmp_path):
    one, other = ("Lin Yao", laps(7, 9)), ("YAO Lin", laps(7, 9.5))
    add(sheet(tmp_path / "a.csv", rows(1, 1, one), rows(1, 2, other), rows(2, 1, other)))
    assert starts() == [1, 2]


@pytest.fixture
def merged_and_parted(add, command, tmp_path):
    """Ada under two spellings, and two people called Bo Quill."""
    add(sheet(tmp_path / "a.csv", rows(1, 1, ADA, BO), rows(2, 1, ("Bo Quill", laps(8, 11)))))
    add(
        sheet(tmp_path / "b.csv", rows(3, 1, ("Ada Marsh", laps(7, 9)), ("Bo Quill", laps(7, 9.1))))
    )
    assert command("season", "merge", "Ada Velt", "Ada Marsh")[0] == 0
    assert command("season", "part", "Bo Quill", "--race", 2)[0] == 0
    assert starts() == [1, 2, 2]


def test_namesakes_are_parted_by_race(merged_and_parted, command, listed):
    assert 'Write "Bo Quill (no. ' in command("scout", "Bo Quill")[2]
    assert [race["id"] for race in listed("--athlete", "Bo Quill (no. 2)")] == [2]


def test_merges_and_partings_survive_an_export(merged_and_parted, add, command, listed, tmp_path):
    command("season", "export", tmp_path / "all.csv")
    assert (add(tmp_path / "all.csv"), starts()) == ((0, 3, 0), [1, 2, 2])
    paths.SEASON.unlink()
    add(tmp_path / "all.csv")
    assert starts() == [1, 2, 2]
    assert [race["date"][-1] for race in listed("--athlete", "Ada Marsh")] == ["1", "3"]


def test_a_merge_survives_the_removal_of_an_import(
    merged_and_parted, add, command, figures, tmp_path
):
    command("season", "remove", "--import", 2)
    add(sheet(tmp_path / "c.csv", rows(4, 1, ("MARSH Ada", laps(7, 9.2), "", "North"))))
    assert figures("scout", "Ada Velt")["starts"] == 2


def test_invented_races_never_count_for_a_real_athlete(add, figures, tmp_path):
    real = rivalry(tmp_path / "real.csv")
    (heat := tmp_path / "heat.txt").write_text("Ada Velt\nBo Quill\nCy Marsh")

    def known():
        forecast = figures("forecast", heat, "--distance", 500)
        return figures("scout", "Ada Velt"), forecast, figures("season", "back-test")

    add(real)
    before = known()
    swapped = real.read_text().replace("Ada Velt", "?").replace("Bo Quill", "Ada Velt")
    (tmp_path / "made up.csv").write_text(
        swapped.replace("?", "Bo Quill").replace("Town", "Invented")
    )
    assert add(tmp_path / "made up.csv", paths.SAMPLE_SEASON)[1:] == (0, 0)
    assert known() == before
    assert figures("scout", "Eli Lunwick")["invented"]


def test_ratings_are_the_same_whether_learned_at_once_or_sheet_by_sheet(
    add, figures, command, tmp_path
):
    lines = paths.SAMPLE_SEASON.read_text("utf-8-sig").splitlines()
    (heat := tmp_path / "heat.txt").write_text("Eli Lunwick\nPia Rynwick\nKai Falholt")

    def known():
        page = figures("scout", "Eli Lunwick")["distances"]
        return [own["rating"] for own in page.values()], figures(
            "forecast", heat, "--distance", 500
        )

    add(paths.SAMPLE_SEASON)
    at_once = known()
    command("season", "undo")
    for cup in (1, 2, 5, 3, 4):
        own = [line for line in lines if line.startswith(f"Invented Cup {cup}")]
        (tmp_path / "cup.csv").write_text("\n".join([lines[0], *own]))
        add(tmp_path / "cup.csv")
        by_sheets = known()
    assert by_sheets == at_once


def test_every_remark_is_told(command, figures, written):
    header = "Heat,Name,Note,Time,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5"
    lines = "1,Ann,,42.5,7.1,8.8,,8.9,8.9", "2,Bea,a.K.,42.7,7.1,8.8,8.8,9,9", "3,Cy,,43,7,1,9,9,9"
    file = written("remarks.csv", header, *lines)
    remarks, output = figures("season", "add", file)["remarks"], command("season", "add", file)[1]
    assert "heat 1: Ann has no split 3: worked out from the result" in remarks
    assert any(each.startswith("heat 2: Bea has no known mark") for each in remarks)
    assert any(each.startswith("heat 3: The splits are left out") for each in remarks)
    assert set(remarks) <= set(output.splitlines())


def test_an_import_keeps_a_penalty_whichever_sheet_comes_first(figures, tmp_path):
    for n, order in enumerate(((LAPS, OFFICIAL, LAPS), (LAPS, OFFICIAL))):
        for file in order:
            (race,) = figures("import", file, "--out", tmp_path / str(n))["races"]
        assert [row["status"] for row in race["results"]] == [*["finished"] * 3, "PEN"]
        assert len(list((tmp_path / str(n)).iterdir())) == 1


def test_settling_a_penalty_settles_the_places_that_follow_from_it(add, asked, protest):
    add(OFFICIAL, protest)
    edit("Ada Velt", status="PEN")
    assert asked() == []


@pytest.fixture
def heat(written):
    """Each row is a place, a name and a result."""

    def write(name, *results, stage="Heats"):
        lines = (f"Cup,2026-02-07,500,{stage},1,{row}" for row in results)
        return written(name, "Competition,Date,Distance,Round,Heat,Place,Name,Result", *lines)

    return write


ANN, BEA, CAT = "1,Ann Roe,44.101", "2,Bea Fox,44.352", "3,Cat Lim,44.903"


@pytest.mark.parametrize(
    "stages", [("Final A", "A final"), ("Semi-finals", "SF"), ("QF", "1/4 final")]
)
def test_a_round_is_known_under_its_other_names(add, heat, stages):
    add(heat("a.csv", ANN, BEA, stage=stages[0]))
    assert add(heat("b.csv", "1,Bea Fox,44.352", ",Ann Roe,PEN", stage=stages[1])) == (0, 0, 1)


@pytest.mark.parametrize(
    ("results", "question"),
    [
        ((ANN, BEA, "3,Dan Orr,45.903"), (1, None)),  # two in one place
        (("1,Bea Fox,45.731", "2,Gil Tan,46.382", "3,Hal Uys,47.534"), (1, 2)),  # another field
        (("4,Dee Orr,45.514", "5,Eve Orr,45.618"), (1, 2)),  # the rest of the result
    ],
)
def test_sheets_of_one_heat_that_do_not_fit_together_are_asked_about(
    add, heat, asked, results, question
):
    add(heat("a.csv", ANN, BEA, CAT), heat("b.csv", *results))
    assert asked() == [question]


def test_a_penalty_alone_corrects_its_heat(add, heat, listed):
    add(heat("a.csv", ANN, BEA, CAT), heat("b.csv", ",Ann Roe,PEN"))
    assert [row[:2] for row in result(listed()[0])] == [
        (1, "Bea Fox"),
        (2, "Cat Lim"),
        (None, "Ann Roe"),
    ]


def test_times_under_initials_join_their_race_unless_they_fit_two(
    add, heat, written, asked, command
):
    lines = (f"2026-02-07,500,{row}" for row in ("A. Roe,44.121", "B. Fox,44.372", "C. Lim,44.923"))
    timed = written("timed.csv", "Date,Distance,Name,Time", *lines)
    assert (add(heat("a.csv", ANN, BEA, CAT), timed)[0], asked()) == (1, [])
    add(heat("b.csv", "1,Ann Roe,44.151", "2,Bea Fox,44.379", "3,Cat Lim,44.953", stage="Final"))
    assert sorted(asked()) == [(1, 2), (2, 3)]


def test_importing_a_sheet_again_does_not_undo_its_correction(figures, protest, tmp_path):
    for file in (LAPS, protest, OFFICIAL, protest):
        (race,) = figures("import", file, "--out", tmp_path / "out")["races"]
    assert (race["change"], race["results"][-1]["status"]) == ("unchanged", "PEN")


def test_a_replay_follows_any_edits_and_their_undoing(add, command, config):
    add(OFFICIAL, LAPS)
    path = replay_of(1, config).path
    for name, field, value in (
        ("", "date", "2026-02-01"),
        ("Bo Quill", "time", 42.9),
        ("Bo Quill", "name", "Zed"),
    ):
        edit(name, **{field: value})
        update_replays(config, lambda _: None)
    assert load_header(path).results[0].name == "Zed"
    for _ in range(3):
        command("season", "undo")
    update_replays(config, lambda _: None)
    assert (load_header(path).results[0].name, list(paths.REPLAYS.iterdir())) == (
        "Bo Quill",
        [path],
    )


def test_taking_a_skater_out_closes_the_places_and_a_time_raises_no_question(
    add, listed, asked, protest
):
    add(protest)
    edit("Bo Quill", absent=True)
    edit("Di Holt", time=41.9)
    assert ([row[:2] for row in result(listed()[0])], asked()) == (
        [(1, "Di Holt"), (2, "Ada Velt"), (3, "Cy Marsh")],
        [],
    )
