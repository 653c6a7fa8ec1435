"""The squad: naming it, its table, where it is marked, and the reports after a meet."""

import csv

import pytest
from pypdf import PdfReader

from game.coaching.plan_orders import plans_for
from game.rebuild.from_season import replay_of
from game.recordings.annotations import Annotations
from game.recordings.markings import Note
from game.support import paths
from tests.squads import HEADER, SETS, north_as_the_squad


@pytest.fixture(autouse=True)
def north(command, tmp_path):
    north_as_the_squad(command, tmp_path)


@pytest.fixture
def squad(figures):
    return lambda: [athlete["name"] for athlete in figures("squad", "list")["athletes"]]


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def test_a_club_brings_those_who_join_later_but_not_one_who_was_taken_out(command, squad, tmp_path):
    assert squad() == ["Ada Velt", "Bo Kest"]
    command("squad", "remove", "bo kest")
    command("squad", "add", "Cai Norn")
    rows = "Cup,2026-12-01,500 m,,,,1,Eli Quar,North,1,45.1\n"
    rows += "Cup,2026-12-01,500 m,,,,2,Bo Kest,North,2,46"
    (tmp_path / "later.csv").write_text(f"{HEADER}\n{rows}\n")
    command("season", "add", tmp_path / "later.csv")
    assert squad() == ["Ada Velt", "Cai Norn", "Eli Quar"]
    assert "taking Bo Kest out of the squad" in command("season", "undo", 3)[1]
    command("squad", "remove", "--club", "North")
    assert squad() == ["Cai Norn"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("add", "Ada Veld"), "Is it Ada Velt? For someone who has no results yet, add --new"),
        (("add", "--club", "West"), "It has North, South"),
        (("add", " ", "--new"), "needs a name"),
        (("add",), "give some names"),
        (("remove", "Cai Norn"), "not in the squad"),
        (("table", "--category", "U9"), "U15, U17"),
        (("report", "--competition", "Cup", "--out", "x"), "2 meets fit"),
        (("report", "--competition", "Games", "--out", "x"), "none of the squad skated it"),
    ],
)
def test_a_mistake_gets_a_sentence_and_changes_nothing(command, squad, arguments, words):
    status, _, errors = command("squad", *arguments)
    assert (status, words in errors, squad()) == (2, True, ["Ada Velt", "Bo Kest"])


def test_the_table_has_bests_with_their_dates(command, figures):
    command("squad", "add", "Zia Rel", "--new")
    table = figures("squad", "table", "--distance", 500)
    ada, bo, zia = table["athletes"]
    assert table["season"] == "2026–27"
    assert (ada["best"], ada["best_date"]) == (43.5, "2026-03-07")
    assert (ada["season_best"], ada["season_best_date"]) == (43.75, "2026-11-15")
    assert (ada["opener"], ada["best_lap"], ada["fade"], ada["starts"]) == (7.25, 9.0, 0.3, 3)
    assert (bo["best"], zia["best"], ada["rating"] > bo["rating"]) == (44.5, None, True)
    for narrowed, best in ((("--to", "30 June 2026"), 45.0), (("--category", "u17"), 44.5)):
        assert figures("squad", "table", *narrowed)["athletes"][1]["best"] == best


def test_the_tables_sheet_keeps_a_name_as_text(command, tmp_path):
    command("squad", "add", "=1+1", "--new")
    command("squad", "table", "--sort", "name", "--out", tmp_path / "t.csv")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Athlete"], row["Best"]) for row in rows[:2]] == [
        ("'=1+1", ""),
        ("Ada Velt", "43.5"),
    ]


def test_the_squad_is_marked_and_is_the_default_skater(command, figures, config, tmp_path):
    assert "1 Cai Norn 43.700 Q, 2 ★ Ada Velt" in command("season", "list")[1]
    assert figures("debrief", replay_of(2, config).path)["name"] == "Ada Velt"
    (tmp_path / "heat.txt").write_text("1 Cai Norn\n2. Bo Kest\n3) Dan Oske\n")
    heat = tmp_path / "heat.txt", "--distance", 500
    skaters = figures("forecast", *heat)["races"][0]["skaters"]
    assert [skater["squad"] for skater in skaters] == [False, True, False]
    assert figures("plan", "--heat", *heat, "--count", 4)["heat"].startswith("Bo Kest")


def test_a_namesake_of_another_club_is_not_marked(figures, tmp_path):
    (tmp_path / "heat.csv").write_text("Lane,Name,Club\n1,Ada Velt,West\n2,Eli Quar,North\n")
    skaters = figures("forecast", tmp_path / "heat.csv", "--distance", 500)["races"][0]["skaters"]
    assert [skater["squad"] for skater in skaters] == [False, True]


def test_each_start_of_the_squad_gets_a_heat_page(command, tmp_path, monkeypatch):
    monkeypatch.setattr("game.coaching.season_heat.compare_plans", lambda *_, **__: [])
    rows = "Heat,Lane,Name", "1,1,Cai Norn", "1,2,Zia Rel", "2,1,Ada Velt", "2,2,Bo Kest"
    (tmp_path / "round.csv").write_text("\n".join(rows))
    out = tmp_path / "pages.pdf"
    command("forecast", tmp_path / "round.csv", "--distance", 500, "--squad", "--out", out)
    assert (len(PdfReader(out).pages), "Cai Norn" in text_of(out)) == (2, False)
    assert "★ Ada Velt" in text_of(out)


def test_a_meets_reports_hold_only_each_athletes_own_notes(command, figures, config, tmp_path):
    notes = [Note(time=9, lane=3, text="Lower"), Note(time=9, lane=2, text="Wake up")]
    Annotations(replay_of(2, config).path).change([*notes, Note(time=9, text="Secret")], [])
    command("athlete", "set", "Ada Velt", "--mass", 57.3)
    arguments = "squad", "report", "--competition", "autumn", "--out", tmp_path / "out"
    coach, ada, bo = map(text_of, figures(*arguments)["files"])
    assert "2 athletes made 3 starts, with 1 personal best." in coach
    assert "Bo Kest ●○ Heats, 3rd 44.500, personal best by 0.500 s" in coach
    assert "Ada Velt ●● Final, 2nd 43.750" in coach
    assert "Your finish." in ada
    assert "you lost 0.40 s in the last two laps" in ada
    assert "Your start." in bo
    assert "you lost 0.60 s in the opener" in bo
    private = "Lower", "Wake up", "Secret", "57.3"
    assert [[word for word in private if word in text] for text in (coach, ada, bo)] == [
        [],
        ["Lower"],
        ["Wake up"],
    ]
    assert "already exists" in command(*arguments)[2]


@pytest.mark.parametrize("name", ["Ada Velt", "Zia Rel"])
def test_erasing_an_athlete_erases_their_training_and_their_place(command, squad, tmp_path, name):
    (tmp_path / "sets.csv").write_text(SETS.replace("Ada Velt", name))
    command("training", "add", tmp_path / "sets.csv")
    command("training", "remove", 1)
    command("squad", "remove", "Ada Velt")
    command("squad", "add", name)
    assert name in squad()
    assert command("season", "remove", "--athlete", name, "--for-good")[0] == 0
    assert name.split()[1].encode() not in paths.SEASON.read_bytes()
    assert command("season", "history")[0] == 0


def test_no_plan_moves_up_from_behind_the_last_place(config):
    plans = [plan for plan in plans_for(config.track, 1000, 4) if plan.position == 4]
    assert {plan.orders[1] for plan in plans} == {"Let no gap open."}


def test_every_other_plan_says_what_to_do_after_a_bad_start(config):
    plans = [plan for plan in plans_for(config.track, 1000, 4) if plan.position < 4]
    assert {plan.orders[1][:12] for plan in plans} == {"If the start"}
